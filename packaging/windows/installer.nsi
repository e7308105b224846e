; Wraps dist\armybuilder as one file: makensis -DVERSION=1.0.0 packaging/windows/installer.nsi
; It installs for one user, so it needs no administrator and asks nothing.
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!define NAME "Army Builder"
!define PROGRAM "$INSTDIR\${NAME}.exe"
!define LIST_TYPE "ArmyBuilder.List"
!define CLASSES "Software\Classes"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\ArmyBuilder"

Name "${NAME}"
OutFile "..\..\dist\armybuilder-${VERSION}-setup.exe"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
BrandingText "${NAME} ${VERSION}"

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh
!define MUI_ICON "..\..\build\icon.ico"
!define MUI_UNICON "..\..\build\icon.ico"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes ${NAME}. Your lists, their earlier versions and your settings stay."
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Only what was installed is named, so a list that was saved in this folder stays too.
!macro RemoveProgram
  ${Do}
    ClearErrors
    Delete "${PROGRAM}"
    ${IfNot} ${Errors}
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL "Close ${NAME} first." /SD IDCANCEL IDRETRY +2
    Abort
  ${Loop}
  Delete "$INSTDIR\armybuilder.exe"
  Delete "$INSTDIR\LICENSE"
  Delete "$INSTDIR\THIRD-PARTY-LICENCES.txt"
  RMDir /r "$INSTDIR\_internal"
!macroend

!macro RefreshFileTypes
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
  ${OrIfNot} ${RunningX64}
    MessageBox MB_ICONSTOP "${NAME} needs 64-bit Windows 10 or newer." /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "..\..\dist\armybuilder\*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  ; A shortcut starts in the folder last named here.
  SetOutPath "$DOCUMENTS"
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${PROGRAM}"

  WriteRegStr HKCU "${CLASSES}\.army" "" "${LIST_TYPE}"
  WriteRegStr HKCU "${CLASSES}\${LIST_TYPE}" "" "Army list"
  WriteRegStr HKCU "${CLASSES}\${LIST_TYPE}\DefaultIcon" "" '"${PROGRAM}",0'
  WriteRegStr HKCU "${CLASSES}\${LIST_TYPE}\shell\open\command" "" '"${PROGRAM}" "%1"'
  !insertmacro RefreshFileTypes

  WriteRegStr HKCU "${UNINSTALL}" DisplayName "${NAME}"
  WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "${PROGRAM}"
  WriteRegStr HKCU "${UNINSTALL}" Publisher "The Army Builder contributors"
  WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\${NAME}.lnk"

  ReadRegStr $0 HKCU "${CLASSES}\.army" ""
  ${If} $0 == "${LIST_TYPE}"
    DeleteRegKey HKCU "${CLASSES}\.army"
  ${EndIf}
  DeleteRegKey HKCU "${CLASSES}\${LIST_TYPE}"
  DeleteRegKey HKCU "${UNINSTALL}"
  !insertmacro RefreshFileTypes
SectionEnd

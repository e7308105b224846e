#!/usr/bin/env bash
# Tests and builds the Windows version on Debian, then installs, tries and uninstalls it.
# Usage: packaging/windows/under-wine.sh [prepare] [test] [build] [install]   (by default, all)
# Needs micromamba, and: apt install wine wine64 xvfb xauth binutils-mingw-w64-x86-64 nsis
# PYTEST_ADDOPTS narrows the tests. Everything is kept in build/wine, which takes about 3 GB.
set -euo pipefail
cd "$(dirname "$0")/../.."
[ -n "${UNDER_WINE_DISPLAY:-}" ] ||
  UNDER_WINE_DISPLAY=1 exec xvfb-run -a -s "-screen 0 1440x900x24" packaging/windows/under-wine.sh "$@"

root=$PWD work=$PWD/build/wine
drive=$work/prefix/drive_c
system=$drive/windows/system32 user=$drive/users/$(id -un)
export WINEPREFIX=$work/prefix WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEPATH='C:\py;C:\py\Library\bin;C:\py\Scripts'
# Microsoft's C runtime comes with Python, and sets errno where Wine's does not.
export WINEDLLOVERRIDES='mscoree=;mshtml=;mscms=n;ucrtbase=n,b'
# Wine hides QT_ variables, but for those that it is given like this.
export WINEQT_QPA_FONTDIR='C:\windows\Fonts'
unset PYTHONDONTWRITEBYTECODE ARMYBUILDER_SHARED

# Under Wine, Python dies unless its output is a pipe.
windows() { wine "$@" </dev/null 2>&1 | cat; }
fail() { echo "$1" >&2; exit 1; }

# Started detached, or Wine's services would inherit the first pipe and never close it.
start_wine() {
  mkdir -p "$WINEPREFIX"
  wineserver -p </dev/null >/dev/null 2>&1 || true
  wine wineboot </dev/null >/dev/null 2>&1
  trap 'wineserver -k || true' EXIT
}

# The functions that the DLL $1 imports from the library $2.
imports() { objdump -p "$1" | awk "/DLL Name: $2/{f=1;getline;next} f&&/^\$/{f=0} f{print \$3}"; }

# Makes the system library $1 from the exports on standard input.
shim() {
  { echo EXPORTS; cat; } >"$work/$1.def"
  x86_64-w64-mingw32-ld --shared -e 0 -o "$system/$1.dll" "$work/$1.def" "${@:2}"
}

# Wine 8 lacks three libraries of Windows, which Qt and the Rust wheels need.
fill_gaps() {
  local qt=$drive/py/Lib/site-packages/PySide6
  cp "$work"/icu/Library/bin/icu{uc,dt}78.dll "$system/"
  imports "$qt/Qt6Core.dll" icuuc | sed 's/.*/& = icuuc78.&_78/' | shim icuuc
  printf '.text\n.globl nothing\nnothing: xorl %%eax,%%eax\nret\n' |
    x86_64-w64-mingw32-as -o "$work/nothing.o"
  imports "$qt/plugins/platforms/qwindows.dll" mscms | sed 's/$/ = nothing/' |
    shim mscms "$work/nothing.o"
  echo 'ProcessPrng = advapi32.SystemFunction036' | shim bcryptprimitives
}

prepare() {
  if [ ! -d "$drive/py" ]; then
    for package in python=3.11 icu=78; do
      CONDA_OVERRIDE_WIN=10 micromamba create -qy -r "$work/conda" -p "$work/${package%=*}" \
        --platform win-64 -c conda-forge "$package"
    done
    windows winecfg -v win10
    # Wine links this folder to the real one.
    rm -f "$user/Documents" && mkdir "$user/Documents"
    cp -r "$work/python" "$drive/py"
    # Left in place, it would hide Lib.
    rm -rf "$drive/py/lib"
    # Python.org's build has the notices of its libraries in this file; this one keeps them apart.
    find "$work/conda" -type f -regextype egrep \
      -regex '.*/(openssl|libffi|bzip2|libexpat|liblzma|libzlib)-[^/]*/info/licenses/.*' \
      -exec cat {} + >>"$drive/py/LICENSE_PYTHON.txt"
    windows python.exe -m ensurepip
  fi
  rm -f "$drive"/wheels/armybuilder-*.whl
  python3 -m pip wheel -q --no-deps -w "$drive/wheels" .
  # pip reads markers for this machine, so what only Windows needs is named.
  python3 -m pip download -q -d "$drive/wheels" --platform win_amd64 --python-version 3.11 \
    --only-binary=:all: "$(echo "$drive"/wheels/armybuilder-*.whl)[test,package]" \
    colorama tzdata pefile pywin32-ctypes
  windows python.exe -m pip --isolated uninstall -qy armybuilder
  windows python.exe -m pip --isolated install -q --no-compile --no-index \
    --find-links 'C:\wheels' 'armybuilder[test,package]'
  fill_gaps
  rm -rf "$drive/src" && mkdir "$drive/src"
  git ls-files -z --cached --others --exclude-standard | xargs -0 cp --parents -t "$drive/src"
}

run_tests() { (cd "$drive/src" && windows python.exe -m pytest -q -n auto); }

build() {
  cd "$drive/src"
  windows python.exe packaging/build.py
  # Wine is installed without its 32-bit half.
  makensis -V2 "-XTarget amd64-unicode" \
    "-DVERSION=$(sed -n 's/^__version__ = "\(.*\)"/\1/p' armybuilder/__init__.py)" \
    packaging/windows/installer.nsi
  mkdir -p "$root/dist" && cp dist/*-setup.exe "$root/dist/"
  cd "$root"
}

install() {
  local programs="$user/AppData/Local/Programs/Army Builder"
  local shortcut="$user/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Army Builder.lnk"
  local lists="$user/Documents/Army Builder/Lists" recovery="$user/AppData/Local/armybuilder/recovery"
  windows "$drive"/src/dist/*-setup.exe /S
  [ -f "$shortcut" ] || fail "There is no Start menu entry"
  windows python.exe 'C:\src\packaging\trial.py' "$(winepath -w "$programs/armybuilder.exe")"

  # Windows reads a user's file types as well as the machine's. Wine does not.
  for key in .army ArmyBuilder.List; do
    windows reg copy "HKCU\\Software\\Classes\\$key" "HKLM\\Software\\Classes\\$key" /s /f
  done
  # Two double clicks give one window with two tabs.
  rm -rf "$recovery" && mkdir -p "$lists"
  local opened=0
  for list in "$lists/First.army" "$programs/Second.army"; do
    windows "$programs/armybuilder.exe" export 'C:\src\resources\examples\first-patrol.txt' \
      -o "$(winepath -w "$list")"
    timeout 60 wine start /unix "$list" </dev/null >/dev/null 2>&1
    opened=$((opened + 1))
    for _ in $(seq 120); do
      [ "$(find "$recovery" -name '*.kept' 2>/dev/null | wc -l)" = $opened ] && continue 2
      sleep 1
    done
    fail "A double click did not open $list"
  done
  [ "$(find "$recovery" -name '*.kept' -printf '%h\n' | sort -u | wc -l)" = 1 ] ||
    fail "The second list opened a second window"
  windows taskkill /f /im "Army Builder.exe"
  sleep 2

  # With _?= it works in place, so that its end can be waited for.
  cp "$programs/Uninstall.exe" "$drive/uninstall.exe"
  (cd "$drive" && windows cmd /c 'uninstall.exe /S _?=%LOCALAPPDATA%\Programs\Army Builder')
  [ "$(ls "$programs")" = Second.army ] || fail "The uninstaller left the program, or took a list"
  [ -f "$lists/First.army" ] || fail "The uninstaller took a list"
  [ ! -e "$shortcut" ] || fail "The Start menu entry is still there"
  if windows reg query 'HKCU\Software\Classes\.army' >/dev/null; then
    fail "The file type is still registered"
  fi
  echo "Installed, tried and uninstalled."
}

start_wine
[ $# -gt 0 ] || set -- prepare test build install
for step in "$@"; do
  case $step in
    test) run_tests ;;
    prepare | build | install) "$step" ;;
    *) fail "Unknown step: $step" ;;
  esac
done

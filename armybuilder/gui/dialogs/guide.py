"""The manual, read from the pages that come with the program."""

from pathlib import Path

from markdown_it import MarkdownIt
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QTextDocument
from PySide6.QtWidgets import QDialog, QFrame, QTextBrowser, QWidget

from armybuilder.files.folders import bundled_folder
from armybuilder.gui.richtext.style import style_sheet
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.layouts import STRETCH, Card, column, resize_within_screen, row

_FIRST_PAGE = "guide.md"
_WIDEST_PICTURE = 760
_PROSE = "p, pre { margin: 8px 0 } h2 { margin-top: 20px }"
_TABLE = '<table class="grid" cellspacing="0" cellpadding="5">'


class _Pages(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Guide")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setOpenLinks(False)
        self.document().setDocumentMargin(Space.XL)
        self.document().setDefaultStyleSheet(style_sheet() + _PROSE)
        self.anchorClicked.connect(self.follow)

    def follow(self, url: QUrl) -> None:
        if not url.isRelative():
            QDesktopServices.openUrl(url)
        elif url.path().endswith(".md") and _file(url).is_file():
            self.setSource(QUrl(url.path()), QTextDocument.ResourceType.HtmlResource)

    def loadResource(self, kind: int, name: QUrl | str) -> str | QImage:
        file = _file(QUrl(name))
        if file.suffix == ".md":
            html = MarkdownIt().enable("table").render(file.read_text("utf-8"))
            return str(html).replace("<table>", _TABLE).replace(" />\n<img", " /><br><img")
        picture, ratio = QImage(file), self.devicePixelRatioF()
        width = min(picture.width(), _WIDEST_PICTURE)
        picture = picture.scaledToWidth(
            int(width * ratio), Qt.TransformationMode.SmoothTransformation
        )
        picture.setDevicePixelRatio(ratio)
        return picture


class GuideDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Player's guide")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.pages = _Pages()
        back = Button("Back", self.pages.backward, icon="back")
        back.setEnabled(False)
        self.pages.backwardAvailable.connect(back.setEnabled)
        self.pages.follow(QUrl(_FIRST_PAGE))
        card = Card(column(self.pages, margins=1))
        buttons = row(back, STRETCH, Button("Close", self.accept, kind="primary"))
        self.setLayout(column(card, buttons, margins=Space.L, grow=card))
        resize_within_screen(self, 880, 720)


def _file(url: QUrl) -> Path:
    return bundled_folder("docs") / url.path()

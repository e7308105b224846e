"""The page itself. Pointing at a rule shows its text, and a click goes there."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QFrame, QTextBrowser, QToolTip

from armybuilder.gui import theme
from armybuilder.gui.richtext.style import style_sheet
from armybuilder.gui.theme import Space
from armybuilder.outputs.html.reading import reading_page, rule_page
from armybuilder.present.play.briefing import Briefing
from armybuilder.present.play.rules import RuleEntry


class ReadingPage(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self._html = ""
        self._rules: Mapping[str, RuleEntry] = {}
        self._came_from: list[int] = []
        self.setAccessibleName("The list")
        self.setOpenLinks(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.document().setDocumentMargin(Space.XL)
        self.anchorClicked.connect(self._follow)
        self.highlighted.connect(self._explain)
        theme.signals().changed.connect(self._lay_out)

    def show_army(self, army: Briefing) -> None:
        self._html = reading_page(army)
        self._rules = {rule.key: rule for each in army.all_texts.values() for rule in each}
        self._came_from.clear()
        self._lay_out()

    def go_to(self, key: str) -> None:
        self.scrollToAnchor(key)
        bar = self.verticalScrollBar()
        if bar.value() < bar.maximum():
            bar.setValue(bar.value() - Space.XL)  # An anchor lies within its heading's band.

    def go_back(self) -> None:
        if self._came_from:
            self.verticalScrollBar().setValue(self._came_from.pop())
        self.backwardAvailable.emit(bool(self._came_from))

    def _lay_out(self) -> None:
        place = self.verticalScrollBar().value()
        self.document().setDefaultStyleSheet(style_sheet() + _own_styles())
        self.setHtml(self._html)
        if place:
            self.document().size()  # This finishes the layout, and so the scroll bar's range.
            self.verticalScrollBar().setValue(place)
        self.backwardAvailable.emit(bool(self._came_from))

    def _follow(self, url: QUrl) -> None:
        QToolTip.hideText()
        self._came_from.append(self.verticalScrollBar().value())
        self.go_to(url.fragment())
        self.backwardAvailable.emit(True)

    def _explain(self, url: QUrl) -> None:
        rule = self._rules.get(url.fragment())
        QToolTip.showText(QCursor.pos(), rule_page(rule) if rule else "", self)


def _own_styles() -> str:
    c = theme.colours()
    return f"""
        p {{ margin-top: 3px }}
        .quiet {{ color: {c.muted.name()} }}
        .part {{ margin-top: 22px; font-weight: bold; color: {c.accent.name()} }}
        .apart {{ margin-top: 36px }}
        .rule {{ margin-top: 12px; font-weight: bold; color: {c.accent.name()} }}
        .point {{ margin-left: 12px }}
        .band {{ margin-top: 14px; background-color: {c.accent_soft.name()} }}
        .profiles {{ border-collapse: collapse; margin-top: 2px; margin-bottom: 4px }}
        .profiles th {{ color: {c.muted.name()} }}
        .profiles td, .profiles th {{ padding: 3px; border-bottom: 1px solid {c.line.name()} }}
        .grid td, .grid th {{ padding: 3px }}
        .changed {{ background-color: {c.warning_soft.name()}; font-weight: bold }}
    """

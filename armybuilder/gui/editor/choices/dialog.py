"""Choosing a Provenance, or the like, while seeing what it would do to this army."""

from collections.abc import Iterable
from html import escape

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QFrame, QTextBrowser, QWidget

from armybuilder.app.document import Document
from armybuilder.catalogue.numbers import show_number
from armybuilder.engine import Choice, Report, SettingView, evaluate
from armybuilder.gui import theme
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.fields import SearchField
from armybuilder.gui.widgets.labels import Label
from armybuilder.gui.widgets.layouts import STRETCH, Card, column, resize_within_screen, row
from armybuilder.gui.widgets.rows.view import RowList
from armybuilder.present.editor.choices import (
    effect_summary,
    enabling_fix,
    offered,
    taken,
    with_choice_at,
)
from armybuilder.present.editor.impact import impact_of
from armybuilder.present.editor.wording import capitalised
from armybuilder.present.richtext.markdown import markdown_html
from armybuilder.present.rows import Cell, Row, Tone

_NONE = "None"
_PREVIEW_DELAY_MS = 30


def choice_row(choice: Choice, icon: str = "", aside: str = "") -> Row:
    return Row(
        choice.path,
        choice.name,
        "\n".join(filter(None, (effect_summary(choice), capitalised(choice.locked)))),
        icon=icon or ("lock" if choice.locked else ""),
        icon_tone="accent" if icon and choice.count else "muted",
        dimmed=bool(choice.locked),
        cells=(Cell(aside, "accent"),) if aside else (),
        value=choice,
    )


class ChoiceDialog(QDialog):
    def __init__(
        self, document: Document, setting: SettingView, place: int, title: str, parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._document, self._setting, self._place = document, setting, place
        self.list = RowList(title, keeps_selection=True, wrap=True)
        self.search = SearchField("Search", self.list)
        self.preview = QTextBrowser(openLinks=False)
        self.preview.setAccessibleName("What it would do to this army")
        self.preview.setFrameShape(QFrame.Shape.NoFrame)
        self.preview.viewport().setAutoFillBackground(False)
        self.preview.document().setDocumentMargin(Space.L)
        self.preview.document().setIndentWidth(Space.L)
        self.take = Button("Take", self._take, kind="primary")
        self.take_with_fix = Button("", self._take_with_fix, kind="primary")
        self.take_anyway = Button("Take it alone", self._take)
        self.take_with_fix.hide()
        self.take_anyway.hide()
        self._timer = QTimer(self, singleShot=True, interval=_PREVIEW_DELAY_MS)
        self._timer.timeout.connect(self._show_preview)
        theme.signals().changed.connect(self._moved)
        self._lay_out(title)
        self.search.textChanged.connect(self._search)
        self.list.moved_to.connect(self._moved)
        self._fill()
        held = taken(setting)
        self.list.set_current(held[place].path if place < len(held) else self.list.rows[0].key)
        self._moved()

    def _lay_out(self, title: str) -> None:
        search = column(self.search, margins=(Space.S, Space.S, Space.S, 0))
        choices = Card(column(search, self.list, margins=(1, 1, 1, Space.XS)))
        choices.setFixedWidth(400)
        panes = row(choices, Card(column(self.preview, margins=1)), spacing=Space.M)
        cancel = Button("Cancel", self.reject)
        buttons = row(STRETCH, cancel, self.take_anyway, self.take, self.take_with_fix)
        parts = (Label(title, "title"), panes, buttons)
        self.setLayout(column(*parts, spacing=Space.M, margins=Space.L, grow=panes))
        resize_within_screen(self, 940, 600)
        self.list.enter_pressed.connect(self._take_as_offered)
        self.list.double_clicked.connect(self._take_as_offered)
        self.search.returnPressed.connect(self._take_as_offered)
        self.search.setFocus()

    def _fill(self) -> None:
        held = taken(self._setting)
        mine = held[self._place] if self._place < len(held) else None
        rows = [Row(_NONE, _NONE)] if self.search.matches(_NONE) else []
        rows += [
            choice_row(choice, aside="Now" if choice is mine else "")
            for choice in offered(self._setting)
            if (choice is mine or choice not in held)
            and self.search.matches(choice.name, effect_summary(choice))
        ]
        self.list.set_rows(rows)

    def _search(self) -> None:
        self._fill()
        self.list.set_current(self.list.rows[0].key if self.list.rows else None)
        self._moved()

    def _moved(self) -> None:
        self.take.setEnabled(self.list.current is not None)
        self._timer.start()

    @property
    def _choice(self) -> Choice | None:
        current = self.list.current
        return current.value if current else None

    def _after(self) -> Report:
        report = self._document.report
        roster = with_choice_at(report, self._setting, self._place, self._choice)
        return evaluate(roster, report.catalogue)

    def _show_preview(self) -> None:
        self._timer.stop()
        choice, after = self._choice, self._after()
        fix = enabling_fix(after, self._setting.id) if choice else None
        self.take.setText(f"Take {choice.name}" if choice else "Take none")
        self.take.setVisible(fix is None)
        self.take_anyway.setVisible(fix is not None)
        self.take_with_fix.setVisible(fix is not None)
        if fix:
            label = fix.label
            self.take_with_fix.setText(f"Take it and {label[:1].lower()}{label[1:]}")
        name = escape(choice.name if choice else _NONE)
        parts = [f'<p style="font-size: 18px; font-weight: bold">{name}</p>']
        parts += [markdown_html(rule.text) for rule in choice.gear.rules[:1]] if choice else []
        parts.append(_impact_html(self._document.report, after))
        self.preview.setHtml("".join(parts) if self.list.current else "")

    def _take_as_offered(self) -> None:
        if self.list.current:
            self._show_preview()
            self._take_with_fix()

    def _take(self) -> None:
        self._apply(self._after())

    def _take_with_fix(self) -> None:
        after = self._after()
        fix = enabling_fix(after, self._setting.id)
        self._apply(evaluate(fix.roster, after.catalogue) if fix else after)

    def _apply(self, after: Report) -> None:
        self._timer.stop()
        self._document.apply(f"Change {self._setting.name}", lambda _: after.roster)
        self.accept()


def _impact_html(before: Report, after: Report) -> str:
    if before.roster == after.roster:
        return _section("In this army", ["This is what you have now."], "muted")
    impact = impact_of(before, after)
    changes = _table(impact.changes)
    if before.points != after.points:
        changes.insert(0, f"<b>{show_number(before.points)} to {show_number(after.points)} pts</b>")
    return "".join(
        (
            _section("Would be illegal", map(escape, impact.new_problems), "danger"),
            _section("In this army", changes or ["No profile changes."], "muted"),
            _section("New options", _table(impact.opened), "good"),
            _section("No longer available", _table(impact.closed), "warning"),
            _section("Would be mended", map(escape, impact.mended), "good"),
        )
    )


def _table(table: dict[str, list[str]]) -> list[str]:
    """Changes that fall on the same units share a line."""
    lines: dict[str, list[str]] = {}
    for change, names in table.items():
        lines.setdefault(", ".join(names), []).append(change)
    muted = theme.colours().muted.name()
    return [
        f"<b>{escape(', '.join(changes))}</b><br>"
        f'<span style="color: {muted}">{escape(names)}</span>'
        for names, changes in lines.items()
    ]


def _section(title: str, lines: Iterable[str], tone: Tone) -> str:
    body = "".join(f'<p style="margin: 4px 0">{line}</p>' for line in lines)
    ink = theme.colours().tone(tone).name()
    style = f"margin: 16px 0 0 0; font-size: 11px; font-weight: bold; color: {ink}"
    return f'<p style="{style}">{title.upper()}</p>{body}' if body else ""

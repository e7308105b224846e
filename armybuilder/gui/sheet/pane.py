"""The datasheet that the player edits."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtWidgets import QToolTip, QWidget

from armybuilder.app.collecting import Shelf, shelf
from armybuilder.app.document import Document
from armybuilder.engine import ChoiceGroup, Report, UnitView, edits
from armybuilder.gui.collection.changes import set_owned_only
from armybuilder.gui.sheet.footer import Footer
from armybuilder.gui.sheet.header import Header
from armybuilder.gui.sheet.view import SheetView
from armybuilder.gui.theme import TIP_MS
from armybuilder.gui.widgets.layouts import Divider, column
from armybuilder.gui.widgets.typing import Typing
from armybuilder.present.richtext.explanations import explanation, linked_rule
from armybuilder.present.richtext.links import Link
from armybuilder.present.sheet import summary
from armybuilder.present.sheet.counting import action_name, with_count
from armybuilder.present.sheet.finding import groups_around, option_rows
from armybuilder.present.sheet.folds import Folds
from armybuilder.present.sheet.lines import FoldLine, Key, Line, OptionLine, Part, Path
from armybuilder.present.sheet.outline import Outline
from armybuilder.present.sheet.preview import preview_of
from armybuilder.roster.model import Roster

# Long enough that a pointer passing over an option does not set the engine to work.
_PREVIEW_DELAY_MS = 70
_SWITCHES = (Part.SHOW_HIDDEN, Part.SHOW_LOCKED, Part.SHOW_UNOWNED)


class SheetPane(QWidget):
    rule_requested = Signal(str)
    foreseen = Signal(object)  # The Report that the option under the pointer would give.

    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        self._document = document
        self.unit_id = 0
        self._shown: Report | None = None
        self._locked_too, self._shelf = True, Shelf()
        self._folds: defaultdict[tuple[int, str], Folds] = defaultdict(Folds)
        self._scrolls: dict[int, int] = {}
        self._groups: dict[Path, ChoiceGroup] = {}
        self._considered: tuple[OptionLine, int, bool] | None = None
        self._delay = QTimer(self, singleShot=True, interval=_PREVIEW_DELAY_MS)
        self._delay.timeout.connect(self._show_footer)
        self.header, self.view, self.footer = Header(), SheetView(), Footer()
        parts = self.header, Divider(), self.view, Divider(), self.footer
        self.setLayout(column(*parts, spacing=0, grow=self.view))
        self._connect()

    def show_unit(self, unit_id: int) -> None:
        """A unit or a setting of the list as it now is. Each is found again as it was left."""
        if unit_id != self.unit_id:
            self._scrolls[self.unit_id] = self.view.verticalScrollBar().value()
            self.unit_id = unit_id
            self._refresh(self._scrolls.get(unit_id, 0))
        elif self._document.report is not self._shown or shelf() != self._shelf:
            self._refresh()

    def rehearse(self, report: Report, unit_id: int) -> Iterator[object]:
        """Makes the rows that `show_unit` would then need."""
        if unit := report.unit(unit_id):
            scrolls = self._scrolls | {self.unit_id: self.view.verticalScrollBar().value()}
            # Lines settle the folds, which a list that may never be must not do.
            folds = self._folds.get((unit_id, unit.key), Folds()).copy()
            outline = Outline(report, unit, folds, self._locked_too)
            lines = shelf().mark_lines(outline.lines(), report, unit)
            yield from self.view.rehearse(lines, scrolls.get(unit_id, 0))

    def focus_control(self, path: Sequence[str]) -> None:
        """Unfolds and goes to the choice or group at `path`, or as near as the sheet has."""
        path = tuple(path)
        for group in groups_around(self._document.report.sheet(self.unit_id), path):
            self._unit_folds.opened[Key(Part.CONTROL, group.path)] = True
        self._unit_folds.shown.add(path)
        self._refresh()
        rows = self.view.rows
        wanted = [Key(Part.CONTROL, path[:length]) for length in range(len(path), 0, -1)]
        wanted += [key for key in rows if key.part is Part.PROBLEM]
        if found := next((key for key in wanted if key in rows), None):
            self.view.go_to(found)
        else:
            self.focus_options()

    def focus_options(self) -> None:
        lines = [row.line for row in self.view.rows.values() if row.takes_focus]
        controls = [line for line in lines if isinstance(line, OptionLine | FoldLine)]
        for line in (controls or lines)[:1]:
            self.view.go_to(line.key)

    def rename(self) -> None:
        self.header.name.setFocus()
        self.header.name.selectAll()

    def find_option(self) -> None:
        from armybuilder.gui.sheet.finder import Finder

        rows = option_rows(self._document.report.sheet(self.unit_id))
        Finder(self, rows, self.view.mapToGlobal(QPoint()), self.focus_control)

    def toggle_locked(self) -> None:
        """Folds locked options away on every sheet of the list, or brings them back."""
        self._locked_too = not self._locked_too
        self.header.tools["locked"].setChecked(not self._locked_too)
        self._refresh()

    def _connect(self) -> None:
        header, view, document = self.header, self.view, self._document
        Typing(header.name, document, "Rename unit", self._named)
        Typing(view.note, document, "Edit note", self._noted)
        header.name.returnPressed.connect(self.focus_options)
        header.problems.clicked.connect(self._go_to_problem)
        view.counted.connect(self._set_count)
        view.considered.connect(self._consider)
        view.folded.connect(lambda line: self._toggle(line.key))
        view.others_wanted.connect(self._unfold)
        view.compared.connect(self._compare)
        view.link_opened.connect(self._open)
        view.link_questioned.connect(self._explain)

    @property
    def _unit(self) -> UnitView | None:
        return self._document.report.unit(self.unit_id)

    @property
    def _unit_folds(self) -> Folds:
        return self._folds[self.unit_id, unit.key if (unit := self._unit) else ""]

    def _refresh(self, scroll: int | None = None) -> None:
        report = self._shown = self._document.report
        if (unit := self._unit) is None:
            return
        self._considered = None
        outline = Outline(report, unit, self._unit_folds, self._locked_too)
        self._groups = outline.groups
        self.header.show_title(summary.title_of_sheet(report, unit))
        self.footer.show_note(summary.price_note(report, unit))
        self.view.note.show_text(unit.note)
        self._shelf = shelf()
        lines = self._shelf.mark_lines(outline.lines(), report, unit)
        if scroll is None:
            self.view.update_lines(lines)
        else:
            self.view.show_lines(lines, scroll)

    def _consider(self, line: OptionLine | None, count: int, by_keyboard: bool) -> None:
        wanted = line and line.key.part not in _SWITCHES
        if wanted or self._considered:
            self._delay.start()
        self._considered = (line, count, by_keyboard) if line and wanted else None

    def _show_footer(self) -> None:
        report, unit = self._document.report, self._unit
        if unit is None or report is not self._shown:
            return
        if self._considered is None:
            self.footer.show_note(summary.price_note(report, unit))
            return
        line, count, by_keyboard = self._considered
        outcome = self._outcome(line, count)
        preview = preview_of(report, outcome, unit.id)
        keys = summary.keys_for(line) if by_keyboard else ""
        self.footer.show_note(summary.preview_note(action_name(line, count), preview, keys))
        self.foreseen.emit(outcome)

    def _outcome(self, line: OptionLine, count: int) -> Report:
        report, edit = self._document.report, (self.unit_id, line.key, count)
        return self._document.foresee(edit, lambda _: with_count(report, *edit))

    def _set_count(self, line: OptionLine, count: int) -> None:
        report = self._document.report
        if line.key.part is Part.SHOW_LOCKED:
            self.toggle_locked()
        elif line.key.part is Part.SHOW_UNOWNED:
            set_owned_only(self, False)
        elif line.key.part is Part.SHOW_HIDDEN:
            self._unit_folds.show_hidden = bool(count)
            self._refresh()
        elif report is self._shown:
            roster = self._outcome(line, count).roster
            self._document.apply(action_name(line, count), lambda _: roster)

    def _toggle(self, key: Key) -> None:
        self._unit_folds.toggle(key)
        self._refresh()

    def _unfold(self, line: Line) -> None:
        if line.box and not self._unit_folds.is_open(line.box, True):
            self._toggle(line.box)

    def _compare(self, line: FoldLine) -> None:
        from armybuilder.gui.odds.compare_dialog import CompareDialog

        document, group = self._document, self._groups[line.key.path]
        dialog = CompareDialog(document.report, self.unit_id, group, self)

        def take(path: Path) -> None:
            name = next((each.name for each in group.choices if each.path == path), group.name)
            document.apply(f"Take {name}", partial(dialog.edit, catalogue=document.catalogue))

        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.chosen.connect(take)
        dialog.open()

    def _open(self, link: Link) -> None:
        if link.opens:
            self.rule_requested.emit(link.name)
        elif rule := linked_rule(link, self._document.catalogue.glossary):
            self.rule_requested.emit(rule.title)

    def _explain(self, link: Link | None, at: QPoint) -> None:
        tip = explanation(link, self._document.catalogue.glossary) if link else ""
        QToolTip.showText(at, tip, self.view, QRect(), TIP_MS)

    def _go_to_problem(self) -> None:
        if unit := self._unit:
            self.focus_control(summary.problems_of(self._document.report, unit)[0].path)

    def _named(self, roster: Roster, name: str) -> Roster:
        return edits.set_custom_name(roster, self.unit_id, name)

    def _noted(self, roster: Roster, note: str) -> Roster:
        return edits.set_note(roster, self.unit_id, note)

"""The datasheet that the player edits."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QStackedLayout, QWidget

from armybuilder.app.document import Document
from armybuilder.catalogue.glossary import Glossary
from armybuilder.engine import (
    ChoiceGroup,
    Control,
    Problem,
    Report,
    Severity,
    UnitView,
    edits,
    evaluate,
)
from armybuilder.gui import theme
from armybuilder.gui.sheet.finder import Finder
from armybuilder.gui.sheet.footer import Footer
from armybuilder.gui.sheet.header import Header
from armybuilder.gui.sheet.rows.column import Column
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.labels import Label
from armybuilder.gui.widgets.layouts import Divider, column
from armybuilder.present.sheet import attachments
from armybuilder.present.sheet.folds import Folds
from armybuilder.present.sheet.lines import Key, Mark, OptionLine, Part, Path
from armybuilder.present.sheet.outline import Outline
from armybuilder.present.sheet.preview import preview_of
from armybuilder.roster.model import Roster

# Long enough that a pointer passing over an option does not set the engine to work.
_PREVIEW_DELAY_MS = 70
_COUNT_KEYS = "Keys: + and −, or type a number; ← and → explain the rules."
_TICK_KEYS = "Keys: Space; ← and → explain the rules."


class SheetPane(QWidget):
    rule_requested = Signal(str)
    print_card_requested = Signal(int)

    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.document = document
        self.unit_id: int | None = None
        self._shown: Report | None = None
        self._folds: defaultdict[tuple[int, str], Folds] = defaultdict(Folds)
        self._scrolls: dict[int | None, int] = {}
        self._groups: dict[Path, ChoiceGroup] = {}
        self._previewed: tuple[Key, int] | None = None
        # The last preview's outcome, which the click that often follows need not work out again.
        self._foreseen: dict[tuple[Key, int], Report] = {}
        self._delay = QTimer(self, singleShot=True, interval=_PREVIEW_DELAY_MS)
        self._delay.timeout.connect(self._show_footer)

        self.header, self.column, self.footer = Header(), Column(self), Footer()
        sheet = QWidget()
        parts = self.header, Divider(), self.column, Divider(), self.footer
        sheet.setLayout(column(*parts, spacing=0, grow=self.column))
        empty = Label("Select a unit to see its datasheet.", tone="muted", wrap=True)
        empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        empty.setMargin(Space.XL)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(empty)
        self._pages.addWidget(sheet)

        self.header.name.textEdited.connect(self._set_name)
        self.header.name.editingFinished.connect(document.end_run)
        self.header.name.returnPressed.connect(self.focus_options)
        self.header.problems.clicked.connect(self._go_to_problem)
        self.header.find_option.clicked.connect(self._find_option)
        self.header.print_card.clicked.connect(self._print_card)
        theme.signals().changed.connect(self.column.redraw)
        unsubscribe = document.subscribe(self._document_changed)
        self.destroyed.connect(lambda: unsubscribe())

    def show_unit(self, unit_id: int | None) -> None:
        """A unit or a setting. Each is found again as it was left."""
        if unit_id == self.unit_id:
            self._document_changed()
            return
        self._scrolls[self.unit_id] = self.column.verticalScrollBar().value()
        self.unit_id = unit_id
        self._refresh(self._scrolls.get(unit_id, 0))

    def focus_control(self, path: Sequence[str]) -> None:
        """Unfolds and goes to the choice or group at `path`, or as near as the sheet has."""
        if (unit := self._unit) is None:
            return
        path = tuple(path)
        for group in _groups_around(self.document.report.sheet(unit.id), path):
            self._folds[unit.id, unit.key].opened[Key(Part.CONTROL, group.path)] = True
        self._refresh()
        rows = self.column.rows
        wanted = [Key(Part.CONTROL, path[:length]) for length in range(len(path), 0, -1)]
        wanted += [key for key in rows if key.part is Part.PROBLEM]
        if found := next((rows[key] for key in wanted if key in rows), None):
            self.column.go_to(found, Qt.FocusReason.ShortcutFocusReason)
        else:
            self.focus_options()

    def focus_options(self) -> None:
        rows = self.column.rows.values()
        if first := next((row for row in rows if row.inherits("QAbstractButton")), None):
            self.column.go_to(first, Qt.FocusReason.ShortcutFocusReason)

    def rename(self) -> None:
        self.header.name.setFocus()
        self.header.name.selectAll()

    def add_action(self, button: QWidget) -> None:
        """A button in the header, shown for units but not for settings."""
        self.header.add_action(button)

    def glossary(self) -> Glossary:
        return self.document.catalogue.glossary

    def open_rule(self, name: str) -> None:
        self.rule_requested.emit(name)

    def set_count(self, key: Key, count: int) -> None:
        if key.part is Part.SHOW_HIDDEN:
            self._unit_folds.show_hidden = bool(count)
            self._refresh()
        elif foreseen := self._foreseen.get((key, count)):
            self.document.apply(self._action(key, count), lambda _: foreseen.roster)
        else:
            self.document.apply(self._action(key, count), self._edit(key, count))

    def preview(self, key: Key, count: int | None) -> None:
        if count is not None and key.part is not Part.SHOW_HIDDEN:
            self._previewed = key, count
        elif self._previewed and self._previewed[0] == key:
            self._previewed = None
        self._delay.start()

    def toggle(self, key: Key) -> None:
        self._unit_folds.toggle(key)
        self._refresh()

    def unfold(self, key: Key) -> None:
        if not self._unit_folds.is_open(key, True):
            self.toggle(key)

    def compare(self, key: Key) -> None:
        from armybuilder.gui.odds.compare_dialog import CompareDialog

        assert self.unit_id is not None
        document, group = self.document, self._groups[key.path]
        dialog = CompareDialog(document.report, self.unit_id, group, self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.chosen.connect(partial(self._take_compared, group, dialog.edit))
        dialog.open()

    def set_note(self, text: str) -> None:
        edit = partial(edits.set_note, record_id=self.unit_id, note=text)
        self.document.apply("Edit note", edit, ("note", self.unit_id))

    @property
    def _unit(self) -> UnitView | None:
        return None if self.unit_id is None else self.document.report.unit(self.unit_id)

    @property
    def _unit_folds(self) -> Folds:
        unit = self._unit
        assert unit
        return self._folds[unit.id, unit.key]

    @property
    def _problems(self) -> list[Problem]:
        own = (problem for problem in self.document.report.problems if problem.at == self.unit_id)
        return [problem for problem in own if problem.severity is not Severity.INFO]

    def _document_changed(self) -> None:
        if self.document.report is not self._shown:
            self._refresh()

    def _refresh(self, scroll: int | None = None) -> None:
        report = self._shown = self.document.report
        unit, self._previewed, self._foreseen = self._unit, None, {}
        self._pages.setCurrentIndex(int(unit is not None))
        if unit is None:
            self.column.show_lines((), 0)
            return
        outline = Outline(report, unit, self._unit_folds)
        self._groups = outline.groups
        self.header.show_unit(unit, self._problems, unit in report.settings)
        self.column.show_lines(outline.lines(), scroll)
        self._show_footer()

    def _show_footer(self) -> None:
        if (unit := self._unit) is None:
            return
        if self._previewed is None or self._previewed[0] not in self.column.rows:
            self.footer.show_unit(unit, self._problems)
            return
        key, count = self._previewed
        report, row = self.document.report, self.column.rows[key]
        after = evaluate(self._edit(key, count)(report.roster), report.catalogue)
        self._foreseen = {(key, count): after}
        preview = preview_of(report, after, unit.id)
        keys = _COUNT_KEYS if self._line(key).mark is Mark.STEPPER else _TICK_KEYS
        by_keyboard = row.hasFocus() and not row.underMouse()
        self.footer.show_preview(self._action(key, count), preview, keys if by_keyboard else "")

    def _line(self, key: Key) -> OptionLine:
        line = self.column.rows[key].line
        assert isinstance(line, OptionLine)
        return line

    def _action(self, key: Key, count: int) -> str:
        line = self._line(key)
        if key.part is Part.FAVOURITE:
            return f"Single out {line.name}"
        if key.part is Part.ATTACHMENT:
            return f"{'Attach to' if count else 'Detach from'} {line.name}"
        if line.mark is Mark.STEPPER and count:
            return f"{count} × {line.name}"
        return f"{'Take' if count else 'Remove'} {line.name}"

    def _edit(self, key: Key, count: int) -> Callable[[Roster], Roster]:
        catalogue, unit_id = self.document.catalogue, self.unit_id
        assert unit_id is not None
        if key.part is Part.FAVOURITE:
            return lambda roster: edits.favour(roster, catalogue, int(key.path[0]))
        if key.part is Part.ATTACHMENT:
            return lambda roster: attachments.after_click(roster, catalogue, key, count)
        return lambda roster: edits.set_count(roster, catalogue, unit_id, key.path, count)

    def _take_compared(self, group: ChoiceGroup, edit: Callable[..., Roster], path: Path) -> None:
        name = next((choice.name for choice in group.choices if choice.path == path), group.name)
        self.document.apply(f"Take {name}", partial(edit, catalogue=self.document.catalogue))

    def _set_name(self, name: str) -> None:
        assert self.unit_id is not None
        edit = partial(edits.set_custom_name, record_id=self.unit_id, name=name)
        self.document.apply("Rename unit", edit, ("name", self.unit_id))

    def _go_to_problem(self) -> None:
        self.focus_control(self._problems[0].path)

    def _find_option(self) -> None:
        assert self.unit_id is not None
        at = self.column.mapToGlobal(self.column.rect().topLeft())
        Finder(self, self.document.report.sheet(self.unit_id), self.focus_control, at)

    def _print_card(self) -> None:
        self.print_card_requested.emit(self.unit_id)


def _groups_around(controls: Sequence[Control], path: Path) -> list[ChoiceGroup]:
    """The groups that hold the control at `path`, with itself if it is one."""
    for control in controls:
        own = [control] if isinstance(control, ChoiceGroup) else []
        if control.path == path:
            return own
        if own and any(path[: len(c.path)] == c.path for c in own[0].choices):
            return own + _groups_around(control.controls, path)
        if own or path[: len(control.path)] == control.path:
            if inner := _groups_around(control.controls, path):
                return own + inner
    return []

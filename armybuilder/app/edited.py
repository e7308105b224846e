"""A list being edited. Every edit passes through `apply`, and can be undone."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import NamedTuple

from armybuilder.app.undo import UndoStack
from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.engine import Report, evaluate
from armybuilder.formats.size import excess
from armybuilder.roster.model import Roster


class State(NamedTuple):
    roster: Roster
    catalogue: Catalogue

    @classmethod
    def of(cls, report: Report) -> "State":
        """A copy, which leaves the Report behind: a thousand undo steps must stay small."""
        return cls(replace(report.roster), report.catalogue)


class EditedList(ABC):
    def __init__(self, roster: Roster, catalogue: Catalogue) -> None:
        self._report = evaluate(roster, catalogue)
        self._foreseen: tuple[Hashable, Report] | None = None
        self._typed: tuple[str, Callable[[Roster], Roster], Hashable] | None = None
        self.refusal = ""  # Why the last edit was not made.
        self._steps = UndoStack(State.of(self._report))
        # Undo most often wants the Report that has just been left.
        self._recent = deque([(self._steps.state, self._report)], maxlen=2)
        self._listeners: list[Callable[[], None]] = []

    @property
    def report(self) -> Report:
        self.apply_typed()
        return self._report

    @property
    def roster(self) -> Roster:
        return self.report.roster

    @property
    def catalogue(self) -> Catalogue:
        return self.report.catalogue

    @property
    def undo_label(self) -> str:
        return self._steps.undo_label

    @property
    def redo_label(self) -> str:
        return self._steps.redo_label

    def subscribe(self, callback: Callable[[], None]) -> Callable[[], None]:
        """Calls `callback` after every change. Returns the function that stops this."""

        def unsubscribe() -> None:
            if callback in self._listeners:
                self._listeners.remove(callback)

        self._listeners.append(callback)
        return unsubscribe

    def apply(
        self, label: str, edit: Callable[[Roster], Roster], merge_key: Hashable | None = None
    ) -> bool:
        """Whether the list changed. Edits in a row with one `merge_key` are one undo step."""
        return self._step(label, State(edit(self.roster), self.catalogue), merge_key)

    def foresee(self, key: Hashable, edit: Callable[[Roster], Roster]) -> Report:
        """What an edit would give. It is kept under `key`, for the click that often follows."""
        report = self.report
        if self._foreseen is None or self._foreseen[0] != key:
            self._foreseen = key, evaluate(edit(report.roster), report.catalogue)
        return self._foreseen[1]

    def apply_soon(self, label: str, edit: Callable[[Roster], Roster], merge_key: Hashable) -> None:
        """For typing. The edit replaces one with its key, and waits until the list is next read."""
        if self._typed and self._typed[2] != merge_key:
            self.apply_typed()
        self._typed = label, edit, merge_key

    @property
    def is_typed_in(self) -> bool:
        return self._typed is not None

    def apply_typed(self) -> None:
        if typed := self._typed:
            self._typed = None
            self.apply(*typed)

    def switch(self, label: str, roster: Roster, catalogue: Catalogue) -> bool:
        """An edit that also moves the list to other data."""
        return self._step(label, State(roster, catalogue))

    def end_run(self) -> None:
        self.apply_typed()
        self._steps.end_run()

    def undo(self) -> None:
        self.apply_typed()
        self._catch_up()
        if self._steps.undo():
            self._return_to(self._steps.state)

    def redo(self) -> None:
        self.apply_typed()
        self._catch_up()
        if self._steps.redo():
            self._return_to(self._steps.state)

    @abstractmethod
    def _journal_soon(self) -> None:
        """Follows every change."""

    @abstractmethod
    def _catch_up(self) -> None:
        """Comes before every change, to finish keeping the last one."""

    def _step(self, label: str, state: State, merge_key: Hashable | None = None) -> bool:
        if state == self._steps.state:
            return False
        # A list too large to be opened again must never be made.
        if too_much := excess(state.roster):
            self.refusal = f"That was not done, since then {too_much}."
            self._notify()
            return False
        # A list that cannot be evaluated must never become the current one.
        report = evaluate(*state)
        report.problems  # noqa: B018
        self._catch_up()
        self._steps.push(label, State.of(report), merge_key)
        self._changed(report)
        return True

    def _return_to(self, state: State) -> None:
        kept = next((report for each, report in self._recent if each is state), None)
        self._changed(kept or evaluate(replace(state.roster), state.catalogue))

    def _changed(self, report: Report) -> None:
        self._report, self._foreseen = report, None
        self._recent.append((self._steps.state, report))
        self.refusal = ""
        try:
            self._notify()
        finally:
            self._journal_soon()

    def _notify(self) -> None:
        for listener in tuple(self._listeners):
            listener()

"""What an organiser can decide about an entry, each with the question that it needs."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from armybuilder.app.batch.checking import ALLEGIANCE
from armybuilder.app.events import register
from armybuilder.app.events.desk import Desk
from armybuilder.app.events.entries import Entry, Fault, Status
from armybuilder.files.errors import InputError, WriteError
from armybuilder.gui.events.asking import LineDialog, complete_from
from armybuilder.gui.widgets.messages import ask, show_error
from armybuilder.sources.events.compiling import choices_of
from armybuilder.storage.entries import Register, Submission

Offer = tuple[str, Callable[[], object]]


class Decisions(QObject):
    made = Signal(str)  # With the player whose row to show.
    folders_changed = Signal()

    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent)
        self._desk, self._over = desk, parent

    def about(self, entry: Entry) -> Iterator[Offer]:
        yield "Change the player's name…", partial(self._rename, entry)
        if self._desk.rules.file.team_size > 1:
            yield "Put in a team…", partial(self._choose_team, entry)
        if entry.result and not entry.result.allegiance:
            for side in choices_of(ALLEGIANCE, self._desk.rules.catalogues):
                yield f"Count as {side}", partial(self._amend, entry.submission, allegiance=side)
        if entry.status is Status.WITHDRAWN:
            yield "Enter again", partial(self._amend, entry.submission, withdrawn=False)
        else:
            yield "Withdraw", partial(self._amend, entry.submission, withdrawn=True)

    def about_fault(self, entry: Entry, fault: Fault) -> Iterator[Offer]:
        def waive(note: str | None) -> None:
            self._record(
                entry.player, lambda kept: register.waived(kept, entry.player, fault.key, note)
            )

        if fault.waiver is not None:
            yield "Take back", partial(waive, None)
        elif fault.is_serious and fault.finding.may_be_waived:
            dialog = partial(LineDialog, hint="Why it is allowed. The player's reply says so too.")
            yield (
                "Waive…",
                partial(
                    dialog, self._over, "Waive this fault", fault.finding.message, "Waive", waive
                ),
            )

    def about_hand_check(self, entry: Entry) -> Iterator[Offer]:
        def mark(note: str | None) -> None:
            self._amend(entry.submission, by_hand=note)

        if entry.status is Status.BY_HAND:
            yield "Take back", partial(mark, None)
        elif entry.status in (Status.UNREADABLE, Status.UNCHECKED):
            intro = "It will count as approved, until the player sends another list."
            dialog = partial(LineDialog, hint="A note, if you like", needed=False)
            title = "Mark as checked by hand"
            yield f"{title}…", partial(dialog, self._over, title, intro, "Approve", mark)

    def about_earlier(self, earlier: Submission) -> Iterator[Offer]:
        def give(name: str) -> None:
            self._amend(earlier, player=name)

        yield (
            "Use this one",
            partial(self._record, earlier.player, partial(register.preferred, submission=earlier)),
        )
        title, intro = "Whose list is it?", f"{earlier.file_name} becomes that player's."
        yield "Not theirs…", partial(LineDialog, self._over, title, intro, "Move", give)

    def about_folders(self) -> Iterator[Offer]:
        for folder in filter(Path.is_dir, self._desk.watched):
            yield f"Stop watching {folder.name}…", partial(self._unwatch, folder)

    def _unwatch(self, folder: Path) -> None:
        def stop(withdraw: bool) -> None:
            stored = self._desk.store.stored(folder)
            self._record("", lambda kept: register.unwatched(kept, stored, withdraw))
            self.folders_changed.emit()

        answers = {
            "Keep them": partial(stop, False),
            "Withdraw them": partial(stop, True),
            "Cancel": None,
        }
        ask(
            self._over,
            f"Stop watching {folder.name}?",
            "What of the entries that came from it?",
            answers,
        )

    def _rename(self, entry: Entry) -> None:
        def rename(name: str) -> None:
            self._make(name, partial(self._desk.rename, entry.player, name))

        intro = "Give the name of another row to join the two: the later list replaces the earlier."
        dialog = LineDialog(self._over, "Player's name", intro, "Change", rename, text=entry.player)
        complete_from(dialog.field, (each.player for each in self._desk.entries()))

    def _choose_team(self, entry: Entry) -> None:
        def join(team: str) -> None:
            self._make(entry.player, partial(self._desk.put_in_team, entry.player, team))

        intro = "Name a team, old or new. Leave it empty for none."
        title = f"{entry.player}'s team"
        dialog = LineDialog(self._over, title, intro, "OK", join, text=entry.team, needed=False)
        complete_from(dialog.field, (team.name for team in self._desk.rules.file.teams))

    def _amend(self, submission: Submission, **fields: object) -> None:
        player = str(fields.get("player", submission.player))
        self._record(player, lambda kept: register.amended(kept, submission, **fields))

    def _record(self, player: str, edit: Callable[[Register], Register]) -> None:
        self._make(player, partial(self._desk.record, edit))

    def _make(self, player: str, decide: Callable[[], object]) -> None:
        try:
            decide()
        except (InputError, WriteError) as error:
            show_error(self._over, "That was not saved", error)
        self.made.emit(player)

"""The selected entry: its faults by kind, what changed, and the reply."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication, QImageReader, QPixmap
from PySide6.QtWidgets import QLabel, QLayout

from armybuilder.app.events.desk import Desk
from armybuilder.app.events.entries import Entry, Fault, Received, Status
from armybuilder.app.events.replies import reply_to
from armybuilder.catalogue.event import after_dash
from armybuilder.catalogue.numbers import show_number
from armybuilder.engine import Severity, Source
from armybuilder.gui.difference import DifferenceDialog, difference_layout, signed
from armybuilder.gui.events.decisions import Decisions, Offer
from armybuilder.gui.events.table import SIGNS
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button, IconButton
from armybuilder.gui.widgets.labels import ElidedLabel, IconLabel, Label
from armybuilder.gui.widgets.layouts import STRETCH, Card, Divider, Item, Scroller, column, row
from armybuilder.gui.widgets.menus import pop_up_menu
from armybuilder.present.comparing.snapshot import Snapshot
from armybuilder.present.dates import when_text
from armybuilder.present.tones import Tone
from armybuilder.present.wording import SEVERITIES, dotted

_HEADINGS = {
    Source.EVENT: "Event faults",
    Source.RULEBOOK: "Rulebook faults",
    Source.FILE: "Could not be read",
    Source.DATA: "Differences of data",
}
_SEVERITIES: dict[str, tuple[str, Tone]] = {**SEVERITIES, Severity.INFO: ("info", "muted")}
_MOST_FAULTS = 40
_MOST_UNITS = 100
_PICTURE = QSize(290, 400)


class EntryPane(Card):
    open_requested = Signal()
    settling_requested = Signal(str, str)  # A text with doubts, and its player.
    said = Signal(str)

    def __init__(self, desk: Desk, decisions: Decisions) -> None:
        super().__init__()
        self._desk, self._decisions = desk, decisions
        self._entry: Entry | None = None
        self._player = ElidedLabel("", "title")
        self._sign, self._status = IconLabel("legal"), Label("", "strong")
        self._about = ElidedLabel("", "small", "muted")
        self.open_button = Button("Open list", self.open_requested.emit, icon="file")
        self.reply_button = Button("Copy reply", self._copy_reply, icon="copy")
        self.more_button = IconButton("more", "More for this entry", self._offer_more)
        self._body = Scroller()
        title = row(self._player, self._sign, self._status, spacing=Space.XS, grow=self._player)
        buttons = row(self.open_button, self.reply_button, STRETCH, self.more_button)
        head = column(title, self._about, Space.XS, buttons, spacing=Space.XS, margins=Space.M)
        self.setLayout(column(head, Divider(), self._body, spacing=0, margins=1, grow=self._body))
        self.setMinimumWidth(320)
        self.hide()

    def show_entry(self, entry: Entry | None) -> None:
        self.setVisible(entry is not None)
        before, self._entry = self._entry, entry
        if entry is None or entry == before:
            return
        icon, tone = SIGNS[entry.status]
        self._player.setText(entry.player)
        self._sign.set_icon(icon, tone)
        self._status.setText(entry.status)
        self._status.set_tone(tone)
        name = entry.result.name if entry.result else ""
        self._about.setText(dotted(name, _arrival(entry.received[-1])))
        self.open_button.setText(
            "Open file" if entry.result and entry.result.error else "Open list"
        )
        top = (
            self._body.verticalScrollBar().value()
            if before and before.player == entry.player
            else 0
        )
        self._body.show_layout(column(*self._parts(entry), STRETCH, margins=Space.M))
        self._body.verticalScrollBar().setValue(top)

    def _parts(self, entry: Entry) -> Iterator[Item]:
        picture = list(self._picture(entry))
        if entry.result and (text := entry.result.doubtful_text) and not entry.status.is_approved:
            settle = partial(self.settling_requested.emit, text, entry.player)
            yield row(Button("Settle its doubts…", settle, icon="edit"), STRETCH)
        note = entry.submission.by_hand if entry.status is Status.BY_HAND else None
        offers = list(self._decisions.about_hand_check(entry))
        if note is not None:
            yield _line("check", "good", f"Checked by hand{': ' * bool(note)}{note}", "", offers)
        else:
            yield from (row(Button(*offer, icon="check"), STRETCH) for offer in offers)
        yield from picture
        for source, heading in _HEADINGS.items():
            faults = [
                each for each in entry.faults if each.finding.source is source and not picture
            ]
            lines = [self._fault(entry, fault) for fault in faults[:_MOST_FAULTS]]
            if more := len(faults) - len(lines):
                lines.append(_line("more", "muted", f"And {more:,} more: open the list for them."))
            if source is Source.DATA and entry.result:
                lines += [
                    _line("info", "muted", note) for note in entry.result.notes[:_MOST_FAULTS]
                ]
            yield from _section(heading, lines)
        *earlier, _ = entry.received
        if earlier and (changes := entry.changes_since(earlier[-1])) is not None:
            yield from _section("Since the list before", [difference_layout(changes)])
        yield from _section("Earlier lists", [self._earlier(entry, each) for each in earlier[::-1]])
        reply = Label(self._reply().strip(), tone="muted", wrap=True)
        reply.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        yield from _section("Reply", [column(reply)])
        if entry.snapshot:
            yield from _section("Units", [_units(entry.snapshot)])

    def _picture(self, entry: Entry) -> Iterator[QLabel]:
        reader = QImageReader(str(self._desk.file_of(entry.submission)))
        if entry.result and entry.result.error and reader.format().data() in (b"jpeg", b"png"):
            reader.setAutoTransform(True)
            reader.setScaledSize(reader.size().scaled(_PICTURE, Qt.AspectRatioMode.KeepAspectRatio))
            if not (image := reader.read()).isNull():
                yield QLabel(pixmap=QPixmap.fromImage(image))

    def _fault(self, entry: Entry, fault: Fault) -> QLayout:
        offers = self._decisions.about_fault(entry, fault)
        if fault.waiver is None:
            return _line(*_SEVERITIES[fault.finding.severity], fault.finding.message, "", offers)
        return _line("unlock", "good", fault.finding.message, f"Waived: {fault.waiver}", offers)

    def _earlier(self, entry: Entry, earlier: Received) -> QLayout:
        offers = list(self._decisions.about_earlier(earlier.submission))
        if (changes := entry.changes_since(earlier)) is not None:
            intro = f"From {_arrival(earlier)} to {entry.player}'s present list."
            dialog = partial(DifferenceDialog, self, "What changed", intro, changes)
            offers.insert(0, ("Compare", lambda: dialog().open()))
        shot = earlier.snapshot
        return _line(
            "history",
            "muted",
            dotted(_arrival(earlier), shot.fingerprint if shot else ""),
            "",
            offers,
        )

    def _reply(self) -> str:
        return reply_to(self._entry, self._desk.rules.event.name) if self._entry else ""

    def _copy_reply(self) -> None:
        QGuiApplication.clipboard().setText(self._reply())
        self.said.emit(f"Copied the reply to {self._player.text()}")

    def _offer_more(self) -> None:
        if self._entry:
            at = self.more_button.mapToGlobal(self.more_button.rect().bottomLeft())
            pop_up_menu(self, at, self._decisions.about(self._entry))


def _arrival(received: Received) -> str:
    submission = received.submission
    how = submission.file_name if submission.source else "Pasted"
    return f"{how}, {when_text(submission.received)}"


def _units(snapshot: Snapshot) -> QLayout:
    lines: list[Item] = []
    for _, units in groupby(snapshot.units[:_MOST_UNITS], key=lambda unit: unit.place):
        for at, unit in enumerate(units):
            lines += [] if at else [ElidedLabel(after_dash(unit.detachment), "strong")]
            name = ElidedLabel(unit.name)
            lines.append(
                row(name, Label(show_number(unit.points), tone="muted", figures=True), grow=name)
            )
    return column(*lines, spacing=2)


def _section(heading: str, lines: list[QLayout]) -> Iterator[Item]:
    if lines:
        yield Label(heading, "caption", "muted")
        yield from lines
        yield Space.XS


def _line(
    icon: str, tone: Tone, text: str, remark: str = "", offers: Iterable[Offer] = ()
) -> QLayout:
    parts: list[Item] = [Label(text, wrap=True)]
    parts += [Label(remark, "strong", tone, wrap=True)] if remark else []
    if links := [Button(*offer, kind="link") for offer in offers]:
        for link in links:
            link.setFixedHeight(22)
        parts.append(row(STRETCH, *links, spacing=0))
    return signed(icon, tone, column(*parts, spacing=2))

"""Several lists in one printout, and the line that each has in its contents."""

from typing import NamedTuple

from armybuilder.catalogue.event import after_dash
from armybuilder.catalogue.numbers import show_number
from armybuilder.engine import Report
from armybuilder.present.comparing.snapshot import snapshot_of
from armybuilder.present.wording import list_name

HEADINGS = ("Player", "List", "Factions", "Points", "Verdict", "Fingerprint")


class Enclosure(NamedTuple):
    report: Report | None  # None for a list that could only be checked by hand.
    player: str
    verdict: str
    notes: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return ": ".join(filter(None, (self.player, list_name(self.report) if self.report else "")))

    @property
    def cells(self) -> tuple[str, ...]:
        """Under `HEADINGS`."""
        if (report := self.report) is None:
            return self.player, "", "", "", self.verdict, ""
        factions = ", ".join(dict.fromkeys(after_dash(force.faction) for force in report.forces))
        figures = (show_number(report.points), self.verdict, snapshot_of(report).fingerprint)
        return self.player, list_name(report), factions, *figures

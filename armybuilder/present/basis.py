"""What a verdict rests on: each set of data with its date, and any house rules that bear on it."""

from typing import NamedTuple

from armybuilder.catalogue.catalogue import DataInfo
from armybuilder.catalogue.english import listed
from armybuilder.engine import Report
from armybuilder.present.dates import short_date

_HASH_DIGITS = 12
_MOST_NAMED = 8


class Basis(NamedTuple):
    data: tuple[DataInfo, ...]  # The army's own first.
    house_rules: tuple[str, ...]  # The player's changed datasheets, by unit or by file.
    event: str = ""  # The name of the one whose rules the list is held to.

    @property
    def sets(self) -> str:
        """ "Imperialis Militia 1.1 of 30 Oct 2025; Horus Heresy 3rd Edition of 6 Nov 2025" """
        return "; ".join(map(dated_name, self.data))

    @property
    def house_rule_note(self) -> str:
        """ "House rules: Infantry Troop and weapons.toml", or nothing."""
        names = list(self.house_rules[:_MOST_NAMED])
        if more := len(self.house_rules) - len(names):
            names.append(f"{more} more")
        return f"House rules: {listed(names, 'and')}" if names else ""

    @property
    def line(self) -> str:
        """To show wherever the verdict is."""
        return ". ".join(
            filter(None, (self.event and f"For {self.event}", self.sets, self.house_rule_note))
        )

    def verdict_for(self, verdict: str) -> str:
        """ "Legal for Winter muster", or just "Legal"."""
        return f"{verdict} for {self.event}" if self.event else verdict

    @property
    def in_full(self) -> str:
        """For print: with each set's hash and credit."""
        stamps = (f"{data_stamp(info)}. {info.credit}".strip() for info in self.data)
        return " ".join((*stamps, *([f"{self.house_rule_note}."] if self.house_rules else ())))


def basis_of(report: Report) -> Basis:
    """A changed unit that the list does not hold has no bearing on it."""
    data = tuple(source.info for source in report.sources)
    held = {unit.key for unit in (*report.units, *report.settings)}
    changed = (rule for info in data for rule in info.house_rules)
    house_rules = tuple(r.name for r in changed if not r.unit_id or r.unit_id in held)
    return Basis(data, house_rules, report.roster.event.name if report.roster.event else "")


def dated_name(info: DataInfo) -> str:
    # A community set's revision is that of one file among many, and seldom changes.
    name = f"{info.name} {info.version}" if "." in info.version else info.name
    return f"{name} of {short_date(info.date)}" if info.date else name


def data_stamp(info: DataInfo) -> str:
    """ "Imperialis Militia, version 1.1, 30 Oct 2025, hash 3f2a9c41d07b" """
    version = f"version {info.version}" if info.version else ""
    day = short_date(info.date) if info.date else ""
    return ", ".join(filter(None, (info.name, version, day, f"hash {info.hash[:_HASH_DIGITS]}")))

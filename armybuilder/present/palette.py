"""What the command palette finds: commands, units to go to or to add, and rules."""

from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from armybuilder.engine import Report
from armybuilder.present.names import unit_labels
from armybuilder.present.reference.index import Entry
from armybuilder.present.rows import Cell, Row, heading, remark
from armybuilder.present.searching import Findable, sought
from armybuilder.present.wording import capitalised, points, title_of

_MOST_OF_A_KIND = 6
_ASIDE_WIDTH = 170


class Kind(Enum):
    """Where matches are equally good, the earlier kind comes first."""

    COMMAND = "Commands"
    UNIT = "In this list"
    OFFER = "Add to this list"
    ENTRY = "Reference"


class Finding(NamedTuple):
    """The row's value is a command's id, a unit's id, an offer's name or a link."""

    kind: Kind
    row: Row
    words: Findable


def command_finding(command_id: str, name: str, keys: str, also: str) -> Finding:
    row = Row((Kind.COMMAND, command_id), name, cells=_aside(keys), value=command_id)
    return Finding(Kind.COMMAND, row, Findable([name, f"{name} {also}"]))


def unit_findings(report: Report, faction_id: str | None) -> Iterator[Finding]:
    """The list's own units, and those that this faction could add."""
    labels = unit_labels(report)
    for force in report.detachments or report.forces:
        for unit in force.units:
            name, price = labels.get(unit.id, unit.name), _aside(points(unit.points))
            row = Row((Kind.UNIT, unit.id), name, title_of(force), cells=price, value=unit.id)
            yield Finding(Kind.UNIT, row, Findable([name, unit.name]))
    own = (f for f in report.detachments or report.forces if f.faction_id == faction_id and f.id)
    source = next(own, None)
    for offer in report.unit_offers(source.id) if source and source.id else ():
        if not offer.hidden:
            row = Row(
                (Kind.OFFER, offer.key),
                offer.name,
                capitalised(offer.locked),
                dimmed=bool(offer.locked),
                cells=_aside(points(offer.price)),
                value=offer.name,
            )
            yield Finding(Kind.OFFER, row, Findable([offer.name, f"add {offer.name}"]))


def entry_findings(entries: Sequence[Entry]) -> Iterator[Finding]:
    for entry in entries:
        cells = _aside(entry.kind)
        row = Row((Kind.ENTRY, entry), entry.name, entry.summary, cells=cells, value=entry.link)
        yield Finding(Kind.ENTRY, row, entry.words)


def palette_rows(findings: Sequence[Finding], query: str) -> list[Row]:
    """The best few of each kind, the kind with the best match first. Commands, until typing."""
    if not (wanted := sought(query)):
        return [heading(Kind.COMMAND.value), *(f.row for f in findings if f.kind is Kind.COMMAND)]
    ranked = [(rank[0], each) for each in findings if (rank := each.words.rank(wanted))]
    kinds: dict[Kind, list[Row]] = {}
    for _, finding in sorted(ranked, key=lambda pair: (pair[0], len(pair[1].row.text))):
        kinds.setdefault(finding.kind, []).append(finding.row)
    rows = [
        row
        for kind, found in kinds.items()
        for row in (heading(kind.value), *found[:_MOST_OF_A_KIND])
    ]
    return rows or [remark("No command, unit or rule has that name.")]


def _aside(text: str) -> tuple[Cell, ...]:
    return (Cell(text, "muted", _ASIDE_WIDTH),)

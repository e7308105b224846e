"""Lines that point from one unit to another, and lines about a detachment's slots."""

import re
from collections.abc import Iterable, Iterator, Mapping

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.definitions import Entry, ForceEntry
from armybuilder.formats.text.doubts import Remarks
from armybuilder.formats.text.forces import Root
from armybuilder.formats.text.items import first_item
from armybuilder.formats.text.lines import NOTE, Line
from armybuilder.formats.text.names import Names, fold, nearest_names
from armybuilder.formats.text.picks import Pick
from armybuilder.roster.model import JOINS, RIDES_IN, Attachment, Roster, Selection, SlotNote
from armybuilder.roster.tree import all_forces, all_selections, with_attachments

SLOT = "slot"
CARRIES = "Carries"

_LABELS = {RIDES_IN: "Rides in", JOINS: "Joins"}
_PARTNER = re.compile(r"(.+?) ?(?:\[(\d{1,4})\])?")
_ATTACHED = re.compile(r"attached \((.+)\)")


def is_link(line: Line, unit: Root) -> bool:
    if not line.value or not unit.offers:
        return False
    entry = unit.offers[0].option.entry
    is_mirror = _is_mirror(line) and (bool(line.mark) or line.key == fold(CARRIES))
    return is_mirror or bool(_ATTACHED.fullmatch(line.key)) or _key(line, entry) is not None


def link_line(attachment: Attachment, entry: Entry | None, roster: Roster) -> str:
    """`roster` has today's names. Empty if the partner is no longer in it."""
    partner = next((s for s in all_selections(roster) if s.id == attachment.to), None)
    if partner is None:
        return ""
    alike = [each.id for each in _in_order(roster) if fold(each.name) == fold(partner.name)]
    number = f" [{alike.index(partner.id) + 1}]" * (len(alike) > 1)
    names = {each.id: each.name for each in entry.associations} if entry else {}
    name = names.get(attachment.key, "")
    name = name if name.replace(" ", "").isalpha() and [*names.values()].count(name) == 1 else ""
    label = _LABELS.get(attachment.key) or f"Attached ({name or attachment.key})"
    return f"{label}: {partner.name}{number}"


def linked(
    roster: Roster, ids: Mapping[int, int], units: Iterable[Pick], remarks: Remarks
) -> Roster:
    """`ids` gives the id in the list of each pick, by its serial."""
    for pick in (each for unit in units for each in unit.walk() if each.item.remarks):
        found = []
        for line in (each for each in pick.item.remarks if each.key != NOTE):
            if (key := _key(line, pick.reading.entry)) is None:
                if not _is_mirror(line):
                    remarks.doubt(line, line.text, "is not a way in which it can be attached")
            elif (partner := _partner(line, roster, remarks)) is not None:
                found.append(Attachment(key, partner))
        if found and pick.serial in ids:
            roster = with_attachments(roster, ids[pick.serial], tuple(found))
    return roster


def slot_note(line: Line, force: ForceEntry, catalogue: Catalogue, remarks: Remarks) -> SlotNote:
    slots = Names((slot_name(category, force, catalogue), category) for category in force.slots)
    item = first_item(Line(line.number, line.value), lambda name: bool(slots.exactly(name)))
    if not (found := slots.exactly(item.name)):
        names = [name for name, _ in slots.named]
        remarks.doubt(
            line, item.name, f"is no slot of {force.name}", nearest_names(item.name, names)
        )
    return SlotNote(found[0] if found else item.name, item.custom_name)


def slot_name(category: str, force: ForceEntry, catalogue: Catalogue) -> str:
    names = [catalogue.name_of(each) for each in force.slots]
    name = catalogue.name_of(category)
    return name if name and names.count(name) == 1 else category


def _is_mirror(line: Line) -> bool:
    """It tells of links from their other end, as New Recruit's "Supported by" does."""
    return line.key.endswith(" by") or line.key == fold(CARRIES)


def _key(line: Line, entry: Entry) -> str | None:
    said = found[1] if (found := _ATTACHED.fullmatch(line.key)) else line.key
    keys = {fold(label): key for key, label in _LABELS.items()}
    keys |= {fold(name): each.id for each in entry.associations for name in (each.name, each.id)}
    return keys.get(said)


def _partner(line: Line, roster: Roster, remarks: Remarks) -> int | None:
    found = _PARTNER.fullmatch(line.value)
    assert found
    everything = list(_in_order(roster))
    names = Names((name, each) for each in everything for name in (each.name, each.custom_name))
    alike = [s for s in everything if fold(found[1]) in (fold(s.name), fold(s.custom_name))]
    alike = alike or names.find(found[1]).values
    number = int(found[2] or 1)
    if 0 < number <= len(alike):
        return alike[number - 1].id
    units = [unit.name for force in all_forces(roster) for unit in force.selections]
    remarks.doubt(line, line.value, "is not in this list", nearest_names(line.value, units))
    return None


def _in_order(roster: Roster) -> Iterator[Selection]:
    """Units before their models, so that "Rhino [2]" is the second Rhino."""
    level = [unit for force in all_forces(roster) for unit in force.selections]
    while level:
        yield from level
        level = [child for selection in level for child in selection.children]

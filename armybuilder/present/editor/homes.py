"""Where a unit could go, and which units could fill a slot."""

from collections.abc import Iterable, Iterator

from armybuilder.engine import DetachmentOffer, DetachmentView, Report, SlotView, UnitOffer, edits
from armybuilder.present.editor.offers import detachment_row, unit_row
from armybuilder.present.rows import Row, heading, remark
from armybuilder.present.wording import brief, capitalised, title_of

# The id of a force of the list, or a force to add or to enlarge first.
Home = int | DetachmentOffer | edits.Room

_MOST_NAMED = 3


def free_homes(report: Report, key: str, faction_id: str) -> list[DetachmentView]:
    return [home for home in report.homes(key) if home.faction_id == faction_id]


def lock_everywhere(report: Report, key: str, faction_id: str) -> str:
    """Why no free slot would help, to follow the unit's name; empty if one would."""
    if any(offer.faction_id == faction_id for offer in report.new_homes(key)):
        return ""
    forces = (force for force in report.detachments if force.faction_id == faction_id)
    locks = [offer.locked for force in forces if (offer := _offer(report, force, key))]
    return locks[0] if locks and all(locks) else ""


def home_rows(report: Report, key: str, faction_id: str, leaving: int | None = None) -> list[Row]:
    """Each has a Home for a value. An illegal step may be on the way to a legal list."""
    forces = report.detachments or report.forces
    free = [home for home in free_homes(report, key, faction_id) if home.id != leaving]
    new = [offer for offer in report.new_homes(key) if offer.faction_id == faction_id]
    full = [f for f in forces if f.faction_id == faction_id and f.id != leaving and f not in free]
    locked = lock_everywhere(report, key, faction_id)
    unlawfully = "Even so, for now" if locked else "Without a slot, for now"
    rows = [
        *_under("With a free slot", map(_home_row, free)),
        *_under("In a new detachment", (detachment_row(o, with_kind=True) for o in new)),
        *_under("With a Prime Advantage", () if free else _room_rows(report, key, full)),
        *_under(unlawfully, map(_home_row, full)),
    ]
    return rows or [remark("There is nowhere else.")]


def slot_rows(report: Report, force: DetachmentView, slot: SlotView, hidden: bool) -> list[Row]:
    """Each has a UnitOffer for a value. `hidden` adds those that the data would not show."""
    assert force.id
    offers = [
        offer
        for offer in report.unit_offers(force.id)
        if offer.category == slot.category and (hidden or not offer.hidden)
    ]
    rows = [remark(f"This slot {slot.restriction}.")] if slot.restriction else []
    rows += map(unit_row, sorted(offers, key=lambda offer: bool(offer.locked)))
    if not offers:
        rows.append(remark(capitalised(f"{force.faction} has no unit for this slot.")))
    return rows


def _room_rows(report: Report, key: str, forces: list[DetachmentView]) -> Iterator[Row]:
    for force in forces:
        offer = _offer(report, force, key)
        if offer and not offer.locked and (room := edits.room_for(report, force, offer.role)):
            detail = f"{room.unit} takes {room.advantage}, which adds a slot for it."
            yield Row(("room", force.id), title_of(force), detail, icon="star", value=room)


def _offer(report: Report, force: DetachmentView, key: str) -> UnitOffer | None:
    return next((offer for offer in report.unit_offers(force.id or 0) if offer.key == key), None)


def _under(title: str, rows: Iterable[Row]) -> Iterator[Row]:
    if rows := list(rows):
        yield heading(title)
        yield from rows


def _home_row(force: DetachmentView) -> Row:
    units = brief(", ".join(map(title_of, force.units[:_MOST_NAMED])))
    return Row(force.id, brief(title_of(force)), units, value=force.id)

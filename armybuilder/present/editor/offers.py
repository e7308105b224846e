"""Offers of units and detachments, as rows."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from armybuilder.catalogue.numbers import show_number
from armybuilder.engine import DetachmentOffer, DetachmentView, Report, UnitOffer
from armybuilder.present.editor.wording import budget_summary, budget_tone, slots_summary
from armybuilder.present.rows import Cell, Row, heading, remark
from armybuilder.present.wording import capitalised, dotted

Matcher = Callable[..., bool]


def unit_row(offer: UnitOffer) -> Row:
    return Row(
        ("unit", offer.key),
        offer.name,
        capitalised(offer.locked),
        icon="lock" if offer.locked else "plus",
        icon_tone="muted" if offer.locked else "accent",
        dimmed=bool(offer.locked),
        cells=(Cell(show_number(offer.price), "muted"),),
        tooltip=f"{offer.name} {offer.locked}".strip(),
        value=offer,
    )


def detachment_row(offer: DetachmentOffer, with_kind: bool = False, said: str = "") -> Row:
    """`said` is a reason that stands above the row already."""
    if offer.replaces:
        swap = f"Takes the place of {offer.replaces.name}, and keeps its units."
        detail = f"{slots_summary(offer.slots)}\n{swap}"
        key = "detachment", offer.parent_id, offer.key
        return Row(key, offer.name, detail, icon="refresh", icon_tone="accent", value=offer)
    reason = "" if offer.locked == said else capitalised(offer.locked)
    slots = dotted(offer.kind if with_kind else "", slots_summary(offer.slots))
    return Row(
        ("detachment", offer.parent_id, offer.key),
        offer.name,
        "\n".join(filter(None, (slots, reason))),
        icon="lock" if offer.locked else "plus",
        icon_tone="muted" if offer.locked else "accent",
        dimmed=bool(offer.locked),
        tooltip="\n".join(filter(None, (offer.name, capitalised(offer.locked), *offer.remarks))),
        value=offer,
    )


def unit_rows(report: Report, force: DetachmentView, offers: Iterable[UnitOffer]) -> Iterator[Row]:
    """The faction's units by role, each role with its free slots in the whole army."""
    roles: dict[str, list[UnitOffer]] = {}
    for offer in offers:
        roles.setdefault(offer.role, []).append(offer)
    slots = [slot for f in report.forces if f.faction_id == force.faction_id for slot in f.slots]
    order = {slot.role: place for place, slot in reversed(list(enumerate(force.slots)))}

    def rank(role: str) -> tuple[int, int, bool]:
        locked = all(offer.locked for offer in roles[role])
        return roles[role][0].role_rank, order.get(role, len(force.slots)), locked

    if force.faction_id != report.forces[0].faction_id:
        yield remark(f"Units of {force.faction}. Select another detachment for its units.")
    for role in sorted(roles, key=rank):
        open_slots = [slot for slot in slots if slot.role == role and slot.has_room]
        free = sum(slot.allowed - len(slot.units) for slot in open_slots if slot.allowed)
        if free:
            yield heading(role, f"{free} free", "good")
        else:
            yield heading(role, "" if open_slots else "no free slot")
        for offer in sorted(roles[role], key=lambda offer: bool(offer.locked)):
            yield unit_row(offer)


def rows_by_contents(offers: Iterable[UnitOffer], matches: Matcher) -> list[Row]:
    """Units found by a weapon, rule or type, each with what was found."""
    rows = []
    for offer in offers:
        if found := min(filter(matches, offer.contents), key=len, default=""):
            row = unit_row(offer)
            rows.append(replace(row, detail="\n".join(filter(None, (found, row.detail)))))
    rows.sort(key=lambda row: row.dimmed)
    return [heading("By weapon, rule or type"), *rows] if rows else []


def detachment_rows(
    report: Report, offers: list[DetachmentOffer], matches: Matcher, show_hidden: bool
) -> Iterator[Row]:
    """By kind, each with its budget; the kinds with something to take come first."""
    kinds: dict[str, list[DetachmentOffer]] = {}
    for offer in offers:
        # A unit's name is often made of roles, and should not bring up what cannot be taken.
        slots = "" if offer.locked else slots_summary(offer.slots)
        if (show_hidden or not offer.hidden) and matches(offer.name, offer.kind, slots):
            kinds.setdefault(offer.kind or "Detachments", []).append(offer)
    # An ally's budget is named like "Auxiliary (I - Dark Angels)".
    holder = report.force(offers[0].parent_id or 0) if offers else None
    whose = f" ({holder.faction})" if holder and holder.is_frame else ""
    budgets = {b.name.removesuffix(whose): b for b in report.budgets if b.name.endswith(whose)}

    def rank(kind: str) -> tuple[bool, bool]:
        return kind not in budgets, all(map(_is_closed, kinds[kind]))

    for kind in sorted(kinds, key=rank):
        if budget := budgets.get(kind):
            yield heading(kind, budget_summary(budget), budget_tone(budget))
        else:
            yield heading(kind)
        said, sharing = Counter(offer.locked for offer in kinds[kind]).most_common(1)[0]
        if sharing < 2 or not all(map(_is_closed, kinds[kind])):
            said = ""
        else:
            each = "Each" if sharing == len(kinds[kind]) else "Unless it says otherwise, each"
            yield replace(remark(f"{each} {said}."), key=("reason", kind))
        for offer in sorted(kinds[kind], key=_is_closed):
            yield detachment_row(offer, said=said)


def _is_closed(offer: DetachmentOffer) -> bool:
    return bool(offer.locked) and not offer.replaces


def faction_rows(report: Report, matches: Matcher) -> Iterator[Row]:
    """For a game whose allies are any other faction's forces. The values are their ids."""
    yield heading("Factions")
    for faction in sorted(report.catalogue.factions.values(), key=lambda faction: faction.name):
        if faction.playable and matches(faction.name):
            yield Row(("faction", faction.id), faction.name, value=faction.id)


def ally_rows(report: Report, faction_id: str, show_hidden: bool) -> list[Row]:
    offers = sorted(report.top_offers(faction_id), key=lambda offer: bool(offer.locked))
    rows = [detachment_row(offer) for offer in offers if show_hidden or not offer.hidden]
    return rows or [remark("It has no force to add.")]

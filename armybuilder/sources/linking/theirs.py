"""A faction of the community's, held to the terms of alliance that its own files leave out."""

import re

from msgspec.structs import replace

from armybuilder.catalogue.catalogue import Faction
from armybuilder.catalogue.definitions import Entry, ForceEntry, Member
from armybuilder.sources.linking import terms
from armybuilder.sources.linking.table import alliance


def held_to_terms(faction: Faction) -> Faction:
    table = alliance()
    is_army = faction.id not in table.not_armies
    return replace(
        faction,
        # Lists that were made on the community's Militia still open; new ones take ours.
        playable=faction.playable and is_army and faction.id != table.militia,
        make_members=lambda: [_sharing_the_cap(member) for member in faction.members],
        make_forces=lambda: (
            [_top(entry, faction) for entry in faction.forces] if is_army else faction.forces
        ),
    )


def group_of(faction: Faction) -> tuple[int, str]:
    groups = enumerate(alliance().groups)
    return next((at, name) for at, (name, pattern) in groups if re.search(pattern, faction.name))


def _top(entry: ForceEntry, faction: Faction) -> ForceEntry:
    table = alliance()
    changed = replace(entry, make_forces=lambda: [_inner(each, faction) for each in entry.forces])
    if entry.id == table.allied_frame:
        kept = (limit for limit in entry.limits if limit.id != table.replaced_limit)
        changed = replace(changed, limits=(*kept, terms.allied_share()))
    if entry.id in (table.allied_frame, *table.other_frames):
        changed = replace(changed, name=faction.name, aliases=(entry.name,), is_frame=True)
    elif entry.id in table.lord_of_war_detachment.theirs:
        changed = _joining(changed, faction)
    elif entry.id in table.not_for_play:
        return replace(changed, requirements=(terms.NOT_FOR_PLAY,))
    else:
        return changed
    return replace(changed, categories=(*entry.categories, terms.GUEST))


def _inner(entry: ForceEntry, faction: Faction) -> ForceEntry:
    table = alliance()
    needed = entry.requirements
    if entry.kind in table.tied_kinds:
        needed += (terms.under_own_faction(faction.id),)
    if not entry.ids.isdisjoint(table.allied_detachment.theirs):
        needed += terms.terms_for_allies(faction.id)
    elif entry.ids.isdisjoint(table.lord_of_war_detachment.theirs):
        return replace(entry, requirements=needed)
    return _joining(replace(entry, requirements=needed), faction)


def _joining(entry: ForceEntry, faction: Faction) -> ForceEntry:
    needed = (*entry.requirements, *terms.terms_of_side(faction.id))
    return replace(entry, joins=True, requirements=needed)


def _sharing_the_cap(root: Member) -> Member:
    """The data leaves some Lords of War out of the category that their cap counts."""
    cap = alliance().capped
    if isinstance(root, Entry) and root.primary in cap.roles and cap.tag not in root.categories:
        return replace(root, categories=(*root.categories, cap.tag))
    return root

"""The Militia, with a second root force for when they serve in another faction's army."""

from collections.abc import Iterator

from msgspec.structs import replace

from armybuilder.catalogue.catalogue import Faction
from armybuilder.catalogue.definitions import ForceEntry, Slot
from armybuilder.catalogue.effects import CATEGORY, Effect, Effects, Op
from armybuilder.catalogue.limits import Bound, Limit
from armybuilder.catalogue.queries import FORCES, Query, Scope
from armybuilder.sources.linking import terms
from armybuilder.sources.linking.table import alliance

_FRAME = "allies"
_ONLY_ONE = Limit(
    "limit:one-frame",
    Bound.MAX,
    Query(Scope.ROSTER, _FRAME, FORCES),
    1,
    sentence="the list has these allies {found} times, each with its own choices; keep one",
)


def able_to_ally(faction: Faction) -> Faction:
    def forces() -> list[ForceEntry]:
        army = faction.forces[0]
        table = alliance()
        # A mode of ours is a chart of theirs, which their units look for among the forces.
        charts = [chart for tag, chart in table.tags.items() if tag.startswith("mode:")]
        effects = Effects(Effect(CATEGORY, Op.ADD, each, terms.army_has(each)) for each in charts)
        return [replace(army, categories=(table.militia,), effects=effects), _frame(faction, army)]

    return replace(faction, make_forces=forces)


def _frame(faction: Faction, army: ForceEntry) -> ForceEntry:
    """It has no Primary, and takes its allegiance and mode from the army."""
    own = [faction.options[key].entry.primary for key in alliance().own_settings]
    return ForceEntry(
        id=_FRAME,
        name=faction.name,
        is_frame=True,
        categories=(terms.GUEST,),
        # Otherwise the Militia could ally with themselves for more Provenances.
        requirements=(terms.of_another_faction(alliance().militia),),
        limits=(terms.allied_share(), _ONLY_ONE),
        effects=Effects(_effects_of_the_army(faction)),
        make_slots=lambda: [Slot(id=slot, name=army.slots[slot].name) for slot in own],
        make_forces=lambda: list(_detachments(army)),
    )


def _effects_of_the_army(faction: Faction) -> Iterator[Effect]:
    """What our allegiance would do for our models, the army's does."""
    for key, setting in faction.options.items():
        if setting.entry.setting and key not in alliance().own_settings:
            for option in setting.entry.options.values():
                for effect in option.entry.effects.reaching:
                    yield replace(effect, gate=terms.army_has(option.entry.categories[0]))


def _detachments(army: ForceEntry) -> Iterator[ForceEntry]:
    table = alliance()
    for entry in army.forces:
        counted = replace(entry, categories=(*entry.categories, table.allied_frame))
        if entry.id == table.allied_detachment.ours:
            needed = terms.terms_for_allies(table.militia)
            yield replace(counted, kind="Allied", joins=True, requirements=needed)
        elif entry.id == table.lord_of_war_detachment.ours:
            yield replace(entry, joins=True, requirements=())
        elif entry.kind in table.allied_kinds:
            yield counted

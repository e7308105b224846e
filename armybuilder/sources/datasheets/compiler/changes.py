"""A datasheet's `effects` as the engine's."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from armybuilder.catalogue.definitions import Entry
from armybuilder.catalogue.effects import CATEGORY, GEAR, INFO, NAME, Effect, Layer, Op, Part, Reach
from armybuilder.catalogue.info import RuleRef
from armybuilder.catalogue.queries import MODEL, Scope
from armybuilder.sources.datasheets.compiler.conditions import who_gate
from armybuilder.sources.datasheets.compiler.context import Context
from armybuilder.sources.datasheets.compiler.library import rule_tag, value_tag
from armybuilder.sources.datasheets.places import Place
from armybuilder.sources.datasheets.schema.common import Change

THIS_MODEL = Reach(Scope.MODEL)
UNITS_MODELS = Reach(Scope.ROOT, itself=False, entries=True, recursive=True, tag=MODEL)
# From a setting, these are the models of its own faction, and so none of an ally's.
ARMYS_MODELS = UNITS_MODELS._replace(scope=Scope.FORCE, forces=True)


def tags_of(refs: list[RuleRef]) -> list[str]:
    valued = [value_tag(ref.rule, ref.value) for ref in refs if ref.value]
    return [rule_tag(ref.rule) for ref in refs] + valued


class Changes:
    def __init__(self, context: Context, item: Callable[[str, Place], Entry | None]) -> None:
        self._context = context
        self._item = item

    def compile(
        self,
        changes: list[Change],
        place: Place,
        source: str,
        reach: Reach,
        layer: Layer = Layer.BASE,
    ) -> list[Effect]:
        place = place.at("effects")
        return [
            replace(effect, source=source, layer=layer)
            for change in changes
            for effect in self._effects(change, place, reach, layer)
        ]

    def _effects(self, change: Change, place: Place, to: Reach, layer: Layer) -> Iterator[Effect]:
        context = self._context
        reach = to._replace(where=who_gate(context, change.who, place), one=change.one_model)
        on_model = partial(Effect, reach=reach)
        on_profile = partial(Effect, reach=reach._replace(part=Part.PROFILES))
        for stat, value in change.set.items():
            if field := context.stats.find(stat, place.at("set")):
                yield on_profile(field, Op.SET, value)
        for stat, step in change.change.items():
            if field := context.stats.find(stat, place.at("change")):
                yield on_profile(field, Op.INCREMENT, step, bound=change.up_to)
        if change.rename:
            yield on_model(NAME, Op.SET, change.rename)
            yield on_profile(NAME, Op.SET, change.rename)
        for op, key, names in ((Op.REMOVE, "lose", change.lose), (Op.ADD, "gain", change.gain)):
            refs = context.library.refs(names, place.at(key))
            yield from (on_model(INFO, op, item=ref) for ref in refs)
            # Later layers test the first one's result, so only the first changes tags.
            if layer is Layer.BASE and not change.one_model:
                yield from (on_model(CATEGORY, op, changed) for changed in tags_of(refs))
        for op, names in ((Op.REMOVE, change.lose_wargear), (Op.ADD, change.wargear)):
            for name in names:
                if item := self._item(name, place.at("wargear")):
                    yield on_model(GEAR, op, item=item)

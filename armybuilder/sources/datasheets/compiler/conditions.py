"""`needs` and `who` as gates."""

from armybuilder.catalogue.english import listed, with_article
from armybuilder.catalogue.limits import Requirement
from armybuilder.catalogue.queries import Compare, Gate, Not, Relation, Scope, all_of, any_of
from armybuilder.sources.datasheets.compiler.context import Context, Known
from armybuilder.sources.datasheets.compiler.library import rule_tag
from armybuilder.sources.datasheets.compiler.tags import UNIT_MODELS, is_any, present
from armybuilder.sources.datasheets.places import Place
from armybuilder.sources.datasheets.schema.common import Needs, Who


def requirements(
    context: Context, needs: Needs, place: Place, counting: str = ""
) -> tuple[Requirement, ...]:
    """`counting` is the tag of a model that will itself count toward `min_models`."""
    if not needs.model_fields_set:
        return ()
    place = place.at("needs")
    found: list[Requirement] = []
    if sides := context.allegiances.find_all(needs.allegiance, place.at("allegiance")):
        reason = f"is for {_names(sides)} armies only"
        found.append(Requirement(in_army(sides), reason, "remove it or change allegiance"))
    if modes := context.modes.find_all(needs.mode, place.at("mode")):
        reason = f"is for {_names(modes)} games only"
        found.append(Requirement(in_army(modes), reason, "remove it or change the mode"))
    if homes := context.detachments.find_all(needs.detachment, place.at("detachment")):
        found.append(in_detachment(homes))
    if provenances := context.provenances.find_all(needs.provenance, place.at("provenance")):
        found.append(needs_provenance(provenances))
    if upgrades := context.upgrades.find_all(needs.upgrade, place.at("upgrade")):
        tags = [upgrade.tag for upgrade in upgrades]
        gate = any_of(present(Scope.MODEL, tags), present(Scope.ROOT, tags))
        reason = f"needs the {_names(upgrades)} upgrade"
        found.append(Requirement(gate, reason, "take that upgrade or remove it"))
    if needs.holding:
        tags, words = _held(context, needs.holding, place.at("holding"))
        reason = f"needs a model with {words}"
        found.append(Requirement(present(Scope.MODEL, tags), reason, "rearm it or remove this"))
    if needs.min_models:
        found.append(_unit_size(needs.min_models, counting))
    return tuple(found)


def needs_provenance(provenances: list[Known]) -> Requirement:
    reason = f"needs the {_names(provenances)} Provenance"
    return Requirement(in_army(provenances), reason, "take that Provenance or remove it")


def in_detachment(homes: list[Known]) -> Requirement:
    names = [f"{h.name} Detachment" if h.tag.startswith("kind:") else h.name for h in homes]
    gate = is_any(Scope.FORCE, (home.tag for home in homes))
    return Requirement(gate, f"belongs only in the {listed(names)}", "move it there or remove it")


def in_army(choices: list[Known]) -> Gate:
    return present(Scope.ROSTER, (choice.tag for choice in choices), deep=True)


def who_gate(context: Context, who: Who, place: Place, scope: Scope = Scope.SELF) -> Gate:
    """Tested at a model, or with `scope` at something that it holds."""
    place = place.at("who")

    def rule_tags(key: str, names: list[str]) -> list[str]:
        return [rule_tag(ref.rule) for ref in context.library.refs(names, place.at(key))]

    gates = [is_any(scope, [needed]) for needed in rule_tags("has", who.has)]
    if units := context.units.find_all(who.units, place.at("units")):
        gates.append(is_any(Scope.ROOT, (unit.tag for unit in units)))
    if models := context.models.find_all(who.models, place.at("models")):
        gates.append(is_any(scope, (model.tag for model in models)))
    if who.has_any:
        gates.append(is_any(scope, rule_tags("has_any", who.has_any)))
    if who.lacks:
        gates.append(Not(is_any(scope, rule_tags("lacks", who.lacks))))
    if who.holding:
        gates.append(present(scope, _held(context, who.holding, place.at("holding"))[0]))
    return all_of(*gates)


def _held(context: Context, names: list[str], place: Place) -> tuple[list[str], str]:
    tags, words = [], []
    for name in names:
        if wargear_list := context.lists.get(name):
            members = (context.items.get(item.name) for item in context.list_items[wargear_list])
            tags += [member.tag for member in members if member]
            words.append(f"one of the {wargear_list.name}")
        elif item := context.items.find(name, place):
            tags.append(item.tag)
            words.append(with_article(item.name))
    return tags, listed(words)


def _unit_size(least: int, counting: str) -> Requirement:
    gate: Gate = Compare(UNIT_MODELS, Relation.AT_LEAST, least)
    if counting:
        one_short = Compare(UNIT_MODELS, Relation.AT_LEAST, least - 1)
        gate = any_of(gate, all_of(one_short, Not(present(Scope.ROOT, [counting], deep=True))))
    return Requirement(gate, f"needs a unit of at least {least} models", "add models or remove it")


def _names(things: list[Known]) -> str:
    return listed([thing.name for thing in things])

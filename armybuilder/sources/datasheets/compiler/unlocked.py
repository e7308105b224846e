"""The options that Provenances give to units and models."""

from collections.abc import Iterator

from armybuilder.catalogue.definitions import Entry, Group
from armybuilder.catalogue.effects import HIDDEN, Effect, Op
from armybuilder.catalogue.limits import Requirement
from armybuilder.catalogue.queries import CountWhere, Not, Relation, Scope
from armybuilder.sources.datasheets.compiler.conditions import needs_provenance, who_gate
from armybuilder.sources.datasheets.compiler.context import Context
from armybuilder.sources.datasheets.compiler.options import Holder, Options
from armybuilder.sources.datasheets.compiler.tags import UNIT_MODELS


def unlocked_options(context: Context, options: Options, holder: Holder) -> Iterator[Entry | Group]:
    """Everyone gets each of them, hidden where no model fits, so that a misuse has a reason."""
    for provenance, place in context.gathered.provenances.values():
        known = context.provenances.get(provenance.id)
        assert known
        for spec in provenance.options:
            if bool(spec.upgrade) == bool(holder.model):
                continue
            written = place.at("options", spec.id)
            if holder.model:
                some = every = who_gate(context, spec.who, written, Scope.MODEL)
            else:
                fits = who_gate(context, spec.who, written)
                some = CountWhere(UNIT_MODELS, fits, Relation.AT_LEAST, 1)
                every = CountWhere(UNIT_MODELS, Not(fits), Relation.EQUAL, 0)
            eligible = Requirement(every, f"is only for {spec.only_for}", "remove it")
            locks = eligible, needs_provenance([known])
            hide = Effect(HIDDEN, Op.SET, True, Not(some))
            yield options.compile(spec, holder, place, locks, (hide,))

"""Says in a line what an upgrade's `effects` do, so that the words cannot fall behind them."""

from collections.abc import Iterator

from armybuilder.catalogue.english import listed, upper_first, with_article
from armybuilder.sources.datasheets.compiler.context import Context
from armybuilder.sources.datasheets.schema.common import Change, Who


def summary_of_changes(context: Context, changes: list[Change]) -> str:
    """ "M 10; gains Antigrav. Sergeant: IN 7." """
    sentences = []
    for change in changes:
        if told := "; ".join(_clauses(change)):
            whom = ", ".join(_whom(context, change.who, change.one_model))
            sentence = f"{whom}: {told}." if whom else f"{told}."
            sentences.append(upper_first(sentence))
    return " ".join(sentences)


def _clauses(change: Change) -> Iterator[str]:
    if change.rename:
        yield f"becomes {change.rename}"
    cap = "" if change.up_to is None else f" (to {change.up_to} at most)"
    stats = [f"{stat} {value}" for stat, value in change.set.items()]
    stats += [f"{step:+} {stat}{cap}" for stat, step in change.change.items()]
    if stats:
        yield ", ".join(stats)
    if gained := [*change.gain, *change.wargear]:
        yield f"gains {listed(gained, 'and')}"
    if lost := [*change.lose, *change.lose_wargear]:
        yield f"loses {listed(lost, 'and')}"


def _whom(context: Context, who: Who, one_model: bool) -> Iterator[str]:
    if one_model:
        yield "one model"
    for written, known in ((who.units, context.units), (who.models, context.models)):
        if names := [found.name for name in written if (found := known.get(name))]:
            yield listed(names)
    if who.has:
        yield " ".join(who.has)
    if who.has_any:
        yield listed(who.has_any)
    if who.lacks:
        yield f"unless {listed(who.lacks)}"
    if who.holding:
        yield f"with {listed([with_article(name) for name in who.holding])}"

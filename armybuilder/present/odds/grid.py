"""Results as a shaded grid: attackers down, targets across."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from armybuilder.catalogue.english import upper_first
from armybuilder.odds.comparison import Loadout, Question, Row, measure_name, shapes_in
from armybuilder.odds.profiles import Target
from armybuilder.odds.rulebook import Rulebook
from armybuilder.present.odds import wording
from armybuilder.present.wording import dotted

_TOO_SMALL_TO_DRAW = 0.0005
_FEWEST_BARS = 7


class Heading(NamedTuple):
    text: str
    tip: str = ""
    muted: bool = False
    strong: bool = False


class Cell(NamedTuple):
    text: str
    shade: float  # from 0 to 1
    tip: str


class Detail(NamedTuple):
    """One cell, opened."""

    title: str
    rolls: list[str]
    caption: str
    bars: Sequence[float]
    figures: dict[str, str]
    notes: str


def in_offered_order(loadouts: Iterable[Loadout]) -> list[Loadout]:
    """What can be taken comes first; melee and ranged weapons each keep together."""
    return sorted(loadouts, key=lambda each: (bool(each.unavailable), not each.melee, each.points))


def best_first(rows: Iterable[Row], per_100: bool) -> list[Loadout]:
    def worth(row: Row) -> tuple[bool, float]:
        return not row.loadout.unavailable, (row.per_100_points or 0) if per_100 else row.total

    return [row.loadout for row in sorted(rows, key=worth, reverse=True)]


def option_heading(
    loadout: Loadout, among: Sequence[Loadout], asked: Question, rulebook: Rulebook
) -> Heading:
    inches = asked.for_loadout(loadout, rulebook).situation.range
    mixed = len({each.melee for each in among}) > 1
    parts = [
        wording.option_name(loadout),
        "melee" if mixed and loadout.melee else "",
        f'at {inches:g}"' if inches != asked.situation.range else "",
        "loses melee" if loadout.disarms else "",
        f"{loadout.points:g} pts",
        "taken" if loadout.taken else "locked" if loadout.unavailable else "",
    ]
    tip = loadout.unavailable or f"The whole unit costs {loadout.points:g} points armed this way"
    return Heading(dotted(*parts), tip, bool(loadout.unavailable), loadout.taken)


def target_heading(target: Target, rulebook: Rulebook) -> Heading:
    measure = "HP" if target.is_vehicle else "Wounds" if target.models == 1 else "models"
    size = target.wounds if target.models == 1 else target.models
    tip = wording.target_line(target, rulebook, melee=True)
    return Heading(f"{target.name}\n{size} {measure}", tip)


def ranked_cells(rows: Sequence[Row], per_100: bool) -> list[Cell]:
    """One target's column, shaded against the best option of each kind that can be taken."""
    values = [(row.per_100_points if per_100 else row.total) for row in rows]

    def best(melee: bool) -> float:
        rivals = (
            value or 0
            for row, value in zip(rows, values, strict=True)
            if row.loadout.melee == melee and not row.loadout.unavailable
        )
        return max(rivals, default=0) or max(value or 0 for value in values) or 1

    tops = {melee: best(melee) for melee in (False, True)}
    return [
        _cell(row, value, min(1, (value or 0) / tops[row.loadout.melee]))
        for row, value in zip(rows, values, strict=True)
    ]


def share_cell(row: Row, per_100: bool = False, say_how: bool = False) -> Cell:
    """Shaded by how much of the target is lost; half of it gives the full shade."""
    cell = _cell(row, row.per_100_points if per_100 else row.total, min(1, 2 * row.share))
    return cell._replace(text=f"{cell.text} melee") if say_how and row.loadout.melee else cell


def figures_line(figures: Mapping[str, str]) -> str:
    """A line may break between figures, but not within one."""
    pairs = (f"{name} {value}" for name, value in figures.items())
    return " · ".join(pair.replace(" ", "\N{NO-BREAK SPACE}") for pair in pairs)


def detail_of(row: Row, rulebook: Rulebook) -> Detail:
    odds = row.odds
    own = "; ".join(wording.remarks(row))
    notes = [
        f"{upper_first(own)}." if own else "",
        wording.circumstances(row),
        "" if row.loadout.melee else _coverage(row, rulebook),
        wording.casualty_order(odds.line),
        *wording.unmodelled_lines([row]),
    ]
    return Detail(
        f"{row.loadout.name} against {odds.target.name}",
        [wording.rolls_in_words(salvo) for salvo in odds.salvos],
        f"{measure_name(odds.target)}: the chance of each result",
        bars_of(row.distribution),
        wording.averages(odds) | wording.chances(odds, rulebook),
        " ".join(filter(None, notes)),
    )


def _coverage(row: Row, rulebook: Rulebook) -> str:
    asked, loadout = row.question, row.loadout
    shapes = shapes_in((*loadout.firers, *(loadout.others if asked.whole_unit else ())), rulebook)
    return wording.assumption_line(shapes, asked.assumed, asked.target, rulebook)


def bars_of(chances: Sequence[float]) -> Sequence[float]:
    last = max(value for value, chance in enumerate(chances) if chance >= _TOO_SMALL_TO_DRAW)
    return chances[: max(last + 1, _FEWEST_BARS)]


def _cell(row: Row, value: float | None, shade: float) -> Cell:
    text = "–" if value is None or not row.odds.salvos else f"{value:.2f}"
    if row.odds.not_modelled.weapons or row.loadout.unreadable:
        text += "*"
    return Cell(text, shade, "; ".join(wording.remarks(row)))

"""Finding an option, wherever in a long sheet it is folded away."""

from collections.abc import Iterator, Sequence

from armybuilder.engine import Choice, ChoiceGroup, Control
from armybuilder.present.richtext.datasheet import group_name, price_of
from armybuilder.present.rows import Cell, Row
from armybuilder.present.sheet.lines import Path
from armybuilder.present.wording import dotted


def option_rows(controls: Sequence[Control]) -> list[Row]:
    """Each with its price, and its path for a value. What is locked comes last."""
    return sorted(_rows(controls, ()), key=lambda row: row.dimmed)


def groups_around(controls: Sequence[Control], path: Path) -> list[ChoiceGroup]:
    """The groups that hold the control at `path`, with itself if it is one."""
    for control in controls:
        own = [control] if isinstance(control, ChoiceGroup) else []
        if control.path == path:
            return own
        if own and any(path[: len(c.path)] == c.path for c in own[0].choices):
            return own + groups_around(control.controls, path)
        if own or path[: len(control.path)] == control.path:
            if inner := groups_around(control.controls, path):
                return own + inner
    return []


def _rows(controls: Sequence[Control], within: tuple[str, ...]) -> Iterator[Row]:
    for control in controls:
        if not isinstance(control, Choice):
            yield from _rows(control.controls, (*within, group_name(control)))
        elif control.count or not control.hidden:
            if not control.fixed:
                several = control.most is None or control.most > 1
                yield Row(
                    control.path,
                    control.name,
                    dotted(*within, control.locked),
                    dimmed=bool(control.locked),
                    cells=(Cell(price_of(control, several), "muted"),),
                    value=control.path,
                )
            yield from _rows(control.controls, (*within, control.name))

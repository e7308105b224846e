"""How many are left, beside the Add pane's units and a sheet's options."""

import re
from collections.abc import Iterable, Iterator
from html import escape

from msgspec import structs
from msgspec.structs import replace

from armybuilder.catalogue.event import name_key
from armybuilder.engine import Choice, Control, Report, UnitOffer, UnitView, walk_controls
from armybuilder.present.collection.kinds import is_modelled
from armybuilder.present.collection.lists import still_to_do
from armybuilder.present.collection.stock import Stock
from armybuilder.present.richtext.datasheet import aside
from armybuilder.present.rows import Row, remark
from armybuilder.present.sheet.lines import FoldLine, Key, Line, OptionLine, Part, TextLine
from armybuilder.present.sheet.options import switch_line
from armybuilder.present.wording import counted, dotted
from armybuilder.roster.collection import Batch, Collection

_COUNT = re.compile(r"^\d+ ?x ")
_AFTER_OPTIONS = (Key(Part.RIDING), Key(Part.HEADING, ("Note",)))


def marked_offers(
    rows: Iterable[Row], report: Report, collection: Collection, owned_only: bool
) -> Iterator[Row]:
    stock, heading, hidden = Stock(report, collection), None, 0
    for row in rows:
        if row.kind == "heading":
            heading = row
            continue
        if isinstance(row.value, UnitOffer):
            if (left := _left_for(row.value, stock)) is not None:
                row = replace(row, detail=dotted(_left(left, "model"), row.detail))
            elif owned_only:
                hidden += 1
                continue
        yield from filter(None, (heading, row))
        heading = None
    if hidden:
        yield remark(f"Hidden: {counted(hidden, 'unit')} that you do not own.")


def marked_lines(
    lines: Iterable[Line], report: Report, unit: UnitView, collection: Collection, owned_only: bool
) -> Iterator[Line]:
    stock = Stock(report, collection)
    if unit not in stock.units:
        yield from lines
        return
    html = f'<p class="small muted">{escape(_standing(unit, stock))}</p>'
    yield TextLine(key=Key(Part.REMARK, ("", "collection")), html=html)
    controls = {each.path: each for each in walk_controls(report.sheet(unit.id))}
    hidden = 0
    for line in lines:
        control = controls.get(line.key.path) if line.key.part is Part.CONTROL else None
        if (
            isinstance(control, Choice)
            and isinstance(line, OptionLine)
            and _shows_on_a_model(control)
        ):
            if (left := _left_with(control, unit, stock)) is not None:
                line = structs.replace(
                    line, html=line.html.replace("</p>", f"{aside(_left(left))}</p>", 1)
                )
            elif owned_only and not line.count:
                hidden += 1
                continue
        if owned_only and isinstance(line, FoldLine) and _lists_miniatures(control):
            line = structs.replace(
                line, aside="Show those owned" * bool(line.aside and not line.open)
            )
        if hidden and line.key in _AFTER_OPTIONS:
            name = f"Show {counted(hidden, 'option')} that you do not own"
            yield switch_line(Part.SHOW_UNOWNED, name, False)
            hidden = 0
        yield line


def _standing(unit: UnitView, stock: Stock) -> str:
    """A kind that other units share is short, or unpainted, for the list as a whole."""
    kinds = stock.units[unit]
    needs = [stock.needs[kind] for kind in kinds]
    shared = any(need.needed > kinds[need.kind] for need in needs)
    names = {kind.key[0] for kind in kinds}
    left = stock.left(lambda batch: batch.kind.key[0] in names)
    to_do = still_to_do(needs)
    to_do += ", counting other units of these models" * bool(to_do and shared)
    return "Your models: " + dotted(_left(left) if left else "", to_do or "all painted")


def _left(count: int, noun: str = "") -> str:
    return f"{counted(count, noun) if noun else count} left" if count else "none left"


def _left_for(offer: UnitOffer, stock: Stock) -> int | None:
    name = name_key(offer.name)
    in_use = [
        kind for unit, kinds in stock.units.items() if unit.key == offer.key for kind in kinds
    ]

    def counts(batch: Batch) -> bool:
        if any(map(batch.serves, in_use)):
            return True
        if batch.unit:
            return name_key(batch.unit) == name
        return batch.kind.key[0] in (name, *map(name_key, offer.contents))

    return stock.left(counts)


def _lists_miniatures(control: "Control | None") -> bool:
    within = walk_controls(control.controls) if control else ()
    return any(isinstance(each, Choice) and _shows_on_a_model(each) for each in within)


def _shows_on_a_model(choice: Choice) -> bool:
    if choice.unknown or choice.standard:
        return False
    return choice.is_model or any(is_modelled(weapon.name) for weapon in choice.gear.weapons)


def _left_with(choice: Choice, unit: UnitView, stock: Stock) -> int | None:
    if choice.is_model:
        names = (
            choice.name,
            *(m.name for m in unit.models if m.path[: len(choice.path)] == choice.path),
        )
        keys = set(map(name_key, names))
        return stock.left(lambda batch: batch.kind.key[0] in keys)
    holders = [m for m in unit.models if choice.path[: len(m.path)] == m.path] or unit.models
    keys = {name_key(model.name) for model in holders}
    weapons = {name_key(each.name) for each in choice.gear.weapons if is_modelled(each.name)}

    def counts(batch: Batch) -> bool:
        name, held = batch.kind.key
        has_them = batch.any_weapons or weapons <= {_COUNT.sub("", each) for each in held}
        return (name in keys and has_them) or weapons == {name}

    return stock.left(counts)

"""Puts lines where the data has them, since people and programs nest options differently."""

from collections.abc import Iterator
from dataclasses import replace

from armybuilder.formats.text.menu import Menu, Reading, contents_of, find
from armybuilder.formats.text.outline import NOTE, Line
from armybuilder.formats.text.phrases import fold, phrases

# Community data asks the player which detachment an officer unlocks; our engine works it out.
_NEEDLESS = ("one apex detachment", "one auxiliary detachment")
_WITH = " with "


def placed(lines: list[Line], menu: Menu) -> list[Line]:
    """A line that has no place is left as it is, to get its error."""
    lines = [each for line in lines for each in _unpacked(line, menu)]
    return _with_skipped_levels(_with_uniform_choices(lines, menu), menu)


def _unpacked(line: Line, menu: Menu) -> Iterator[Line]:
    """Lifts out what is written on or under a weapon but belongs to its bearer, as a bayonet."""
    found = find(line, menu)
    if found is None:
        if line.children or fold(line.text) not in _NEEDLESS or _offers(menu, line):
            yield from _halves(line, menu) or [line]
        return
    phrase, readings = found
    if phrase.amount != 1 or any(r.is_model or r.entry.options for r in readings):
        yield line
        return
    itself = {phrase.name, *contents_of(readings[0].entry)}
    below = [
        child
        for child in line.children
        if child.children or itself.isdisjoint(each.name for each in phrases(child.text))
    ]
    lifted = [child for child in below if child.key != NOTE and _is_item(child, menu)]
    yield replace(line, children=[child for child in below if child not in lifted])
    yield from lifted


def _halves(line: Line, menu: Menu) -> list[Line]:
    """ "Lasrifle with bayonet" is two items."""
    if line.children or _offers(menu, line):
        return []
    halves = [Line(line.number, half) for half in fold(line.text).split(_WITH)]
    return halves if len(halves) == 2 and all(_is_item(half, menu) for half in halves) else []


def _is_item(line: Line, menu: Menu) -> bool:
    found = find(line, menu)
    return found is not None and not found[1][0].is_model


def _with_uniform_choices(lines: list[Line], menu: Menu) -> list[Line]:
    """A choice that all of a unit's models must share may be written once, under the unit."""
    shared = {uniform.of for uniform in menu.holder.entry.uniforms}
    kinds = [reading for reading in menu.by_key.values() if reading.is_model]
    if not shared or len(kinds) != 1:
        return lines
    (kind,) = kinds

    def is_shared(line: Line) -> bool:
        found = None if find(line, menu) else find(line, kind.menu)
        return found is not None and not shared.isdisjoint(found[1][0].option.tags)

    def is_models(line: Line) -> bool:
        found = find(line, menu)
        return found is not None and kind in found[1]

    choice = next(filter(is_shared, lines), None)
    if choice is None:
        return lines
    others = [line for line in lines if line is not choice]
    if not any(map(is_models, others)):
        count = sum(stack.amount for stack in menu.defaults if stack.key == kind.option.key)
        others.append(Line(choice.number, f"{count}x {kind.entry.name}"))
    return [
        replace(line, children=[choice, *line.children]) if is_models(line) else line
        for line in others
    ]


def _with_skipped_levels(lines: list[Line], menu: Menu) -> list[Line]:
    """Moves a line under the upgrade, or the unit's only model, that offers it."""
    found = {line: find(line, menu) for line in lines}
    named = {each[1][0]: index for index, each in enumerate(found.values()) if each}
    kept: list[Line | None] = list(lines)
    for index, line in enumerate(lines):
        if found[line]:
            continue
        hosts = [host for host in _hosts(menu) if _offers(host.menu, line, depth=2)]
        if not hosts:
            break
        host = min(hosts, key=lambda each: (each not in named, each.out_of_place))
        kept[index] = None
        if host not in named:
            qualifier = menu.qualifier(host)
            text = f"1x {host.entry.name}" + (f" ({qualifier})" if qualifier else "")
            named[host], kept[index] = index, Line(line.number, text)
        parent = kept[named[host]]
        assert parent
        kept[named[host]] = replace(parent, children=[*parent.children, line])
    return [line for line in kept if line]


def _hosts(menu: Menu) -> list[Reading]:
    """A host must cost nothing to add, or be there already."""
    readings = list(menu.by_key.values())
    alone = {stack.key for stack in menu.defaults if stack.amount == 1}
    models = [reading for reading in readings if reading.is_model]
    hosts = [
        reading
        for reading in readings
        if not reading.is_model and not reading.prime and reading.entry.options
        if reading.option.key in alone or not reading.price
    ]
    return [*models, *hosts] if len(models) == 1 and models[0].option.key in alone else hosts


def _offers(menu: Menu, line: Line, depth: int = 3) -> bool:
    if find(line, menu):
        return True
    return depth > 1 and any(_offers(host.menu, line, depth - 1) for host in _hosts(menu))

"""Says why a line was not understood, and what was most likely meant."""

from armybuilder.files.errors import InputError, did_you_mean
from armybuilder.formats.text.forces import Plan
from armybuilder.formats.text.menu import Menu, Reading, find
from armybuilder.formats.text.outline import PRIME, Line
from armybuilder.formats.text.phrases import phrases

_QUALIFIERS = ("replaces", "added", "standard", "as ", "option ")
_MOST_LISTED = 12


def unknown(line: Line, what: str, names: list[str]) -> InputError:
    text = line.value if line.key == PRIME else line.text
    typed = min((phrase.name for phrase in phrases(text) if not phrase.qualifier), key=len)
    advice = did_you_mean(typed, names)
    if not advice and 0 < len(choices := dict.fromkeys(names)) <= _MOST_LISTED:
        advice = f"; those are {', '.join(choices)}"
    return line.fault(f"{line.quoted} is not {what}{advice}")


def not_a_unit(line: Line, plan: Plan, menu: Menu) -> InputError:
    earlier = plan.lines[: plan.lines.index(line)][-1:]
    for unit in (found[1][0] for above in earlier if (found := find(above, menu))):
        if find(line, unit.menu):
            return line.fault(f"{line.quoted} belongs under {unit.entry.name}; indent it further")
    names = [reading.entry.name for reading in menu.by_key.values()]
    names += [entry.name for entry in plan.entry.forces]
    return unknown(line, f"a unit of {plan.faction.name}", names)


def not_an_option(line: Line, holder: Reading) -> InputError:
    if advice := _ambiguous(line, holder) or _misplaced(line, holder):
        return line.fault(f"{line.quoted} {advice}")
    readings = [each for same in holder.menu.by_name.values() for each in same]
    if line.key == PRIME:
        advantages = [each.entry.name for each in readings if each.prime]
        return unknown(line, "a Prime Advantage", advantages)
    kind = "a choice" if holder.entry.setting or holder.prime else "a model or option"
    return unknown(line, f"{kind} of {holder.entry.name}", [each.entry.name for each in readings])


def _ambiguous(line: Line, holder: Reading) -> str:
    menu = holder.menu
    for phrase in phrases(line.text):
        if bundles := menu.by_content.get(phrase.name):
            ways = " or ".join(dict.fromkeys(f'"{each.entry.name}"' for each in bundles))
            return f"does not say enough; write {ways}"
        if phrase.qualifier.startswith(_QUALIFIERS) and (same := menu.find(phrase.name, "")):
            ways = " or ".join(dict.fromkeys(f"({each.qualifiers[0]})" for each in same))
            return f"is not how {holder.entry.name} takes it; write {ways}"
    return ""


def _misplaced(line: Line, holder: Reading) -> str:
    menu, name = holder.menu, holder.entry.name
    for inner in menu.by_key.values():
        if (found := find(line, inner.menu)) and (inner.is_model or found[1][0].stored):
            return f'belongs under a line such as "1x {inner.entry.name}", indented further'
    if holder.entry.setting:
        return ""
    above = Menu(menu.holder.holder)
    if find(line, above):
        return f"does not belong under {name}; indent it less"
    kinds = (each for each in above.by_key.values() if each.is_model and above.holder.root)
    if others := [kind.entry.name for kind in kinds if find(line, kind.menu)]:
        return f"is not an option of {name}, only of {' and '.join(others)}"
    return ""

"""Says why an item was not understood, and what was most likely meant."""

from collections.abc import Iterator, Sequence

from armybuilder.catalogue.english import listed
from armybuilder.formats.text.doubts import Remarks
from armybuilder.formats.text.items import Item, Tie
from armybuilder.formats.text.menu import Menu, Reading
from armybuilder.formats.text.names import key_of, nearest_names, words_of
from armybuilder.formats.text.picks import Pick, stand_in
from armybuilder.roster.model import Selection


def doubt_item(item: Item, chain: Sequence[Pick], remarks: Remarks) -> None:
    """Leaves a stand-in for it in its holder."""
    holder = chain[-1] if item.tie is not Tie.LOOSE else chain[0]
    reading, words = holder.reading, item.name
    name, menu = reading.entry.name, reading.menu
    same = [menu.reading(offer) for offer in menu.names.exactly(item.name)]
    kinds = chain[0].reading.menu.models
    others = [kind.entry.name for kind in kinds if kind.menu.names.exactly(item.name)]
    candidates: tuple[str, ...] = ()
    if same and item.qualifier:
        words, reason = f"{item.name} ({item.qualifier})", f"is not how {name} takes it"
        candidates = tuple(dict.fromkeys(f"{item.name} ({each.qualifiers[0]})" for each in same))
    elif others:
        reason = f"is not an option of {name}, only of {listed(others, 'and')}"
    else:
        offered = list(_offered(menu, item.prime))
        what = "a choice" if reading.entry.setting or reading.prime else "a model or option"
        reason = f"is not {'a Prime Advantage' if item.prime else f'{what} of {name}'}"
        candidates = _candidates(item, offered)
    remarks.doubt(item.line, words, reason, candidates)
    held = (f" ({listed([child.name for child in item.children], 'and')})") * bool(item.children)
    holder.stand_ins.append(stand_in(item.name + held, item.price))


def doubt_choice(pick: Pick, holder: Pick, remarks: Remarks) -> None:
    """For a name that fits several items, where no price tells which."""
    names = tuple(dict.fromkeys(way.reading.entry.name for way in pick.ways))
    remarks.doubt(pick.item.line, pick.item.name, "could be more than one option", names)
    holder.children.remove(pick)
    holder.stand_ins.append(stand_in(pick.item.name, pick.item.price))


def doubt_clashes(unit: Pick, unplaced: Sequence[Pick], remarks: Remarks, strict: bool) -> None:
    """For what no model has room for and, if `strict`, a standard item that was also replaced."""
    for pick in dict.fromkeys(unplaced):
        item = pick.item
        if pick is unit:
            reason = f"cannot be made up to {item.size} models from those named"
        else:
            reason = f"is more than the models of {unit.reading.entry.name} can carry"
        remarks.doubt(item.line, item.name, reason)
        unit.stand_ins.append(stand_in(item.name))
    for holder in unit.walk() if strict else ():
        for pick in holder.children if holder.excess() else ():
            swap = pick.reading.swap
            rivals = [each for each in holder.children if swap in each.reading.option.groups]
            held = [(each.reading, each.way.amount) for each in (pick, *rivals)]
            if swap and pick.way.amount and rivals and holder.reading.menu.excess(held):
                reason = f'is replaced by "{rivals[0].item.name}"; keep one of the two'
                remarks.doubt(pick.item.line, pick.item.name, reason)
                holder.stand_ins.append(stand_in(pick.item.name))


def doubt_hands(unit: Pick, remarks: Remarks) -> None:
    """For "Centurion with a plasma pistol", where it may replace either of two weapons."""
    line = unit.item.line
    if ":" in line.text:
        return
    typed = {each.reading.option.key: each for each in unit.walk() if each.item.line is line}
    if len(typed) < 2:
        return
    for key, kept in dict(_half_armed(unit.selection([]), unit.reading.menu)).items():
        if pick := typed.get(key):
            words = pick.item.name
            ways = tuple(f"{words}, {name}" for name in kept)
            remarks.doubt(line, words, "may replace either weapon; name the one that stays", ways)
            unit.stand_ins.append(stand_in(words))


def _half_armed(holder: Selection, menu: Menu) -> Iterator[tuple[str, list[str]]]:
    """Each item that is alone in a group of two or more, with the defaults that it put out."""
    held = [(each, reading) for each in holder.children if (reading := menu.of_key(each.key))]
    for stack, reading in held:
        if reading.is_model:
            yield from _half_armed(stack, reading.menu)
            continue
        for group in reading.option.groups:
            number = sum(each.amount for each, other in held if group in other.option.groups)
            if number == 1 and any(limit.value > 1 for limit in group.minimums):
                defaults = (menu[each.key] for each in menu.defaults)
                if names := [each.entry.name for each in defaults if group in each.option.groups]:
                    yield stack.key, names


def _offered(menu: Menu, prime: bool) -> Iterator[Reading]:
    for reading in dict.fromkeys(menu.reading(offer) for _, offer in menu.names.named):
        if not reading.out_of_place:
            if reading.prime == prime:
                yield reading
            holds_primes = any(chain[-1].prime for chain in reading.entry.group_chains)
            if reading.is_model or (prime and holds_primes):
                yield from _offered(reading.menu, prime)


def _candidates(item: Item, offered: list[Reading]) -> tuple[str, ...]:
    """The nearest in spelling, else those that cost what the text says, else any."""
    names = list(dict.fromkeys(each.entry.name for each in offered))
    typed = {word for word in words_of(item.name) if len(word) > 2}
    sharing = [name for name in names if any(word in key_of(name) for word in typed)]
    priced = [each.entry.name for each in offered if item.price and each.price == item.price]
    chosen = [each.entry.name for each in offered if each.stored and not each.is_model]
    return tuple(dict.fromkeys(nearest_names(item.name, names) or sharing or priced or chosen))

"""Reads one unit or setting, with the lines beneath it."""

import re
from dataclasses import dataclass

from armybuilder.catalogue.numbers import Number
from armybuilder.catalogue.queries import UPGRADE
from armybuilder.formats.text.bearers import main_kind
from armybuilder.formats.text.choosing import choose_plainly
from armybuilder.formats.text.dialects import Dialect, Source
from armybuilder.formats.text.doubts import Remarks
from armybuilder.formats.text.forces import Root
from armybuilder.formats.text.items import DEEPEST, TOO_DEEP, Item, Known, Tie, first_item, items_of
from armybuilder.formats.text.lines import NOTE
from armybuilder.formats.text.links import is_link
from armybuilder.formats.text.menu import Menu, Reading
from armybuilder.formats.text.names import Fit, key_of
from armybuilder.formats.text.picks import Pick, Way
from armybuilder.formats.text.placing import Placer
from armybuilder.formats.text.roots import known_in
from armybuilder.formats.text.vocabulary import PRIME, is_model

_COUNT_AFTER = re.compile(r"[^\d,:]+?\(?[x×] ?\d+\)?")
_LARGEST_UNIT = 60
_CHEAPEST_UNIT = 20
_FEWEST_MODELS_MEANT = 5  # "10x Tactical Squad" is one squad, but "3x Tactical Squad" is three.


@dataclass(eq=False)
class Unit:
    pick: Pick
    copies: int
    printed: Number | None  # The text's price for one of them.


def read_root(root: Root, menu: Menu, source: Source, implied: set[str], remarks: Remarks) -> Unit:
    """Of entries with one name, the heading and then what lies beneath tell which is meant."""
    offers = root.offers
    if menu.offered is not root.faction:
        offers = menu.names.exactly(offers[0].option.entry.name) or offers
    readings = [menu.reading(offer) for offer in offers]
    if len(readings) > 1:
        head = first_item(root.line, known_in([readings[0].entry], itself=True))
        readings = menu.find(head).values if head.qualifier else readings
        readings = sorted(
            readings or map(menu.reading, offers), key=lambda r: _misfit(r, root, head)
        )
    tries = []
    for reading in readings:
        own = Remarks()
        tries.append((_unit(root, reading, source, implied, own), own))
        if not own.doubts:
            break
    unit, own = min(tries, key=lambda each: len(each[1].doubts))
    remarks.add(own)
    return unit


def _misfit(reading: Reading, root: Root, head: Item) -> tuple[bool | Number, ...]:
    role = reading.node.catalogue.name_of(reading.node.primary)
    is_dearer = head.price is not None and reading.price > head.price
    return key_of(role) != key_of(root.role or role), reading.out_of_place, is_dearer, reading.price


def _unit(
    root: Root, reading: Reading, source: Source, implied: set[str], remarks: Remarks
) -> Unit:
    entry, typed = reading.entry, source.dialect is Dialect.TYPED
    head = _items(root, known_in([entry], itself=True))
    if typed and not entry.setting:
        _take_closing_price(head, reading)
        _tell_size(head, reading, root.fit is Fit.EXACT, remarks)
        _add_extra_models(head, reading.menu)
    if root.fit is Fit.CONTENT:
        # The unit was named by its kind of model, which may not be the one that it starts with.
        head.children.insert(0, Item(head.line, head.name))
    if root.fit is not Fit.EXACT and not entry.setting:
        remarks.read_as(head.name, entry.name)
    # "2x Infantry Troop" is two units, not one stack of them.
    is_stack = entry.setting or (entry.type == UPGRADE and not is_model(entry))
    copies, amount = (1, head.amount) if is_stack or not head.amount else (head.amount, 1)
    pick = Pick(head, [Way(reading, amount)], is_complete=not typed and bool(head.children))
    Placer(pick, source.dialect, implied, remarks).place(head.children)
    if typed and head.size is None:
        head.size = _size_implied(pick)
    prices_shown = not typed and any(each.item.price for each in pick.walk() if each is not pick)
    choose_plainly(pick, prices_shown)
    printed = head.price
    if printed and copies > 1 and not head.price_is_each and printed >= copies * reading.price:
        printed = printed // copies if printed % copies == 0 else None
    return Unit(pick, copies, printed)


def _size_implied(unit: Pick) -> int | None:
    """ "Levy Troop with a Warden" still has its Levy, and "with 5 autocannons" has five teams."""
    menu = unit.reading.menu
    named = [child for child in unit.children if child.reading.is_model]
    shared = {uniform.of for uniform in unit.reading.entry.uniforms}
    ways = (child.way for child in unit.children if shared & child.reading.option.tags)
    heads = 0 if named else sum(way.heads or 0 for way in ways)
    is_aside = all(
        child.item.line is unit.item.line
        and (child.item.count is None or child.item.count == child.reading.most == 1)
        for child in named
    )
    if not (heads or (named and is_aside)):
        return None
    least = max(heads, menu.size_of(menu.defaults))
    return least if menu.size_of(unit.selection([]).children) < least else None


def _items(root: Root, known: Known) -> Item:
    """The unit's own item, with all the others beneath it as the indents have them."""
    head, *beside = items_of(root.line, known) or [Item(root.line, root.line.text)]
    head.children += beside
    above = [(root.line, head)]
    last = head
    for line in root.lines:
        while len(above) > 1 and above[-1][0].depth >= line.depth:
            above.pop()
        holder = above[-1][1]
        if line.key == NOTE or is_link(line, root):
            (holder if line.depth > root.line.depth else last).remarks.append(line)
        elif items := items_of(line, known):
            if not items[0].name and last.count is None:
                last.count = items[0].count  # "x2" on a line of its own.
            last = items[0]
            if key_of(last.name) == key_of(PRIME) and last.children:
                last = last.children[0]
            for item in items[1:]:
                item.tie = Tie.LOOSE if holder is head else item.tie
            holder.children += items
            above.append((line, last))
            if len(above) > DEEPEST:
                raise line.fault(TOO_DEEP)
    return head


def _take_closing_price(head: Item, reading: Reading) -> None:
    """In "Infantry Troop with vox - 100" the price is the unit's, not that of the vox."""
    last = head
    while last.children and last.children[-1].line is head.line:
        last = last.children[-1]
    closing = last.figure if last.price is None else last.price
    is_extra = re.search(r"\+ ?\d[^+,]*$", head.line.text)
    if head.price is None and last is not head and closing and not is_extra:
        if closing >= max(reading.price * 2 // 3, _CHEAPEST_UNIT):
            head.price, head.price_is_each = closing, last.price_is_each
            last.price = last.figure = None


def _add_extra_models(head: Item, menu: Menu) -> None:
    """ "+10 men" and "5 extra Levy" come on top of those that the unit starts with."""
    kind, least = main_kind(menu), menu.size_of(menu.defaults)
    for extra in [child for child in head.children if child.is_extra]:
        if not extra.name or kind in menu.find(extra, Fit.SLIP).values:
            head.size = max(head.size or 0, least + (extra.size or extra.amount))
            place = head.children.index(extra)
            for held in extra.children:
                held.count, held.tie = held.count or extra.size or extra.amount, Tie.LOOSE
            head.children[place : place + 1] = extra.children


def _tell_size(head: Item, reading: Reading, is_exact: bool, remarks: Remarks) -> None:
    """People write a number of models, a number of units and a price much alike."""
    if (figure := head.figure) is not None:
        if head.price is None and (figure > _LARGEST_UNIT or figure >= reading.price):
            head.price = figure
        else:
            head.size = int(figure)
    if " | " in head.line.text and head.count is None and head.price:
        # A table's only figure, or its last, may be a count.
        if head.price <= min(reading.price // 2, _LARGEST_UNIT):
            head.count, head.price = int(head.price), None
    menu = reading.menu
    if head.amount < 2 or head.size is not None or (kind := main_kind(menu)) is None:
        return
    least = menu.size_of(menu.defaults)
    is_said = any(
        child.count and kind in menu.find(child, Fit.SLIP).values for child in head.children
    )
    if is_said or head.amount < least or (least == 1 and kind.most == 1) or head.price_is_each:
        return
    if head.price is not None:
        is_size = head.price < head.amount * reading.price
    else:
        is_size = least > 1 and head.amount >= _FEWEST_MODELS_MEANT
    if is_size or not is_exact:
        remarks.note(head.line, f"{head.amount} was taken as the number of models")
        head.count, head.size = None, head.amount
    elif head.price is None and least > 1 and (after := _COUNT_AFTER.match(head.line.text)):
        ways = (f"{head.name} ({head.amount} models)", f"{head.amount}x {head.name}")
        remarks.doubt(head.line, after[0], "may count models or units", ways)
    elif head.price is None:
        remarks.note(head.line, f"{head.amount} was taken as the number of units")

"""Finds the unit or setting that a line names, and reads it with the lines beneath it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from armybuilder.catalogue.catalogue import Faction
from armybuilder.catalogue.definitions import Entry
from armybuilder.catalogue.numbers import Number
from armybuilder.catalogue.queries import UPGRADE
from armybuilder.formats.text.choosing import choose_plainly
from armybuilder.formats.text.dialects import Dialect, Source
from armybuilder.formats.text.doubts import Remarks
from armybuilder.formats.text.forces import Root
from armybuilder.formats.text.items import Item, Known, Tie, first_item, items_of
from armybuilder.formats.text.lines import NOTE, Line
from armybuilder.formats.text.links import is_link
from armybuilder.formats.text.menu import Menu, Reading
from armybuilder.formats.text.names import Fit, key_of, words_of
from armybuilder.formats.text.picks import Pick, Way
from armybuilder.formats.text.placing import PRIME, Placer, is_filler, is_needless
from armybuilder.formats.text.sharing import main_kind
from armybuilder.formats.text.vocabulary import is_model, names_in, units_by_model, vocabulary

_LARGEST_UNIT = 60
_FEWEST_MODELS_MEANT = 5  # "10x Tactical Squad" is one squad, but "3x Tactical Squad" is three.


@dataclass(eq=False)
class Unit:
    pick: Pick
    copies: int
    printed: Number | None  # The text's price for one of them.


def find_root(line: Line, faction: Faction, worst: Fit) -> Root | None:
    names = names_in(faction)
    name = first_item(line, lambda text: bool(names.exactly(text))).name
    fit, offers = names.find(name, min(worst, Fit.PART))
    if worst is Fit.SLIP and len({offer.option.entry.name for offer in offers}) != 1:
        by_model = units_by_model(faction).exactly(name) if len(name) > 2 else []
        fit, offers = (Fit.CONTENT, by_model) if by_model else names.find(name)
    shown = [offer for offer in offers if not offer.option.entry.hidden]
    for likely in (offers, shown):
        if len({key_of(offer.option.entry.name) for offer in likely}) == 1:
            return Root(line, faction, likely, fit)
    return Root(line, faction, offers, fit) if offers and fit is Fit.EXACT else None


def fits_unit(line: Line, unit: Root, worst: Fit) -> bool:
    """Whether the line starts with one of the unit's models or options."""
    entries = [offer.option.entry for offer in unit.offers]
    known = _known_in(entries)
    name = first_item(line, known).name
    if known(name) or worst is Fit.EXACT:
        return known(name) or (line.key == PRIME and bool(entries))
    entries += [o.entry for e in entries for o in e.options.values() if is_model(o.entry)]
    return is_filler(name) or any(names_in(entry).find(name).values for entry in entries)


def settings_said(line: Line, factions: Sequence[Faction], whole: bool) -> list[Root]:
    """From choices named alone, as "Loyalist". If `whole`, the line may say nothing else."""
    words = f" {' '.join(words_of(line.text))} "
    found: dict[str, Root] = {}
    for faction in factions:
        for offer in dict.fromkeys(offer for _, offer in names_in(faction).named):
            setting = offer.option.entry
            chosen = []
            for option in setting.options.values() if setting.setting else ():
                spelt = f" {' '.join(words_of(option.entry.name))} "
                if spelt.strip() and spelt in words:
                    chosen.append(option.entry.name)
                    words = words.replace(spelt, " ")
            if chosen:
                said = Line(line.number, f"{setting.name}: {', '.join(chosen)}")
                found.setdefault(setting.name, Root(said, faction, [offer]))
    spare = {"and", *(word for faction in factions for word in words_of(faction.name))}
    return [] if whole and not spare.issuperset(words.split()) else list(found.values())


def read_root(root: Root, menu: Menu, source: Source, implied: set[str], remarks: Remarks) -> Unit:
    """Of entries with one name, the heading and then what lies beneath tell which is meant."""
    offers = root.offers
    if menu.offered is not root.faction:
        offers = menu.names.exactly(offers[0].option.entry.name) or offers
    readings = [menu.reading(offer) for offer in offers]
    if len(readings) > 1:
        head = first_item(root.line, _known_in([readings[0].entry], itself=True))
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
    role = reading.node.tree.catalogue.name_of(reading.node.primary)
    is_dearer = head.price is not None and reading.price > head.price
    return key_of(role) != key_of(root.role or role), reading.out_of_place, is_dearer, reading.price


def _unit(
    root: Root, reading: Reading, source: Source, implied: set[str], remarks: Remarks
) -> Unit:
    entry, typed = reading.entry, source.dialect is Dialect.TYPED
    head = _items(root, _known_in([entry], itself=True))
    if typed and not entry.setting:
        _read_figures(head, reading, root.fit, remarks)
    if root.fit is not Fit.EXACT and not entry.setting:
        remarks.read_as(head.name, entry.name)
    # "2x Infantry Troop" is two units, not one stack of them.
    is_stack = entry.setting or (entry.type == UPGRADE and not is_model(entry))
    copies, amount = (1, head.amount) if is_stack or not head.amount else (head.amount, 1)
    pick = Pick(head, [Way(reading, amount)], is_complete=not typed and bool(head.children))
    Placer(pick, source.dialect, implied, remarks).place(head.children)
    named = [child for child in pick.children if child.reading.is_model]
    if typed and head.size is None and any(c.item.line is head.line for c in named):
        # "Levy Troop with a Warden" still has its Levy.
        if all(child.item.count is None for child in named):
            size = reading.menu.size_of
            least = size(reading.menu.defaults)
            head.size = least if size(pick.selection([]).children) < least else None
    prices_shown = not typed and any(each.item.price for each in pick.walk() if each is not pick)
    choose_plainly(pick, prices_shown)
    printed = head.price
    if printed and copies > 1 and not head.price_is_each and printed >= copies * reading.price:
        printed = printed // copies if printed % copies == 0 else None
    return Unit(pick, copies, printed)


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
            last = items[0]
            if key_of(last.name) == key_of("prime") and last.children:
                last = last.children[0]
            for item in items[1:]:
                item.tie = Tie.LOOSE if holder is head else item.tie
            holder.children += items
            above.append((line, last))
    return head


def _read_figures(head: Item, reading: Reading, fit: Fit, remarks: Remarks) -> None:
    """Tells sizes from prices and from numbers of units, which people write alike."""
    menu = reading.menu
    last = head
    while last.children and last.children[-1].line is head.line:
        last = last.children[-1]
    if head.price is None and last is not head:
        closing = last.figure if last.price is None else last.price
        if (
            closing
            and closing >= max(reading.price, _LARGEST_UNIT / 3)
            and "+" not in head.line.text[-12:]
        ):
            head.price, head.price_is_each, last.price, last.figure = (
                closing,
                last.price_is_each,
                None,
                None,
            )
    if (figure := head.figure) is not None:
        if head.price is None and (figure > _LARGEST_UNIT or figure >= reading.price):
            head.price = figure
        else:
            head.size = int(figure)
    by_model = fit is Fit.CONTENT and key_of(head.name) in vocabulary(reading.entry)
    if head.amount > 1 and head.size is None and (kind := main_kind(menu)):
        least = menu.size_of(menu.defaults)
        said = any(menu.find(child).values[:1] == [kind] and child.count for child in head.children)
        if not said and head.amount >= least and (least > 1 or (kind.most or 2) > 1):
            if head.price is not None and not head.price_is_each:
                is_size = head.price < head.amount * reading.price or fit is not Fit.EXACT
            else:
                is_size = fit is not Fit.EXACT or (
                    least > 1 and head.amount >= _FEWEST_MODELS_MEANT
                )
            if is_size:
                remarks.note(head.line, f"{head.amount} was taken as the number of models")
                head.count, head.size = None, head.amount
    if by_model:
        head.children.insert(
            0,
            replace(
                head,
                count=None,
                size=None,
                figure=None,
                price=None,
                custom_name="",
                children=[],
                remarks=[],
            ),
        )


def _known_in(entries: Sequence[Entry], itself: bool = False) -> Known:
    own = {key_of(name) for e in entries for name in (e.name, *e.aliases)} if itself else set()
    vocabularies = [own, *map(vocabulary, entries)]
    return lambda text: any(key_of(text) in each for each in vocabularies) or is_needless(text)

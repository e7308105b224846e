"""What a line says: `2x Name (qualifier) "Own name" [120 pts]: item, item (what it holds)`.

Names hold commas, brackets, digits and "with" themselves, so the longest one that the data knows
is taken before anything is split off.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import islice

from armybuilder.catalogue.labels import NUMBER_WORDS
from armybuilder.catalogue.numbers import Number
from armybuilder.formats.text.figures import NUMBER, POINTS, parse_amount, points_among
from armybuilder.formats.text.lines import Line

FAVOURED = "favoured"
DEEPEST = 16
TOO_DEEP = f"its options lie more than {DEEPEST} levels deep"

Known = Callable[[str], bool]

_MODELS = r"(?:models?|m[ae]n|strong|bodies)"
# The data has headings such as "1) Weapon", which leave the brackets unbalanced.
_ODD_QUALIFIER = r"\((as \w\)[^()]*)\)"
_BETWEEN = re.compile(
    r"(?P<skip>(?<= )[\"“„].*?[\"”“](?=$|[:,;]| [-–—\[(]| x\d)|\d,\d{3}\b"
    rf"|{_ODD_QUALIFIER})|(?P<open>[(\[])"
    r"|(?P<close>[)\]])|(?P<colon>:\s*+)|(?P<holds>,? (?:(?:all|each|armed|both) )?"
    r"(?:with |w/ ?|w\.? )|(?:(?<= x\d)|(?<= x\d\d)|(?<=\d\))) (?=[a-z]{3})(?!and |with |each)"
    r"|(?<=[a-z]{2}) (?=\d+x? [a-z]|\+\d+ (?!pt|point|each|ea$)[a-z]{3}))"
    r"|(?P<fresh>;\s*+)|(?P<joins>,? (?:and|&|\+|plus) )"
    r"|(?P<comma>,\s*+| [-–—|/=@] |\s*+\.{3,}\s*+)",
    re.I,
)
_LONGEST_RUN = 5
_COUNT = re.compile(r"(?:(\d[\d,]*+) ?(?:[x×*] |×|x(?=[a-z]))|[x×](\d++) )", re.I)
_MORE = re.compile(
    r"(?:\+|(?=\d+x? (?:extra|additional|more) ))(\d{1,3})x? (?!pts?\b|points?\b)"
    r"(?:(?:extra|additional|more) )?(?=[a-z])",
    re.I,
)
_BARE_COUNT = re.compile(rf"(\d++|an?|{'|'.join(NUMBER_WORDS)}) ", re.I)
_SIZE = re.compile(rf"(\d{{1,4}})[ -]?{_MODELS}(?: |$)", re.I)
_PRICE_FIRST = re.compile(rf"\[?(\d++) ?(?:{POINTS}\]?|\]| [-–—|:]) ?[-–—|:]? (?=\w)", re.I)
_COUNT_AFTER = re.compile(r"(?:(?: [x*]| ?×) ?|(?<=[a-z)]{4})x)(\d++)$| (\d++)x$", re.I)
_PRICE_AFTER = re.compile(
    rf"(?:^|[ –—=@]|(?<=[^\d ])-)([+-]?(?:\d,\d{{3}}|\d++(?:\.\d++)?) ?(?:{POINTS})?)( each| ea)?$",
    re.I,
)
_COSTS = re.compile(rf"[+-]?{NUMBER} ?(?:{POINTS})( each| ea)?|[+-]{NUMBER}", re.I)
_QUALIFIER = re.compile(
    r"(?:replaces|as) .+|option \d+|[a-z]+(?:st|nd|rd|th) choice|added|standard", re.I
)
_ODD_QUALIFIER_LAST = re.compile(f"{_ODD_QUALIFIER}$")
_OWN_NAME = re.compile(r" [\"“„](.*)[\"”“]$")
_LONGEST_COUNT = 12


class Tie(Enum):
    """How surely an item belongs to the one that it stands under."""

    STRICT = auto()  # Indented under it, in its brackets or after its colon.
    FIRM = auto()  # Next after "with", or on a following line where indents were lost.
    LOOSE = auto()  # Later in the same sentence.


@dataclass(eq=False)
class Item:
    line: Line
    name: str
    count: int | None = None
    size: int | None = None  # "10 models"
    is_extra: bool = False  # "+10 men": its count or size is on top of what the unit starts with.
    figure: Number | None = None  # "(20)", which may be a size, a count or a price.
    price: Number | None = None
    price_is_each: bool = False
    qualifier: str = ""
    custom_name: str = ""
    favoured: bool = False
    prime: bool = False  # It follows "Prime:".
    repeats: bool = False  # It counts only if its holder does not have one yet.
    tie: Tie = Tie.STRICT
    children: list["Item"] = field(default_factory=list)
    remarks: list[Line] = field(default_factory=list)  # Notes and links to other units.

    @property
    def amount(self) -> int:
        return 1 if self.count is None else self.count


def first_item(line: Line, known: Known) -> Item:
    """Enough to tell what kind of line it is."""
    return next(_flat(line, line.text, known), ("", Item(line, "")))[1]


def is_one_item(line: Line, known: Known) -> bool:
    """With a price or a size at most."""
    return not any(item.name for _, item in islice(_flat(line, line.text, known), 1, None))


def bare_name(line: Line) -> str:
    """What a line that nothing matches would be called."""
    return first_item(line, lambda _: False).name or line.text


def items_of(line: Line, known: Known, text: str | None = None) -> list[Item]:
    """Those that follow a colon or "with" lie under the one before it."""
    items: list[Item] = []
    holders: list[Item] = []
    last, tie = None, Tie.STRICT
    for before, item in _flat(line, line.text if text is None else text, known):
        if not item.name and not item.is_extra and items and last:
            if " | " in line.text and _is_count_column(items[0], item):
                items[0].count, items[0].price = int(items[0].price or 0), None
            # A price or a size that stands alone is that of the line's first item.
            owner = items[0] if items[0].price is None or item.price is None else last
            owner.size = item.size or owner.size
            if item.price is not None:
                owner.price, owner.price_is_each = item.price, item.price_is_each
            if item.count is not None:
                last.count = item.count
            last.children += item.children
            continue
        if before == "fresh":
            holders, tie = [], Tie.LOOSE
        elif last and before in ("colon", "holds"):
            holders.append(last)
            tie = Tie.STRICT if before == "colon" else Tie.FIRM
        elif tie is Tie.FIRM:
            tie = Tie.LOOSE
        if len(holders) > DEEPEST:
            raise line.fault(TOO_DEEP)
        item.tie = tie
        (holders[-1].children if holders else items).append(item)
        last = item
    return items


def _is_count_column(first: Item, cell: Item) -> bool:
    """In "Levy Troop | 30 | 130" only the last figure is a price."""
    figure, price = first.price, cell.price
    return bool(figure and price and first.count is None and figure * 2 <= price)


def needs_count(name: str) -> bool:
    """Whether the name would be taken for something else at the start of a line."""
    return not name[:1].isalpha() or ":" in name


def _flat(line: Line, text: str, known: Known) -> Iterator[tuple[str, Item]]:
    """Each item, after the kind of separator that stands before it."""
    price = None
    if (first := _PRICE_FIRST.match(text)) and not known(text):
        price, text = int(first[1][:_LONGEST_COUNT]), text[first.end() :]
    pieces = _pieces(text)
    start = 0
    while start < len(pieces):
        before, begins, _ = pieces[start]
        # The whole rest comes first, since a player's own name may hold anything.
        stops = {*range(start + 1, min(len(pieces), start + _LONGEST_RUN) + 1)}
        stops |= {len(pieces)} if text.count('"') > 2 else set()
        for stop in sorted(stops, reverse=True):
            item, inside = _peeled(line, text[begins : pieces[stop - 1][2]].strip(), known)
            whole = item.name and known(item.name)
            if stop == start + 1 or (whole and len(_pieces(item.name)) == stop - start):
                break
            if whole and item.custom_name and stop == len(pieces) and text.count('"') > 2:
                break
        item.children = [child for part in inside for child in items_of(line, known, part)]
        if price is not None and item.price is None:
            item.price, price = price, None
        yield before, item
        start = stop


def _pieces(text: str) -> list[tuple[str, int, int]]:
    pieces, before, start, depth = [], "", 0, 0
    for found in _BETWEEN.finditer(text):
        kind = found.lastgroup or ""
        depth = max(0, depth + (kind == "open") - (kind == "close"))
        if not depth and kind not in ("skip", "close"):
            if found.start() > start:
                pieces.append((before, start, found.start()))
            before, start = kind, found.end()
    return [*pieces, (before, start, len(text))] if text[start:].strip() else pieces


def _peeled(line: Line, text: str, known: Known) -> tuple[Item, list[str]]:
    """Takes remarks off both ends until a known name is left. Also gives what brackets held."""
    item, inside = Item(line, text), list[str]()
    if (found := _MORE.match(text)) and not known(text):
        item.is_extra, text = True, f"{found[1]} {text[found.end() :]}"
        item.name = text
    if found := _COUNT.match(text):
        if not known(text):
            item.count, item.name = _count(found[1] or found[2]), text[found.end() :].strip()
    elif (found := _SIZE.match(text)) and not known(text):
        item.size, item.name = int(found[1]), text[found.end() :]
    while not known(item.name):
        bare = _BARE_COUNT.match(item.name) if item.count is None else None
        if not (bare and known(item.name[bare.end() :])) and _peel(item, inside):
            continue
        if bare:
            item.count, item.name = _count(bare[1]), item.name[bare.end() :]
        break
    return item, inside


def _peel(item: Item, inside: list[str]) -> bool:
    text = item.name
    if found := _ODD_QUALIFIER_LAST.search(text):
        start, item.qualifier = found.start(), found[1]
    elif text.endswith((")", "]")) and (start := _opening(text)) >= 0:
        _take_bracket(item, text[start + 1 : -1].strip(), text[start] == "[", inside)
    elif found := _OWN_NAME.search(text):
        start, item.custom_name = found.start(), found[1]
    elif found := _COUNT_AFTER.search(text) or re.fullmatch(r"[x×](\d++)", text):
        start, item.count = found.start(), _count(found[found.lastindex or 1])
    elif found := _PRICE_AFTER.search(text):
        start, item.price_is_each = found.start(), bool(found[2])
        if found[0][1:].isdigit() and found[0][0] == " ":
            item.figure = parse_amount(found[1])
        elif item.price is None:
            item.price = parse_amount(found[1].removeprefix("-"))
    elif text.endswith((".", "-", "–", "—", "!")):
        start = len(text) - 1
    else:
        return False
    item.name = text[:start].strip()
    return True


def _take_bracket(item: Item, held: str, square: bool, inside: list[str]) -> None:
    if found := _COSTS.fullmatch(held):
        item.price_is_each = bool(found[1])
        item.price = parse_amount(held.removesuffix(found[1] or ""))
    elif (figure := parse_amount(held)) is not None:
        item.figure, item.price = (item.figure, figure) if square else (figure, item.price)
    elif square and re.match(r"-?\d", held):
        item.price = points_among(held)
    elif found := re.fullmatch(r"[x×] ?(\d++)|(\d++) ?[x×]", held, re.I):
        item.count = _count(found[1] or found[2])
    elif found := _SIZE.fullmatch(held):
        item.size = int(found[1])
    elif held.casefold() == FAVOURED:
        item.favoured = True
    elif _QUALIFIER.fullmatch(held):
        item.qualifier = held
    else:
        inside.insert(0, held)


def _opening(text: str) -> int:
    depth = 0
    for index in range(len(text) - 1, -1, -1):
        depth += (text[index] in ")]") - (text[index] in "([")
        if not depth:
            return index
    return -1


def _count(written: str) -> int:
    if not written[0].isdigit():
        return NUMBER_WORDS.index(written.lower()) + 1 if written.lower() in NUMBER_WORDS else 1
    return int(written.replace(",", "").lstrip("0")[:_LONGEST_COUNT] or 0)

"""What a text says of the list as a whole: its name, player, limit and total."""

import re
from dataclasses import dataclass, field, replace

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.numbers import Number, show_number
from armybuilder.formats.text.doubts import Remarks
from armybuilder.formats.text.figures import NUMBER, POINTS, parse_amount, points_among
from armybuilder.formats.text.lines import NAME, Kind, Line
from armybuilder.formats.text.names import fold

LIMIT, TOTAL, PLAYER, FACTION = "limit", "total", "player", "faction"
NOT_LEGAL, NOT_CHECKED, HOUSE_RULES = "Not legal", "Not checked", "House rules"
NOTHING = "none"

_SYNONYMS = {
    NAME: ("list", "list name", "army name", "title", "roster"),
    PLAYER: ("player name", "entrant"),
    FACTION: ("army", "legion", "ally", "allies", "allied faction"),
}
_KEYS = {word: key for key, words in _SYNONYMS.items() for word in (key, *words)}
_AMOUNT = rf"{NUMBER}k? ?(?:{POINTS})?"
_FIGURES = rf"[\[(]?(?P<first>{_AMOUNT})(?: ?(?:/|of|out of) ?(?P<second>{_AMOUNT}))?[\])]?"
_WORDS = (
    r"(?:(?:army|list|game|battle|grand|max\w*|total|points?|pts|limit|size|level|value|cost|cap"
    r"|spent|used)\b\.? ?){1,3}"
)
_STATED = re.compile(
    rf"(?P<before>{_WORDS})?(?:(?:[-–—:=|]|is|of) ?)?{_FIGURES} ?(?P<after>{_WORDS})?[.!]?", re.I
)
_IN_TITLE = re.compile(
    rf"[\[(]?(?<![\w.,])(?:(?P<first>{NUMBER}) ?/ ?(?P<second>{NUMBER}) ?(?:{POINTS})?"
    rf"|(?P<alone>{NUMBER}k?[ -]?{POINTS}|[1-9](?:\.\d)?k\b|\d{{1,2}},?\d[05]0\b|\d[05]0\b))[\])]?",
    re.I,
)
_COSTS = re.compile(r"(?: -)? ?\[(-?\d[^\[\]]*+)\]$")
_POINTS_IN_NAME = re.compile(rf" (?:\(|[-–—] )({NUMBER} ?{POINTS})\)?$", re.I)
_OTHER_LIMIT = re.compile(rf"{LIMIT} \((.+)\)")
_ROUND = 50
_JOINTS = " -–—:,|"


@dataclass
class Header:
    name: str | None = None
    player: str = ""
    claimed: Number | None = None
    limit: Number | None = None
    other_limits: list[Line] = field(default_factory=list)
    _given: dict[str, Line] = field(default_factory=dict)
    _named_limit: Number | None = None

    def take(self, line: Line, remarks: Remarks, in_body: bool) -> bool:
        """Whether the line was one of these."""
        key = key_of_line(line)
        if line.key in map(fold, (NOT_LEGAL, NOT_CHECKED, HOUSE_RULES)):
            return True  # The verdict is always worked out afresh.
        if _OTHER_LIMIT.fullmatch(line.key):
            self.other_limits.append(line)
        elif key == NAME:
            if self._is_first(NAME, line, remarks):
                self.name = self._without_costs(line.value, _POINTS_IN_NAME)
        elif key == PLAYER:
            self.player = line.value if self._is_first(PLAYER, line, remarks) else self.player
        elif found := _STATED.fullmatch(line.text):
            return self._take_figures(line, found, remarks, in_body)
        elif line.key == TOTAL and (costs := _COSTS.search(line.text)):
            self.claimed = points_among(costs[1])
        elif line.key == LIMIT or _STATED.fullmatch(f"{line.key}: 1"):
            if figures := _IN_TITLE.search(line.value):
                stated = replace(line, text=f"{line.key}: {figures[0]}")
                if found := _STATED.fullmatch(stated.text):
                    return self._take_figures(stated, found, remarks, in_body)
            if line.key != LIMIT and not re.search(r"\d", line.value):
                return False
            if fold(line.value) not in ("", NOTHING):
                remarks.doubt(line, line.text, 'should give a number, as in "Limit: 3000"')
        else:
            return False
        return True

    def take_title(self, line: Line, remarks: Remarks, is_name: bool = True) -> str:
        """Gives the title back without the points in it, which are a limit if they are round."""
        title = self._without_costs(line.text) if is_name else line.text
        if title != line.text or not (found := _IN_TITLE.search(title)):
            return title
        first = parse_amount((found["first"] or found["alone"]).replace("-", " ")) or 0
        if found["second"]:
            self.claimed, self._named_limit = first, parse_amount(found["second"])
        elif first % _ROUND or (self._named_limit and not is_name):
            self.claimed = first if is_name else self.claimed
            return _without(title, found)
        else:
            self._named_limit = first
        if self._named_limit and self.limit is None:
            remarks.note(line, f"{show_number(self._named_limit)} points was taken as the limit")
        return _without(title, found)

    def limits(self, catalogue: Catalogue, remarks: Remarks) -> tuple[tuple[str, Number], ...]:
        found = {catalogue.points: self._named_limit if self.limit is None else self.limit}
        keys = {f"{LIMIT} ({fold(cost.name)})": cost.id for cost in catalogue.cost_types.values()}
        for line in self.other_limits:
            if line.key not in keys:
                remarks.doubt(line, line.text, "limits a cost that this data does not have")
            elif (limit := parse_amount(line.value)) is None:
                remarks.doubt(line, line.text, "should give a number")
            else:
                found[keys[line.key]] = limit
        return tuple(sorted((cost, limit) for cost, limit in found.items() if limit is not None))

    def _take_figures(
        self, line: Line, found: re.Match[str], remarks: Remarks, in_body: bool
    ) -> bool:
        words = fold(f"{found['before'] or ''} {found['after'] or ''}")
        first = parse_amount(found["first"])
        if found["second"]:
            self.claimed, self.limit = first, parse_amount(found["second"])
        elif re.search("limit|max|cap|level|game", words):
            if self.limit is not None and LIMIT not in self._given:
                self.claimed = self.limit
            if first == self.limit or self._is_first(LIMIT, line, remarks):
                self.limit = first
        elif re.search("total|spent|used|cost", words) or (not in_body and self.limit is not None):
            self.claimed = first
        elif in_body:
            # Under a unit, it is that unit's price.
            if not line.after_blank:
                return False
            self.claimed = first
        else:
            self.limit = first
        return True

    def _is_first(self, key: str, line: Line, remarks: Remarks) -> bool:
        earlier = self._given.setdefault(key, line)
        if earlier is not line:
            remarks.doubt(line, line.text, f"repeats line {earlier.number}: is this a second list?")
        return earlier is line

    def _without_costs(self, text: str, otherwise: re.Pattern[str] = _COSTS) -> str:
        if not (found := _COSTS.search(text) or otherwise.search(text)):
            return text
        self.claimed = points_among(found[1]) or parse_amount(found[1]) or 0
        return text[: found.start()]


def _without(title: str, figure: re.Match[str]) -> str:
    before, after = title[: figure.start()].rstrip(_JOINTS), title[figure.end() :]
    return f"{before}{after}".strip(_JOINTS)


def key_of_line(line: Line) -> str:
    """NAME, PLAYER or FACTION, whichever word the line uses for it."""
    return _KEYS.get(line.key, "") if line.kind is Kind.PLAIN and line.value else ""

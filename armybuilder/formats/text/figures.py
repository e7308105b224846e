"""Prices and limits, as people and programs print them."""

import re

from armybuilder.catalogue.numbers import Number, parse_number

NUMBER = r"(?:\d{1,3}(?:[,.' ]\d{3}(?!\d)){1,3}|\d{1,9})(?:[.,]\d\d?(?!\d))?"
POINTS = r"(?:point\(s\)|points?|pts?|p)(?![a-z])\.?"

_AMOUNT = re.compile(rf"\+?(-?{NUMBER})(k)? ?(?:{POINTS})?", re.I)
_THOUSANDS = re.compile(r"[,.' ](?=\d{3}(?!\d))")
_POINTS_AMONG_COSTS = re.compile(rf"(?:^|, )([+-]?{NUMBER}) ?{POINTS}", re.I)
_CLOSING_PRICE = re.compile(rf"[ :=–—-]*+(?:\[\d[^\]]*+\]|\(?{NUMBER} ?(?:{POINTS})?\)?)?:?$", re.I)


def without_price(text: str) -> str:
    return _CLOSING_PRICE.sub("", text, count=1)


def parse_amount(text: str) -> Number | None:
    """ "3000", "3,000 pts", "3.000 points" or "3k"."""
    if not (found := _AMOUNT.fullmatch(text.strip())):
        return None
    number = parse_number(_THOUSANDS.sub("", found[1]).replace(",", "."))
    return parse_number(number * 1000) if number and found[2] else number


def points_among(costs: str) -> Number | None:
    """Of "54 PL, 3CP, 1,000pts"."""
    found = _POINTS_AMONG_COSTS.search(costs.strip())
    return parse_amount(found[1]) if found else None

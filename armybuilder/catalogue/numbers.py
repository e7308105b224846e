"""Exact numbers: whole ones stay `int`, which is quick, and the rest are `Decimal`."""

from decimal import Decimal, InvalidOperation
from typing import TypeAlias

Number: TypeAlias = int | Decimal

_MOST_DIGITS = 30


def tidy(number: Number) -> Number:
    if isinstance(number, int):
        return number
    return int(number) if number == number.to_integral_value() else number.normalize()


def parse_number(written: object) -> Number | None:
    """The number that `written` spells, or None if it is not a usable one."""
    try:
        number = Decimal(str(written).strip())
    except InvalidOperation:
        return None
    if not number.is_finite() or abs(number.adjusted()) > _MOST_DIGITS:
        return None
    return tidy(number)


def plain_number(number: Number) -> str:
    """For files and characteristics: no separators, no exponent, no needless zeros."""
    number = tidy(number)
    return str(number) if isinstance(number, int) else f"{number:f}"


def show_number(number: Number) -> str:
    """For people: 2,987 or 17.5."""
    return f"{number:,.2f}".rstrip("0").rstrip(".") if number else "0"


def signed(points: Number) -> str:
    return f"{'−' if points < 0 else '+'}{show_number(max(points, -points))}"

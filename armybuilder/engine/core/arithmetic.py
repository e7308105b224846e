"""What one effect does to one value."""

import re
from collections.abc import Callable
from decimal import Decimal

from armybuilder.catalogue.effects import Effect, Op, Value
from armybuilder.catalogue.numbers import Number, parse_number, plain_number, tidy

_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_LONGEST_TEXT = 100_000
_LARGEST = 10**30

# The current value, the effect's value and the number of applications.
_SUMS: dict[Op, Callable[[Number, Number, int], Number]] = {
    Op.INCREMENT: lambda n, v, k: n + v * k,
    Op.DECREMENT: lambda n, v, k: n - v * k,
    Op.MULTIPLY: lambda n, v, k: n * Decimal(v) ** k,
    Op.DIVIDE: lambda n, v, k: n / Decimal(v) ** k,
    Op.MODULO: lambda n, v, k: Decimal(n) % v,
    Op.POWER: lambda n, v, k: Decimal(n) ** Decimal(v) ** k,
    Op.TRIANGULAR: lambda n, v, k: n + v * (k * (k + 1) // 2),
    Op.AT_LEAST: lambda n, v, k: max(n, v),
    Op.AT_MOST: lambda n, v, k: min(n, v),
    Op.CUMULATIVE_ADD: lambda n, v, k: n + Decimal(v * (k + 1)) / 2,
    Op.CUMULATIVE_MULTIPLY: lambda n, v, k: n * v * _geometric(v, k),
    Op.CUMULATIVE_POWER: lambda n, v, k: n * _geometric(v, k) / k,
}


def change_number(current: Number, effect: Effect, times: int) -> Number:
    """A sum with no usable result, such as a division by zero, changes nothing."""
    value = effect.value if isinstance(effect.value, int) else parse_number(effect.value)
    if value is None:
        return current
    if effect.op is Op.SET:
        return value
    if effect.op not in _SUMS:
        return current
    try:
        exact = _SUMS[effect.op](current, value, times)
    except ArithmeticError:
        return current
    result = exact if isinstance(exact, int) else parse_number(exact)
    if result is None or not -_LARGEST < result < _LARGEST:
        return current
    if effect.bound is not None:
        low, high = sorted((current, effect.bound))
        wrong_way = (result - current) * (effect.bound - current) < 0
        return current if wrong_way else min(max(result, low), high)
    return tidy(result)


def change_text(current: str, effect: Effect, times: int) -> str:
    value = as_text(effect.value)
    if effect.op is Op.SET:
        return value
    if effect.op in (Op.APPEND, Op.PREPEND):
        if effect.skip_if_present and effect.skip_if_present in current:
            return current
        if not current:
            return value
        return effect.join.join((current, value) if effect.op is Op.APPEND else (value, current))
    if effect.op is Op.REPLACE:
        if not effect.find:
            return current or value
        if current.count(effect.find) * len(value) > _LONGEST_TEXT:
            return current
        return _edit(re.compile(re.escape(effect.find)), current, effect.position, lambda _: value)
    if not current:
        clamps = effect.op in (Op.AT_LEAST, Op.AT_MOST)
        return current if clamps else plain_number(change_number(0, effect, times))

    def changed(digits: str) -> str:
        number = parse_number(digits)
        return digits if number is None else plain_number(change_number(number, effect, times))

    return _edit(_NUMBER, current, effect.position, changed)


def as_text(value: Value) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return value if isinstance(value, str) else plain_number(value)


def _geometric(ratio: Number, terms: int) -> Decimal:
    return Decimal(terms) if ratio == 1 else (Decimal(ratio) ** terms - 1) / (ratio - 1)


def _edit(pattern: re.Pattern[str], text: str, position: int, new: Callable[[str], str]) -> str:
    """Position 1 is the first match, -1 the last and 0 all of them."""
    if not position:
        return pattern.sub(lambda found: new(found[0]), text)
    found = list(pattern.finditer(text))
    if abs(position) > len(found):
        return text
    chosen = found[position - 1 if position > 0 else position]
    return text[: chosen.start()] + new(chosen[0]) + text[chosen.end() :]

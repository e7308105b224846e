"""Compares a state with what a case expects. Any key that the state lacks is a failure."""

from decimal import Decimal

from tests.conformance.case_data import only

ERROR_KEYS = ("errors", "errorsContain", "errorCount")
_VISIBLE_UNLESS_SAID = ("forces", "childForces", "selections", "children", "profiles", "rules")
_KEYS = {
    "costs": ("typeId", "name"),
    "costLimits": ("typeId", "name"),
    "categories": ("entryId", "name"),
    "publications": ("id", "name"),
    "profiles": ("name",),
    "rules": ("name",),
    "characteristics": ("name", "typeId"),
}


def check_state(expected, actual, where="roster"):
    only(expected, *actual)
    for key, wanted in expected.items():
        found = actual[key]
        if isinstance(found, list):
            assert isinstance(wanted, list), f"{where}.{key} should be a list"
            _check_list(key, wanted, found, f"{where}.{key}")
        elif found is not None:
            assert _same(wanted, found), f"{where}.{key} is {found!r}, not {wanted!r}"


def check_errors(expected, actual):
    listed = [(error["on"], error["from"]) for error in actual]
    assert not {"errors", "errorsContain"} <= expected.keys(), "both error keys are given"
    if "errorCount" in expected:
        assert len(actual) == int(expected["errorCount"]), f"the errors are {listed}"
    wanted = expected.get("errors", expected.get("errorsContain", []))
    for item in wanted:
        only(item, "on", "from", "messageContains")
    assert _can_pair(wanted, actual), f"the errors are {listed}, not {wanted}"
    if "errors" in expected or expected.keys().isdisjoint(ERROR_KEYS):
        assert len(actual) == len(wanted), f"the errors are {listed}, not {wanted}"


def _same(wanted, found):
    if isinstance(found, bool):
        return wanted == str(found).lower()
    return wanted == found if isinstance(found, str) else Decimal(wanted) == found


def _check_list(key, wanted, found, where):
    if key != "characteristics":
        names = [item["name"] for item in found]
        assert len(wanted) == len(found), f"{where} holds {names}, not {len(wanted)} items"
    for position, item in enumerate(wanted):
        if by := next((name for name in _KEYS.get(key, ()) if name in item), None):
            match = next((other for other in found if other[by] == item[by]), None)
        else:
            match = found[position] if position < len(found) else None
        assert match, f"{where} lacks {item}; it holds {found}"
        implied = {"hidden": "false"} if item and key in _VISIBLE_UNLESS_SAID else {}
        check_state({**implied, **item}, match, f"{where}[{position}]")


def _can_pair(wanted, actual):
    """Whether each item can use up an error of its own."""
    if not wanted:
        return True
    return any(
        _describes(wanted[0], error) and _can_pair(wanted[1:], actual[:at] + actual[at + 1 :])
        for at, error in enumerate(actual)
        if error not in actual[:at]
    )


def _describes(item, error):
    return (
        item.get("on", error["on"]) in (error["on"], error["on"].partition(" ")[0])
        and item.get("from", error["from"]) == error["from"]
        and item.get("messageContains", "").casefold() in error["message"].casefold()
    )

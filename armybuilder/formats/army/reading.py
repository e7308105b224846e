"""Reads a saved list. It needs no data: what the data lacks is the engine's to flag."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from armybuilder.catalogue.event import Event
from armybuilder.catalogue.numbers import Number
from armybuilder.engine import Verdict
from armybuilder.files import limits
from armybuilder.files.errors import InputError
from armybuilder.files.parsing import parse_json
from armybuilder.formats.army.fields import Fields
from armybuilder.formats.army.writing import FORMAT, VERSION
from armybuilder.formats.size import TOO_MANY_SELECTIONS, within_limits
from armybuilder.roster.model import (
    Attachment,
    Benched,
    DataRef,
    Force,
    Roster,
    Selection,
    SlotNote,
)
from armybuilder.roster.tree import stored_selections

# Version 2 only added keys, so one reader serves both.
_LIST_KEYS = (
    *("format", "version", "name", "note", "data", "limits", "points", "verdict", "forces"),
    *("player", "other_data", "event", "bench"),
)
_BENCH_KEYS = ("faction", "faction_name", "unit")
_DATA_KEYS = ("id", "name", "version", "hash")
_SHARED_KEYS = ("id", "name", "custom_name", "note", "selections")
_FORCE_KEYS = (*_SHARED_KEYS, "faction", "faction_name", "forces", "slot_notes")
_SLOT_NOTE_KEYS = ("category", "custom_name", "note")
_SELECTION_KEYS = (*_SHARED_KEYS, "amount", "price", "favoured", "slot", "ref", "attachments")


class SavedList(NamedTuple):
    """`points` and `verdict` are those at the time of saving."""

    roster: Roster
    points: Number | None
    verdict: Verdict


def is_army(value: object) -> bool:
    """Whether parsed JSON is meant as a saved list, even a damaged one."""
    return isinstance(value, dict) and (
        value.get("format") == FORMAT or {"version", "data", "forces"} <= value.keys()
    )


def read_army(data: bytes) -> SavedList:
    return saved_list(parse_json(data))


def saved_list(value: object) -> SavedList:
    if not is_army(value):
        raise InputError("this is not a list saved by Army Builder")
    _check_version(Fields(value, "").required("version", int))
    top = Fields(value, "", _LIST_KEYS)
    top.required("forces", list)
    ids = count(1)
    roster = Roster(
        top.required("name", str),
        _data(Fields(top.required("data", dict), "data", _DATA_KEYS)),
        _limits(Fields(top.optional("limits", {}), "limits")),
        _forces(top, ids),
        top.optional("note", ""),
        tuple(map(_data, top.each("other_data", _DATA_KEYS))),
        top.optional("player", ""),
        Event(event) if (event := top.optional("event", "")) else None,
        tuple(_benched(each, ids) for each in top.each("bench", _BENCH_KEYS)),
    )
    _check_refs(roster)
    said = top.optional("verdict", "")
    verdict = next((known for known in Verdict if known == said), Verdict.UNCHECKED)
    return SavedList(within_limits(roster), top.number("points"), verdict)


def _check_version(version: int) -> None:
    if version > VERSION:
        raise InputError(
            "it was saved by a newer Army Builder; update this one to open it, "
            "or ask for the list as text"
        )
    if version < 1:
        raise InputError(f'"version" should be from 1 to {VERSION}')


def _data(fields: Fields) -> DataRef:
    about = (fields.optional(key, "") for key in ("name", "hash", "version"))
    return DataRef(fields.required("id", str), *about)


def _limits(fields: Fields) -> tuple[tuple[str, Number], ...]:
    found = {cost: limit for cost in fields if (limit := fields.number(cost)) is not None}
    if any(limit < 0 for limit in found.values()):
        raise fields.fault("a limit cannot be negative")
    return tuple(sorted(found.items()))


def _forces(parent: Fields, ids: Iterator[int]) -> tuple[Force, ...]:
    return tuple(
        Force(
            _next_id(ids),
            fields.required("id", str),
            fields.required("faction", str),
            _selections(fields, ids),
            _forces(fields, ids),
            fields.optional("custom_name", ""),
            fields.optional("note", ""),
            fields.optional("name", ""),
            fields.optional("faction_name", ""),
            tuple(
                SlotNote(*(note.optional(key, "") for key in _SLOT_NOTE_KEYS))
                for note in fields.each("slot_notes", _SLOT_NOTE_KEYS)
            ),
        )
        for fields in parent.each("forces", _FORCE_KEYS)
    )


def _selections(parent: Fields, ids: Iterator[int]) -> tuple[Selection, ...]:
    return tuple(_selection(each, ids) for each in parent.each("selections", _SELECTION_KEYS))


def _selection(fields: Fields, ids: Iterator[int]) -> Selection:
    return Selection(
        _id_of(fields, "ref", _next_id(ids)),
        fields.required("id", str),
        _amount(fields),
        _selections(fields, ids),
        fields.optional("custom_name", ""),
        fields.optional("note", ""),
        fields.optional("favoured", False),
        fields.optional("name", ""),
        fields.number("price") or 0,
        tuple(
            Attachment(each.required("id", str), _id_of(each, "to", 0))
            for each in fields.each("attachments", ("id", "to"))
        ),
        fields.optional("slot", ""),
    )


def _benched(fields: Fields, ids: Iterator[int]) -> Benched:
    unit = Fields(fields.required("unit", dict), fields.place, _SELECTION_KEYS)
    return Benched(
        _selection(unit, ids), fields.required("faction", str), fields.optional("faction_name", "")
    )


def _id_of(fields: Fields, key: str, otherwise: int) -> int:
    """A selection that others point at takes an id beyond all those that are counted out."""
    ref = fields.optional(key, 0)
    if not 0 <= ref <= limits.MAX_SELECTIONS:
        raise fields.fault(f'"{key}" should be from 1 to {limits.MAX_SELECTIONS:,}')
    return limits.MAX_SELECTIONS + ref if ref else otherwise


def _check_refs(roster: Roster) -> None:
    selections = list(stored_selections(roster))
    ids = {selection.id for selection in selections}
    if len(ids) < len(selections):
        raise InputError('two selections have the same "ref"')
    for selection in selections:
        if any(attachment.to not in ids for attachment in selection.attachments):
            raise InputError('it is attached to a "ref" that nothing has', place=selection.name)


def _amount(fields: Fields) -> int:
    amount = fields.optional("amount", 1)
    if not 1 <= amount <= limits.MAX_AMOUNT:
        raise fields.fault(f'"amount" should be from 1 to {limits.MAX_AMOUNT:,}')
    return amount


def _next_id(ids: Iterator[int]) -> int:
    if (number := next(ids)) > limits.MAX_SELECTIONS:
        raise InputError(TOO_MANY_SELECTIONS)
    return number

"""Writes a list with one selection to a line, so that one edit changes few lines."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from decimal import Decimal

from armybuilder.catalogue.numbers import Number, plain_number, tidy
from armybuilder.engine import Report
from armybuilder.roster.model import Benched, DataRef, Force, Roster, Selection
from armybuilder.roster.tree import stored_selections

ENDING = ".army"
FORMAT = "army-builder-list"
VERSION = 2

_Refs = Mapping[int, int]

_INDENT = "  "
_encode = json.JSONEncoder(ensure_ascii=False).encode


def write_army(report: Report) -> bytes:
    roster = report.stamped()
    header = {
        "format": FORMAT,
        "version": VERSION,
        "name": roster.name,
        "note": roster.note or None,
        "player": roster.player or None,
        "data": _data(roster.data),
        "other_data": [_data(each) for each in roster.other_data] or None,
        "event": roster.event.text if roster.event else None,
        "limits": {cost_type: _exact(limit) for cost_type, limit in roster.limits},
        "points": _exact(report.points),
        "verdict": report.verdict.value,
    }
    refs = _refs(roster)
    forces = _array((_force(force, refs, 2) for force in roster.forces), 1)
    members = [*_members(header), f'"forces": {forces}']
    if roster.bench:
        members.append(f'"bench": {_array((_benched(each, refs) for each in roster.bench), 1)}')
    text = "{\n" + ",\n".join(_INDENT + member for member in members) + "\n}\n"
    # Half of a surrogate pair can come from the clipboard, and must not stop a save.
    return text.encode(errors="replace")


def _data(data: DataRef) -> dict[str, str]:
    return {"id": data.id, "name": data.name, "version": data.version, "hash": data.hash}


def _benched(benched: Benched, refs: _Refs) -> str:
    members = _members({"faction": benched.faction, "faction_name": benched.faction_name})
    return "{" + ", ".join([*members, f'"unit": {_selection(benched.unit, refs, 2)}']) + "}"


def _refs(roster: Roster) -> dict[int, int]:
    """A small number for each selection that another is attached to, by its id."""
    selections = list(stored_selections(roster))
    targets = {each.to for selection in selections for each in selection.attachments}
    ids = (selection.id for selection in selections if selection.id in targets)
    return {selection_id: ref for ref, selection_id in enumerate(ids, 1)}


def _force(force: Force, refs: _Refs, depth: int) -> str:
    members = _members(
        {
            "name": force.name,
            "id": force.key,
            "faction": force.faction,
            "faction_name": force.faction_name,
            "custom_name": force.custom_name or None,
            "note": force.note or None,
            "slot_notes": [asdict(note) for note in force.slot_notes] or None,
        }
    )
    members += _selections(force.selections, refs, depth)
    if force.forces:
        inner = (_force(child, refs, depth + 1) for child in force.forces)
        members.append(f'"forces": {_array(inner, depth)}')
    return "{" + ", ".join(members) + "}"


def _selection(selection: Selection, refs: _Refs, depth: int) -> str:
    attached = [{"id": a.key, "to": refs[a.to]} for a in selection.attachments if a.to in refs]
    members = _members(
        {
            "name": selection.name,
            "amount": selection.amount if selection.amount != 1 else None,
            "price": _exact(selection.price) if selection.price else None,
            "id": selection.key,
            "custom_name": selection.custom_name or None,
            "note": selection.note or None,
            "favoured": selection.favoured or None,
            "slot": selection.primary or None,
            "ref": refs.get(selection.id),
            "attachments": attached or None,
        }
    )
    return "{" + ", ".join(members + _selections(selection.children, refs, depth)) + "}"


def _selections(selections: tuple[Selection, ...], refs: _Refs, depth: int) -> list[str]:
    items = [_selection(selection, refs, depth + 1) for selection in selections]
    return [f'"selections": {_array(items, depth)}'] if items else []


def _members(values: Mapping[str, object]) -> list[str]:
    return [f'"{key}": {_encode(value)}' for key, value in values.items() if value is not None]


def _array(items: Iterable[str], depth: int) -> str:
    lines = ",\n".join(_INDENT * (depth + 1) + item for item in items)
    return f"[\n{lines}\n{_INDENT * depth}]" if lines else "[]"


def _exact(number: Number) -> int | str:
    """A fraction is written as a string, which no JSON reader will round."""
    number = tidy(number)
    return plain_number(number) if isinstance(number, Decimal) else number

"""Guesses what a profile or rule describes. The format does not say, and only display needs it."""

import re
from collections.abc import Sequence

from armybuilder.catalogue.event import TYPE_NAME
from armybuilder.catalogue.info import SPECIAL_RULE, SUB_TYPE, TRAIT, TYPE, Use

_MODEL_COLUMNS = {"m", "move", "t", "w", "wounds", "health", "hp", "hull points", "ws", "armour"}
_WEAPON_COLUMNS = {"ap", "rnd", "rend"}
_PROSE_COLUMN = re.compile(r"descr|effect|summary|process|detail|abilit|rule|text|capacity", re.I)
_RULE_COLUMNS = {"special rules", "traits", "keywords", "type", "abilities", "ability"}
_KINDS = {"traits": TRAIT, "abilities": "ability", "wargear item": "wargear"}


def use_of(type_name: str, headings: Sequence[str]) -> Use:
    columns = {heading.casefold() for heading in headings}
    if columns & _WEAPON_COLUMNS or (
        "weapon" in type_name.casefold() and len(columns) > 2 and not columns & {"m", "move"}
    ):
        return Use.WEAPON
    return Use.MODEL if len(columns & _MODEL_COLUMNS) > 1 else Use.OTHER


def is_prose(use: Use, headings: Sequence[str]) -> bool:
    return use is Use.OTHER and (len(headings) < 2 or any(map(_PROSE_COLUMN.search, headings)))


def names_rules(heading: str) -> bool:
    """Whether a weapon's column lists rules."""
    return heading.casefold() in _RULE_COLUMNS


def prose_kind(type_name: str) -> str:
    kind = type_name.strip(" :").casefold()
    return _KINDS.get(kind, kind) or SPECIAL_RULE


def rule_name_and_kind(name: str) -> tuple[str, str]:
    """The rule "Heavy Sub-Type" is the sub-type Heavy."""
    if typed := TYPE_NAME.fullmatch(name):
        return typed[1], SUB_TYPE if typed[2] else TYPE
    return name, SPECIAL_RULE

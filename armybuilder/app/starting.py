"""A new list, ready to take units."""

from collections.abc import Mapping, Sequence

from armybuilder.app.names import named
from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.numbers import Number
from armybuilder.engine import edits, evaluate
from armybuilder.roster.model import Roster


def new_list(
    catalogue: Catalogue,
    name: str,
    limit: Number | None = None,
    faction_id: str | None = None,
    choices: Mapping[str, Sequence[str]] | None = None,
) -> Roster:
    """`choices` are by name, as in {"Allegiance": ["Loyalist"]}. They decide the Primary."""
    roster = edits.new_roster(catalogue, name, limit, faction_id)
    return edits.add_primary(with_choices(roster, catalogue, choices or {}), catalogue)


def with_choices(
    roster: Roster, catalogue: Catalogue, choices: Mapping[str, Sequence[str]]
) -> Roster:
    for setting_name, chosen in choices.items():
        settings = evaluate(roster, catalogue).settings
        setting = named(setting_name, settings, "a choice that this army makes")
        picked = [named(each, setting.choices, f"a choice of {setting.name}") for each in chosen]
        paths = [choice.path for choice in picked if not choice.standard]
        roster = edits.set_choices(roster, catalogue, setting.id, paths)
    return roster

"""A small Heresy set with the ids that linking goes by, and lists that mix it with our Militia."""

import json

from armybuilder import api
from armybuilder.sources.linking.table import alliance
from tests.formats.invented import entry, force, group, write_catalogues

IDS = alliance()
CHART, ALLEGIANCE = "8562-592c-8d4b-a1f0", "f775-2f81-bd18-2777"
LOYALIST, TRAITOR = IDS.tags["allegiance:loyalist"], IDS.tags["allegiance:traitor"]
LORD_OF_WAR = IDS.capped.roles[1]
DAEMONS = next(faction for faction, side in IDS.sides.items() if side == "Traitor")
QUARTER = "15b0-a8ce-6469-929a"  # The limit that our errata round up.
MILITIA = "Imperialis Militia"
EVERYWHERE = {"includeChildSelections": True, "includeChildForces": True}


def _most(key, field, scope, value=0):
    return {"id": key, "type": "max", "value": value, "field": field, "scope": scope, **EVERYWHERE}


def _for_each(limit, change, field, child, scope, every=1):
    repeat = {"value": every, "repeats": 1, "field": field, "childId": child, "scope": scope}
    return {"type": change, "value": 1, "field": limit, "repeats": [{**repeat, **EVERYWHERE}]}


def _holder(key, name, first, share, every, more=()):
    """A chart or frame whose officers unlock Auxiliaries, with a share of the limit."""
    support = force(f"{key}-shock", "Auxiliary - Shock Assault", ["troops"])
    support["costs"] = [{"typeId": "unlocks", "value": 1}]
    return force(
        key,
        name,
        forceEntries=[first, support],
        constraints=[_most(f"{key}-unlocks", "unlocks", "self"), share],
        modifiers=[
            _for_each(f"{key}-unlocks", "increment", "selections", "command", "force"),
            _for_each(share["id"], "increment", "limit::pts", "any", "roster", every),
            *more,
        ],
    )


def _system():
    slots = ["command", "troops"]
    one = [{"id": "one", "type": "min", "value": 1, "field": "forces", "scope": "parent"}]
    primary = force("primary", "Crusade Primary Detachment", slots, constraints=one)
    allied = force(IDS.allied_detachment.theirs[0], "Allied Detachment", slots, constraints=one)
    lords = force(IDS.lord_of_war_detachment.theirs[0], "Lord of War Detachment", [LORD_OF_WAR])
    lords["constraints"] = [_most("one-lords", "forces", "roster", 1)]
    spent = _for_each(QUARTER, "decrement", "pts", IDS.capped.tag, "roster")
    sides = group("sides", "Allegiance", [entry(LOYALIST, "Loyalist"), entry(TRAITOR, "Traitor")])
    half = _most(IDS.replaced_limit, "pts", "roster")
    quarter = {**_most(QUARTER, "spare", "roster"), "negative": True}
    roles = {"command": "Command", "troops": "Troops", LORD_OF_WAR: "Lord of War"}
    return {
        "id": IDS.system,
        "name": IDS.system_name,
        "costTypes": [
            {"id": "pts", "name": "Point(s)"},
            {"id": "unlocks", "name": "Auxiliary Detachment(s)", "hidden": True},
            {"id": "spare", "name": "Spare", "hidden": True},
        ],
        "categoryEntries": [{"id": key, "name": name} for key, name in roles.items()],
        "forceEntries": [
            _holder(CHART, "Crusade Force Organization Chart", primary, quarter, 4, [spent]),
            _holder(IDS.allied_frame, "Allied Detachment and its Auxiliary", allied, half, 2),
            lords,
            force(IDS.not_for_play[0], "Collection"),
            force(next(iter(IDS.no_allies)), "Knight Households Crusade"),
        ],
        "selectionEntries": [entry(ALLEGIANCE, "Allegiance", selectionEntryGroups=[sides])],
        "sharedRules": [
            {"id": "their-pinned", "name": "Pinned", "description": "In their words."},
            {"id": "fury", "name": "Marsh Fury", "description": "They are cross."},
        ],
    }


def _legion(key, name, squad_points):
    loyal = {"type": "atLeast", "value": 1, "scope": "roster", "childId": LOYALIST, **EVERYWHERE}
    hide = {"type": "set", "field": "hidden", "value": True, "conditions": [loyal]}
    marine = entry("marine", "Marine", 0, "model", 1, 1)
    units = [
        entry("chaplain", "Chaplain", 80, "unit", slot="command"),
        entry("heretic", "Heretic", 90, "unit", slot="command", modifiers=[hide]),
        entry("squad", "Tactical Squad", squad_points, "unit", slot="troops"),
        entry("tank", "Great Tank", 251, "unit", slot=LORD_OF_WAR),
    ]
    units[2]["selectionEntries"] = [marine]
    indoors = {**loyal, "field": "forces", "childId": IDS.tags["mode:zone-mortalis"]}
    units[3]["modifiers"] = [{**hide, "conditions": [indoors]}]
    return {"id": key, "name": name, "selectionEntries": units}


def _militia():
    models = [
        entry("sergeant", "Infantry Sergeant", 0, "model", 1, 1),
        entry("trooper", "Militia Infantry", 0, "model", 19, 19),
    ]
    origins = group("origins", "Origins", [entry("elite", "Warrior Elite")])
    return {
        "id": IDS.militia,
        "name": MILITIA,
        "selectionEntries": [
            entry("4fc7-e43d-4322-5e54", "Provenances of War", selectionEntryGroups=[origins]),
            entry("infantry", "Infantry Troop", 90, "unit", slot="troops", selectionEntries=models),
        ],
    }


def write_legions(folder, squad_points=100, without=()):
    factions = [
        _legion("ninth", "  IX - Red Herons", squad_points),
        _legion("fourth", "   IV - Grey Otters", squad_points),
        _legion(DAEMONS, "Daemons", squad_points),
        _legion(IDS.not_armies[0], "Battlefield Assets", squad_points),
        _militia(),
    ]
    text = json.dumps([_system(), *(each for each in factions if each["id"] not in without)])
    return write_catalogues(folder, *json.loads(text.replace('pts"', f'{IDS.points}"')))


def militia_army(limit=1000, side="Loyalist", **choices):
    army = api.new_list("Wards", limit, {"Allegiance": [side], **choices})
    army.add_unit("Infantry Troop")
    return army


def legion_army(data, limit=1000):
    army = api.new_list("Otters", limit, {"Allegiance": ["Loyalist"]}, data, "IV - Grey Otters")
    army.add_unit("Tactical Squad")
    return army


def ally(army, faction, *units, detachment="Allied Detachment", data=None):
    added = army.add_allies(faction, detachment, data)
    for unit in units:
        army.add_unit(unit, added)
    return added


def errors(army):
    return [problem.message for problem in army.evaluate().problems]

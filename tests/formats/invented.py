"""Two small sets of community data, written for these tests."""

import json

from armybuilder.sources.linking.table import alliance


def limits(owner, least=None, most=None):
    return [
        {
            "id": f"{owner}-{kind}",
            "type": kind,
            "value": n,
            "scope": "parent",
            "field": "selections",
        }
        for kind, n in (("min", least), ("max", most))
        if n is not None
    ]


def entry(key, name, points=0, kind="upgrade", least=None, most=None, slot=None, **more):
    slots = [{"id": f"{key}-slot", "targetId": slot, "primary": True}] if slot else []
    return {
        "id": key,
        "name": name,
        "type": kind,
        "costs": [{"typeId": "pts", "value": points}],
        "constraints": limits(key, least, most),
        "categoryLinks": slots,
        **more,
    }


def group(key, name, entries=(), least=None, most=None, **more):
    constraints = limits(key, least, most)
    return {
        "id": key,
        "name": name,
        "selectionEntries": entries,
        "constraints": constraints,
        **more,
    }


def link(key, target, kind="selectionEntry", **more):
    return {"id": key, "targetId": target, "type": kind, **more}


def force(key, name, slots=(), **more):
    links = [{"id": f"{key}-{slot}", "targetId": slot} for slot in slots]
    return {"id": key, "name": name, "categoryLinks": links, **more}


def write_catalogues(folder, system, *catalogues):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "system.json").write_text(json.dumps({"gameSystem": system}), encoding="utf-8")
    for catalogue in catalogues:
        text = json.dumps({"catalogue": {"gameSystemId": system["id"], **catalogue}})
        (folder / f"{catalogue['id']}.json").write_text(text, encoding="utf-8")
    return folder


def write_skirmish(folder, pikeman_points=10):
    """A game of pikes and bows, with links, groups, a hidden cost and an association."""
    system = {
        "id": "skirmish",
        "name": "Border Skirmish",
        "revision": 7,
        "costTypes": [
            {"id": "pts", "name": "pts", "defaultCostLimit": 0},
            {"id": "favours", "name": " Favours", "defaultCostLimit": -1},
        ],
        "profileTypes": [
            {"id": "arms", "name": "Weapon", "characteristicTypes": [{"id": "r", "name": "Reach"}]}
        ],
        "categoryEntries": [{"id": "foot", "name": "Foot"}],
        "forceEntries": [
            force("host", "Host", ["foot"], forceEntries=[force("wing", "Wing", ["foot"])])
        ],
    }
    reach = {"typeId": "r", "name": "Reach", "$text": '24"'}
    profile = {"id": "bow-profile", "name": "Bow", "typeId": "arms", "typeName": "Weapon"}
    pikeman = entry(
        "pikeman",
        "Pikeman",
        pikeman_points,
        "model",
        least=1,
        most=10,
        entryLinks=[link("to-arms", "arms-list", "selectionEntryGroup")],
        selectionEntryGroups=[group("spare", "Spare", entryLinks=[link("to-spare-bow", "bow")])],
    )
    joins = {"id": "leads", "name": "Leads", "scope": "force", "childId": "guard", "max": 1}
    catalogue = {
        "id": "wardens",
        "name": "Hill Wardens",
        "revision": 3,
        "sharedSelectionEntries": [
            entry("bow", "Bow", 2.5, profiles=[{**profile, "characteristics": [reach]}]),
            entry("banner", "Banner", 15, most=1),
            entry(
                "guard",
                "Pike Guard",
                5,
                "unit",
                slot="foot",
                selectionEntries=[pikeman],
                rules=[
                    {"id": "brace", "name": "Brace", "description": "Hold **fast**.", "page": 4}
                ],
            ),
        ],
        "sharedSelectionEntryGroups": [
            group(
                "arms-list", "Arms", [entry("pike", "Pike", 1)], entryLinks=[link("to-bow", "bow")]
            )
        ],
        "selectionEntries": [entry("reeve", "Reeve", 40, "model", associations=[joins])],
        "entryLinks": [link("to-guard", "guard", entryLinks=[link("to-banner", "banner")])],
    }
    return write_catalogues(folder, system, catalogue)


def _troop(key, name, points, slot, models, **more):
    more["entryLinks"] = [link(f"{key}-prime", "prime"), *more.get("entryLinks", ())]
    return entry(key, name, points, "unit", slot=slot, selectionEntries=models, **more)


def _weapons(key, name, prices, least=1):
    entries = [entry(f"{key}-{n}", item, prices[item]) for n, item in enumerate(prices)]
    return group(key, name, entries, least, 1)


def _militia_units(lascannon_points):
    heavy = _weapons("heavy", "Heavy weapons", {"Autocannon": 20, "Lascannon": lascannon_points})
    team = entry("team", "Fire Team", 15, "model", 3, 10, selectionEntryGroups=[heavy])
    team["selectionEntries"] = [entry("team-pistol", "Militia pistol", least=1, most=1)]
    rifles = {"Militia rifle": 0, "Militia rifle with bayonet": 1, "Militia shotgun": 0}
    infantry = [
        entry(
            key, name, 0, "model", n, n, selectionEntryGroups=[_weapons(key * 2, "Rifle", rifles)]
        )
        for key, name, n in (("s", "Infantry Sergeant", 1), ("m", "Militia Infantry", 19))
    ]
    guns = {"Heavy bolter": 0, "Multi-laser": 0, "Heavy flamer": 0}
    mounts = [
        _weapons("sponsons", "Both Sponson Mounted guns", guns),
        _weapons("hull", "Its Hull (Front) Mounted gun", guns),
    ]
    turret = _weapons("turret", "Main gun", {"Battlecannon": 0, "Vanquisher cannon": 10})
    unlocks = {"One Auxiliary Detachment": 0, "One Apex Detachment": 0}
    return [
        _troop("fire", "Fire Support Troop", 5, "support", [team]),
        _troop("infantry", "Infantry Troop", 90, "troops", infantry),
        _troop(
            "malcador",
            "Militia Malcador Heavy Tank",
            170,
            "armour",
            [entry("tank", "Militia Malcador", 0, "model", 1, 1, selectionEntryGroups=mounts)],
            selectionEntryGroups=[turret],
        ),
        _troop(
            "commander",
            "Force Commander",
            70,
            "high",
            [entry("officer", "Force Commander", 0, "model", 1, 1)],
            selectionEntryGroups=[_weapons("unlock", "High Command Detachment Choice", unlocks)],
        ),
    ]


def write_heresy(folder, lascannon_points=25):
    """Four Militia units in the shapes that the community gives them, and one ally."""
    slots = {"high": "High Command", "troops": "Troops", "support": "Support", "armour": "Armour"}
    detachments = [
        force("primary", "Crusade Primary Detachment", slots),
        force("tactical", "Auxiliary - Tactical Support", slots),
        force("phalanx", "Apex - Armoured Phalanx", slots),
    ]
    sides = _weapons("sides", "Allegiance", {"Loyalist": 0, "Traitor": 0})
    system = {
        "id": alliance().system,
        "name": "Heresy in miniature",
        "costTypes": [{"id": "pts", "name": "Point(s)"}],
        "categoryEntries": [{"id": key, "name": name} for key, name in slots.items()],
        "forceEntries": [
            force("chart", "Crusade Force Organization Chart", forceEntries=detachments),
            force("lords", "Lord of War Detachment", slots),
            force("allies", "Allied Detachment", slots),
        ],
        "selectionEntries": [entry("side", "Allegiance", selectionEntryGroups=[sides])],
    }
    benefit = entry("benefit", "Logistical Benefit", selectionEntries=[entry("lb", "LB - Support")])
    provenances = _weapons("origins", "Origins", {"Feral Warriors": 0, "Warrior Elite": 0}, None)
    militia = {
        "id": "militia",
        "name": "Imperialis Militia",
        "sharedSelectionEntries": [entry("prime", "Prime Unit", selectionEntries=[benefit])],
        "selectionEntries": [
            entry("origin", "Provenances of War", selectionEntryGroups=[provenances]),
            *_militia_units(lascannon_points),
        ],
    }
    knights = [entry("knight", "Marsh Knight", 60, "model", slot="troops")]
    return write_catalogues(
        folder, system, militia, {"id": "marsh", "name": "Marsh", "selectionEntries": knights}
    )

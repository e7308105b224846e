"""Roster files for the invented skirmish game, as JSON and as XML."""

import json

from lxml import etree

from armybuilder.engine import evaluate
from armybuilder.formats.battlescribe.matching import match_roster
from armybuilder.formats.battlescribe.reading import parse_roster

TAGS = {"categories": "category"}


def chosen(name, entry_id, number=1, *children, **more):
    return {"name": name, "entryId": entry_id, "number": number, "selections": children, **more}


def pikemen(number, *children, **more):
    return chosen("Pikeman", "to-guard::pikeman", number, *children, **more)


def guard(*children, **more):
    return chosen("Pike Guard", "to-guard::guard", 1, *children, **more)


def bows(number):
    ids = "to-guard::to-arms::to-bow::bow"
    return chosen("Bow", ids, number, entryGroupId="to-guard::to-arms::arms-list")


def pikes(number):
    ids = "to-guard::to-arms::pike"
    return chosen("Pike", ids, number, entryGroupId="to-guard::to-arms::arms-list")


def host(*selections, **more):
    force = {"name": "Host", "entryId": "host", "catalogueId": "wardens"}
    return {**force, "catalogueName": "Hill Wardens", "selections": selections, **more}


def roster(*selections, **more):
    game = {"gameSystemId": "skirmish", "gameSystemName": "Border Skirmish"}
    return {"name": "Café watch", **game, "forces": [host(*selections)], **more}


def points(value):
    return [{"name": "pts", "typeId": "pts", "value": value}]


def as_json(written):
    return json.dumps({"roster": written}, indent=1, ensure_ascii=False).encode()


def as_xml(written):
    def element(tag, values):
        made = etree.Element(tag)
        for key, value in values.items():
            if isinstance(value, list | tuple):
                inner = TAGS.get(key, key[:-1])
                etree.SubElement(made, key).extend(element(inner, child) for child in value)
            elif key == "customNotes":
                etree.SubElement(made, key).text = value
            else:
                made.set(key, str(value))
        return made

    return etree.tostring(element("roster", written), encoding="utf-8", pretty_print=True)


def opened(data, catalogue):
    return evaluate(match_roster(parse_roster(data), catalogue).roster, catalogue)


WATCH = roster(
    guard(pikemen(4, bows(8)), pikemen(1, pikes(1)), chosen("Banner", "to-banner::banner"), id="g"),
    chosen("Reeve", "reeve", associations=[{"associationId": "leads", "to": "g"}]),
    costs=points(131),
    costLimits=points(150),
)

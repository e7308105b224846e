"""Small invented data sets in the community's format, and lists built on them."""

import json
from xml.etree import ElementTree

from armybuilder.engine import edits, evaluate
from armybuilder.sources.community.loading import load_community
from tests.raw_edits import add_option

SYSTEM = {
    "id": "system",
    "name": "Skirmish",
    "revision": 3,
    "costTypes": [{"id": "pts", "name": " pts", "defaultCostLimit": ""}],
    "forceEntries": [{"id": "band", "name": "Band"}],
}


def entry(id, points=0, type="unit", **more):
    costs = [{"typeId": "pts", "value": points}] if points else []
    return {"id": id, "name": id.title(), "type": type, "costs": costs, **more}


def upgrade(id, points=0, **more):
    return entry(id, points, "upgrade", **more)


def group(id, *members, **more):
    return {"id": id, "name": id.title(), "selectionEntries": list(members), **more}


def link(id, target, type="selectionEntry", **more):
    return {"id": id, "name": target.title(), "targetId": target, "type": type, **more}


def category(id, primary=False, **more):
    return {"id": f"to-{id}", "targetId": id, "primary": primary, **more}


def named(*ids):
    return [{"id": id, "name": id.title()} for id in ids]


def limit(type, value, scope="parent", id=None, **more):
    return {"id": id or type, "type": type, "value": value, "scope": scope, **more}


def counting(child, scope="roster", **more):
    return {"childId": child, "scope": scope, "includeChildSelections": True, **more}


def has(child, value=1, type="atLeast", scope="roster", **more):
    return {"type": type, "value": value, **counting(child, scope, **more)}


def change(type, field, value, *conditions, **more):
    return {"type": type, "field": field, "value": value, "conditions": list(conditions), **more}


def catalogue(id="rangers", **more):
    return {"id": id, "name": id.title(), "gameSystemId": "system", "revision": 1, **more}


def as_json(kind, tree):
    return json.dumps({kind: tree}, indent=1).encode()


def as_xml(kind, tree):
    root = _element(kind, tree)
    root.set("xmlns", f"http://www.battlescribe.net/schema/{kind}Schema")
    return ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)


def _element(tag, tree):
    element = ElementTree.Element(tag)
    for key, value in tree.items():
        if key == "$text":
            element.text = str(value)
        elif key in ("description", "alias"):
            for text in value if key == "alias" else [value]:
                ElementTree.SubElement(element, key).text = text
        elif isinstance(value, list):
            plural = key[6].lower() + key[7:] if key.startswith("shared") else key
            singular = plural[:-3] + "y" if plural.endswith("ies") else plural[:-1]
            ElementTree.SubElement(element, key).extend(_element(singular, c) for c in value)
        else:
            element.set(key, str(value).lower() if isinstance(value, bool) else str(value))
    return element


def write_set(folder, catalogues, system=None, write=as_json):
    endings = (".json", ".json") if write is as_json else (".gst", ".cat")
    (folder / f"system{endings[0]}").write_bytes(write("gameSystem", {**SYSTEM, **(system or {})}))
    for tree in catalogues:
        (folder / f"{tree['id']}{endings[1]}").write_bytes(write("catalogue", tree))
    return folder


class Army:
    """A list with one force, edited in place."""

    def __init__(self, data, limit=None, faction="rangers"):
        self.data = load_community(data) if not hasattr(data, "factions") else data
        self.roster = edits.new_roster(self.data, "Test", limit, faction)
        self.force = self.roster.forces[0].id

    @property
    def report(self):
        return evaluate(self.roster, self.data)

    @property
    def messages(self):
        return [problem.message for problem in self.report.problems]

    @property
    def errors(self):
        return [problem.message for problem in self.report.problems if problem.severity == "error"]

    def edit(self, edit, *arguments):
        """Returns the id of whatever was added."""
        new = edits.next_id(self.roster)
        self.roster = edit(self.roster, self.data, *arguments)
        return new

    def add(self, key, force=None):
        return self.edit(edits.add_unit, force or self.force, key)

    def give(self, holder, key):
        return self.edit(add_option, holder, key)

    def detach(self, key):
        return self.edit(edits.add_force, key, self.force)

    def node(self, selection_id):
        return self.report.tree.by_id[selection_id]

"""Invented community data, for the shapes that our datasheets never take."""

from armybuilder.sources.linking.table import alliance
from tests.sources.community import invented

# The Heresy's category for army-wide choices.
_ALLEGIANCE = "c408-52f1-b632-4c82"


def profile(name, kind, **columns):
    cells = [{"name": key, "typeId": key, "$text": text} for key, text in columns.items()]
    return {"id": name.lower(), "name": name, "typeName": kind, "characteristics": cells}


def rule(name, text="It helps."):
    return {"id": f"rule-{name.lower()}", "name": name, "description": text}


def between(least, most):
    bounds = {"min": least, "max": most}
    return [invented.limit(kind, n) for kind, n in bounds.items() if n is not None]


def model(id, *held, count=1, **more):
    fixed = between(count, count)
    return invented.entry(id, type="model", constraints=fixed, selectionEntries=[*held], **more)


def issued(id, *held, count=1, **more):
    return invented.upgrade(id, constraints=between(count, count), selectionEntries=[*held], **more)


def band(folder, *entries, system=None, others=(), **more):
    """A list that holds the first of the entries, as `unit`."""
    data = invented.catalogue(selectionEntries=list(entries), **more)
    army = invented.Army(invented.write_set(folder, [data, *others], system))
    army.unit = army.add(entries[0]["id"])
    return army


def setting(name, most, points=0):
    """An army-wide choice among three, for `heresy`."""
    members = (invented.upgrade(f"{name} {letter}", points) for letter in "abc")
    offered = invented.group(f"{name}s", *members, constraints=between(None, most))
    links = [invented.category(_ALLEGIANCE, primary=True)]
    return invented.upgrade(name, categoryLinks=links, selectionEntryGroups=[offered])


def heresy(folder, *entries):
    """A list of whatever is compulsory, on data that passes for the Heresy's."""
    chart = {"id": "chart", "name": "Chart", "categoryLinks": [invented.category(_ALLEGIANCE)]}
    system = {
        "id": alliance().system,
        "categoryEntries": invented.named(_ALLEGIANCE),
        "forceEntries": [chart],
    }
    data = invented.catalogue(selectionEntries=list(entries), gameSystemId=system["id"])
    return invented.Army(invented.write_set(folder, [data], system))

"""Writes a case's setup as New Recruit JSON files, with the suite's defaults spelled out."""

import json

_QUERY = {"scope": "self", "field": "selections", "shared": "false"}
_DEFAULTS = {
    "constraints": {**_QUERY, "scope": "parent"},
    "conditions": _QUERY,
    "localConditionGroups": _QUERY,
    "repeats": {**_QUERY, "value": "1", "repeats": "1"},
    "conditionGroups": {"type": "and"},
    "selectionEntries": {"type": "unit"},
    "sharedSelectionEntries": {"type": "unit"},
    "entryLinks": {"type": "selectionEntry"},
    "catalogueLinks": {"importRootEntries": "true"},
}


def write_setup(case, folder):
    setup = only(case["setup"], "gameSystem", "catalogues")
    system = {"id": case["id"], "name": case["id"], **_filled(setup.get("gameSystem") or {})}
    files = [{"gameSystem": system}]
    catalogues = setup.get("catalogues") or []
    for number, catalogue in enumerate(catalogues, 1):
        name = f"{case['id']}-{number}" if len(catalogues) > 1 else case["id"]
        defaults = {"id": f"cat-{number}", "name": name, "gameSystemId": system["id"]}
        files.append({"catalogue": {**defaults, **_filled(catalogue)}})
    for number, file in enumerate(files):
        (folder / f"{number:03}.json").write_text(json.dumps(file), encoding="utf-8")


def elements(tree, wrapper):
    """Everything in a setup that lies in a list of this name."""
    for key, held in tree.items():
        for child in held if isinstance(held, list) else [held]:
            if isinstance(child, dict):
                if key == wrapper:
                    yield {**_DEFAULTS.get(wrapper, {}), **child}
                yield from elements(child, wrapper)


def only(given, *known):
    unknown = given.keys() - set(known)
    assert not unknown, f"unknown key: {', '.join(sorted(unknown))}"
    return given


def _filled(element):
    filled = dict(element)
    for key, held in element.items():
        if isinstance(held, list):
            filled[key] = [
                {**_DEFAULTS.get(key, {}), **_filled(child)} if isinstance(child, dict) else child
                for child in held
            ]
    return filled

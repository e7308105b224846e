"""Turns a set of XML files into the JSON that the community now publishes."""

import json
import re
import zipfile
from xml.etree import ElementTree

_TEXTS = ("description", "comment", "readme")
_NUMBERS = ("value", "revision", "gameSystemRevision", "repeats", "sortIndex", "defaultCostLimit")


def write_as_json(source, target):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            if name.endswith((".cat", ".gst")):
                root = ElementTree.fromstring(old.read(name))
                tree = {_tag(root): {**_tree(root), "type": _tag(root)}}
                new.writestr(f"{name[:-4]}.json", json.dumps(tree, indent=2, ensure_ascii=False))
    return target


def _tag(element):
    return element.tag.rpartition("}")[2]


def _tree(element):
    """What it holds comes before its own attributes, as in the published files."""
    tree = {}
    for child in element:
        if (tag := _tag(child)) in _TEXTS:
            tree[tag] = child.text or ""
        elif tag == "alias":
            tree.setdefault(tag, []).append(child.text)
        else:
            tree[tag] = [_tree(each) for each in child]
    if (element.text or "").strip():
        tree["$text"] = element.text
    return tree | {key: _value(key, text) for key, text in element.items()}


def _value(key, text):
    is_number = key in _NUMBERS and re.fullmatch(r"-?(0|[1-9]\d*)(\.\d*[1-9])?", text)
    return json.loads(text) if is_number or text in ("true", "false") else text

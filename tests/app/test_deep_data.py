"""Real game systems nest conditions more than a hundred levels deep."""

import json

import pytest
from lxml import etree

from armybuilder.app.data.game_data import load_data
from armybuilder.app.opening import open_text
from tests.app.toy_game import LIST, write_game

_GROUPS = 96
_DEARER = (
    '<modifiers><modifier type="increment" field="pts" value="1">'
    + '<conditionGroups><conditionGroup type="and">' * _GROUPS
    + '<conditions><condition type="atLeast" value="3" field="selections" scope="roster"'
    ' childId="warden" shared="true" includeChildSelections="true"/></conditions>'
    + "</conditionGroup></conditionGroups>" * _GROUPS
    + "</modifier></modifiers>"
)


def as_json(element):
    arrays = {wrapper.tag: [as_json(child) for child in wrapper] for wrapper in element}
    return {**element.attrib, **arrays}


@pytest.mark.parametrize("form", ["xml", "json"])
def test_a_set_that_nests_200_levels_is_read_and_run(tmp_path, form):
    file = write_game(tmp_path) / "river.cat"
    file.write_text(file.read_text().replace("<costs>", f"{_DEARER}<costs>", 1))
    root = etree.fromstring(file.read_bytes())
    assert root.xpath("/*" * 200)
    if form == "json":
        file.rename(file.with_suffix(".json")).write_text(json.dumps({"catalogue": as_json(root)}))
    data = load_data(tmp_path)
    reports = [open_text(text, data).report for text in (LIST, LIST.replace("3x", "2x"))]
    assert [(each.verdict, each.points) for each in reports] == [("legal", 34.5), ("legal", 21)]

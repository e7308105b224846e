"""The same window on data in the community's format, using a tiny invented game."""

import pytest

from armybuilder.app.data.game_data import data_sets
from tests.gui.player import click, click_row, find_row, texts
from tests.gui.random_play import play
from tests.outside import shared_path
from tests.sources.community.invented import catalogue, link, write_set

SYSTEM = """<gameSystem id="skirmish" name="Skirmish" revision="1" battleScribeVersion="2.03"
  xmlns="http://www.battlescribe.net/schema/gameSystemSchema">
  <costTypes><costType id="pts" name="Points" defaultCostLimit="-1"/></costTypes>
  <categoryEntries><categoryEntry id="foot" name="Foot"/></categoryEntries>
  <forceEntries><forceEntry id="band" name="Warband"><categoryLinks>
    <categoryLink id="band-foot" name="Foot" targetId="foot"><constraints>
      <constraint id="most" type="max" value="2" field="selections" scope="parent"/>
    </constraints></categoryLink>
  </categoryLinks></forceEntry></forceEntries>
</gameSystem>"""
FACTION = """<catalogue id="{name}" name="{name}" revision="1" battleScribeVersion="2.03"
  gameSystemId="skirmish" xmlns="http://www.battlescribe.net/schema/catalogueSchema">
  <selectionEntries>{units}</selectionEntries>
</catalogue>"""
UNIT = """<selectionEntry id="{name}" name="{name}" type="unit" hidden="{hidden}" import="true">
  <categoryLinks><categoryLink id="{name}-foot" targetId="foot" primary="true"/></categoryLinks>
  <costs><cost name="Points" typeId="pts" value="{price}"/></costs>
</selectionEntry>"""


def install(folder, price):
    folder.mkdir(exist_ok=True)
    (folder / "Skirmish.gst").write_text(SYSTEM)
    for faction, unit in (("Marsh", "Eelers"), ("Wardens", "Pikes")):
        units = UNIT.format(name=unit, hidden="false", price=price)
        units += UNIT.format(name=f"Old {unit}", hidden="true", price=5)
        (folder / f"{faction}.cat").write_text(FACTION.format(name=faction, units=units))
    data_sets().add(folder)


def start_list(app, faction):
    form = app.new_list()
    form.use_installed_data()
    form.pick_faction(faction)
    return form.create()


@pytest.fixture
def editor(app, tmp_path):
    install(tmp_path / "game", 40)
    return start_list(app, "Wardens")


def test_new_list_says_which_library_a_faction_lacks(app, tmp_path):
    write_set(tmp_path, [catalogue(catalogueLinks=[link("to", "armoury")])])
    data_sets().add(tmp_path)
    form = app.new_list()
    assert form.warning == ""
    form.use_installed_data()
    assert form.warning.startswith('This data lacks "Armoury"')


def test_a_list_is_built_with_allies_and_hidden_entries_are_behind_a_toggle(app, editor):
    assert texts(app.offers) == ["Foot", "Pikes"]
    app.add("Pikes")
    editor.adding.hidden_toggle.click()
    assert find_row(app.offers, "Old Pikes").dimmed
    click(editor.adding.tabs["Allies"])
    app.add("Marsh")
    click_row(app.picker.list, "Warband")
    click(editor.adding.tabs["Units"])
    app.add("Eelers")
    assert app.layout() == [("Warband", ["Pikes"]), ("Warband", ["Eelers"])]
    assert find_row(app.army, "Warband", 1).detail == "Marsh"


def test_a_list_stays_on_its_data_until_the_player_has_seen_the_change(app, editor, tmp_path):
    app.add("Pikes")
    app.menu("save")
    path = editor.document.path
    app.menu("close")
    install(tmp_path / "game", 45)
    click(app.open(path).banners.shown["newer"].buttons["See what would change…"])
    assert "40 to 45" in app.words() and app.report.points == 40
    app.push("Move")
    assert app.meter.total == "45"


def test_a_unit_is_not_pasted_into_another_game(app, editor):
    app.add("Pikes")
    app.menu("copy")
    app.open("fire-support-autocannons")
    app.menu("paste")
    assert "cannot be pasted" in app.message.title and not app.document.modified


def test_random_play_on_a_legion(app):
    data_sets().add(shared_path("catalogues/hh3-2025-11.zip"))
    start_list(app, "I - Dark Angels")
    play(app, "community", 40)

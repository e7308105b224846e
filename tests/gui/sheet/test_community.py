"""The sheet and the reference on community data: a small invented game, and the real files."""

import pytest

from armybuilder.engine import edits, evaluate
from armybuilder.outputs.pdf.rendering import render_datasheets
from armybuilder.present.sheet.lines import Part
from armybuilder.sources.community.loading import load_community
from tests.outputs.pdf.reading import Pdf
from tests.outside import shared_path

SYSTEM = """<gameSystem id="game" name="Pike and Shot" revision="1" battleScribeVersion="2.03"
 xmlns="http://www.battlescribe.net/schema/gameSystemSchema">
<costTypes><costType id="pts" name="pts"/></costTypes>
<profileTypes><profileType id="unit" name="Unit"><characteristicTypes>
  <characteristicType id="m" name="M"/><characteristicType id="w" name="W"/>
</characteristicTypes></profileType></profileTypes>
<categoryEntries><categoryEntry id="foot" name="Foot"/></categoryEntries>
<forceEntries><forceEntry id="host" name="Host"><categoryLinks>
  <categoryLink id="host-foot" name="Foot" targetId="foot"/>
</categoryLinks></forceEntry></forceEntries></gameSystem>"""


def limit(owner, bound, value):
    return (
        f'<constraint id="{owner}-{bound}" type="{bound}" value="{value}"'
        ' field="selections" scope="parent"/>'
    )


def upgrade(name, points=0, least=0, hidden=False, inner=""):
    return (
        f'<selectionEntry id="{name}" name="{name}" type="upgrade" hidden="{str(hidden).lower()}">'
        f"<constraints>{limit(name, 'min', least)}{limit(name, 'max', 1)}</constraints>"
        f'<costs><cost typeId="pts" name="pts" value="{points}"/></costs>'
        f"<selectionEntries>{inner}</selectionEntries></selectionEntry>"
    )


def faction(name, unit):
    return f"""<catalogue id="{name}" name="{name}" revision="1" battleScribeVersion="2.03"
 gameSystemId="game" xmlns="http://www.battlescribe.net/schema/catalogueSchema">
<selectionEntries><selectionEntry id="{name}-unit" name="{unit}" type="model">
  <categoryLinks><categoryLink id="{name}-foot" targetId="foot" primary="true"/></categoryLinks>
  <costs><cost typeId="pts" name="pts" value="30"/></costs>
  <profiles><profile id="{name}-stats" name="{unit}" typeId="unit" typeName="Unit">
    <characteristics><characteristic typeId="m" name="M">5</characteristic>
    <characteristic typeId="w" name="W">2</characteristic></characteristics>
  </profile></profiles>
  <selectionEntries>{upgrade("Helmet", least=1)}{upgrade("Relic", 50, hidden=True)}
    {upgrade("Horse", 10, inner=upgrade("Barding", 4))}</selectionEntries>
</selectionEntry></selectionEntries></catalogue>"""


class Muster:
    def __init__(self, catalogue, faction_name):
        self.catalogue = catalogue
        found = next(
            f for f in catalogue.factions.values() if f.playable and faction_name in f.name
        )
        roster = edits.new_roster(catalogue, "Test", None, found.id)
        self.roster = edits.add_primary(roster, catalogue)
        self.force = evaluate(self.roster, catalogue).forces[-1].id
        self.offers = evaluate(self.roster, catalogue).unit_offers(self.force)

    def add(self, offer):
        new = edits.next_id(self.roster)
        self.roster = edits.add_unit(self.roster, self.catalogue, self.force, offer.key)
        return new


@pytest.fixture
def game(tmp_path):
    (tmp_path / "game.gst").write_text(SYSTEM)
    (tmp_path / "north.cat").write_text(faction("North", "&lt;b&gt;Captain"))
    (tmp_path / "south.cat").write_text(faction("South", "Ensign"))
    return load_community(tmp_path)


@pytest.fixture
def captain(game, app):
    muster = Muster(game, "North")
    return app.build(muster, muster.add(muster.offers[0]))


def test_a_lone_model_has_its_own_columns_and_no_control_for_fixed_wargear(captain):
    assert "<b>Captain: M 5, W 2" in captain.text
    assert "Wargear Helmet" in captain.text
    assert "Helmet" not in [getattr(row.line, "name", "") for row in captain.rows_of(Part.CONTROL)]


def test_an_option_opens_the_options_within_it(captain):
    assert "Barding" not in captain.text
    horse = captain.take("Horse")
    assert captain.take("Barding").rect.x() > horse.rect.x()
    assert captain.unit.points == 44


def test_hidden_options_wait_behind_a_toggle(captain):
    assert "Relic" not in captain.text
    captain.rows_of(Part.SHOW_HIDDEN)[0].click()
    assert captain.option("Relic").line.locked and not captain.document.undo_label
    captain.take("Relic")
    assert captain.unit.points == 80 and captain.header.problems.isVisible()


def test_the_reference_lists_one_faction_at_a_time(app, game):
    app.build(Muster(game, "South"))
    reference = app.open_reference()
    assert reference.listed == ["Ensign"]
    reference.choose("Faction whose datasheets are listed", "North")
    reference.look_up("<b>Captain")
    assert reference.page.startswith("<b>Captain")


def test_the_units_of_a_real_faction_are_shown(app):
    muster = Muster(load_community(shared_path("catalogues/hh3-2025-11.zip")), "Militia")
    units = [muster.add(offer) for offer in muster.offers if "Troop" in offer.name]
    sheet = app.build(muster)
    assert len(units) > 5
    for unit in units:
        app.show_unit(unit)
        assert sheet.rows_of(Part.STATS)


def test_a_card_is_of_the_faction_being_read(tmp_path):
    (tmp_path / "game.gst").write_text(SYSTEM)
    (tmp_path / "north.cat").write_text(faction("North", "Ensign"))
    (tmp_path / "south.cat").write_text(faction("South", "Ensign").replace('"30"', '"47"'))
    game = load_community(tmp_path)
    assert "47" in Pdf(render_datasheets(game, ["Ensign"], faction_id="South"))
    assert "30" in Pdf(render_datasheets(game, ["Ensign"], faction_id="North"))

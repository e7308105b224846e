"""An invented game in the community's format, and a player's own datasheet."""

import pytest

from armybuilder.engine import edits, evaluate
from armybuilder.outputs.pdf.options import Layout, PrintOptions
from armybuilder.outputs.pdf.rendering import render_datasheets
from armybuilder.sources.community.loading import load_community
from armybuilder.sources.datasheets.loading import load_bundled
from tests.outputs.pdf.checks import check_printout, printed
from tests.outputs.pdf.reading import Pdf

SYSTEM = """<gameSystem id="sys" name="Hedge Wars" revision="4" battleScribeVersion="2.03">
<costTypes><costType id="pts" name="pts"/></costTypes>
<profileTypes>
  <profileType id="body" name="Unit"><characteristicTypes>
    <characteristicType id="mv" name="Move"/><characteristicType id="hp" name="Wounds"/>
  </characteristicTypes></profileType>
  <profileType id="arm" name="Weapon"><characteristicTypes>
    <characteristicType id="rg" name="Range"/><characteristicType id="st" name="AP"/>
  </characteristicTypes></profileType>
</profileTypes>
<categoryEntries><categoryEntry id="foot" name="Footsloggers"/></categoryEntries>
<forceEntries><forceEntry id="band" name="Warband">
  <categoryLinks><categoryLink id="slot" name="Footsloggers" targetId="foot"/></categoryLinks>
</forceEntry></forceEntries></gameSystem>"""

DRILL = """Before a charge:

1. Form up.
2. Lower **all** pikes & <wait>."""


def soldier(name, piercing, drill):
    return f"""<selectionEntry id="{name}" name="{name}" type="model">
<categoryLinks><categoryLink id="c{name}" targetId="foot" primary="true"/></categoryLinks>
<costs><cost name="pts" typeId="pts" value="12.5"/></costs>
<rules><rule id="r{name}" name="Drill"><description><![CDATA[{drill}]]></description></rule></rules>
<profiles>
  <profile id="p{name}" name="{name}" typeId="body" typeName="Unit"><characteristics>
    <characteristic name="Move" typeId="mv">5"</characteristic>
    <characteristic name="Wounds" typeId="hp">3</characteristic></characteristics></profile>
  <profile id="w{name}" name="Pike" typeId="arm" typeName="Weapon"><characteristics>
    <characteristic name="Range" typeId="rg">2"</characteristic>
    <characteristic name="AP" typeId="st">{piercing}</characteristic>
  </characteristics></profile>
</profiles></selectionEntry>"""


FACTION = f"""<catalogue id="cat" name="Wardens" revision="1" gameSystemId="sys"
battleScribeVersion="2.03"><selectionEntries>
{soldier("Warden", 4, DRILL)}{soldier("Recruit", 3, "Stand about.")}
<selectionEntry id="oath" name="Oath" type="upgrade">
  <rules><rule id="ro" name="Hold the Gate"><description>Never leave.</description></rule></rules>
</selectionEntry></selectionEntries></catalogue>"""

HOUSE_UNIT = """id = "old-gun"
name = "Old Gun"
role = "Support"
points = 40
rules = ["Classic ordnance", "Heedless"]

[[models]]
id = "gun"
name = "Old Gun"
type = "Vehicle"
count = 1
profile = { M = 6, BS = 3, Front = 10, Side = 10, Rear = 10, HP = 2, Capacity = "-" }
"""


@pytest.fixture
def warband(tmp_path):
    (tmp_path / "system.gst").write_text(SYSTEM, "utf-8")
    (tmp_path / "wardens.cat").write_text(FACTION, "utf-8")
    catalogue = load_community(tmp_path)
    roster = edits.new_roster(catalogue, "Gate watch")
    for key in ("Warden", "Recruit", "oath"):
        roster = edits.add_unit(roster, catalogue, roster.forces[0].id, key)
    return evaluate(roster, catalogue)


@pytest.mark.parametrize("layout", Layout)
def test_roles_and_columns_come_from_the_data(warband, layout):
    pdf = Pdf(check_printout(warband, PrintOptions(layout=layout)))
    for wanted in ("Footsloggers", "Move Wounds", "Range AP", "Hedge Wars, version 4"):
        assert wanted in pdf


def test_weapons_and_rules_of_one_name_are_told_apart(warband):
    pdf = printed(warband, layout=Layout.PACK)
    assert '1× Pike 2" 4 Drill: Before a charge' in pdf
    assert '1× Pike 2" 3 Drill: Stand about.' in pdf
    assert "Drill (Recruit) Stand about." in pdf


def test_a_rules_lists_and_emphasis_are_set_rather_than_shown(warband):
    pdf = printed(warband, layout=Layout.PACK)
    assert "Before a charge: 1. Form up. 2. Lower all pikes & <wait>." in pdf


def test_an_entry_with_no_models_is_an_army_wide_choice(warband):
    pdf = printed(warband, layout=Layout.PACK)
    assert "2 units" in pdf
    assert "Army rules Hold the Gate Never leave." in pdf
    assert (0, "Oath") not in printed(warband, layout=Layout.CARDS).bookmarks()


def test_a_classic_rule_never_prints(home):
    folder = home / "datasheets" / "units"
    folder.mkdir(parents=True)
    (folder / "old-gun.toml").write_text(HOUSE_UNIT, "utf-8")
    pdf = Pdf(render_datasheets(load_bundled(), ["Old Gun"]))
    assert "Heedless" in pdf
    assert "Classic ordnance" not in pdf

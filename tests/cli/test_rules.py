"""Lists beyond the worked ones, through `check --json`. Each total is summed from the army list."""

import json

import pytest

from tests.lists import outlined

PRIMARY = "Crusade Primary Detachment"
OFFICER = PRIMARY + "{Command Troop}"  # 70 points
COMMANDER = PRIMARY + "{Force Commander{One Apex Detachment}}"  # 70 points
VAGUS = "Prime: Malign Influence"

LEGAL = {
    "mounted commander": (
        PRIMARY + "{Force Commander{Mounted; Militia lance; Archeotech pistol; Melta bombs}}",
        70 + 15 + 5 + 15 + 10,
    ),
    "shields and shotguns": (
        PRIMARY + "{Command Troop{Upgrade Bodyguard to Grenadier Bodyguard.;"
        "4x Bodyguard{Assault Shield; Militia shotgun}; 1x Bodyguard{Bolter; Bayonet}}}",
        70 + 10 + 5 * 2 + 4 + 4,
    ),
    "trikes and quads": (
        OFFICER + "First Strike{All-Terrain Patrol{1x Militia Trike{Two meltaguns (One trike only)}"
        "2x Militia Quad{Lascannon; Laspistol}}}",
        70 + 2 + 23 + 20 + 2 * (18 + 26),
    ),
    "a slot from logistics": (
        PRIMARY + "{Command Troop{Prime: Logistical Benefit{LB - War-engine}}"
        "Sentinel Patrol{1x Scout Sentinel{Heavy flamer}}}",
        70 + 40 + 10,
    ),
    "exo-riggers in two detachments": (
        "Provenance: Kinfolk Helots;" + OFFICER + "Storm Cadre{Grenadier Troop{Exo-riggers}}" * 2,
        70 + 2 * (85 + 80),
    ),
    "zone mortalis": (
        "Mode: Zone Mortalis; Zone Mortalis Strike Force{Infantry Troop"
        "{Prime: Teleport Transponders} Ogryn Brute Troop{Prime: Combat Veterans}}",
        90 + 95,
    ),
    "cohorts vagus alone": (
        f"Mode: Cohorts Vagus; Cohorts Vagus Detachment{{Castellax Battle Maniple{{{VAGUS};"
        f"2x Castellax{{2x Flamer}}}} Thanatar Siege Maniple{{{VAGUS}; Calix Configuration}}}}",
        100 + 20 + 225 + 20,
    ),
}

ILLEGAL = {
    "Medicae": (COMMANDER + "Artillery Division{Militia Medicae}", 90),
    "Cavalry Troop": (COMMANDER + "Cavalry Wing{Reconnaissance Troop}", 120),
    "Armour": (PRIMARY + "{Militia Leman Russ Tank}", 130),
    "Paragon of Battle": (PRIMARY + "{Infantry Troop{Prime: Paragon of Battle}}", 90),
    "Master Sergeant": (PRIMARY + "{Levy Troop{Prime: Master Sergeant}}", 80),
    "Zone Mortalis": (PRIMARY + "{Infantry Troop{Prime: Teleport Transponders}}", 90),
    "Exo-riggers": (
        "Provenance: Kinfolk Helots;" + OFFICER + "Storm Cadre{2x Grenadier Troop{Exo-riggers}}",
        400,
    ),
    "Ogryn Boss": (OFFICER + "Shock Assault{Ogryn Brute Troop{3x Ogryn Brute; Ogryn Boss}}", 205),
    "Shield": (OFFICER + "Shock Assault{Ogryn Brute Troop{3x Ogryn Brute{Assault Shield}}}", 174),
    "Bayonet": (PRIMARY + "{Infantry Troop{19x Militia Infantry{Militia shotgun; Bayonet}}}", 109),
    "Force Commander": (PRIMARY + "{Force Commander{Power fist; Power axe; Plasma pistol}}", 100),
    "20": (PRIMARY + "{Levy Troop{19x Levy}}", 75),
    "Traitor": (PRIMARY + "{Rogue Psyker}", 60),
    "Warrior Elite": ("Provenance: Warrior Elite, Warrior Elite;" + COMMANDER, 70),
    "Provenances": ("Provenance: Warrior Elite, Voidbourne, Gene-crafted;" + COMMANDER, 70),
    "Primary": (OFFICER * 2, 140),
}


@pytest.fixture
def checked(run, tmp_path):
    def check(compact):
        file = tmp_path / "list.txt"
        file.write_text(outlined(f"Limit: 1500; Allegiance: Loyalist; {compact}"), "utf-8")
        return json.loads(run("check", file, "--json").out)[0]

    return check


def faults(result):
    return [problem for problem in result["problems"] if problem["severity"] != "info"]


@pytest.mark.parametrize("name", LEGAL)
def test_a_legal_list_is_priced(checked, name):
    compact, points = LEGAL[name]
    result = checked(compact)
    assert (result["verdict"], result["points"], faults(result)) == ("legal", points, [])


@pytest.mark.parametrize("words", ILLEGAL)
def test_one_broken_rule_is_priced_and_gets_one_error(checked, words):
    compact, points = ILLEGAL[words]
    result = checked(compact)
    (error,) = faults(result)
    assert (result["verdict"], result["points"]) == ("illegal", points)
    assert words in error["message"]


def test_a_table_in_a_rule_is_printed_in_columns(run):
    assert "To wound   2+          3+  4+  5+  6+        Cannot" in run("rule", "Wound Test").out


def test_a_free_thing_left_unused_is_given_as_info(checked):
    result = checked(OFFICER)
    assert result["verdict"] == "legal"
    assert [problem["severity"] for problem in result["problems"]] == ["info", "info"]

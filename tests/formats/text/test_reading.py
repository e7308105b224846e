import re
from textwrap import indent

import pytest

from armybuilder.files.errors import InputError
from armybuilder.formats.text.reading import parse_text
from armybuilder.sources.datasheets.loading import load_datasheets
from tests.lists import case_report, case_text, report_of

CASE = "artillery-division"
HEADER = "Name: A\nAllegiance: Loyalist\n\nCrusade Primary Detachment\n"

DUELLIST = """
id = "duellist"
name = "Duellist"
role = "Command"
points = 10

[[models]]
id = "duellist"
name = "Duellist"
type = "Infantry"
count = 1
wargear = ["Militia pistol", "Chainsword"]
options = [
  { id = "gun", replace = "Militia pistol", with = { "Power sword" = 7, "Power fist" = 5 } },
  { id = "blade", replace = "Chainsword", with = { "Power sword" = 3, "Power axe" = 1 } },
  { id = "spare", add = { "Power sword" = 20, "Power fist" = 5 } },
]

[models.profile]
"""
DUELLIST += "".join(
    f"{stat} = 3\n" for stat in ["M", "WS", "BS", "S", "T", "W", "I", "A", "LD", "CL", "WP", "IN"]
)
DUELLIST += 'SAV = "5+"\nINV = "-"\n'

VARIANTS = {
    "tabs": lambda text: text.replace("  ", "\t"),
    "wide indent": lambda text: text.replace("  ", "     "),
    "narrow indent": lambda text: text.replace("  ", " "),
    "all indented": lambda text: indent(text, "    "),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0"),
    "carriage returns": lambda text: text.replace("\n", " \r\n"),
    "blank lines": lambda text: text.replace("\n", "\n \n"),
    "no blank line": lambda text: text.replace("\n\n", "\n"),
    "upper case": lambda text: text.upper().replace("SIEGE TRAIN", "Siege train"),
    "bullets": lambda text: re.sub(r"(?m)^( +)", r"\1• ", text),
    "outdented bullets": lambda text: re.sub(r"(?m)^  ( *)", r"\1- ", text),
    "all bulleted": lambda text: re.sub(r"(?m)^( *)(?=\S)", r"\1* ", text),
    "spaced counts": lambda text: re.sub(r"(\d)x ", r"\1 x ", text),
    "times signs": lambda text: re.sub(r"(\d)x ", r"\1×", text),
    "plurals": lambda text: text.replace("5x Fire Team", "5 Fire Teams"),
    "limit in words": lambda text: text.replace("1000", "1,000 pts"),
    "prices": lambda text: text.replace("Troop\n", "Troop [1,120 pts]\n"),
    "title": lambda text: f"Round 2: my list\n=====\n\n{text}",
    "title for a name": lambda text: text.replace("Name: ", "# "),
    "code fence": lambda text: f"```text\n{text}```\n",
    "tight code fence": lambda text: f"```{text.strip()}```",
    "quoted mail": lambda text: indent(text, "> ", lambda _: True),
    "bold": lambda text: re.sub(r"(?m)^(\w+:|Artillery Division)", r"**\1**", text),
    "default mode": lambda text: f"Mode: Crusade\nFaction: imperialis militia\n{text}",
}


@pytest.fixture(scope="module")
def duel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data") / "units"
    folder.mkdir()
    (folder / "duellist.toml").write_text(DUELLIST)
    (folder.parent / "notes.toml").write_text("")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ARMYBUILDER_HOME", str(tmp_path_factory.mktemp("home")))
        return load_datasheets(folder.parent)


def unit(text, catalogue=None):
    return report_of(HEADER + indent(text, "  "), catalogue).units[0]


@pytest.mark.parametrize("variant", VARIANTS)
def test_an_ordinary_variant_reads_like_the_clean_list(variant):
    assert report_of(VARIANTS[variant](case_text(CASE))).roster == case_report(CASE).roster


@pytest.mark.parametrize(
    ("lines", "points", "gear"),
    [
        (["Power sword"], 13, {"Militia pistol", "Power sword"}),
        (["Power sword", "Power axe"], 18, {"Power sword", "Power axe"}),
        (["Power sword", "Chainsword"], 17, {"Power sword", "Chainsword"}),
        (["2x Power sword"], 20, {"Power sword"}),
        (["Power fist"], 15, {"Power fist", "Chainsword"}),
        (["Power sword (added)"], 30, {"Militia pistol", "Chainsword", "Power sword"}),
        (["Power sword (replaces Militia pistol)"], 17, {"Power sword", "Chainsword"}),
        (["Militia pistol"], 10, {"Militia pistol", "Chainsword"}),
    ],
)
def test_a_bare_name_takes_the_cheapest_legal_reading_then_the_first(duel, lines, points, gear):
    read = unit("Duellist\n  1x Duellist\n" + indent("\n".join(lines), "    "), duel)
    assert (read.points, {item.name for item in read.models[0].gear}) == (points, gear)


def test_a_lone_model_needs_no_line(duel):
    assert unit("Duellist\n  Power axe", duel).points == 11


@pytest.mark.parametrize(
    ("text", "models"),
    [
        ("Command Troop\n  6x Bodyguard", {"Militia Lieutenant": 1, "Bodyguard": 6}),
        ("Command Troop\n  0x Militia Lieutenant", {"Bodyguard": 4}),
        ("All-Terrain Patrol\n  3x Militia Trike", {"Militia Trike": 3}),
    ],
)
def test_unmentioned_kinds_stay_at_default_unless_they_share_a_count(text, models):
    assert {model.name: model.count for model in unit(text).models} == models


def test_names_and_notes_are_read():
    read = unit("Infantry Troop “The Lucky Third” [90 pts]\n  Note: Left [5 pts]\n  note: flank")
    assert (read.custom_name, read.note) == ("The Lucky Third", "Left [5 pts]\nflank")


def test_a_title_is_not_dropped_in_silence():
    assert parse_text(f"Round 2\n{HEADER}").notes == ('Line 1, "Round 2", was taken as a title.',)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (HEADER + "  Infantry Trop", 'line 5: "Infantry Trop" .* did you mean "Infantry Troop"'),
        (HEADER + "  Levy Troop\n    20x Levi", 'line 6: .* did you mean "Levy"'),
        (HEADER + "Tacticle Support", 'line 5: .* did you mean "Tactical Support"'),
        (HEADER + "Infantry Troop", "line 5: .* indent it under a detachment"),
        (HEADER + "  Levy Troop\n  20x Levy", "line 6: .* indent it further"),
        (HEADER + "  Infantry Troop\n    Flamer", 'line 6: .* "1x Militia Infantry"'),
        (HEADER + "  Levy Troop\n    Prime: Combat Veteren", 'mean "Combat Veterans"'),
        (HEADER + "  Levy Troop\n    999999999x Levy", "line 6: a count may be at most 9,999"),
        (HEADER + "  9999x Infantry Troop", "line 5: .* more than 2,000 selections"),
        (
            HEADER
            + "  Infantry Troop\n    19x Militia Infantry\n      Militia rifle\n      Lasrifle",
            'line 7: "Militia rifle" is replaced by "Lasrifle" on line 8',
        ),
        ("Provenanse: Warrior Elite\n" + HEADER, 'line 1: .* did you mean "Provenance"'),
        ("Provenance: Warrior Elit\n" + HEADER, 'line 1: .* did you mean "Warrior Elite"'),
        ("Allegiance: Traitor\n" + HEADER, "line 3: Allegiance is given twice"),
        ("Limit: lots\n" + HEADER, "line 1: .* should give a number"),
        (HEADER + "  Faction: Orks", "line 5: .* no faction called"),
        pytest.param("\n" * 900_000 + "x", "line 900001", id="blank lines"),
        pytest.param(HEADER + "  Levy Troop\n" * 5000, "more than 2,000 lines", id="many lines"),
        ("\n```\n```", "the list is empty"),
        ("++ Army Roster (Orks) [500pts] ++\n\n+ HQ +\nBoss", "another program.* as .rosz"),
    ],
)
def test_a_line_that_is_not_understood_is_an_error(text, words):
    with pytest.raises(InputError, match=words):
        report_of(text)


@pytest.mark.parametrize("line", ["Points: 300", "Limit - 300", "Points limit = 300", "300 pts"])
def test_a_first_line_that_gives_points_is_the_limit(line):
    assert report_of(f"{line}\n{HEADER}").limit == 300

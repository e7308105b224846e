import re
from textwrap import indent

import pytest

from armybuilder.files.errors import InputError
from armybuilder.sources.datasheets.loading import load_datasheets
from tests.lists import case_report, case_text, draft_of, report_of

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
    assert draft_of(f"Round 2\n{HEADER}").notes == ('Line 1, "Round 2", was passed over.',)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (HEADER + "  Infantry Squad", 5, 'did you mean "Infantry Troop"'),
        (HEADER + "  Spartan", 5, '"Spartan" is not a unit'),
        (HEADER + "  Levy Troop\n    20x Levi", 6, 'did you mean "Levy"'),
        (HEADER + "  Levy Troop\n    Prime: Old hands", 6, "is not a Prime Advantage"),
        (HEADER + "  Infantry Troop: 25x flamer", 5, "more than the models of Infantry Troop"),
        (
            HEADER + "  Infantry Troop\n    19x Militia Infantry\n      Militia rifle, Lasrifle",
            7,
            '"Militia rifle" is replaced by "Lasrifle"',
        ),
        ("Limt: 500\n" + HEADER, 1, 'did you mean "Limit"'),
        ("Provenance: Warrior Kings\n" + HEADER, 1, 'did you mean "Warrior Elite"'),
        ("Allegiance: Traitor\n" + HEADER, 3, "was already given on line 1"),
        ("Limit: lots\n" + HEADER, 1, "should give a number"),
        ("Limit: 500\nLimit: 1000\n" + HEADER, 2, "repeats line 1"),
        (HEADER + "  Levy Troop\nTactical Support\n  Faction: Orks", 7, "not installed"),
        (HEADER + "  Levy Troop\n\nAlso bringing my Leman Russ", 7, '"Militia Leman Russ Tank"'),
    ],
)
def test_a_line_that_cannot_be_settled_is_a_doubt(text, line, words):
    draft = draft_of(text)
    (doubt,) = draft.doubts
    assert doubt.line == line and words in str(doubt)
    assert any(problem.severity == "unchecked" for problem in draft.report.problems)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (HEADER + "  Levy Troop\n    999999999x Levy", "line 6: a count may be at most 9,999"),
        (HEADER + "  9999x Militia Medicae", "line 5: .* more than 2,000 selections"),
        ("Faction: Orks\n" + HEADER, "line 1: .* no faction called"),
        pytest.param("\n" * 900_000 + "x", "not an army list", id="blank lines"),
        pytest.param(HEADER + "  Levy Troop\n" * 5000, "more than 2,000 lines", id="many lines"),
        pytest.param(("It rained all day. " * 26 + "\n") * 1999, "too long", id="a book"),
        pytest.param("The men marched, and sang.\n" * 1999, "too little of it", id="prose"),
        pytest.param("Russ\n" * 81, "more than 80 units stand under no", id="loose units"),
        pytest.param(
            "Command Troop\n" + "".join(" " * depth + "Prime Unit\n" for depth in range(1, 500)),
            "more than 16 levels deep",
            id="deep",
        ),
        ("\n```\n```", "the list is empty"),
        ("+ FACTION KEYWORD: Orks\n+ TOTAL ARMY POINTS: 500pts\nBoss", 'default "NR" layout'),
    ],
)
def test_what_is_no_list_is_refused(text, words):
    with pytest.raises(InputError, match=words):
        draft_of(text)


@pytest.mark.parametrize("line", ["Points: 300", "Limit - 300", "Points limit = 300", "300 pts"])
def test_a_first_line_that_gives_points_is_the_limit(line):
    assert report_of(f"{line}\n{HEADER}").limit == 300

import re

import pytest

from tests.lists import draft_of, outlined, report_of

OGRYNS = "Ogryn Brute Troop{3x Ogryn Brute{%s}}"
GRENADIERS = "Grenadier Troop{1x Grenadier Sergeant{%s}}"
TEAMS = "Fire Support Troop{%s}"
RUSS = "Militia Leman Russ Tank{%s}"


def text_of(unit):
    return outlined(f"Allegiance: Loyalist; Crusade Primary Detachment{{{unit}}}")


def roster_of(unit):
    return report_of(text_of(unit)).roster


@pytest.mark.parametrize(
    ("unit", "loose", "exact"),
    [
        (OGRYNS, "Ripper gun{Bayonet}", "Bayonet"),
        (GRENADIERS, "Bolter{Bayonet}", "Bolter; Bayonet"),
        (GRENADIERS, "Lasrifle with Bayonet", "Lasrifle; Bayonet"),
        (TEAMS, "Mortar", "3x Fire Team{Mortar}"),
        (
            TEAMS,
            "Mortar; 4x Fire Team; 1x Fire Team{Militia vox}",
            "4x Fire Team{Mortar} 1x Fire Team{Mortar; Militia vox}",
        ),
        (RUSS, "Demolisher cannon", "Turret Mounted demolisher cannon"),
        (RUSS, "Turret Mounted twin lascannon{Twin lascannon}", "Turret Mounted twin lascannon"),
    ],
)
def test_an_option_may_be_written_as_other_programs_show_it(unit, loose, exact):
    assert roster_of(unit % loose) == roster_of(unit % exact) != roster_of(unit % "")


@pytest.mark.parametrize(
    ("unit", "words"),
    [
        (RUSS % "1x Militia Leman Russ{Heavy flamer}", 'mean "Hull .* or "Pintle Mounted heavy'),
        (OGRYNS % "Autocannon", "not an option of Ogryn Brute, only of Ogryn Boss"),
        (OGRYNS % "Ripper gun{Telescope}", '"Telescope" is not a model or option'),
        (GRENADIERS % "Bolter with telescope", '"telescope" is not'),
        ("Levy Troop{Prime: Logistical Benefit{Command}}", 'mean "Retinue", "Elites"'),
    ],
)
def test_what_has_no_one_place_is_explained(unit, words):
    (doubt,) = draft_of(text_of(unit)).doubts
    assert re.search(words, str(doubt))

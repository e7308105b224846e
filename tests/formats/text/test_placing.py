import pytest

from armybuilder.files.errors import InputError
from tests.lists import outlined, report_of

OGRYNS = "Ogryn Brute Troop{3x Ogryn Brute{%s}}"
GRENADIERS = "Grenadier Troop{1x Grenadier Sergeant{%s}}"
TEAMS = "Fire Support Troop{%s}"
RUSS = "Militia Leman Russ Tank{%s}"


def roster_of(unit):
    return report_of(outlined(f"Allegiance: Loyalist; Crusade Primary Detachment{{{unit}}}")).roster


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
        (RUSS % "1x Militia Leman Russ{Heavy flamer}", 'write "Hull .* or "Pintle Mounted heavy'),
        (OGRYNS % "Autocannon", "not an option of Ogryn Brute, only of Ogryn Boss"),
        (OGRYNS % "Ripper gun{Telescope}", "line 6: nothing belongs under Ripper gun"),
        (GRENADIERS % "Bolter with telescope", '"Bolter with telescope" is not'),
        ("Levy Troop{Prime: Logistical Benefit{LB - Command}}", "those are Retinue, Elites"),
    ],
)
def test_what_has_no_one_place_is_explained(unit, words):
    with pytest.raises(InputError, match=words):
        roster_of(unit)

import pytest

from armybuilder.present.summary import summary_of
from tests.formats.bridge.shapes import militia

MEN = "Militia Infantry"


@pytest.mark.parametrize(
    ("name", "taken", "size", "options"),
    [
        ("Force Commander", {}, 0, ""),
        ("Force Commander", {("Power fist",): 1}, 0, "power fist"),
        ("Field Gun Battery", {("Field Gun",): 2, ("Heavy lascannon",): 1}, 2, "heavy lascannon"),
        ("Field Gun Battery", {("Field Gun",): 2, ("Heavy lascannon",): 2}, 2, "heavy lascannons"),
        ("Infantry Troop", {(MEN, "Militia shotgun"): 18}, 20, "18x shotgun"),
        ("Infantry Troop", {(MEN, "Militia shotgun"): 19}, 20, "shotguns"),
        ("Infantry Troop", {("Militia vox",): 1, ("Plasma gun",): 1}, 20, "plasma gun, vox"),
        ("Infantry Troop", {("Militia vox",): 19}, 20, "19x vox"),
        ("Command Troop", {("Bodyguard", "Assault Shield"): 4}, 5, "Assault Shields"),
        ("Command Troop", {("Bodyguard", "Close combat weapon"): 1}, 5, "close combat weapon"),
        ("Levy Troop", {("Levy Warden",): 1}, 21, "Levy Warden"),
        ("Beastmaster Troop", {("Militia Mastiff",): 2}, 5, "2x Militia Mastiff"),
        ("Militia Leman Russ Tank", {("Hull (Front) Mounted lascannon",): 1}, 0, "hull lascannon"),
    ],
)
def test_a_unit_is_summed_up_by_what_sets_it_apart(name, taken, size, options):
    army = militia()
    unit = army.add(name)
    for names, count in taken.items():
        army.take(unit, *names, count=count)
    summary = summary_of(army.unit(unit))
    assert (summary.size, ", ".join(summary.options)) == (size, options)


def test_unshortened_names_keep_the_army_s_word():
    army = militia()
    army.take(troop := army.add("Infantry Troop"), "Militia vox")
    assert summary_of(army.unit(troop), shorten=False).options == ("militia vox",)

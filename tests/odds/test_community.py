"""Community data: the real thing where it is to hand, and a tiny invented game."""

from functools import cache

import pytest

from armybuilder.engine import ChoiceGroup, walk_controls
from armybuilder.files.errors import InputError
from armybuilder.odds.army.choices import is_weapon_choice
from armybuilder.odds.army.loadouts import as_target
from armybuilder.odds.army.survey import Request, survey
from armybuilder.odds.army.units import fielded, find_unit, units_of
from armybuilder.odds.loading import bundled_rulebook
from armybuilder.odds.profiles import Situation
from armybuilder.present.odds.wording import remarks
from armybuilder.sources.community.loading import load_community
from tests.outside import shared_path

RULEBOOK = bundled_rulebook()


@cache
def community(name):
    return load_community(shared_path(f"catalogues/{name}.zip"))


def unit_of(data, faction, name):
    catalogue = community(data)
    factions = (each for each in catalogue.factions.values() if faction in each.name)
    units = (unit for each in factions for unit in units_of(catalogue, each.id))
    return fielded(catalogue, next(unit for unit in units if unit.name == name))


def surveyed(name):
    request = Request(RULEBOOK.targets["legionaries"], Situation(), range=6)
    return survey(*unit_of("hh3-2026-07", "Imperialis Militia", name), request, RULEBOOK)


def test_the_fire_support_troop_has_the_same_odds_as_on_our_datasheets():
    (choice,) = surveyed("Fire Support Troop").choices
    per_100 = {row.loadout.name: row.per_100_points for row in choice.rows}
    assert per_100["Autocannon"] == pytest.approx(35 / 22)
    assert per_100["Missile launcher (Krak)"] == pytest.approx(25 / 19)


def test_a_count_that_is_only_in_a_name_is_read():
    groups = surveyed("Militia Malcador Heavy Tank").as_armed.odds.salvos
    assert dict(group.rolls[:2] for group in groups)["Multi-laser"] == 2


def test_a_weapon_bought_once_for_a_whole_squad_is_fired_by_every_model():
    request = Request(RULEBOOK.targets["legionaries"], Situation())
    found = survey(*unit_of("hh3-2025-11", "", "Heavy Support Squad"), request, RULEBOOK)
    assert {
        row.odds.salvos[0].rolls.attackers for row in (found.as_armed, *found.choices[0].rows)
    } == {5}


def test_no_weapon_is_listed_twice():
    for choice in surveyed("Infantry Troop").choices:
        names = [row.loadout.name for row in choice.rows]
        assert len(names) == len(set(names))


def test_a_vehicle_is_a_target():
    report, tank = unit_of("hh3-2026-07", "Imperialis Militia", "Militia Leman Russ Tank")
    target = as_target(report, tank, RULEBOOK)
    assert (target.armour.front, target.wounds, "Third-Line" in target.rules) == (14, 6, True)


def comparable_groups(catalogue):
    """Whether each option group of each unit can be compared."""
    for faction in catalogue.factions.values():
        for listed in units_of(catalogue, faction.id)[:10] if faction.playable else ():
            report, unit = fielded(catalogue, listed)
            controls = walk_controls(report.sheet(unit.id))
            yield from (is_weapon_choice(each) for each in controls if type(each) is ChoiceGroup)


@pytest.mark.parametrize("game", ["wh40k-10e-2025-12", "hh2-2023-05"])
def test_other_games_have_nothing_to_compare(game):
    assert set(comparable_groups(community(game))) == {False}


def invented_game(folder, headings):
    def profile(name, kind, stats):
        cells = (f'<characteristic name="{h}" typeId="{h}">{v}</characteristic>' for h, v in stats)
        return f"""<profiles><profile id="p {name}" name="{name}" typeId="{kind}" typeName="{kind}">
            <characteristics>{"".join(cells)}</characteristics></profile></profiles>"""

    def profile_type(kind, names):
        cells = "".join(f'<characteristicType id="{name}" name="{name}"/>' for name in names)
        return f"""<profileType id="{kind}" name="{kind}">
            <characteristicTypes>{cells}</characteristicTypes></profileType>"""

    def exactly(count):
        limit = '<constraint id="{0}{1}" type="{0}" value="{1}" field="selections" scope="parent"/>'
        both = limit.format("min", count) + limit.format("max", count)
        return f"<constraints>{both}</constraints>"

    def gun(option, name, shots, limits=""):
        stats = zip(headings, (24, shots, 4, "-", 1), strict=True)
        return f"""<selectionEntry id="{name}" name="{option}" type="upgrade">{limits}
            {profile(name, "Ranged Weapon", stats)}</selectionEntry>"""

    hull = {"Type": "Vehicle", "BS": 3, "Front Armour": 12, "HP": 4}
    (folder / "game.gst").write_text(
        f"""<gameSystem id="game" name="Game" revision="1">
        <costTypes><costType id="pts" name="pts"/></costTypes>
        <profileTypes>{profile_type("Ranged Weapon", headings)}{profile_type("Vehicle", hull)}
        </profileTypes><forceEntries><forceEntry id="army" name="Army"/></forceEntries>
        </gameSystem>"""
    )
    (folder / "army.cat").write_text(
        f"""<catalogue id="army" name="Army" revision="1" gameSystemId="game"><selectionEntries>
        <selectionEntry id="cart" name="Cart" type="model">
        {profile("Cart", "Vehicle", hull.items())}
        <selectionEntryGroups><selectionEntryGroup id="guns" name="Guns"><constraints>
        <constraint id="one" type="max" value="1" field="selections" scope="parent"/></constraints>
        <selectionEntries>{gun("Two sponson guns", "Gun", 1)}{gun("Organ", "Organ", "D6")}
        </selectionEntries></selectionEntryGroup></selectionEntryGroups>
        </selectionEntry>
        <selectionEntry id="convoy" name="Convoy" type="unit"><selectionEntries>
        <selectionEntry id="wain" name="Wain" type="model">{exactly(3)}
        {profile("Wain", "Vehicle", hull.items())}</selectionEntry>
        {gun("Swivel", "Swivel", 1, exactly(1))}</selectionEntries></selectionEntry>
        </selectionEntries></catalogue>"""
    )
    return load_community(folder)


def test_any_data_with_the_heresys_headings_can_be_compared(tmp_path):
    catalogue = invented_game(tmp_path, ("R", "FP", "RS", "AP", "D"))
    report, cart = fielded(catalogue, find_unit(catalogue, "cart"))
    request = Request(as_target(report, cart, RULEBOOK), Situation())
    (choice,) = survey(report, cart, request, RULEBOOK).choices
    rows = {row.loadout.name: row for row in choice.rows}
    assert rows["Two sponson guns"].odds.expected("hits") == pytest.approx(1)
    assert remarks(rows["Organ"]) == ['not modelled: Organ (FP "D6" is not a plain number)']


def test_a_compulsory_weapon_of_the_unit_is_every_models(tmp_path):
    catalogue = invented_game(tmp_path, ("R", "FP", "RS", "AP", "D"))
    request = Request(RULEBOOK.targets["levy"], Situation())
    found = survey(*fielded(catalogue, find_unit(catalogue, "Convoy")), request, RULEBOOK)
    assert [salvo.rolls.attackers for salvo in found.as_armed.odds.salvos] == [3]


def test_data_with_other_headings_cannot(tmp_path):
    catalogue = invented_game(tmp_path, ("Range", "A", "S", "AP", "D"))
    assert list(comparable_groups(catalogue)) == [False]
    with pytest.raises(InputError, match="no ranged weapon"):
        request = Request(RULEBOOK.targets["levy"], Situation())
        survey(*fielded(catalogue, find_unit(catalogue, "Cart")), request, RULEBOOK)

from pathlib import Path

import pytest

from armybuilder.files.errors import InputError
from armybuilder.odds.calculator.shooting import shoot
from armybuilder.odds.calculator.strike import strike
from armybuilder.odds.loading import bundled_rulebook, load_rulebook
from armybuilder.odds.profiles import FireGroup, Side, Situation, Target, Weapon


@pytest.fixture
def own_file(home):
    (home / "datasheets").mkdir()
    return home / "datasheets" / "firepower.toml"


def test_without_a_file_of_ones_own_the_bundled_one_is_used():
    assert load_rulebook() is bundled_rulebook()


def test_the_players_file_overrides_and_adds(own_file):
    own_file.write_text(
        """
        [weapon_rules]
        Braced = "add when stationary"
        [no_effect]
        model_rules = ["Dashing"]
        [targets.legionaries]
        models = 20
        [targets.cultists]
        name = "Cultists"
        rules = ["Dashing", "Infantry"]
        """
    )
    rulebook = load_rulebook()
    assert (rulebook.targets["legionaries"].models, rulebook.targets["legionaries"].save) == (20, 3)
    group = FireGroup(Weapon("Gun", 24, 1, 4, None, 1, ("Braced (FP)", "Heavy (D)")), 1, 3)
    odds = shoot([group], rulebook.targets["cultists"], Situation(), rulebook)
    assert odds.expected("hits") == 1
    assert odds.not_modelled.weapons == odds.not_modelled.target == ()


def test_an_edit_is_picked_up_without_a_restart(own_file):
    for models in (4, 6):
        own_file.write_text(f"coverage.markers.3 = {models}")
        assert load_rulebook().coverage.markers[3] == models


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[dice", "line 1"),
        ("[dice]\nto_hti = [1]", "dice.to_hti: unknown key"),
        ("[dice]\nto_hit = [0]", "dice.to_hit.0: "),
        ("dice = 3", "dice: "),
        ("format = 2", "format: "),
        ('weapon_rules.Braced = "magic"', "weapon_rules.Braced: input should be 'add when"),
        ('checks.Stun.status = "Sleepy"', '"Sleepy" is not among statuses.all'),
        ("targets.levy.models = 0", "targets.levy: a target has 1 to 100 models"),
        ("targets.levy.tufness = 3", "targets.levy.tufness: unknown key"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_place(own_file, text, message):
    own_file.write_text(text)
    with pytest.raises(InputError) as error:
        load_rulebook()
    assert str(own_file) in str(error.value)
    assert message in str(error.value)


def test_a_whole_copy_of_the_first_releases_file_loads_and_leaves_melee_right(own_file):
    own_file.write_bytes((Path(__file__).parent / "firepower-version-1.toml").read_bytes())
    rulebook = load_rulebook()
    ogryn = Target("Ogryn", rules=("Impact (A)",))
    odds = strike(Side(ogryn, charged=True), Target("Ghost", rules=("Shrouded (2+)",)), rulebook)
    assert odds.expected("unsaved") == pytest.approx(2 / 4)

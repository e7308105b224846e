import pytest

from armybuilder.files.errors import InputError
from armybuilder.odds.loading import bundled_rulebook
from armybuilder.odds.profiles import Armour
from armybuilder.odds.reading import Models, target_from, typed_target, types_in, weapon_from

RULEBOOK = bundled_rulebook()


def read(**changes):
    stats = {"R": "24", "FP": "2", "RS": "4", "AP": "-", "D": "1", "Special Rules": "-"}
    return weapon_from("Gun", stats | changes, RULEBOOK.columns)


def test_dashes_mean_none():
    weapon = read(RS="-", R="Template")
    assert (weapon.range, weapon.strength, weapon.ap, weapon.rules) == (None, None, None, ())


@pytest.mark.parametrize(
    ("text", "reaches"),
    [("30", [15, 30]), ('30"', [15, 30]), ("<15", []), ("15-30", [15, 30]), (">30-45", [31])],
)
def test_range_bands(text, reaches):
    weapon = read(R=text)
    assert [at for at in (15, 30, 31) if weapon.minimum_range <= at <= weapon.range] == reaches


def test_rules_are_told_apart_despite_slips():
    weapon = read(**{"Special Rules": "Heavy (FP, AP). Combi, Breaching (6+, Pinning(1)"})
    assert weapon.rules == ("Heavy (FP, AP)", "Combi", "Breaching (6+", "Pinning(1)")


@pytest.mark.parametrize("change", [{"FP": "2D6"}, {"FP": "500"}, {"R": "3x4"}, {"D": "D3"}])
def test_what_is_not_a_number_is_refused(change):
    with pytest.raises(InputError):
        read(**change)


def test_types_are_read_from_their_column():
    stats = {"Type": "Vehicle (Transport (Flyer)"}
    assert types_in(stats, RULEBOOK.columns) == ("Vehicle", "Transport", "Flyer")


def test_a_mixed_unit_has_the_commonest_toughness_and_its_leaders_nerve():
    def kind(count, toughness, leadership, *rules):
        return Models(count, {"T": toughness, "W": "1", "LD": leadership, "CL": "5"}, rules)

    led = target_from("Mob", [kind(4, "3", "6"), kind(1, "4", "8", "Sergeant")], RULEBOOK)
    assert (led.models, led.toughness, led.leadership) == (5, 3, 8)
    tied = target_from("Mob", [kind(2, "3", "6"), kind(2, "5", "9")], RULEBOOK)
    assert (tied.toughness, tied.leadership) == (5, 6)


def test_typed_values_make_troops_or_a_vehicle():
    troops = typed_target("models=5, t=5, W=2, SAV=2+, INV=4, Feel No Pain (5+)", RULEBOOK)
    assert (troops.models, troops.toughness, troops.save, troops.invulnerable) == (5, 5, 2, 4)
    assert troops.rules == ("Feel No Pain (5+)",)
    assert typed_target("Front=13,Rear=10,HP=6", RULEBOOK).armour == Armour(13, 13, 10)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("T=4,modles=3", 'closest is "models"'),
        ("T=tough", 'T "tough" is not a plain number'),
        ("W=2", "neither T nor HP"),
        ("HP=3", "no Front armour"),
        ("T=4,models=0", "1 to 100 models"),
        ("T=4,W=900", "1 to 40 Wounds"),
        ("Front=9,HP=2,models=3", "one model"),
    ],
)
def test_a_mistyped_target_is_explained(text, message):
    with pytest.raises(InputError, match=message):
        typed_target(text, RULEBOOK)

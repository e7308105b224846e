"""A player's own datasheets: overriding, adding, and being told of mistakes."""

import re
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from armybuilder.engine import evaluate
from armybuilder.files.errors import InputError
from armybuilder.files.folders import bundled_folder, user_folder
from armybuilder.sources.datasheets import cache
from armybuilder.sources.datasheets.loading import lint, load_bundled, load_datasheets
from tests.armies import Army

BUNDLED = bundled_folder("datasheets")
FIRE_SUPPORT = (BUNDLED / "units" / "fire-support-troop.toml").read_text(encoding="utf-8")


def own(name, text, encoding="utf-8"):
    folder = user_folder("datasheets")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text, encoding=encoding)
    return folder / name


def price_of(name, catalogue=None):
    army = Army(catalogue=catalogue)
    return army.unit(army.add(name)).points


def test_a_players_file_overrides_the_bundled_unit():
    before = load_bundled().info.hash
    own("faq.toml", FIRE_SUPPORT.replace("points = 50", "points = 45"), encoding="utf-16")
    assert price_of("Fire Support Troop") == 45
    assert load_bundled().info.hash != before


def test_the_manuals_house_rule_unit_works():
    manual = (Path(__file__).parents[3] / "docs" / "datasheets.md").read_text(encoding="utf-8")
    for name, text in re.findall(r"```toml\n# (\S+\.toml)\n(.*?)```", manual, re.DOTALL):
        own(name, text)
    assert lint() == []
    army = Army("Warrior Elite")
    army.add("Command Troop")
    sappers = army.add("Sapper Troop", "Tactical Support")
    army.take(sappers, "Sapper", count=9)
    army.take(sappers, "Demolition charge", count=2)
    assert (army.unit(sappers).points, army.errors) == (45 + 5 * 7 + 2 * 10, [])
    assert army.stat(sappers, "LD", "Sapper") == "7"


def test_lint_lists_every_mistake_at_once_with_file_key_and_guess():
    text = (
        FIRE_SUPPORT.replace("\npoints =", "\nponts =")
        .replace('"Irregulars"', '"Iregulars"')
        .replace("max = 10", 'max = "ten"')
        .replace("Militia Heavy Weapons", "Militia Heavy Wepons")
        .replace("WS = 3", "WZ = 3")
    )
    path = own("slips.toml", text)
    own("torn.toml", 'name = "torn')
    found = "\n".join(map(str, lint()))
    assert f'{path}: unknown key "ponts"; closest is "points"' in found
    assert 'rules: unknown rule "Iregulars"; closest is "Irregulars"' in found
    assert "models > fire-team > count > max: it should be a whole number" in found
    assert 'options > heavy-weapon > choose: unknown wargear list "Militia Heavy Wepons"' in found
    assert "profile: it lacks WS" in found
    assert "torn.toml, line 1" in found


def test_a_broken_file_is_reported_and_the_rest_still_count():
    own("good.toml", FIRE_SUPPORT.replace("points = 50", "points = 45"))
    own("bad.toml", '[[lists]]\nname = "Militia Pistols"\nitems = { "Lazpistol" = 1 }\n')
    catalogue = load_bundled()
    (warning,) = catalogue.warnings
    assert "bad.toml" in warning
    assert 'closest is "Laspistol"' in warning
    assert price_of("Fire Support Troop", catalogue) == 45


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[[bundles]]\nname = "A"\nholds = [{ item = "A" }]', "holds itself"),
        ('[[rules]]\nname = "A"\nsummary = "a"\ntext = "a"\nbrings = ["A"]', "brings itself"),
        ("format = 2\nnovelty = true", "update Army Builder"),
        ('[[weapons]]\nname = "A"', "needs a ranged or a melee profile"),
        ('[[lists]]\nname = "A"\nitems = {}\n[[lists]]\nname = "a"\nitems = {}', "already defined"),
        (FIRE_SUPPORT.replace("uniform = true", 'add = "Vexillas"'), "exactly one of"),
        (FIRE_SUPPORT.replace("min = 3", "min = 30"), "in that order"),
        (FIRE_SUPPORT.replace("max = 10", "max = 999999999"), "9999"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_contradiction_is_named(text, cause):
    own("odd.toml", text)
    assert any(cause in mistake.cause for mistake in lint())


def test_a_renamed_unit_still_opens_old_lists():
    army = Army()
    army.take(army.add("Fire Support Troop"), "Autocannon", count=3)
    renamed = FIRE_SUPPORT.replace(
        'id = "fire-support-troop"', 'id = "gun-troop"\naliases = ["fire-support-troop"]'
    ).replace('id = "heavy-weapon"', 'id = "gun"')
    own("renamed.toml", renamed)
    (unit,) = evaluate(army.roster, load_bundled()).units
    assert (unit.key, unit.points, unit.unknown) == ("gun-troop", 110, False)


def test_a_whole_set_loads_from_a_zip_and_a_partial_one_lies_over_the_bundled(tmp_path):
    whole = load_datasheets(shutil.make_archive(tmp_path / "set", "zip", BUNDLED))
    assert price_of("Fire Support Troop", whole) == 50
    (tmp_path / "part").mkdir()
    (tmp_path / "part" / "a.toml").write_text(FIRE_SUPPORT.replace("= 50", "= 55"), "utf-8")
    assert price_of("Fire Support Troop", load_datasheets(tmp_path / "part")) == 55


def test_a_named_set_with_a_mistake_is_refused(tmp_path):
    (tmp_path / "a.toml").write_text(FIRE_SUPPORT.replace('"Support"', '"Suport"'), "utf-8")
    with pytest.raises(InputError, match=r'a\.toml, role: unknown role "Suport"'):
        load_datasheets(tmp_path)


@pytest.mark.parametrize("damage", [None, b"", b"not a cache"])
def test_the_cache_gives_the_same_army_and_survives_damage(monkeypatch, damage):
    monkeypatch.setattr(cache, "_in_memory", {})
    first = load_bundled()
    (file,) = user_folder("cache").glob("datasheets-*")
    if damage is not None:
        file.write_bytes(damage)
    monkeypatch.setattr(cache, "_in_memory", {})
    second = load_bundled()
    assert second is not first
    army = Army("Kinfolk Helots", catalogue=second)
    assert army.stat(army.add("Levy Troop"), "T") == "4"


@settings(max_examples=15)
@given(st.data())
def test_a_mutated_datasheet_gives_a_result_or_a_clear_error(tmp_path, data):
    lines = (BUNDLED / "units" / "ogryn-brute-troop.toml").read_text("utf-8").splitlines()
    for _ in range(3):
        at = data.draw(st.integers(0, len(lines) - 1))
        value = data.draw(st.sampled_from(["[]", "{}", "0", "-1", '""', "true", "[[1]]", "1.5"]))
        lines[at] = f"{lines[at].partition(' = ')[0]} = {value}" if " = " in lines[at] else ""
    (tmp_path / "a.toml").write_text("\n".join(lines), "utf-8")
    if mistakes := lint(tmp_path):
        assert all(mistake.file and mistake.cause for mistake in mistakes)
    else:
        assert price_of("Ogryn Brute Troop", load_datasheets(tmp_path)) is not None

"""Numbers and mounts, in each of the ways that community data writes them."""

import pytest

from tests.sources.community.invented import Army, catalogue, entry, limit, upgrade, write_set

ONCE = [limit("min", 1), limit("max", 1)]


def times(count):
    return [limit("min", count), limit("max", count)]


def profile(name, kind="Ranged Weapon"):
    cells = [{"name": "AP", "typeId": "ap", "$text": "4"}]
    return {"id": name, "name": name, "typeId": kind, "typeName": kind, "characteristics": cells}


def item(name, *profiles, constraints=ONCE, **more):
    shown = [profile(each) if isinstance(each, str) else each for each in profiles]
    return upgrade(
        name.replace("/", ""), name=name, profiles=shown, constraints=constraints, **more
    )


def choose(name, *items, constraints=ONCE):
    return {"id": name, "name": name, "selectionEntries": list(items), "constraints": constraints}


def squad(tmp_path, models=1, carried=(), groups=(), **on_unit):
    trooper = entry(
        "trooper",
        type="model",
        constraints=times(models),
        selectionEntries=list(carried),
        selectionEntryGroups=list(groups),
    )
    members = [trooper, *on_unit.pop("shared", ())]
    unit = entry("squad", 10, selectionEntries=members, **on_unit)
    army = Army(write_set(tmp_path, [catalogue(selectionEntries=[unit])]))
    army.add("squad")
    return army


def weapons(army):
    return sorted((w.count, w.name, w.mount) for w in army.report.units[0].weapons)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (item("Two Sponson Mounted mortars", "Mortar"), [(2, "Mortar", "Sponson")]),
        (item("Hull Mounted (Front) mortar", "Mortar"), [(1, "Mortar", "Hull (Front)")]),
        (item("Centerline mounted mortar", "Mortar"), [(1, "Mortar", "Centreline")]),
        (item("2 Mortars", "Mortar"), [(2, "Mortar", "")]),
        (item("1 in 3 may take a mortar", "Mortar"), [(1, "Mortar", "")]),
        (item("Two heads", "Two heads"), [(1, "Two heads", "")]),
        (item("Hull breaker", "Hull breaker"), [(1, "Hull breaker", "")]),
        (item("Four mortars", "Mortar", constraints=times(4)), [(4, "Mortar", "")]),
        (item("Two mortars", selectionEntries=[item("Mortar", "Mortar")]), [(2, "Mortar", "")]),
        (
            item("Two mortars", selectionEntries=[item("Mortar", "Mortar", constraints=times(2))]),
            [(2, "Mortar", "")],
        ),
        (
            item("3 Hull (Left) and 3 Hull (Right) mortars", "Mortar"),
            [(3, "Mortar", "Hull (Left)"), (3, "Mortar", "Hull (Right)")],
        ),
        (
            item(
                "Turret Mounted gun and two Sponson Mounted twin guns",
                selectionEntries=[item("Gun", "Gun"), item("Twin gun", "Twin gun")],
            ),
            [(1, "Gun", "Turret"), (2, "Twin gun", "Sponson")],
        ),
        (item("Two launchers", "Launcher (Frag)", "Launcher (Krak)"), [(2, "Launcher", "")]),
        (
            item("Pod", selectionEntries=[item(n, n) for n in ("Pod - Frag", "Pod - Krak")]),
            [(1, "Pod", "")],
        ),
        (
            item("Rifle and blade", "Rifle", profile("Blade", "Melee Weapon")),
            [(1, "Blade", ""), (1, "Rifle", "")],
        ),
    ],
    ids=lambda value: value["name"] if isinstance(value, dict) else "",
)
def test_an_item_s_name_gives_its_number_and_mount(tmp_path, written, expected):
    assert weapons(squad(tmp_path, carried=[written])) == expected


def test_a_group_gives_its_mounts_to_an_item_that_names_none(tmp_path):
    sides = choose("Hull (Front, Left) and Hull (Front, Right)", item("Gun", "Gun"))
    assert weapons(squad(tmp_path, models=2, groups=[sides])) == [
        (2, "Gun", "Hull (Front, Left)"),
        (2, "Gun", "Hull (Front, Right)"),
    ]


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("Bombs", 5),
        ("Every Model may have bombs", 5),
        ("One Model may have bombs", 1),
        ("Every Model with a rifle may have bombs", 5),
        ("Every Model with a lance may have bombs", 0),
    ],
)
def test_an_item_of_the_unit_s_counts_for_each_model_that_has_it(tmp_path, name, count):
    army = squad(tmp_path, 5, [item("Rifle", "Rifle")], shared=[item(name, "Bombs")])
    assert sum(number for number, weapon, _ in weapons(army) if weapon == "Bombs") == count


def test_a_weapon_that_was_exchanged_is_gone_though_the_data_keeps_it(tmp_path):
    swap = choose("One Model may have its rifle exchanged for", item("Flamer", "Flamer"))
    army = squad(tmp_path, carried=[item("Rifle", "Rifle"), item("Knife", "Knife")], groups=[swap])
    assert weapons(army) == [(1, "Flamer", ""), (1, "Knife", "")]


def test_a_mount_keeps_its_weapon_until_that_is_exchanged(tmp_path):
    options = (item(name, name, constraints=[]) for name in ("Flamer", "Mortar"))
    name = "May have its Hull Mounted mortar exchanged for"
    swap = choose(
        name,
        *options,
        constraints=[limit("max", 1)],
    ) | {"defaultSelectionEntryId": "none"}
    army = squad(tmp_path, groups=[swap])
    assert weapons(army) == [(1, "Mortar", "Hull")]
    army.give(army.report.units[0].models[0].id, f"{name}/Flamer")
    assert weapons(army) == [(1, "Flamer", "Hull")]

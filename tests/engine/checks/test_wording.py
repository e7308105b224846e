"""Errors, budgets and reasons on data that is built as the Heresy's is."""

import pytest

from armybuilder.engine import Budget, Verdict, edits
from armybuilder.files.errors import InputError
from armybuilder.sources.community.loading import load_community
from tests.sources.community.invented import (
    SYSTEM,
    Army,
    catalogue,
    category,
    change,
    counting,
    entry,
    group,
    has,
    limit,
    link,
    named,
    upgrade,
    write_set,
)

CONVENTIONS = """
[[systems]]
system = "system"
armies = ["chart"]
settings = ["oath"]
kinds = ["Auxiliary", "Primary"]
prime_entries = ["prime"]
prime_prefix = "Prime "
"""
ERRATA = """
[[errata]]
id = "same"
system = "system"
entry = "gunners"
rule = "Every team has the same gun"
uniform = { among = "team", of = "guns", message = "the teams differ: {found}" }

[[errata]]
id = "one-lord"
system = "system"
entry = "lord"
rule = "An army has one Lord"
constraints = [{ type = "max", value = 1, scope = "roster" }]
costs = [{ typeId = "pts", value = 150 }]
"""


def per(child, every=1, **more):
    return [counting(child, value=every, repeats=1, **more)]


def slots(**room):
    deep = {"includeChildSelections": True}
    return [category(id, constraints=[limit("max", n, **deep)]) for id, n in room.items()]


def unit(id, points, role, **more):
    return entry(id, points, categoryLinks=[category(role, True)], **more)


@pytest.fixture
def built(tmp_path):
    hidden = [{"id": "aux", "name": "Auxiliary Detachment(s)", "hidden": True}, {"id": "share"}]
    wing = {"id": "wing", "name": "Auxiliary - Wing", "costs": [{"typeId": "aux", "value": 1}]}
    main = {"id": "main", "name": "Primary", "constraints": [limit("min", 1, field="forces")]}
    main["categoryLinks"] = slots(command=3, troops=2, primes=1, lords=2)
    pooled = {"includeChildForces": True}
    chart = {
        "id": "chart",
        "name": "Chart",
        "forceEntries": [main, wing],
        "categoryLinks": [category("setup")],
        "constraints": [
            limit("max", 0, "self", "unlocks", field="aux", **pooled),
            limit("max", 0, "roster", "quarter", field="share", **pooled),
        ],
        "modifiers": [
            change("increment", "unlocks", 1, repeats=per("command")),
            change("increment", "unlocks", 1, repeats=per("major")),
            change("increment", "quarter", 1, repeats=per("any", 4, field="limit::pts")),
            change("decrement", "quarter", 1, repeats=per("lords", field="pts")),
        ],
    }
    roles = [
        *named("command", "troops", "lords", "setup"),
        {"id": "primes", "name": "Prime Troops"},
    ]
    system = {
        "costTypes": SYSTEM["costTypes"] + hidden,
        "categoryEntries": roles,
        "forceEntries": [chart],
    }
    prime = upgrade("prime", categoryLinks=[category("primes")])
    benefits = link("p", "prime", selectionEntryGroups=[group("benefits", upgrade("veterans"))])
    guns = group("guns", upgrade("cannon"), upgrade("mortar"), constraints=[limit("max", 1)])
    team = entry("team", type="model", selectionEntryGroups=[guns], constraints=[limit("min", 3)])
    sides = group("sides", upgrade("loyal"), constraints=[limit("max", 1)])
    roots = [
        unit("oath", 0, "setup", selectionEntryGroups=[sides]),
        unit("major", 0, "command"),
        unit("sergeant", 0, "command"),
        unit("lord", 300, "lords"),
        unit("gunners", 0, "troops", selectionEntries=[team], entryLinks=[benefits]),
    ]
    write_set(tmp_path, [catalogue(selectionEntries=roots, sharedSelectionEntries=[prime])], system)
    (tmp_path / "conventions.toml").write_text(CONVENTIONS)
    (tmp_path / "errata.toml").write_text(ERRATA)
    army = Army(load_community(tmp_path, tmp_path), 1000)
    army.main = army.edit(edits.add_primary)
    return army


def test_a_new_list_has_its_settings_and_its_primary_detachment(built):
    assert [(s.name, s.choices[0].name) for s in built.report.settings] == [("Oath", "Loyal")]
    assert [(d.name, d.kind) for d in built.report.detachments] == [("Primary", "Primary")]
    assert built.report.verdict is Verdict.LEGAL


def test_unlocks_are_counted_and_traced_to_their_officers(built):
    built.add("major", built.main)
    built.add("sergeant", built.main)
    for _ in range(3):
        assert not built.report.detachment_offers[1].locked
        built.detach("wing")
    assert built.report.detachment_offers[1].locked == (
        "needs an officer who unlocks another Auxiliary Detachment"
    )
    built.detach("wing")
    report = built.report
    assert report.budgets == (Budget("Auxiliary", 4, 3),)
    assert [d.unlocked_by for d in report.detachments[1:]] == ["Major", "Major", "Sergeant", ""]
    assert built.messages[0].startswith("Army: 4 Auxiliary Detachments, but only 3 are unlocked;")
    assert edits.suggest_fix(report, report.problems[0]).label == "Remove Auxiliary - Wing"


def test_a_share_of_the_limit_is_told_in_points(built):
    built.add("lord", built.main)
    built.edit(edits.set_limit, 400)
    assert built.messages == [
        "Army: 150 points are spent on Lords, but the most allowed is 100 (25% of the limit); "
        "cut 50."
    ]


def test_slots_and_prime_slots(built):
    units = [built.add("gunners", built.main) for _ in range(3)]
    for each in units[:2]:
        built.give(built.give(each, "p"), "benefits/veterans")
    troops = built.report.force(built.main).slots[1]
    assert (troops.role, troops.allowed, troops.prime_allowed) == ("Troops", 2, 1)
    assert [unit.prime for unit in troops.units] == ["Veterans", "Veterans", ""]
    assert built.messages == [
        "Primary: 3 Troops units, but it has only 2 slots for them; move or remove 1.",
        "Primary: 2 Prime Troops units, but it has only 1 slot for them; make 1 no longer Prime.",
    ]


def test_errata_are_checked_and_say_that_they_are_ours(built):
    gunners = built.add("gunners", built.main)
    built.edit(edits.set_count, gunners, ("team", "guns/cannon"), 3)
    assert not built.messages
    built.edit(edits.set_count, gunners, ("team", "guns/mortar"), 1)
    built.edit(edits.set_limit, 2000)
    built.add("lord", built.main)
    built.add("lord", built.main)
    ours = "(Army Builder's correction to the community data)."
    assert built.messages == [
        f"Gunners: the teams differ: 2 have a cannon and 1 a mortar {ours}",
        f"Lord: An army has one Lord {ours}",
    ]


def test_a_mistake_in_the_errata_names_the_file(tmp_path):
    write_set(tmp_path, [catalogue()])
    (tmp_path / "errata.toml").write_text('[[errata]]\nsystem = "system"\nentry = "scout"')
    with pytest.raises(InputError, match=r"errata\.toml: a key is missing.*rule"):
        load_community(tmp_path, tmp_path)


@pytest.mark.parametrize(
    ("hides", "conditions", "reason"),
    [
        (False, [has("guide"), has("tracker")], "needs Guide and Tracker"),
        (False, [has("guide", 3)], "needs 3 or more Guide"),
        (True, [has("guide", 0, "equalTo")], "needs Guide"),
        (True, [has("scout")], "is not available with Scout"),
        (
            True,
            [has("any", 3000, "lessThan", field="limit::pts")],
            "needs a limit of 3,000 or more",
        ),
        (False, [has("guide", type="instanceOf", scope="parent")], "is only for Guide"),
        (False, [has("scout", type="notInstanceOf", scope="parent")], "is not for Scout"),
    ],
)
def test_a_hidden_option_says_why(army, hides, conditions, reason):
    bow = upgrade("bow", hidden=not hides, modifiers=[change("set", "hidden", hides, *conditions)])
    built = army(
        entry("scout", selectionEntries=[bow]), entry("guide"), entry("tracker"), limit=500
    )
    scout = built.add("scout")
    assert built.report.sheet(scout)[0].locked == reason
    built.give(scout, "bow")
    assert built.messages == [f"Scout: Bow {reason}; remove it."]


def test_the_datas_own_messages_are_filled_in(army):
    told = limit("max", 1, "force", message="{current} {of} in {scope}, {difference} over {total}")
    arms = group("arms", modifiers=[change("add", "warning", "Mind the {this}")])
    built = army(entry("scout", constraints=[told], selectionEntryGroups=[arms]))
    built.add("scout")
    assert (built.report.verdict, built.messages) == (Verdict.LEGAL, ["Scout: Mind the Arms."])
    built.add("scout")
    assert built.messages[0] == "Scout: 2 Scout in Band, 1 over 1."

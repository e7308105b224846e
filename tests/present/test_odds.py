"""Each figure is small enough to work out by hand from the tables."""

from dataclasses import replace

import pytest

from armybuilder.odds.comparison import Arming, Loadout, Question, rows_against
from armybuilder.odds.loading import bundled_rulebook
from armybuilder.odds.orders import Firers, Gun
from armybuilder.odds.profiles import Side, Situation, Target, Weapon
from armybuilder.present.odds import grid, matchup, wording
from armybuilder.present.odds.round import charge_line, round_of
from tests.formats.bridge.shapes import militia

RULEBOOK = bundled_rulebook()
LEGION, LEVY, RHINO, DREADNOUGHT = map(
    RULEBOOK.targets.get, ("legionaries", "levy", "light-armour", "dreadnought")
)


def armed(name, *profile, points=50, **more):
    """Three models that hit on 4+."""
    gun = Gun((Weapon(name, *profile),))
    return Loadout(name, (Firers(3, 3, (), (gun,)),), points, **more)


BOLTER = armed("Bolter", 24, 2, 4, 5, 1)
CANNON = armed("Cannon", 48, 1, 9, 2, 2, points=200)
FLAMER = armed("Flamer", None, 1, 4, None, 1, ("Template",))


def row(loadout, target=LEGION, **asked):
    return rows_against([loadout], Question(target, **asked), RULEBOOK)[0]


@pytest.mark.parametrize(
    ("chance", "said"), [(0, "0%"), (0.004, "<1%"), (0.5, "50%"), (0.995, ">99%"), (1, "100%")]
)
def test_a_chance_is_never_rounded_to_a_certainty(chance, said):
    assert wording.percent(chance) == said


@pytest.mark.parametrize(
    ("target", "size", "stats"),
    [
        (LEGION, "10 models", "10 models, WS 4, T 4, W 1, SAV 3+, LD 7, CL 7"),
        (DREADNOUGHT, "6 Wounds", "WS 4, T 7, W 6, SAV 2+, LD 12, CL 10, INV 5+"),
        (RHINO, "5 HP", "Front 12, Side 11, Rear 10, HP 5"),
    ],
)
def test_a_target_is_headed_by_its_size_and_stats(target, size, stats):
    assert grid.target_heading(target, RULEBOOK)[:2] == (f"{target.name}\n{size}", stats)


@pytest.mark.parametrize(
    ("loadout", "target", "rolls", "figures"),
    [
        (
            BOLTER,
            LEGION,
            "3× Bolter, 2 shots each: hits on 4+, wounds on 4+, 3+ save",
            {"Hits": "3.00", "Wounding": "1.50", "Unsaved": "0.50", "Casualties": "0.50"},
        ),
        (
            CANNON,
            RHINO,
            "3× Cannon, 1 shot each: hits on 4+, penetrates on 4+, glances on 3, no save, Damage 2",
            {"Hits": "1.50", "Glancing": "0.25", "Penetrating": "0.75", "Destroyed": "2%"},
        ),
        (
            BOLTER,
            RHINO,
            "3× Bolter, 2 shots each: hits on 4+, cannot penetrate",
            {"Destroyed": "0%"},
        ),
    ],
)
def test_an_opened_cell_gives_each_roll_and_each_average(loadout, target, rolls, figures):
    detail = grid.detail_of(row(loadout, target), RULEBOOK)
    assert (detail.title, detail.rolls) == (f"{loadout.name} against {target.name}", [rolls])
    assert figures.items() <= detail.figures.items()
    assert sum(detail.bars) == pytest.approx(1)
    assert detail.caption.startswith("Hull Points lost" if target is RHINO else "Casualties")


def test_the_notes_give_the_situation_and_what_is_assumed():
    near = Situation(6, stationary=False, cover=5)
    assert grid.detail_of(row(FLAMER, situation=near), RULEBOOK).notes == (
        'Range 6", moved, in sight, cover 5+. Assumed models: 3 under a Template.'
    )
    assert grid.detail_of(row(FLAMER, RHINO, situation=Situation(6)), RULEBOOK).notes == (
        'Range 6", stationary, in sight, no cover, front armour. '
        "Assumes that each template reaches the target."
    )


def test_cells_are_shaded_against_the_best_that_can_be_taken():
    rows = [row(BOLTER), row(CANNON)]
    assert grid.ranked_cells(rows, False) == [("0.50", pytest.approx(0.4), ""), ("1.25", 1, "")]
    assert [cell.shade for cell in grid.ranked_cells(rows, True)] == pytest.approx([1, 0.625])
    assert grid.best_first(rows, False) == grid.best_first(rows, True)[::-1] == [CANNON, BOLTER]
    assert wording.row_figures(rows[0])[:3] == ("50", "0.50", "1.00")
    assert grid.share_cell(rows[1])[:2] == ("1.25", pytest.approx(0.25))
    locked = replace(CANNON, unavailable="is locked", points=10)
    assert grid.ranked_cells([rows[0], row(locked)], False) == [
        ("0.50", 1, ""),
        ("1.25", 1, "is locked"),
    ]
    assert grid.best_first([row(locked), rows[0]], False) == [BOLTER, locked]
    assert grid.in_offered_order([locked, CANNON, BOLTER]) == [BOLTER, CANNON, locked]


def test_a_figure_that_leaves_something_out_is_marked():
    cell = grid.share_cell(row(replace(BOLTER, unreadable_guns=("Ray",))))
    assert (cell.text, cell.tip) == ("0.50*", "not modelled: Ray")
    assert grid.share_cell(row(Loadout("Bare", (), 10))) == ("–", 0, "nothing to fire")


@pytest.mark.parametrize(
    ("changes", "heading"),
    [
        ({"taken": True, "arming": Arming((), 3)}, "3× Bolter · 50 pts · taken"),
        ({"unavailable": "is locked"}, "Bolter · 50 pts · locked"),
        ({"disarms": True}, "Bolter · loses melee · 50 pts"),
        ({"melee": True}, "Bolter · melee · 50 pts"),
        ({"firers": FLAMER.firers}, 'Bolter · at 8" · 50 pts'),
    ],
)
def test_an_option_is_headed_by_its_price_and_its_drawbacks(changes, heading):
    loadout = replace(BOLTER, **changes)
    shown = grid.option_heading(
        loadout, [loadout, CANNON], Question(LEGION, closing=True), RULEBOOK
    )
    assert (shown.text, shown.muted, shown.strong) == (
        heading,
        "locked" in heading,
        "taken" in heading,
    )


def test_a_duel_tells_who_strikes_first_and_each_side_s_chances():
    """Each blow kills one time in four, and the slower strikes only if he lives."""
    duel = round_of(Side(Target("Slow", initiative=3)), Side(Target("Quick")), RULEBOOK)
    assert duel.verdict == "Slow wins 19%, Quick wins 25%, a tie 56%"
    assert [step.partition(":")[0] for step in duel.steps] == ["Quick", "Slow"]
    assert duel.steps[0].endswith("1 attack at Initiative 4: hits on 4+, wounds on 4+, no save")
    slow, quick = duel.sides
    assert (slow.name, slow.losses, quick.losses) == ("Slow", (3 / 4, 1 / 4), (13 / 16, 3 / 16))
    figures = {"Casualties": "0.25 of 1", "Wounds lost": "0.25", "Wins": "19%", "Wiped out": "25%"}
    assert figures.items() <= slow.figures.items() and slow.caption.startswith("Wounds lost")
    assert duel.notes == ["No Volley, Reaction or Challenge is counted."]


def test_a_round_says_how_many_fight_and_what_a_charge_lost():
    pair = Target("Pair", models=2)
    fight = round_of(Side(pair, charged=True, disordered=True, engaged=1), Side(pair), RULEBOOK)
    assert fight.notes[:3] == [
        "Pair: 1 of 2 engaged.",
        "Pair's charge is Disordered, so it has no Impact.",
        "Pair: 2 of 2 engaged.",
    ]
    assert fight.sides[0].caption.startswith("Casualties")


@pytest.mark.parametrize(
    ("inches", "said"),
    [
        (1, "100% (no Set-up Move, then any roll)"),
        (2, "97% (no Set-up Move, then 2+ on the higher die)"),
        (7, "0% (no Set-up Move, too far)"),
        (13, '0% (no charge is declared past 12")'),
    ],
)
def test_a_charge_gives_its_chance_and_its_roll(inches, said):
    line = charge_line(Side(LEVY, disordered=True), inches, RULEBOOK)
    assert line == f'Charge from {inches}": {said}.'


def test_an_army_s_best_answer_is_named_and_so_are_its_gaps():
    army = militia()
    army.take(army.add("Fire Support Troop"), "Lascannon", count=3)
    ours = matchup.army_of(army.report, RULEBOOK, doubts=["Line 3"])
    assert [target.models for target in ours.targets] == [3]
    assert ours.omission == "Parts of Test were not understood: Line 3"
    found = list(matchup.answers(ours, [RHINO, LEGION], RULEBOOK))
    # Three shots at 4+ to hit; then 3+ for 2 of 5 Hull Points, or 2+ for one of ten models.
    assert (
        found[0].sentence == 'Fire Support Troop, shooting from 30", takes 39% of its Hull Points'
    )
    assert found[1].sentence.startswith("No good answer. At best, Fire Support Troop, ")
    assert matchup.gaps(found, RULEBOOK).startswith(
        "No good answer to Legionaries: no one unit takes 25%"
    )
    assert matchup.gaps(found[:1], RULEBOOK).startswith("Every target has an answer")


@pytest.mark.parametrize(
    ("profile", "target", "ending"),
    [
        ((12, 1, 4, 2, 1), RULEBOOK.targets["terminators"], "wounds on 5+, 4+ save"),
        ((12, 1, 4, None, 1), replace(LEVY, mitigation=5), "6+ save, ignored on 5+"),
        ((12, 1, 8, 2, 3, ("Melta (6)",)), RHINO, "no save, Damage 6. Melta (6)"),
        ((None, 1, 4, None, 1, ("Template",)), LEGION, "no roll to hit, wounds on 4+, 3+ save"),
    ],
)
def test_the_rolls_follow_the_weapon_s_and_the_target_s_rules(profile, target, ending):
    (salvo,) = row(armed("Gun", *profile), target, situation=Situation(6)).odds.salvos
    assert ending in wording.rolls_in_words(salvo)


def test_an_opened_cell_says_what_is_left_out_and_who_dies_first():
    kinds = replace(LEVY, models=19), replace(LEVY, name="Warden", models=1, save=5)
    mob = replace(LEVY, kinds=tuple(replace(k, rules=("Infantry", "Slippery")) for k in kinds))
    firers = (replace(BOLTER.firers[0], rules=("Lucky",)),)
    notes = grid.detail_of(row(replace(BOLTER, firers=firers, disarms=True), mob), RULEBOOK).notes
    assert notes.startswith("Gives up a model's only melee weapon. ")
    assert notes.endswith(
        "Militia levy takes wounds in this order: 19× Militia levy, 1× Warden. "
        "Attackers' rules not modelled: Lucky. Target's rules not modelled: Slippery."
    )


def test_blows_are_marked_as_melee_and_say_how_they_are_struck():
    """Two of them strike once, hit on 4+, wound on 4+ and meet a 3+ save."""
    blows = row(Loadout("Legionaries", (), 100, body=LEGION, melee=True), engaged=2)
    assert grid.share_cell(blows, say_how=True).text == "0.17 melee"
    assert grid.detail_of(blows, RULEBOOK).notes == (
        "No bonus for a charge, up to 2 engaged; blows alone, with none struck back."
    )

"""The odds of an attack, under the keys of the case files."""

from armybuilder.odds.loading import bundled_rulebook


def figures_of(odds):
    return {
        "expected_hits": odds.expected("hits"),
        "expected_wounds": odds.expected("wounds"),
        "expected_unsaved": odds.expected("unsaved"),
        "expected_penetrating": odds.expected("wounds"),
        "expected_unsaved_penetrating": odds.expected("unsaved"),
        "expected_glancing": odds.expected("glancing"),
        "expected_wounds_lost": odds.expected_wounds_lost,
        "expected_hull_points_lost": odds.expected_wounds_lost,
        "expected_casualties": odds.expected_casualties,
        "p_at_least_one_kill": sum(odds.casualties[1:]),
        "p_destroyed": odds.destroyed,
        "p_wiped_out": odds.destroyed,
        "p_any_status": odds.any_status,
        "casualty_distribution": odds.casualties,
        "wounds_lost_distribution": odds.wounds_lost,
        "hull_points_lost_distribution": odds.wounds_lost,
    }


def statuses_of(odds):
    return {f"p_{name.lower()}": odds.status(name) for name in bundled_rulebook().statuses.all}

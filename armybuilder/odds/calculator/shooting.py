"""The odds of one Shooting Attack."""

from collections.abc import Iterable

from armybuilder.odds.calculator.attack import prepare
from armybuilder.odds.calculator.damage import Tally, unharmed
from armybuilder.odds.calculator.hitting import expected_misfires, salvo_of
from armybuilder.odds.calculator.line import line_of
from armybuilder.odds.calculator.odds import NotModelled, Odds, distinct
from armybuilder.odds.dice import certainty
from armybuilder.odds.profiles import FireGroup, Situation, Target
from armybuilder.odds.rulebook import Rulebook


def shoot(
    groups: Iterable[FireGroup],
    target: Target,
    situation: Situation,
    rulebook: Rulebook,
    *,
    exact: bool = False,
) -> Odds:
    """Resolves the Fire Groups in order. `exact` gives fractions; the same sums in floats agree
    with them to rounding error and are many times faster.
    """
    one, line = certainty(exact), line_of(target, rulebook)
    attacks = [prepare(group, line, situation) for group in groups]
    made = [attack for attack in attacks if not attack.why_not]
    salvos = [salvo_of(attack, one) for attack in made]
    harm = unharmed(one)
    for salvo in salvos:
        harm = Tally(salvo).after(harm)
    silent = {attack.weapon.name: why for attack in attacks if (why := attack.why_not)}
    not_modelled = NotModelled(
        distinct(attack.rules.not_modelled for attack in attacks),
        distinct(attack.firer_rules.not_modelled for attack in attacks),
        distinct(rules.not_modelled for rules in line.kind_rules),
    )
    return Odds(line, salvos, harm, one, silent, not_modelled, sum(map(expected_misfires, made)))

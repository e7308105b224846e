"""One shell fired under each game's rules, for the scatter view."""

from dataclasses import dataclass
from enum import StrEnum

from armybuilder.odds.dice import Chance
from armybuilder.odds.rulebook import Rulebook
from armybuilder.odds.scatter import (
    Landing,
    MarkerShot,
    Procedure,
    classic_pinning,
    heresy_pinning,
    landing,
)


class Fire(StrEnum):
    DIRECT = "Direct fire"
    BARRAGE_SEEN = "Barrage, target seen"
    BARRAGE_UNSEEN = "Barrage, target unseen"


@dataclass(frozen=True, slots=True)
class Shell:
    fire: Fire = Fire.DIRECT
    marker: int = 5
    to_hit: int = 4
    moved: bool = False
    base_mm: int = 32
    vehicle: bool = False
    barrage_dice: int = 2  # Heresy
    pinning: int | None = 1  # Heresy: the X of Pinning (X), if the weapon has it
    cool: int = 7  # Heresy
    leadership: int = 7  # classic


@dataclass(frozen=True, slots=True)
class Fall:
    """Where a shell falls, and the procedure in a sentence."""

    how: str
    landing: Landing | None  # None if it may not be fired
    pinning: Chance | None = None  # once the test is forced; None if it never is


def under_heresy_rules(shell: Shell, rulebook: Rulebook) -> Fall:
    if shell.fire is Fire.BARRAGE_UNSEEN:
        procedure, dice, to_hit = Procedure.INDIRECT, shell.barrage_dice, None
        how = f"No hit roll. The marker stays on a HIT, and moves {_inches(dice)} on an arrow."
    else:
        procedure, dice, to_hit = Procedure.DIRECT, 1, shell.to_hit
        how = f"The marker stays on a hit roll of {to_hit}+. A miss always moves it {_inches(1)}."
    shot = MarkerShot(procedure, shell.marker, shell.base_mm, dice, to_hit, shell.vehicle)
    if shell.pinning is None or shell.vehicle:
        return Fall(how, landing(shot, rulebook))
    return Fall(how, landing(shot, rulebook), heresy_pinning(shell.cool, shell.pinning))


def under_classic_rules(shell: Shell, rulebook: Rulebook) -> Fall:
    barrage = shell.fire is not Fire.DIRECT
    if barrage and shell.moved:
        return Fall("A barrage cannot be fired after moving.", None)
    dice = 2 if shell.fire is Fire.BARRAGE_UNSEEN else 1
    to_hit = shell.to_hit if shell.moved else None
    roll = f"The shot is lost without a hit roll of {to_hit}+." if to_hit else "No hit roll."
    how = f"{roll} The marker stays on a HIT, and moves {_inches(dice)} on an arrow."
    shot = MarkerShot(Procedure.CLASSIC, shell.marker, shell.base_mm, dice, to_hit, shell.vehicle)
    if not barrage or shell.vehicle:
        return Fall(how, landing(shot, rulebook))
    return Fall(how, landing(shot, rulebook), classic_pinning(shell.leadership, rulebook))


def _inches(dice: int) -> str:
    return f'{dice if dice != 1 else ""}D6"'

"""Rosters of BattleScribe and New Recruit: .ros, .rosz and the JSON export."""

from armybuilder.formats.battlescribe.elements import looks_like_roster
from armybuilder.formats.battlescribe.matching import (
    CostDifference,
    Matched,
    cost_differences,
    match_roster,
    unmatched_count,
)
from armybuilder.formats.battlescribe.reading import parse_roster
from armybuilder.formats.battlescribe.saved import RosterFile
from armybuilder.formats.battlescribe.writing import write_ros, write_rosz

__all__ = [
    "CostDifference",
    "Matched",
    "RosterFile",
    "cost_differences",
    "looks_like_roster",
    "match_roster",
    "parse_roster",
    "unmatched_count",
    "write_ros",
    "write_rosz",
]

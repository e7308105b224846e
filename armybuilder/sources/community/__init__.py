"""Reads BattleScribe and New Recruit data, in XML and JSON."""

from armybuilder.sources.community.loading import (
    describe_community,
    holds_community_data,
    lint_community,
    load_community,
)
from armybuilder.sources.community.written import (
    OptionIds,
    Snapshot,
    WrittenProfile,
    WrittenRule,
    display_order,
    force_entry_id,
    node_ids,
    option_ids,
    snapshot,
)

__all__ = [
    "OptionIds",
    "Snapshot",
    "WrittenProfile",
    "WrittenRule",
    "describe_community",
    "display_order",
    "force_entry_id",
    "holds_community_data",
    "lint_community",
    "load_community",
    "node_ids",
    "option_ids",
    "snapshot",
]

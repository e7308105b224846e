"""Questions about a list's nodes, for the formats that match other programs' lists to them.

Whatever only shows a list reads the Report instead.
"""

from collections.abc import Mapping

from armybuilder.engine.checks.availability import hiding, lock_reason, unmet
from armybuilder.engine.checks.limits import has_slot_for
from armybuilder.engine.core.defaults import Draft, draft, least_of, offered_by
from armybuilder.engine.core.gauges import local_bound
from armybuilder.engine.core.nodes import NO_CATEGORY, Node, force_node, group_node
from armybuilder.engine.core.settle import costs_of, untaken
from armybuilder.engine.core.values import enclosing_groups, is_hidden, name_of, written_name_of
from armybuilder.engine.report import Report
from armybuilder.engine.views.sheet import controls_of
from armybuilder.engine.views.snapshots import Snapshot, snapshot

__all__ = [
    "NO_CATEGORY",
    "Draft",
    "Node",
    "Snapshot",
    "controls_of",
    "costs_of",
    "draft",
    "enclosing_groups",
    "force_node",
    "group_node",
    "has_slot_for",
    "hiding",
    "is_hidden",
    "least_of",
    "local_bound",
    "lock_reason",
    "name_of",
    "nodes_of",
    "offered_by",
    "snapshot",
    "top_of",
    "unmet",
    "untaken",
    "written_name_of",
]


def top_of(report: Report) -> Node:
    """The list itself, which holds its top forces."""
    return report.tree.top


def nodes_of(report: Report) -> Mapping[int, Node]:
    """Every force and stored selection, by id."""
    return report.tree.by_id

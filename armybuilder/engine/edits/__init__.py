"""Edits, each from one list to the next. None is refused for being illegal."""

from armybuilder.engine.edits.alike import Spread, like_units, spreads
from armybuilder.engine.edits.allies import add_detachment, detachments_for, offers_to_join
from armybuilder.engine.edits.attachments import set_attached
from armybuilder.engine.edits.automatic import keep_automatic_limits
from armybuilder.engine.edits.bench import (
    all_fielded,
    as_if_fielded,
    bench_unit,
    field_unit,
    without_benched,
)
from armybuilder.engine.edits.counts import set_count
from armybuilder.engine.edits.fixes import Fix, suggest_fix
from armybuilder.engine.edits.hints import Room, hints_for, room_for
from armybuilder.engine.edits.lists import (
    add_force,
    add_primary,
    duplicate,
    empty_roster,
    new_roster,
    next_id,
    paste_force,
    remove,
    set_custom_name,
    set_limit,
    set_name,
    set_note,
    swap_force,
)
from armybuilder.engine.edits.riding import set_partner
from armybuilder.engine.edits.selections import (
    add_unit,
    favour,
    move_unit,
    paste_unit,
    set_choices,
)
from armybuilder.engine.edits.stacks import joined
from armybuilder.engine.edits.tuning import Tuning, Tweak, tunings

__all__ = [
    "Fix",
    "Room",
    "Spread",
    "Tuning",
    "Tweak",
    "add_detachment",
    "add_force",
    "add_primary",
    "add_unit",
    "all_fielded",
    "as_if_fielded",
    "bench_unit",
    "detachments_for",
    "duplicate",
    "empty_roster",
    "favour",
    "field_unit",
    "hints_for",
    "joined",
    "keep_automatic_limits",
    "like_units",
    "move_unit",
    "new_roster",
    "next_id",
    "offers_to_join",
    "paste_force",
    "paste_unit",
    "remove",
    "room_for",
    "set_attached",
    "set_choices",
    "set_count",
    "set_custom_name",
    "set_limit",
    "set_name",
    "set_note",
    "set_partner",
    "spreads",
    "suggest_fix",
    "swap_force",
    "tunings",
    "without_benched",
]

"""A case's actions, each carried out by the engine's own edits."""

from dataclasses import replace

from armybuilder.catalogue.numbers import parse_number
from armybuilder.catalogue.queries import FORCES
from armybuilder.engine import edits, evaluate
from armybuilder.engine.core.defaults import offered_by
from armybuilder.engine.core.settle import untaken
from armybuilder.engine.core.values import is_out_of_sight
from armybuilder.formats.battlescribe.matching import match_roster
from armybuilder.formats.battlescribe.reading import parse_roster
from armybuilder.formats.battlescribe.writing import write_ros
from armybuilder.roster.model import SlotNote
from armybuilder.roster.tree import change_force
from armybuilder.sources.community.written import node_ids
from tests.conformance.order import display_order
from tests.raw_edits import add_option, set_amount

INPUTS = {
    "addForce": ("forceEntryId", "catalogueId"),
    "addChildForce": ("forceEntryId", "catalogueId", "forceId"),
    "removeForce": ("forceId",),
    "duplicateForce": ("forceId",),
    "selectEntry": ("forceId", "entryId"),
    "selectChildEntry": ("forceId", "selectionId", "entryId"),
    "deselectSelection": ("forceId", "selectionId"),
    "setSelectionCount": ("forceId", "selectionId", "count"),
    "duplicateSelection": ("forceId", "selectionId"),
    "setCostLimit": ("costTypeId", "value"),
    "setCustomization": ("forceId", "selectionId", "categoryEntryId", "customName", "customNotes"),
    "loadRoster": ("content",),
    "reload": (),
    "dump": (),
}


class Editor:
    """Has one method for each action, which returns that action's outputs."""

    def __init__(self, catalogue, name):
        self.catalogue = catalogue
        self.roster = edits.empty_roster(catalogue, name)
        for cost_type in catalogue.cost_types.values():
            self._edit(edits.set_limit, cost_type.default_limit, cost_type.id)

    @property
    def report(self):
        return evaluate(self.roster, self.catalogue)

    def addForce(self, forceEntryId, catalogueId=None):
        return self.addChildForce(forceEntryId, catalogueId, None)

    def addChildForce(self, forceEntryId, catalogueId=None, forceId=""):
        parent = None if forceId is None else self._force(forceId)
        factions = self.catalogue.factions
        if catalogueId is None:
            assert parent or len(factions) == 1, "catalogueId is required"
            catalogueId = parent.faction.id if parent else next(iter(factions))
        outer = parent.force_entry if parent else None
        entry = factions[catalogueId].force(forceEntryId.split("::")[0], outer)
        assert entry, f"there is no force entry {forceEntryId}"
        new = edits.next_id(self.roster)
        self._edit(edits.add_force, entry.id, parent.id if parent else None, catalogueId)
        self._add_roots_that_count_forces(new)
        return {"forceId": new, "selections": self._added_to(new)}

    def removeForce(self, forceId):
        self._edit(edits.remove, self._force(forceId).id)

    def duplicateForce(self, forceId):
        force, new = self._force(forceId), edits.next_id(self.roster)
        self._edit(edits.paste_force, force.holder.id, force.record)
        return {"forceId": new}

    def selectEntry(self, forceId, entryId):
        force, new = self._force(forceId), edits.next_id(self.roster)
        self._edit(edits.add_unit, force.id, _option(force, entryId).key)
        return {"selectionId": new, "selections": self._added_to(new)}

    def selectChildEntry(self, forceId, selectionId, entryId):
        parent = self._selection(forceId, selectionId)
        key = _option(parent, entryId).key
        before = {child.id: child.amount for child in parent.children}
        self._edit(add_option, parent.id, key)
        children = self.report.tree.by_id[parent.id].children
        grown = [c.id for c in children if c.key == key and c.amount != before.get(c.id)]
        return {"selectionId": grown[0], "selections": self._added_to(grown[0])} if grown else {}

    def deselectSelection(self, forceId, selectionId):
        node = self._selection(forceId, selectionId)
        self._edit(set_amount, node.id, node.amount - 1)

    def setSelectionCount(self, forceId, selectionId, count):
        node = self._selection(forceId, selectionId)
        # A root selection's amount is never more than 1.
        self._edit(set_amount, node.id, min(int(count), 1) if node.root is node else int(count))

    def duplicateSelection(self, forceId, selectionId):
        node, new = self._selection(forceId, selectionId), edits.next_id(self.roster)
        self._edit(edits.duplicate, node.id)
        return {"selectionId": new}

    def setCostLimit(self, costTypeId, value):
        assert costTypeId in self.catalogue.cost_types, f"there is no cost type {costTypeId}"
        assert parse_number(value) is not None, f"{value} is not a number"
        self._edit(edits.set_limit, parse_number(value), costTypeId)

    def setCustomization(
        self, forceId, selectionId=None, categoryEntryId=None, customName=None, customNotes=None
    ):
        if categoryEntryId and not selectionId:
            return self._note_slot(self._force(forceId), categoryEntryId, customName, customNotes)
        node = self._selection(forceId, selectionId) if selectionId else self._force(forceId)
        if customName is not None:
            self.roster = edits.set_custom_name(self.roster, node.id, customName)
        if customNotes is not None:
            self.roster = edits.set_note(self.roster, node.id, customNotes)
        return None

    def loadRoster(self, content):
        self.roster = match_roster(parse_roster(content.encode()), self.catalogue).roster

    def reload(self):
        """Earlier steps' outputs stay good, as the ids in a saved file do."""
        before = self.report.tree
        self.loadRoster(write_ros(self.report).decode())
        return {"renumbered": dict(_same_places(before.top, self.report.tree.top))}

    def dump(self):
        pass

    def _edit(self, edit, *arguments):
        self.roster = edit(self.roster, self.catalogue, *arguments)

    def _force(self, force_id):
        node = self.report.tree.by_id[force_id]
        assert node.force is node, "forceId does not name a force"
        return node

    def _selection(self, force_id, selection_id):
        node = self.report.tree.by_id[selection_id]
        assert node.root and self._force(force_id) in node.lineage(), "no such selection there"
        return node

    def _added_to(self, holder_id):
        holder = self.report.tree.by_id.get(holder_id)
        added = sorted(holder.descendants(), key=lambda node: node.id) if holder else ()
        return {node.definition.target_id or node.definition.id: node.id for node in added}

    def _add_roots_that_count_forces(self, force_id):
        """A quirk of New Recruit: it takes a minimum of forces for a minimum of selections."""
        force = self._force(force_id)
        for option in offered_by(force).options_with_minimums:
            asked = [m.value for m in option.entry.minimums if m.query.measure == FORCES]
            if asked and not is_out_of_sight(untaken(force, option)):
                for _ in range(max(asked) - sum(c.key == option.key for c in force.children)):
                    self._edit(edits.add_unit, force_id, option.key)

    def _note_slot(self, force, category, name, note):
        assert category in force.force_entry.slots, f"there is no slot {category}"
        notes = {each.category: each for each in force.record.slot_notes}
        old = notes.get(category, SlotNote(category))
        notes[category] = SlotNote(
            category, old.custom_name if name is None else name, old.note if note is None else note
        )
        noted = replace(force.record, slot_notes=tuple(notes.values()))
        self.roster = change_force(self.roster, force.id, lambda _: [noted])


def _option(holder, entry_id):
    options = offered_by(holder).options.values()
    for names_it in (
        lambda option: option.entry.id == entry_id,
        lambda option: option.entry.target_id == entry_id,
        lambda option: node_ids(untaken(holder, option)).entry_id == entry_id,
    ):
        if found := next(filter(names_it, options), None):
            return found
    raise AssertionError(f"{entry_id} is not on offer there")


def _same_places(old, new):
    for kind in ("forces", "children"):
        pairs = zip(*(display_order(getattr(node, kind)) for node in (old, new)), strict=False)
        for before, after in pairs:
            yield before.id, after.id
            yield from _same_places(before, after)

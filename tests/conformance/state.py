"""An evaluated list in the suite's terms, as New Recruit reports it."""

from armybuilder.catalogue.limits import Bound
from armybuilder.catalogue.queries import FORCES
from armybuilder.engine import Breach, Severity
from armybuilder.engine.checks.limits import has_slot_for, is_homeless
from armybuilder.engine.checks.wording import message
from armybuilder.engine.core.nodes import NO_CATEGORY, Kind
from armybuilder.engine.core.settle import untaken
from armybuilder.engine.core.values import is_cost_hidden, is_hidden, name_of
from armybuilder.engine.queries import snapshot
from armybuilder.sources.community.written import force_entry_id, node_ids
from tests.conformance.deviations import stricter
from tests.conformance.order import display_order


def roster_state(report, as_new_recruit, system_cost_types):
    tree, catalogue = report.tree, report.catalogue
    declared = {cost_type for node in tree.nodes for cost_type in node.costs}
    listed = [each for each in catalogue.cost_types if each in declared] or system_cost_types
    costs = [_cost(tree, each, tree.cost(tree.top, each)) for each in listed]
    limits = [_cost(tree, *limit) for limit in report.roster.limits]
    return {
        "name": report.roster.name,
        "gameSystemId": catalogue.info.id,
        "gameSystemName": catalogue.info.name,
        "forceCount": len(tree.top.forces),
        "selectionCount": sum(len(force.children) for force in tree.top.forces),
        "costCount": len(costs),
        "costLimitCount": len(limits),
        "forces": [_force(force, as_new_recruit) for force in in_order(tree.top.forces)],
        "costs": costs,
        "costLimits": limits,
    }


def in_order(siblings):
    """Ties go by order of creation, where the product keeps the player's order."""
    return display_order(sorted(siblings, key=lambda node: node.id))


def errors_of(report, constraints, notes):
    """`constraints` are the case's own, by id: where an error is shown depends on their scope."""
    return [
        {"on": on, "from": source, "message": message(fault)}
        for fault in report.faults
        if fault.severity is Severity.ERROR and not stricter(fault, notes)
        for on, source in _placed(fault, constraints)
    ]


def _placed(fault, constraints):
    node = fault.node
    if fault.breach is Breach.COST_LIMIT:
        return [("roster", f"costLimits/{fault.cost_type}")]
    if fault.limit is None:
        why = "hidden" if fault.breach in (Breach.HIDDEN, Breach.NO_SLOT) else fault.breach
        return [(_owner(node), f"{_plain_id(node)}/{why}")]
    source = f"{fault.limit.source}/{fault.limit.id}"
    written = constraints.get(fault.limit.id, {})
    owners = [node if node.in_list or node.kind is Kind.SLOT else node.holder]
    if node.kind is Kind.SELECTION and fault.limit.bound is Bound.MIN:
        scope = written.get("scope")
        absent_root = node.root is node and not node.in_list
        if fault.limit.query.measure == FORCES or (scope == "roster" and absent_root):
            owners = [node.tree.top]
        elif node.root is node and scope == "parent":
            owners = [node.tree.slot(node.holder, node.primary)]
        elif node.root is node and scope == "force":
            twice = node.in_list and written["shared"] != "true"
            owners = [node.holder, node] if twice else [node.holder]
    # The suite's adapter for New Recruit discards every error of the roster but its cost limits.
    return [(_owner(owner), source) for owner in owners if owner.kind is not Kind.ROSTER]


def _owner(node):
    kind = "category" if node.kind is Kind.SLOT else node.kind.name.lower()
    return f"{kind} {_plain_id(node)}".strip()


def _plain_id(node):
    return node.definition.target_id or node.definition.id


def _cost(tree, cost_type, value):
    known = tree.catalogue.cost_types[cost_type]
    hidden = is_cost_hidden(known, tree)
    return {"typeId": cost_type, "name": known.name, "value": value, "hidden": hidden}


def _force(node, as_new_recruit):
    faction = node.faction
    roots = [untaken(node, option) for option in faction.options.values()]
    notes = {note.category: note for note in node.record.slot_notes}
    slots = [
        _category(name_of(node.tree.slot(node, category)), category, slot, note=notes.get(category))
        for category, slot in node.force_entry.slots.items()
    ]
    if not as_new_recruit:
        slots.insert(0, _category("Uncategorised", NO_CATEGORY))
    elif any(not root.primary for root in roots):
        slots.insert(0, _category("Uncategorized", NO_CATEGORY))
    all_on_offer = all(has_slot_for(node, root.primary) and not is_hidden(root) for root in roots)
    return {
        **_shown(node),
        "entryId": force_entry_id(node.force_entry),
        "hidden": is_hidden(node),
        "catalogueId": faction.id,
        "catalogueName": faction.name,
        "selectionCount": len(node.children),
        "childForceCount": len(node.forces),
        "categoryCount": len(slots),
        # The suite does not say whether what cannot be taken counts, so then none is reported.
        "availableEntryCount": len(roots) if all_on_offer else None,
        "selections": [_selection(root) for root in in_order(node.children)],
        "childForces": [_force(child, as_new_recruit) for child in in_order(node.forces)],
        "categories": slots,
        "publications": [{"id": key, "name": name} for key, name in faction.publications.items()],
    }


def _selection(node):
    catalogue, ids, shown = node.tree.catalogue, node_ids(node), _shown(node)
    homeless = node.root is node and is_homeless(node)
    primary = node.entry.primary if homeless else node.primary
    known = node.faction.categories_by_id
    categories = [
        _category(catalogue.name_of(category), category, known.get(category), category == primary)
        for category in node.categories
    ]
    if node.root is node and not primary:
        categories.append(_category("Uncategorized", NO_CATEGORY, primary=True))
    return {
        **shown,
        "type": node.entry.type,
        "number": node.number,
        "hidden": is_hidden(node) or homeless,
        "entryId": ids.entry_id,
        "entryGroupId": ids.group_id,
        "publicationName": node.faction.publications.get(shown["publicationId"], ""),
        "childCount": len(node.children),
        "children": [_selection(child) for child in in_order(node.children)],
        "costs": [
            _cost(node.tree, cost_type, value * node.number)
            for cost_type, value in node.costs.items()
            if cost_type in catalogue.cost_types
        ],
        "categories": categories,
    }


def _category(name, category, definition=None, primary=False, note=None):
    return {
        "name": name,
        "entryId": category,
        "primary": primary,
        "page": definition.origin.page if definition else "",
        "publicationId": definition.origin.publication if definition else "",
        "customName": note.custom_name if note else "",
        "customNotes": note.note if note else "",
        "profiles": [],
        "rules": [],
    }


def _shown(node):
    written = snapshot(node)
    return {
        "name": name_of(node),
        "page": written.page,
        "publicationId": written.publication,
        "customName": node.record.custom_name,
        "customNotes": node.record.note,
        "profiles": [
            {
                **_cited(profile),
                "typeId": profile.type_id,
                "typeName": profile.type_name,
                "characteristics": [
                    {"typeId": type_id, "name": name, "value": value}
                    for type_id, name, value in profile.characteristics
                ],
            }
            for profile in written.profiles
        ],
        "rules": [{**_cited(rule), "description": rule.text} for rule in written.rules],
    }


def _cited(item):
    # What is hidden is left out altogether.
    return {
        "name": item.name,
        "hidden": False,
        "page": item.page,
        "publicationId": item.publication,
    }

"""Writes .ros and .rosz, in the order of BattleScribe's schema. One list, one run of bytes."""

import hashlib
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import astuple
from typing import TYPE_CHECKING

from armybuilder.catalogue.numbers import Number, plain_number
from armybuilder.engine import Report
from armybuilder.engine.queries import (
    NO_CATEGORY,
    Node,
    Snapshot,
    nodes_of,
    snapshot,
    top_of,
    written_name_of,
)
from armybuilder.files.errors import InputError
from armybuilder.formats.battlescribe.ids import ids_kept_in
from armybuilder.roster.model import JOINS, RIDES_IN, Force, SlotNote
from armybuilder.sources.community.written import force_entry_id, node_ids

if TYPE_CHECKING:
    from lxml.etree import _Element

_NAMESPACE = "http://www.battlescribe.net/schema/rosterSchema"
_DECLARATION = b'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_IN_FILE_NAMES = re.compile(r'[\x00-\x1f\ud800-\udfff<>:"/\\|?*]+')
_LONGEST_FILE_NAME = 60
_ZIP_EPOCH = (1980, 1, 1, 0, 0, 0)
# New Recruit has more kinds of entry, but the schema allows only these.
_SCHEMA_TYPES = {"mount": "model", "crew": "model", "unit-group": "unit"}


def write_ros(report: Report) -> bytes:
    from lxml import etree

    known = (n.faction for n in nodes_of(report).values() if n.faction and not n.unknown)
    if not all(faction.has_roster_ids for faction in known):
        raise InputError("a .ros file names community data, so convert the list to that first")
    roster = _Writer(report).roster()
    roster.set("id", hashlib.sha256(etree.tostring(roster)).hexdigest()[:16])
    return _DECLARATION + etree.tostring(roster, encoding="utf-8", pretty_print=True)


def write_rosz(report: Report) -> bytes:
    import zipfile

    name = _NOT_IN_FILE_NAMES.sub(" ", report.roster.name)[:_LONGEST_FILE_NAME].strip(". ")
    member = zipfile.ZipInfo(f"{name or 'roster'}.ros", _ZIP_EPOCH)
    member.create_system = 0  # Otherwise it depends on the machine.
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(member, write_ros(report), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _writable(text: str) -> str:
    return _NOT_IN_XML.sub(lambda bad: " " if bad[0].isspace() else "\ufffd", text)


def _add(
    parent: "_Element", path: str, attributes: Mapping[str, str], text: str = ""
) -> "_Element":
    """Adds a child, or "wrapper/child" to the wrapper that the parent ends with or gains."""
    wrapper, _, tag = path.rpartition("/")
    if wrapper:
        is_open = len(parent) and parent[-1].tag == f"{{{_NAMESPACE}}}{wrapper}"
        parent = parent[-1] if is_open else _add(parent, wrapper, {})
    written = {key: _writable(value) for key, value in attributes.items()}
    element = parent.makeelement(f"{{{_NAMESPACE}}}{tag}", written)
    element.text = _writable(text) or None
    parent.append(element)
    return element


def _given(**attributes: str) -> dict[str, str]:
    return {key: value for key, value in attributes.items() if value}


def _add_note(parent: "_Element", note: str) -> None:
    if note:
        _add(parent, "customNotes", {}, note)


def _file_id(node: Node) -> str:
    return f"n{node.first}"


class _Writer:
    def __init__(self, report: Report) -> None:
        self._roster = report.roster
        self._catalogue = report.catalogue
        self._top = top_of(report)
        self._outgoing: dict[Node, list[tuple[str, Node]]] = defaultdict(list)
        self._incoming: dict[Node, list[tuple[str, Node]]] = defaultdict(list)
        for source in self._top.descendants():
            for attachment in source.selection.attachments if source.root else ():
                target = nodes_of(report).get(attachment.to)
                if target and attachment.key not in (JOINS, RIDES_IN):
                    self._outgoing[source].append((attachment.key, target))
                    self._incoming[target].append((attachment.key, source))

    def roster(self) -> "_Element":
        from lxml import etree

        info = self._catalogue.info
        attributes = {
            "id": "",
            "name": self._roster.name,
            "battleScribeVersion": "2.03",
            "generatedBy": "Army Builder",
            "gameSystemId": info.id,
            "gameSystemName": info.name,
            "gameSystemRevision": info.version or "0",
        }
        element = etree.Element(
            f"{{{_NAMESPACE}}}roster",
            {key: _writable(value) for key, value in attributes.items()},
            nsmap={None: _NAMESPACE},  # type: ignore[dict-item]
        )
        totals = ((cost_id, self._top.cost(cost_id)) for cost_id in self._catalogue.cost_types)
        shown = (pair for pair in totals if pair[1] or pair[0] == self._catalogue.points)
        self._add_costs(element, "costs/cost", shown)
        self._add_costs(element, "costLimits/costLimit", self._roster.limits)
        for force in self._top.forces:
            self._add_force(element, force)
        _add_note(element, self._roster.note)
        return element

    def _add_force(self, parent: "_Element", node: Node) -> None:
        force, faction = node.record, node.faction
        assert isinstance(force, Force) and faction
        attributes = {
            "id": _file_id(node),
            "name": written_name_of(node),
            "entryId": force_entry_id(node.force_entry),
            "catalogueId": faction.id,
            "catalogueRevision": faction.revision or "0",
            "catalogueName": faction.origin.name or faction.name,
            **_given(customName=force.custom_name),
        }
        element = _add(parent, "forces/force", attributes)
        _add_note(element, force.note)
        _add_info(element, snapshot(node))
        for root in node.children:
            self._add_selection(element, root)
        for publication, title in faction.publications.items():
            _add(element, "publications/publication", {"id": publication, "name": title})
        notes = {slot.category: slot for slot in force.slot_notes}
        uncategorised = [NO_CATEGORY] if any(not root.primary for root in node.children) else []
        for category in dict.fromkeys((*uncategorised, *node.force_entry.slots, *notes)):
            slot = self._add_category(element, node, category, primary=False)
            _, custom_name, note = astuple(notes.get(category, SlotNote(category)))
            if custom_name:
                slot.set("customName", _writable(custom_name))
            _add_note(slot, note)
        for child in node.forces:
            self._add_force(element, child)

    def _add_selection(self, parent: "_Element", node: Node) -> None:
        entry_id, group_id = ids_kept_in(node.selection.key) if node.unknown else node_ids(node)[:2]
        shown = snapshot(node)
        attributes = {
            "id": _file_id(node),
            "name": written_name_of(node),
            "entryId": entry_id,
            **_given(entryGroupId=group_id),
            "number": str(node.number),
            "type": _SCHEMA_TYPES.get(node.entry.type, node.entry.type),
            **_given(customName=node.selection.custom_name),
            **_given(page=shown.page, publicationId=shown.publication),
            "from": "group" if group_id else "entry",
            **_given(group="::".join(each.written_name or each.name for each in node.groups)),
        }
        element = _add(parent, "selections/selection", attributes)
        _add_note(element, node.selection.note)
        _add_info(element, shown)
        for child in node.children:
            self._add_selection(element, child)
        costs = ((cost_id, each * node.number) for cost_id, each in node.costs.items() if each)
        self._add_costs(element, "costs/cost", costs)
        if node.root is node and not node.primary:
            self._add_category(element, node, NO_CATEGORY, primary=True)
        for category in node.categories:
            self._add_category(element, node, category, primary=category == node.primary)
        for association, target in self._outgoing.get(node, ()):
            link = {"to": _file_id(target), "associationId": association}
            _add(element, "associations/association", link)
        for association, source in self._incoming.get(node, ()):
            link = {"from": _file_id(source), "associationId": association}
            _add(element, "incomingAssociations/incomingAssociation", link)

    def _add_costs(
        self, parent: "_Element", path: str, costs: Iterable[tuple[str, Number]]
    ) -> None:
        for cost_id, value in costs:
            cost_type = self._catalogue.cost_types.get(cost_id)
            name = cost_type.name if cost_type else cost_id
            _add(parent, path, {"name": name, "typeId": cost_id, "value": plain_number(value)})

    def _add_category(
        self, parent: "_Element", owner: Node, category: str, primary: bool
    ) -> "_Element":
        name = "Uncategorized" if category == NO_CATEGORY else self._catalogue.name_of(category)
        attributes = {
            "id": f"{_file_id(owner)}-{category}",
            "name": name,
            "entryId": category,
            "primary": str(primary).lower(),
        }
        return _add(parent, "categories/category", attributes)


def _add_info(parent: "_Element", shown: Snapshot) -> None:
    for rule in dict.fromkeys(shown.rules):
        attributes = {
            "id": rule.id,
            "name": rule.name,
            "hidden": "false",
            **_given(page=rule.page, publicationId=rule.publication),
        }
        _add(_add(parent, "rules/rule", attributes), "description", {}, rule.text)
    for profile in dict.fromkeys(shown.profiles):
        attributes = {
            "id": profile.id,
            "name": profile.name,
            "hidden": "false",
            **_given(page=profile.page, publicationId=profile.publication),
            "typeId": profile.type_id,
            "typeName": profile.type_name,
        }
        element = _add(parent, "profiles/profile", attributes)
        for type_id, name, value in profile.characteristics:
            attributes = {"name": name, "typeId": type_id}
            _add(element, "characteristics/characteristic", attributes, value)

"""Reads a .ros, a .rosz or New Recruit's JSON export, with no game data to hand."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from armybuilder.catalogue.numbers import Number, tidy
from armybuilder.catalogue.queries import UPGRADE
from armybuilder.files import limits
from armybuilder.files.errors import InputError
from armybuilder.formats.battlescribe.elements import Element, number_in, roster_element
from armybuilder.formats.battlescribe.saved import RosterFile, SavedForce, SavedSelection
from armybuilder.formats.size import TOO_MANY_FORCES, TOO_MANY_SELECTIONS
from armybuilder.roster.model import SlotNote

_NO_COUNTS = (
    "The file records no numbers of models or wargear, so one of each was taken. "
    "Export the list again as .rosz to get them."
)


def parse_roster(data: bytes) -> RosterFile:
    root = roster_element(data)
    if not (system_id := root.text("gameSystemId")):
        raise InputError("the roster does not say which game it is for", place=root.place)
    reader = _Reader()
    forces = reader.forces(root)
    has_counts = reader.saw_number or not reader.stacks_made
    return RosterFile(
        name=root.text("name"),
        note=root.text("customNotes"),
        system_id=system_id,
        system_name=root.text("gameSystemName"),
        costs=_costs(root, "costs"),
        limits=_costs(root, "costLimits"),
        forces=forces,
        has_counts=has_counts,
        notes=tuple(dict.fromkeys(reader.notes)) if has_counts else (_NO_COUNTS,),
    )


def _costs(owner: Element, wrapper: str) -> dict[str, Number]:
    values = (
        (cost.text("typeId") or cost.text("costTypeId"), number_in(cost, "value"))
        for cost in owner.children(wrapper)
    )
    return {cost_type: value for cost_type, value in values if value is not None}


def _primary(selection: Element) -> str:
    categories = selection.children("categories")
    return next((each.text("entryId") for each in categories if each.text("primary") == "true"), "")


def _size(stacks: Sequence[SavedSelection]) -> int:
    return sum(1 + _size(stack.children) for stack in stacks)


class _Reader:
    def __init__(self) -> None:
        self.notes: list[str] = []
        self.saw_number = False
        self.stacks_made = 0
        self._forces_made = 0

    def forces(self, parent: Element) -> tuple[SavedForce, ...]:
        return tuple(self._force(force) for force in parent.children("forces"))

    def _force(self, force: Element) -> SavedForce:
        self._forces_made += 1
        if self._forces_made > limits.MAX_FORCES:
            raise InputError(TOO_MANY_FORCES, place=force.place)
        self._count(0, force)
        slots = (
            SlotNote(slot.text("entryId"), slot.text("customName"), slot.text("customNotes"))
            for slot in force.children("categories")
        )
        return SavedForce(
            name=force.text("name"),
            entry_id=force.text("entryId"),
            catalogue_id=force.text("catalogueId"),
            catalogue_name=force.text("catalogueName").strip(),
            custom_name=force.text("customName"),
            note=force.text("customNotes"),
            slot_notes=tuple(slot for slot in slots if slot.custom_name or slot.note),
            selections=tuple(self._roots(force)),
            forces=self.forces(force),
        )

    def _roots(self, force: Element) -> Iterator[SavedSelection]:
        """A root selection is always one of its kind, so two of it are two selections."""
        for element in force.children("selections"):
            for stack in self._stacks(element, 1):
                self._count((stack.amount - 1) * _size([stack]), element)
                yield from [replace(stack, amount=1)] * stack.amount

    def _stacks(self, element: Element, parent_number: int) -> list[SavedSelection]:
        """Their amounts are still totals over all of the parent."""
        self._count(1, element)
        number = self._number(element, parent_number)
        if not number:
            self.notes.append(f"{element.text('name')} is left out, as the file has 0 of it.")
            return []
        whole = SavedSelection(
            id=element.text("id"),
            name=element.text("name"),
            entry_id=element.text("entryId"),
            group_id=element.text("entryGroupId"),
            group_name=element.text("group"),
            type=element.text("type") or UPGRADE,
            amount=number,
            costs={
                cost_type: tidy(Decimal(total) / number)
                for cost_type, total in _costs(element, "costs").items()
            },
            custom_name=element.text("customName"),
            note=element.text("customNotes"),
            primary=_primary(element),
            associations=tuple(
                (link.text("associationId"), link.text("to"))
                for link in element.children("associations")
            ),
            children=tuple(
                stack
                for child in element.children("selections")
                for stack in self._stacks(child, number)
            ),
        )
        stacks: list[SavedSelection] = []
        for stack in _shared_out(whole):
            if stacks:
                # Each split looks at every child, however few of them it takes.
                self._count(max(_size([stack]), len(whole.children)), element)
            stacks.append(stack)
        return stacks

    def _number(self, element: Element, parent_number: int) -> int:
        number = number_in(element, "number")
        if number is None:
            return parent_number
        self.saw_number = True
        name = element.text("name")[:100] or "a selection"
        if not isinstance(number, int) or number < 0:
            raise InputError(f"there cannot be {number} of {name}", place=element.place)
        if number > limits.MAX_AMOUNT * parent_number:
            cause = f"{number:,} of {name} is more than the limit of {limits.MAX_AMOUNT:,}"
            raise InputError(cause, place=element.place)
        return number

    def _count(self, stacks: int, element: Element) -> None:
        self.stacks_made += stacks
        if self.stacks_made + self._forces_made > limits.MAX_SELECTIONS:
            raise InputError(TOO_MANY_SELECTIONS, place=element.place)


def _shared_out(whole: SavedSelection) -> Iterator[SavedSelection]:
    """Turns the children's totals into amounts for each one, splitting the stack if need be.

    What does not divide evenly is dealt round like cards: five models with four rifles and one
    flamer become four with a rifle and one with the flamer.
    """
    number = whole.amount
    dealt = [0]
    for child in whole.children:
        dealt.append((dealt[-1] + child.amount) % number)
    for first, end in pairwise(sorted({*dealt, number})):
        amounts = (
            child.amount // number + ((first - start) % number < child.amount % number)
            for child, start in zip(whole.children, dealt, strict=False)
        )
        children = zip(whole.children, amounts, strict=True)
        yield replace(
            whole,
            amount=end - first,
            children=tuple(replace(child, amount=amount) for child, amount in children if amount),
        )

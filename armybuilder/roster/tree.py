"""Walking a list, and making a copy with one part changed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, count

from armybuilder.roster.model import Attachment, Force, Roster, Selection


def all_forces(parent: Roster | Force) -> Iterator[Force]:
    for force in parent.forces:
        yield force
        yield from all_forces(force)


def factions_in(roster: Roster) -> set[str]:
    """The ids of those of its forces and of its bench."""
    benched = (each.faction for each in roster.bench)
    return {*(force.faction for force in all_forces(roster)), *benched}


def _with_descendants(selections: Iterable[Selection]) -> Iterator[Selection]:
    for selection in selections:
        yield selection
        yield from _with_descendants(selection.children)


def all_selections(roster: Roster) -> Iterator[Selection]:
    """Those in the army, so none on the bench."""
    for force in all_forces(roster):
        yield from _with_descendants(force.selections)


def stored_selections(roster: Roster) -> Iterator[Selection]:
    """Those in the army, then those on the bench."""
    yield from all_selections(roster)
    yield from _with_descendants(benched.unit for benched in roster.bench)


def find_force(roster: Roster, force_id: int) -> Force | None:
    return next((force for force in all_forces(roster) if force.id == force_id), None)


def find_selection(roster: Roster, selection_id: int) -> Selection | None:
    return next((found for found in all_selections(roster) if found.id == selection_id), None)


def fresh_ids(roster: Roster) -> Iterator[int]:
    """Forces, selections and the bench share one run of ids."""
    used: Iterable[Force | Selection] = chain(all_forces(roster), stored_selections(roster))
    return count(max((record.id for record in used), default=0) + 1)


def renumbered(selection: Selection, ids: Iterator[int]) -> Selection:
    new_ids: dict[int, int] = {}
    return _reattached(_copy(selection, ids, new_ids), new_ids)


def renumbered_force(force: Force, ids: Iterator[int]) -> Force:
    new_ids: dict[int, int] = {}

    def copy(old: Force) -> Force:
        return replace(
            old,
            id=next(ids),
            selections=tuple(_copy(selection, ids, new_ids) for selection in old.selections),
            forces=tuple(map(copy, old.forces)),
        )

    def reattached(new: Force) -> Force:
        selections = tuple(_reattached(selection, new_ids) for selection in new.selections)
        return replace(new, selections=selections, forces=tuple(map(reattached, new.forces)))

    return reattached(copy(force))


def _copy(selection: Selection, ids: Iterator[int], new_ids: dict[int, int]) -> Selection:
    new_ids[selection.id] = new_id = next(ids)
    children = tuple(_copy(child, ids, new_ids) for child in selection.children)
    return replace(selection, id=new_id, children=children)


def _reattached(copy: Selection, new_ids: dict[int, int]) -> Selection:
    """A copy is attached to copies, and to nothing that was left behind."""
    if not any(inner.attachments for inner in _with_descendants([copy])):
        return copy
    kept = (replace(old, to=new_ids[old.to]) for old in copy.attachments if old.to in new_ids)
    children = tuple(_reattached(child, new_ids) for child in copy.children)
    return replace(copy, attachments=tuple(kept), children=children)


def without_loose_attachments(roster: Roster) -> Roster:
    """An attachment to what was removed must go, as the next selection may be given its id."""
    selections = {selection.id: selection for selection in all_selections(roster)}
    for selection in selections.values():
        kept = tuple(each for each in selection.attachments if each.to in selections)
        if len(kept) < len(selection.attachments):
            roster = with_attachments(roster, selection.id, kept)
    return roster


def with_attachments(roster: Roster, selection_id: int, new: tuple[Attachment, ...]) -> Roster:
    return change_selection(roster, selection_id, lambda old: [replace(old, attachments=new)])


def change_force(
    roster: Roster, force_id: int, change: Callable[[Force], Sequence[Force]]
) -> Roster:
    """Puts whatever `change` returns in the force's place: none, one or several."""

    def within(forces: tuple[Force, ...]) -> tuple[Force, ...] | None:
        for index, force in enumerate(forces):
            if force.id == force_id:
                return (*forces[:index], *change(force), *forces[index + 1 :])
            if (changed := within(force.forces)) is not None:
                return (*forces[:index], replace(force, forces=changed), *forces[index + 1 :])
        return None

    if (forces := within(roster.forces)) is None:
        raise KeyError(force_id)
    return replace(roster, forces=forces)


def change_selection(
    roster: Roster, selection_id: int, change: Callable[[Selection], Sequence[Selection]]
) -> Roster:
    """Puts whatever `change` returns in the selection's place: none, one or several."""

    def within(stacks: tuple[Selection, ...]) -> tuple[Selection, ...] | None:
        for index, stack in enumerate(stacks):
            if stack.id == selection_id:
                return (*stacks[:index], *change(stack), *stacks[index + 1 :])
            if (changed := within(stack.children)) is not None:
                return (*stacks[:index], replace(stack, children=changed), *stacks[index + 1 :])
        return None

    for force in all_forces(roster):
        if (selections := within(force.selections)) is not None:
            break
    else:
        raise KeyError(selection_id)
    return change_force(roster, force.id, lambda old: [replace(old, selections=selections)])

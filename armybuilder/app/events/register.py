"""Changes to an event's register. Each can be made again on another window's version of it."""

from msgspec.structs import replace

from armybuilder.catalogue.event import name_key
from armybuilder.storage.entries import Register, Submission, Waiver


def watching(register: Register, paths: list[str]) -> Register:
    return replace(register, watched=tuple(dict.fromkeys((*register.watched, *paths))))


def unwatched(register: Register, folder: str, withdraw: bool) -> Register:
    def left(each: Submission) -> Submission:
        is_from_it = each.source and (folder == "." or each.source.startswith(f"{folder}/"))
        return replace(each, withdrawn=True) if withdraw and is_from_it else each

    watched = tuple(each for each in register.watched if each != folder)
    return replace(register, watched=watched, submissions=tuple(map(left, register.submissions)))


def written(register: Register, path: str) -> Register:
    return replace(register, written=tuple(dict.fromkeys((*register.written, path))))


def received(register: Register, new: Submission) -> Register:
    if any(_is(each, new) for each in register.submissions):
        return register
    return replace(register, submissions=(*register.submissions, new))


def amended(register: Register, submission: Submission, **fields: object) -> Register:
    every = register.submissions
    changed = (replace(each, **fields) if _is(each, submission) else each for each in every)
    return replace(register, submissions=tuple(changed))


def preferred(register: Register, submission: Submission) -> Register:
    """Makes an earlier submission its player's entry again."""
    in_order = sorted(register.submissions, key=lambda each: _is(each, submission))
    return replace(register, submissions=tuple(in_order))


def renamed(register: Register, player: str, name: str) -> Register:
    """Under another entrant's name, the later of their lists replaces the other."""
    same = (name_key(player), name_key(name))
    submissions, waivers = (
        tuple(
            replace(each, player=name) if name_key(each.player) in same else each for each in kept
        )
        for kept in (register.submissions, register.waivers)
    )
    return replace(register, submissions=submissions, waivers=waivers)


def waived(register: Register, player: str, fault: str, note: str | None) -> Register:
    """With no note, takes the waiver back."""
    this = (name_key(player), fault)
    waivers = [each for each in register.waivers if (name_key(each.player), each.fault) != this]
    waivers += [] if note is None else [Waiver(player, fault, note)]
    return replace(register, waivers=tuple(waivers))


def _is(one: Submission, other: Submission) -> bool:
    return (one.digest, one.received, one.source) == (other.digest, other.received, other.source)

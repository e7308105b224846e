"""Tells whose a file is. A wrong guess would hide someone's entry, so it guesses little."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from armybuilder.catalogue.event import name_key
from armybuilder.storage.entries import Submission

_REVISION = re.compile(
    r"(?:[\s_.-]+\(?(?:(?:v|rev|version)[\s.]?\d+|final|updated?|revised|corrected|fixed"
    r"|resubmi(?:ssion|tted))\)?)+$",
    re.IGNORECASE,
)
_COPY = re.compile(r"(?:\s*\(\d+\)|\s+-\s+copy)$", re.IGNORECASE)


def player_of(new: Submission, earlier: Sequence[Submission]) -> str:
    """The name given or in the list, else that of the file's earlier versions, else its own."""
    if given := new.player or new.signed:
        alike = [each for each in earlier if not new.player and _same(each.signed, given)]
        alike = alike or [each for each in earlier if _same(each.player, given)]
        return alike[-1].player if alike else given
    if same_file := [each for each in earlier if new.source and each.source == new.source]:
        return same_file[-1].player
    base = _base(new) if new.source else new.list_name or _base(new)
    # "list.txt" and "list (1).txt" may well be two people's.
    akin = [
        each
        for each in earlier
        if _same(_base(each), base)
        if _is_same_list(each, new) or _is_revision(each, new)
    ]
    if akin:
        return akin[-1].player
    taken = {name_key(each.player) for each in earlier}
    folder = PurePosixPath(new.source).parent.name
    names = [base, _stem(new), f"{folder} {base}", new.file_name] if new.source else [base]
    names += (f"{base} {number}" for number in range(2, len(taken) + 3))
    return next(name for name in names if name_key(name) not in {*taken, ""})


def _same(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)


def _stem(submission: Submission) -> str:
    return PurePosixPath(submission.file_name).stem


def _base(submission: Submission) -> str:
    return _REVISION.sub("", _COPY.sub("", _stem(submission))).replace("_", " ").strip()


def _is_revision(earlier: Submission, new: Submission) -> bool:
    """Both lie in one folder and are named after the player, and one has a mark such as "v2"."""
    folders = {PurePosixPath(each.source).parent for each in (earlier, new)}
    is_theirs = {*name_key(_base(new)).split()} <= {*name_key(earlier.player).split()}
    is_marked = any(_REVISION.search(_COPY.sub("", _stem(each))) for each in (earlier, new))
    return len(folders) == 1 and is_theirs and is_marked


def _is_same_list(one: Submission, other: Submission) -> bool:
    """A list with no name of its own goes by its file's, which says no more than that does."""
    is_named = one.list_name not in ("", _stem(one))
    return is_named and bool(one.source and other.source) and one.list_name == other.list_name

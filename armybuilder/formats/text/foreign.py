"""Knows other programs' text exports, which leave out too much to be checked."""

import re

from armybuilder.files.errors import InputError

_MARKS = re.compile(
    r"^[^\w\n]*+(?:created|exported|generated) (?:with|by|using) "
    r"|^[# ]*+\+\+ .{0,200} \+\+"
    r"|^\+ (?:faction keyword|total army points):"
    r"|^#+ configuration$",
    re.I | re.M,
)


def refuse_foreign(text: str) -> None:
    if _MARKS.search(text):
        raise InputError(
            "this is another program's text export, which leaves out too much to be checked; "
            "export the list as .rosz or .ros, or from New Recruit as JSON, and open that"
        )

"""What a community file said of a thing, kept so that exported lists can say the same."""

from typing import NamedTuple

UNSORTED = 10_000


class Origin(NamedTuple):
    name: str = ""  # Untrimmed.
    page: str = ""
    publication: str = ""  # An id.
    sort_index: int = UNSORTED
    on_link: bool = False  # Written on the link to its parent, rather than in the target.
    text: str = ""  # A rule's, with its markup.


NO_ORIGIN = Origin()

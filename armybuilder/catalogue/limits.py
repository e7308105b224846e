"""What a list must satisfy.

A `sentence` is shown after the name of the unit or detachment at fault. It may use {found},
{allowed}, {difference}, {name}, {counted} for the names of what was found, a scope word such as
{force}, and {found:is|are} for plurals.
"""

from enum import Enum, auto

from msgspec import Struct

from armybuilder.catalogue.effects import NO_EFFECTS, Effects
from armybuilder.catalogue.numbers import Number
from armybuilder.catalogue.queries import ALWAYS, Gate, Query

NO_LIMIT = -1
ALLIED_SHARE = "limit:allied-share"  # The id of the limit on what all allies may cost.


class Bound(Enum):
    MIN = auto()
    MAX = auto()


class Share(Enum):
    """What a limit's value is a percentage of."""

    OF_TOTAL = auto()
    OF_LIMIT = auto()


class Limit(Struct, frozen=True, eq=False):
    """Bounds a query. Effects on the field `id` change `value`."""

    id: str
    bound: Bound
    query: Query
    value: Number
    source: str = ""  # The id of the definition that it is written on.
    sentence: str = ""
    reason: str = ""  # Shown beside an option that this limit leaves no room for.
    note: str = ""  # Follows the sentence, in brackets.
    share: Share | None = None
    round_up: bool = False
    may_be_negative: bool = False  # Otherwise a value of NO_LIMIT lifts it.
    automatic: bool = False  # Edits add or remove selections to keep it.


class Uniform(Struct, frozen=True, eq=False):
    """Every selection tagged `among` below the owner makes the same choice of those tagged `of`."""

    id: str
    among: str
    of: str
    sentence: str  # {found} lists who has what.


class Requirement(Struct, frozen=True, eq=False):
    """Keeps something on show but locked while its gate fails."""

    gate: Gate
    reason: str  # Follows the name: "needs the Gene-crafted Provenance".
    way_out: str = ""


class Grant(Struct, frozen=True, eq=False):
    """While its gate holds, a unit unlocks `count` detachments, each with any tag in `opens`."""

    opens: tuple[str, ...]
    count: int = 1
    gate: Gate = ALWAYS


class Association(Struct, frozen=True, eq=False):
    """Lets a selection point at others that the query finds. Effects change "min" and "max"."""

    id: str
    name: str
    query: Query
    least: Number = 0
    most: Number = NO_LIMIT
    gate: Gate = ALWAYS  # Tested at each candidate, or at the source if `asks_source`.
    asks_source: bool = False
    joins: bool = False  # Its two ends count as one group.
    automatic: bool = True  # The first candidates make up its minimum.
    hidden: bool = False
    effects: Effects = NO_EFFECTS

"""A broken rule as a record, before it is worded."""

from enum import StrEnum

from msgspec import Struct

from armybuilder.catalogue.limits import Limit, Uniform
from armybuilder.catalogue.numbers import Number
from armybuilder.engine.core.nodes import Node


class Severity(StrEnum):
    ERROR = "error"
    UNCHECKED = "unchecked"  # Something could not be matched or run.
    WARNING = "warning"
    INFO = "info"


class Breach(StrEnum):
    MIN = "min"
    MAX = "max"
    UNIFORM = "uniform"
    LOCKED = "locked"
    HIDDEN = "hidden"
    NO_SLOT = "no-slot"
    NOT_UNLOCKED = "not-unlocked"
    COST_LIMIT = "cost-limit"
    MESSAGE = "message"
    ATTACHMENT = "attachment"
    RIDING = "riding"  # A load or a joining that cannot be.
    UNKNOWN = "unknown"
    UNSUPPORTED = "unsupported"
    UNSETTLED = "unsettled"
    STRUCTURE = "structure"
    MISSING = "missing"
    EVENT = "event"
    EVENT_LIMIT = "event-limit"  # The list's limit is not the event's.
    EVENT_FILE = "event-file"
    OTHER_DATA = "other-data"  # The event is judged on another set.


class Source(StrEnum):
    """Whose rule a fault breaks, or else what kept the list from being checked."""

    RULEBOOK = "rulebook"
    EVENT = "event"
    DATA = "data"
    FILE = "file"


_OF_EVENT = (Breach.EVENT, Breach.EVENT_LIMIT, Breach.EVENT_FILE)
_OF_DATA = (Breach.UNKNOWN, Breach.UNSUPPORTED, Breach.UNSETTLED, Breach.MISSING, Breach.OTHER_DATA)


class Fault(Struct, frozen=True):
    breach: Breach
    node: Node
    severity: Severity = Severity.ERROR
    found: Number | None = None
    allowed: Number | None = None
    limit: Limit | None = None
    uniform: Uniform | None = None
    cost_type: str = ""
    sentence: str = ""  # Where the check already knows the wording.

    @property
    def source(self) -> Source:
        is_points = self.cost_type == self.node.tree.catalogue.points
        if self.breach in _OF_EVENT or (is_points and self.limit_setter):
            return Source.EVENT
        return Source.DATA if self.breach in _OF_DATA else Source.RULEBOOK

    @property
    def limit_setter(self) -> str:
        """The name of the event, if that has set the list's limit."""
        roster, points = self.node.tree.roster, self.node.tree.catalogue.points
        event = roster.event
        return event.name if event and event.points and event.points == roster.limit(points) else ""

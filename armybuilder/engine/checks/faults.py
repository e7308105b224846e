"""A broken rule as a record, before it is worded."""

from dataclasses import dataclass
from enum import StrEnum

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
    UNKNOWN = "unknown"
    UNSUPPORTED = "unsupported"
    UNSETTLED = "unsettled"
    STRUCTURE = "structure"
    MISSING = "missing"


@dataclass(frozen=True, slots=True)
class Fault:
    breach: Breach
    node: Node
    severity: Severity = Severity.ERROR
    found: Number | None = None
    allowed: Number | None = None
    limit: Limit | None = None
    uniform: Uniform | None = None
    cost_type: str = ""
    sentence: str = ""  # Where the check already knows the wording.

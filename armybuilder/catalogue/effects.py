"""Effects: a change to one field, made while a gate holds."""

from collections.abc import Iterable
from enum import Enum, IntEnum, auto
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from msgspec import Struct

from armybuilder.catalogue.numbers import Number
from armybuilder.catalogue.queries import ALWAYS, ANY, Gate, Query, Repeat, queries_in, tags_needed

if TYPE_CHECKING:
    from armybuilder.catalogue.definitions import Entry
    from armybuilder.catalogue.info import Profile, RuleRef

Value: TypeAlias = Number | str | bool

# Fields. Any other field is the id of a cost type, a characteristic or a limit.
NAME = "name"
ANNOTATION = "annotation"
HIDDEN = "hidden"
PAGE = "page"
TEXT = "description"
CATEGORY = "category"
DEFAULT_AMOUNT = "defaultAmount"
DEFAULT_CHOICE = "defaultSelectionEntryId"
INFO = "add-info"
GEAR = "gear"
MESSAGES = ("error", "warning", "info")


class Op(Enum):
    SET = auto()
    ADD = auto()
    REMOVE = auto()
    SET_PRIMARY = auto()
    UNSET_PRIMARY = auto()
    APPEND = auto()
    PREPEND = auto()
    INCREMENT = auto()
    DECREMENT = auto()
    MULTIPLY = auto()
    DIVIDE = auto()
    MODULO = auto()
    POWER = auto()
    TRIANGULAR = auto()
    AT_LEAST = auto()
    AT_MOST = auto()
    REPLACE = auto()
    CUMULATIVE_ADD = auto()
    CUMULATIVE_MULTIPLY = auto()
    CUMULATIVE_POWER = auto()


# Within a layer, a field's effects run stage by stage, and as written within a stage.
_STAGES = (
    (Op.SET, Op.ADD, Op.REMOVE, Op.SET_PRIMARY, Op.UNSET_PRIMARY),
    (Op.APPEND, Op.PREPEND),
    (Op.INCREMENT, Op.DECREMENT, Op.MULTIPLY, Op.DIVIDE, Op.MODULO, Op.POWER, Op.TRIANGULAR),
    (Op.AT_LEAST, Op.AT_MOST),
    (Op.REPLACE, Op.CUMULATIVE_ADD, Op.CUMULATIVE_MULTIPLY, Op.CUMULATIVE_POWER),
)
_STAGE_OF = {op: stage for stage, ops in enumerate(_STAGES) for op in ops}


class Layer(IntEnum):
    """Each layer works on the result of the one before."""

    BASE = 0
    ARMY = 1
    PRIME = 2


class Part(Enum):
    NODE = auto()
    PROFILES = auto()
    RULES = auto()
    ASSOCIATIONS = auto()


class Reach(NamedTuple):
    """Moves an effect from its owner to the `scope` node and, from there, to what is below."""

    scope: str
    with_self: bool = False
    itself: bool = True
    entries: bool = False
    forces: bool = False
    recursive: bool = False
    tag: str = ANY
    part: Part = Part.NODE
    profile_type: str = ""
    where: Gate = ALWAYS  # Tested at each target, while the effect's gate is tested at its owner.
    one: bool = False  # Falls on a single model of those reached.
    joined: bool = False  # Also starts from whatever associations join to the scope node.


class Effect(Struct, frozen=True, eq=False, dict=True):
    field: str
    op: Op
    value: Value = ""
    gate: Gate = ALWAYS
    repeats: tuple[tuple[Repeat, ...], ...] = ()  # Summed within a tuple, multiplied across.
    source: str = ""
    layer: Layer = Layer.BASE
    reach: Reach | None = None
    bound: Number | None = None  # Arithmetic stops here, but never moves a value back to it.
    item: "RuleRef | Profile | Entry | None" = None  # What INFO and GEAR add or remove.
    join: str = " "
    find: str = ""
    position: int = 0
    skip_if_present: str = ""

    @property
    def order(self) -> tuple[int, int]:
        return self.layer, _STAGE_OF[self.op]

    @property
    def queries(self) -> tuple[Query, ...]:
        return (*queries_in(self.gate), *(each.query for level in self.repeats for each in level))

    @cached_property
    def needs(self) -> tuple[frozenset[str], ...]:
        """It cannot apply unless the list has a tag from each of these sets."""
        counted = (
            frozenset(repeat.query.tag for repeat in level)
            for level in self.repeats
            if all(repeat.query.needs_its_tag for repeat in level)
        )
        return (*tags_needed(self.gate), *counted)

    @cached_property
    def sees_itself(self) -> bool:
        """Whether this change of category could alter the answer of its own gate."""
        return self.op in (Op.SET_PRIMARY, Op.UNSET_PRIMARY) or any(
            query.tag == self.value for query in queries_in(self.gate)
        )


class Effects:
    """A definition's effects: its own by field and in running order, and those on others."""

    __slots__ = ("on", "reaching", "speaks", "unsupported")

    def __init__(self, effects: Iterable[Effect] = (), unsupported: Iterable[str] = ()) -> None:
        self.unsupported = tuple(unsupported)  # Those that were written, but cannot be run.
        self.on: dict[str, list[Effect]] = {}
        self.reaching: list[Effect] = []
        for effect in sorted(effects, key=lambda effect: effect.order):
            if effect.reach:
                self.reaching.append(effect)
            else:
                self.on.setdefault(effect.field, []).append(effect)
        self.speaks = not self.on.keys().isdisjoint(MESSAGES)


NO_EFFECTS = Effects()

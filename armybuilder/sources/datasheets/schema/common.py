"""The pieces that units, Provenances and Prime Advantages share."""

from typing import Annotated, Final, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from armybuilder.catalogue.queries import ANY, MODEL, UNIT, UPGRADE
from armybuilder.files import limits

FORMAT: Final = 1


class Table(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        defer_build=True,
        str_strip_whitespace=True,
        use_attribute_docstrings=True,
    )


class File(Table):
    format: Literal[1] = FORMAT
    """The version of the datasheet format."""


def _not_reserved(written: str) -> str:
    if written in (ANY, MODEL, UNIT, UPGRADE):
        raise ValueError(f'"{written}" is reserved; choose another id')
    return written


def _as_list(written: object) -> object:
    return [written] if isinstance(written, str) else written


def _as_text(written: object) -> object:
    return str(written) if type(written) in (int, float) else written


Id = Annotated[str, Field(pattern=r"^[\w][\w.-]*$", max_length=100), AfterValidator(_not_reserved)]
Name = Annotated[str, Field(min_length=1, max_length=200)]
Names = Annotated[list[Name], BeforeValidator(_as_list, json_schema_input_type=str | list[str])]
Amount = Annotated[int, Field(ge=0, le=limits.MAX_AMOUNT)]
Positive = Annotated[int, Field(ge=1, le=limits.MAX_AMOUNT)]
Points = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]
StatValue = Annotated[str, BeforeValidator(_as_text, json_schema_input_type=str | int)]


class Named(Table):
    name: Name
    aliases: Names = []
    """Other or former names and ids. Saved lists that use them still open."""
    source: str = ""
    """Book and page."""


class Needs(Table):
    """What must hold before something may be taken. An array means any one of its names."""

    provenance: Names = []
    allegiance: Names = []
    mode: Names = []
    detachment: Names = []
    """A detachment's name, or a kind such as Primary."""
    upgrade: Names = []
    """An upgrade of this model or of its unit."""
    holding: Names = []
    """Items, or wargear lists, of which this model holds one."""
    min_models: Amount = 0


class Who(Table):
    """Picks out models. Every key that is given must hold."""

    units: Names = []
    models: Names = []
    has: Names = []
    """Rules, types, sub-types or traits, all of which the model has."""
    has_any: Names = []
    lacks: Names = []
    holding: Names = []


class Change(Table):
    """What happens to the models that `who` picks out."""

    who: Who = Who()
    one_model: bool = False
    """It falls on only one of them, which the player may choose."""
    set: dict[str, StatValue] = {}
    change: dict[str, Points] = {}
    up_to: Points | None = None
    """A change stops at this value."""
    rename: str = ""
    gain: Names = []
    lose: Names = []
    wargear: Names = []
    lose_wargear: Names = []

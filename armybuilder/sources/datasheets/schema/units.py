"""A unit's file: its models, their options and its own."""

from typing import Annotated, Literal, Self

from pydantic import Discriminator, Field, Tag, model_validator

from armybuilder.sources.datasheets.schema.common import (
    Amount,
    Change,
    File,
    Id,
    Name,
    Named,
    Names,
    Needs,
    Points,
    Positive,
    StatValue,
    Table,
)


class Terms(Table):
    needs: Needs = Needs()
    max_models: Positive | None = None
    """How many models of the unit may take it."""
    one_per: Positive | None = None
    """One model may take it for each full this many in the unit."""


class PricedItem(Terms):
    points: Points


class ListOffer(Terms):
    list: Name


def _shape(written: object) -> str:
    if isinstance(written, dict):
        return "<list>" if "list" in written else "<table>"
    return "<array>" if isinstance(written, list) else "<value>"


def _table_or_value(written: object) -> str:
    return "<table>" if isinstance(written, dict) else "<value>"


def _array_or_one(written: object) -> str:
    return "<array>" if isinstance(written, list) else "<one>"


Price = Annotated[
    Annotated[Points, Tag("<value>")] | Annotated[PricedItem, Tag("<table>")],
    Discriminator(_table_or_value),
]
OfferPart = Annotated[
    Annotated[Name, Tag("<value>")]
    | Annotated[ListOffer, Tag("<list>")]
    | Annotated[dict[Name, Price], Tag("<table>")],
    Discriminator(
        _shape,
        custom_error_type="offer",
        custom_error_message="it should be a list's name or a table of items and prices",
    ),
]
Offer = Annotated[
    Annotated[OfferPart, Tag("<one>")] | Annotated[list[OfferPart], Tag("<array>")],
    Discriminator(_array_or_one),
]


class OptionSpec(Terms):
    """Has exactly one of `choose`, `add`, `replace` and `upgrade`."""

    id: Id
    name: str = ""
    """The heading over its items."""
    aliases: Names = []
    models: Names = []
    """Among a unit's options, makes it an option of each of these kinds of model."""
    choose: Offer | None = None
    """A compulsory choice with no default."""
    add: Offer | None = None
    """Optional extra items."""
    replace: Name | None = None
    """An item of the model's wargear, which one of those in `with` may replace."""
    with_: Offer | None = Field(default=None, alias="with")
    upgrade: Name | None = None
    """A switch on the model or the unit."""
    picks: Positive | Literal["any"] = 1
    repeats: bool = False
    """One item may be picked more than once."""
    uniform: bool = False
    """Every model makes the same choice."""
    points: Points = 0
    points_each: Points = 0
    """The price of an upgrade for each model."""
    paid_by: Names = []
    """The kinds of model that `points_each` counts, if not all."""
    max_per_detachment: Positive | None = None
    effects: list[Change] = []

    @model_validator(mode="after")
    def _has_one_shape(self) -> Self:
        shapes = (self.choose, self.add, self.replace, self.upgrade)
        if sum(shape is not None for shape in shapes) != 1:
            raise ValueError("an option needs exactly one of choose, add, replace and upgrade")
        if (self.replace is None) != (self.with_ is None):
            raise ValueError("replace and with go together")
        if self.upgrade is None and (self.points or self.points_each or self.effects):
            raise ValueError("points, points_each and effects belong to an upgrade")
        return self


class Count(Table):
    min: Amount
    max: Amount
    default: Amount | None = None
    """How many the unit's printed price covers; `min` unless given."""
    extra_points: Points = 0
    """The whole cost of one model."""

    @model_validator(mode="after")
    def _is_in_order(self) -> Self:
        if not self.min <= self.starting <= self.max:
            raise ValueError("min, default and max should be in that order")
        return self

    @property
    def starting(self) -> int:
        return self.min if self.default is None else self.default


class ModelSpec(Named):
    """A kind of model; or, with `models` of its own and no profile, a crew."""

    id: Id
    count: Annotated[
        Annotated[Positive, Tag("<value>")] | Annotated[Count, Tag("<table>")],
        Discriminator(_table_or_value),
    ] = 1
    type: str = ""
    """Its type, then any sub-types in brackets: "Infantry (Heavy)"."""
    profile: dict[str, StatValue] = {}
    wargear: Names = []
    """All that it starts with. Repeat a name for two."""
    rules: Names = []
    traits: Names = []
    remarks: list[str] = []
    needs: Needs = Needs()
    options: list[OptionSpec] = []
    models: list["ModelSpec"] = []

    @property
    def range(self) -> Count:
        if isinstance(self.count, Count):
            return self.count
        return Count.model_construct(min=self.count, max=self.count)


class Pool(Table):
    """Kinds of model that share one count."""

    id: Id
    name: Name
    models: Names
    min: Amount = 0
    max: Amount | None = None
    max_per_model: Name | None = None
    """At most one for each model of this kind."""


class UnitFile(File, Named):
    id: Id
    role: Name
    points: Points
    """The printed price of the default models."""
    purpose: str = ""
    """A sentence on what it is for."""
    rules: Names = []
    traits: Names = []
    remarks: list[str] = []
    open_points: list[str] = []
    """What no source settles. Shown on the datasheet."""
    needs: Needs = Needs()
    also_unlocks: Names = []
    """Detachments on which it may spend its unlock."""
    effects: list[Change] = []
    effects_name: str = ""
    """Names `effects` in the steps of a changed characteristic."""
    models: list[ModelSpec] = Field(min_length=1)
    pools: list[Pool] = []
    options: list[OptionSpec] = []

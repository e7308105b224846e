"""The keys of an event file."""

import datetime
import re
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from armybuilder.files.errors import InputError
from armybuilder.files.parsing import parse_toml
from armybuilder.sources.datasheets.places import Place
from armybuilder.sources.datasheets.schema.common import Name, Names, Table
from armybuilder.sources.datasheets.validation import validated

MOST_POINTS = 1_000_000
_MOST_LIMITS = 500


def _unquoted(written: object) -> object:
    """ "1,500" is plain enough; "1.500" is not."""
    if isinstance(written, str) and re.fullmatch(r"\d{1,7}|\d{1,3},\d{3}", written.strip()):
        return int(re.sub(r"\D", "", written))
    return written


def _without_sign(written: object) -> object:
    return _unquoted(written.rstrip("% ")) if isinstance(written, str) else written


Count = Annotated[int, Field(ge=0, le=MOST_POINTS, strict=True), BeforeValidator(_unquoted)]
Points = Annotated[int, Field(ge=1, le=MOST_POINTS, strict=True), BeforeValidator(_unquoted)]
Percent = Annotated[float, Field(ge=0, le=100, strict=True), BeforeValidator(_without_sign)]


class LimitTable(Table):
    of: Name
    max: Count | None = None
    min: Count | None = None
    per_points: Points | None = None
    max_percent: Percent | None = None
    min_percent: Percent | None = None
    exempt: Names = Field([], alias="except")

    @model_validator(mode="after")
    def _bounds_something(self) -> Self:
        counts, shares = (self.min, self.max), (self.min_percent, self.max_percent)
        if counts == shares == (None, None):
            raise ValueError(f'"{self.of}" needs max, min, max_percent or min_percent')
        if self.per_points and counts == (None, None):
            raise ValueError(f'per_points of "{self.of}" needs max or min beside it')
        if any(
            low is not None and high is not None and low > high for low, high in (counts, shares)
        ):
            raise ValueError(f'the minimum of "{self.of}" is above its maximum')
        return self

    @property
    def needs_points(self) -> bool:
        return (self.per_points, self.max_percent, self.min_percent) != (None, None, None)


class DataTable(Table):
    hash: Annotated[str, Field(pattern=r"^[0-9a-fA-F]*$")] = ""
    date: datetime.date | None = None

    @property
    def label(self) -> str:
        dated = f" of {self.date.day} {self.date:%B %Y}" if self.date else ""
        return f"the community's data{dated}" + (f" ({self.hash[:12]})" if self.hash else "")


class TeamTable(Table):
    name: Name
    players: Names


class EventFile(Table):
    name: Name
    points: Points | None = None
    modes: Names = []
    data: DataTable = DataTable()
    house_rules: dict[str, str] = {}  # The text of each datasheet, by its file's name.
    team_size: Annotated[int, Field(ge=1, le=20, strict=True)] = 1
    teams: list[TeamTable] = []
    limits: Annotated[list[LimitTable], Field(max_length=_MOST_LIMITS)] = []

    @model_validator(mode="after")
    def _has_points_if_needed(self) -> Self:
        for limit in self.limits:
            if limit.needs_points and self.points is None:
                raise ValueError(f'the limit on "{limit.of}" needs the event\'s points')
        return self


def parse_event(text: str) -> EventFile:
    return checked_event(parse_toml(text.encode()))


def checked_event(values: dict[str, Any]) -> EventFile:
    """Raises InputError with the first mistake, and how many more there are."""
    mistakes: list[InputError] = []
    file = validated(EventFile, values, Place("", mistakes))
    if file is None or mistakes:
        first, *rest = mistakes
        more = f" (and {len(rest)} more)" if rest else ""
        raise InputError(first.cause + more, place=first.place)
    return file

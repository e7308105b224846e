"""datasheets/community/transports.toml, whose comments explain each key."""

from collections.abc import Mapping, Sequence
from functools import cache

from msgspec import Struct

from armybuilder.files.folders import bundled_folder
from armybuilder.files.parsing import parse_toml
from armybuilder.files.reading import read_bytes

Names = Sequence[str]


class Bay(Struct, frozen=True, eq=False):
    rule: str
    takes: Names = ()
    but: Names = ()
    most: int | None = None
    bulkiest: int | None = None
    places: int | None = None
    more: int = 0
    only: bool = False
    either: bool = False


class TransportRules(Struct, frozen=True):
    games: Names
    type_columns: Names
    capacity_columns: Names
    transport: str
    bulky: str
    riders: Names
    never_ride: Names
    bar_bulky: Names
    several_units: Names
    leaders: Names
    never_join: Names
    never_joined: Names
    keep_to_their_own: Names
    mixed_factions: str
    mix_freely: Names
    also_joins: Mapping[str, Names]
    joined_only_by: Mapping[str, Names]
    bays: Sequence[Bay]


@cache
def transport_rules() -> TransportRules:
    written = parse_toml(read_bytes(bundled_folder("datasheets") / "community" / "transports.toml"))
    bays = [Bay(**each) for each in written.pop("bays")]
    return TransportRules(**written, bays=bays)

"""What we add to a game system: corrections, and what its own files cannot say about display."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from armybuilder.catalogue.definitions import FREE_DEFAULT, NO_DEFAULT
from armybuilder.catalogue.effects import Effect
from armybuilder.catalogue.limits import Uniform
from armybuilder.catalogue.queries import queries_in
from armybuilder.catalogue.wording import Wording
from armybuilder.files.errors import InputError
from armybuilder.files.parsing import parse_toml
from armybuilder.files.reading import read_bytes
from armybuilder.sources.community.constraints import Owner
from armybuilder.sources.community.elements import Element
from armybuilder.sources.community.uncounted import looks_one_level_down

OURS = "Army Builder's correction to the community data"


# What an erratum may correct wherever it occurs, in place of one entry.
_DETACHMENT = "detachment"
_UNCOUNTED_LIMIT = "uncounted limit"


@dataclass(frozen=True, slots=True)
class Erratum:
    remark: str
    uniform: Uniform | None
    additions: dict[str, Any]  # Constraints, modifiers and costs, as New Recruit's JSON has them.
    tightened: Mapping[str, dict[str, Any]]  # New attributes for the entry's constraints, by id.
    without: frozenset[str]  # The entry's own modifiers that count one of these are left out.
    default: str  # Of a group, in place of its own.

    def written_on(self, sides: Sequence[Element]) -> Element:
        """A tightened constraint is added again under its own id.

        So the data's modifiers move both, and ours is reported only where the data's passes.
        """
        copies = [
            {**constraint.attributes(), **changes}
            for side in sides
            for constraint in side.parts("constraints")
            if (changes := self._changes_to(constraint))
        ]
        constraints = [*self.additions["constraints"], *copies]
        additions = {"id": sides[0].id, **self.additions, "constraints": constraints}
        return Element(additions, sides[-1].document)

    def replaces(self, effect: Effect) -> bool:
        repeated = [repeat.query for level in effect.repeats for repeat in level]
        counted = repeated or queries_in(effect.gate)
        return any(not self.without.isdisjoint((query.tag, query.measure)) for query in counted)

    def _changes_to(self, constraint: Element) -> dict[str, Any] | None:
        if "" in self.tightened and _may_count_nothing(constraint):
            return self.tightened[""]
        return self.tightened.get(constraint.id) if constraint.id else None


@dataclass(frozen=True)
class Conventions:
    """See conventions.toml for what each means."""

    primary: str = ""
    armies: Sequence[str] = ()
    settings: Sequence[str] = ()
    notices: Sequence[str] = ()
    kinds: Sequence[str] = ()
    prime_entries: Sequence[str] = ()
    prime_prefix: str = ""
    free_defaults: bool = False
    roles: Sequence[str] = ()
    bookkeeping: str = ""
    names: Sequence[Sequence[str]] = ()
    short: Mapping[str, str] = field(default_factory=dict)
    errata: Mapping[str, list[Erratum]] = field(default_factory=dict)  # By what they correct.

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.names, self.short, self.roles)

    def is_bookkeeping(self, name: str) -> bool:
        return bool(self.bookkeeping and re.fullmatch(self.bookkeeping, name.strip()))

    def holds_primes(self, entry: Element) -> bool:
        known_as = {entry.text("targetId") or entry.id, entry.text("name")}
        return not known_as.isdisjoint(self.prime_entries)

    def kind_of(self, force_name: str) -> str:
        return next((kind for kind in self.kinds if kind in force_name), "")

    @property
    def added_ids(self) -> set[str]:
        errata = (erratum for each in self.errata.values() for erratum in each)
        return {added["id"] for erratum in errata for added in erratum.additions["constraints"]}

    def default_of(self, sides: Sequence[Element]) -> str:
        errata = (erratum for side in sides for erratum in self.errata.get(side.id, ()))
        key = "defaultSelectionEntryId"
        written = sides[-1].text(key) or sides[0].text(key)
        written = FREE_DEFAULT if written == NO_DEFAULT and self.free_defaults else written
        return next((erratum.default for erratum in errata if erratum.default), written)

    def errata_for(self, sides: Sequence[Element], owner: Owner) -> list[Erratum]:
        keys = [side.id for side in sides]
        if owner is Owner.FORCE:
            if not any(side.of_parts("id", "forceEntries", "forceEntryLinks") for side in sides):
                keys.append(_DETACHMENT)
        elif owner is not Owner.SLOT and _UNCOUNTED_LIMIT in self.errata:
            if any(_may_count_nothing(c) for side in sides for c in side.parts("constraints")):
                keys.append(_UNCOUNTED_LIMIT)
        return [erratum for key in keys for erratum in self.errata.get(key, ())]


def _may_count_nothing(constraint: Element) -> bool:
    return looks_one_level_down(constraint) and constraint.text("type") == "max"


def load_conventions(folder: Path, system_id: str) -> Conventions:
    errata: dict[str, list[Erratum]] = {}
    path = folder / "errata.toml"
    try:
        for table in _tables(path, "errata", system_id):
            errata.setdefault(table.get("every") or table["entry"], []).append(_erratum(table))
        path = folder / "conventions.toml"
        return Conventions(**next(iter(_tables(path, "systems", system_id)), {}), errata=errata)
    except InputError as error:
        raise error.in_file(path) from None
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(f"a key is missing, unknown or of the wrong kind: {error}", path) from None


def _tables(path: Path, name: str, system_id: str) -> list[dict[str, Any]]:
    tables = parse_toml(read_bytes(path)).get(name, []) if path.exists() else []
    return [table for table in tables if table.pop("system") == system_id]


def _erratum(table: dict[str, Any]) -> Erratum:
    rule, uniform = table["rule"].rstrip("."), None
    if same := table.get("uniform"):
        uniform = Uniform(table["id"], same["among"], same["of"], f"{same['message']} ({OURS})")
    constraints = [
        {"id": table["id"], "message": rule, **each} for each in table.get("constraints", ())
    ]
    modifiers = [
        {**each, "value": f"{each['value']} ({OURS})"} if each["field"] == "error" else each
        for each in table.get("modifiers", ())
    ]
    additions = {"constraints": constraints, "modifiers": modifiers, "costs": table.get("costs")}
    tightened = {each.get("id", ""): each for each in table.get("tighten", ())}
    without = frozenset(table.get("without", ()))
    # A rule that the data already states, or that holds everywhere, needs no remark.
    remark = (
        "" if tightened or without or table.keys() & {"every", "default"} else f"{rule} ({OURS})."
    )
    if "entry" in table:
        additions["id"] = table["entry"]
    return Erratum(remark, uniform, additions, tightened, without, table.get("default", ""))

"""What we add to a game system: corrections, and what its own files cannot say about display."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from armybuilder.catalogue.limits import Uniform
from armybuilder.files.errors import InputError
from armybuilder.files.parsing import parse_toml
from armybuilder.files.reading import read_bytes
from armybuilder.sources.community.elements import Element

OURS = "Army Builder's correction to the community data"


@dataclass(frozen=True, slots=True)
class Erratum:
    remark: str
    uniform: Uniform | None
    additions: dict[str, Any]  # Constraints, modifiers and costs, as New Recruit's JSON has them.
    tightened: Mapping[str, dict[str, Any]]  # New attributes for the entry's constraints, by id.

    def written_on(self, sides: Sequence[Element]) -> Element:
        """A tightened constraint is added again under its own id.

        So the data's modifiers move both, and ours is reported only where the data's passes.
        """
        copies = [
            {**constraint.attributes(), **self.tightened[constraint.id]}
            for side in sides
            for constraint in side.parts("constraints")
            if constraint.id in self.tightened
        ]
        constraints = [*self.additions["constraints"], *copies]
        return Element({**self.additions, "constraints": constraints}, sides[-1].document)


@dataclass(frozen=True)
class Conventions:
    armies: Sequence[str] = ()
    settings: Sequence[str] = ()
    kinds: Sequence[str] = ()
    prime_entries: Sequence[str] = ()
    prime_prefix: str = ""
    errata: Mapping[str, list[Erratum]] = field(default_factory=dict)  # By what they correct.

    def errata_for(self, sides: Sequence[Element]) -> list[Erratum]:
        return [erratum for side in sides for erratum in self.errata.get(side.id, ())]


def load_conventions(folder: Path, system_id: str) -> Conventions:
    errata: dict[str, list[Erratum]] = {}
    path = folder / "errata.toml"
    try:
        for table in _tables(path, "errata", system_id):
            errata.setdefault(table["entry"], []).append(_erratum(table))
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
    tightened = {each["id"]: each for each in table.get("tighten", ())}
    # A rule that the data already states needs no remark.
    remark = "" if tightened else f"{rule} ({OURS})."
    return Erratum(remark, uniform, {"id": table["entry"], **additions}, tightened)

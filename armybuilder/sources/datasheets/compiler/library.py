"""Rules and weapons, compiled once and found by name."""

from armybuilder.catalogue.glossary import split_value
from armybuilder.catalogue.info import (
    PHASE,
    SUB_TYPE,
    TRAIT,
    TYPE,
    VALUE_MARK,
    Info,
    Profile,
    ProfileType,
    Rule,
    RuleRef,
    Use,
)
from armybuilder.sources.datasheets.compiler.tags import tag
from armybuilder.sources.datasheets.gathering import Gathered, rule_key
from armybuilder.sources.datasheets.places import Names, Place, slug
from armybuilder.sources.datasheets.schema import tables

_RULES_COLUMN, _TRAITS_COLUMN = "Special Rules", "Traits"


def _weapon_type(name: str, stats: tuple[str, ...]) -> ProfileType:
    columns = tuple((tag("weapon", c), c) for c in (*stats, _RULES_COLUMN, _TRAITS_COLUMN))
    return ProfileType(slug(name), name, Use.WEAPON, columns)


_RANGED = _weapon_type("Ranged Weapon", ("R", "FP", "RS", "AP", "D"))
_MELEE = _weapon_type("Melee Weapon", ("IM", "AM", "SM", "AP", "D"))


def rule_tag(rule: Rule) -> str:
    return f"rule:{rule.id}"


def value_tag(rule: Rule, value: str) -> str:
    return f"{rule_tag(rule)}={value}"


def explained_rule(spec: tables.Explained, kind: str, extra: str = "") -> Rule:
    """The glossary's entry for a Provenance, a Prime Advantage or a mode."""
    text = _whole_text(spec, extra)
    rule_id = slug(f"{spec.name} {kind}")
    return Rule(
        rule_id,
        spec.name,
        text,
        spec.summary,
        kind,
        spec.source,
        linked=kind != "mode",
        when=tuple(spec.when),
        printed=spec.printed,
        in_play=spec.text if text != spec.text else "",
    )


def _whole_text(spec: tables.Explained, extra: str = "") -> str:
    return "\n\n".join(filter(None, (spec.text, spec.building, extra.strip())))


def _check_phases(gathered: Gathered) -> None:
    phases = [spec.name for spec, _ in gathered.rules.values() if spec.kind == PHASE]
    for written in (gathered.rules, gathered.provenances, gathered.advantages):
        for spec, place in written.values():
            for name in spec.when:
                if name not in phases:
                    place.at("when").unknown(PHASE, name, phases)


class Library:
    def __init__(self, gathered: Gathered) -> None:
        self._gathered = gathered
        self._rules: dict[str, Rule] = {}
        self._profiles: dict[str, tuple[Profile, ...]] = {}
        self._begun: set[str] = set()
        self.values_used: dict[Rule, set[str]] = {}
        self._any: Names[str] = Names("rule")
        self._of_kind = {kind: Names[str](kind) for kind in (TYPE, SUB_TYPE, TRAIT)}
        self._weapons: Names[str] = Names("weapon")
        specs = {key: spec for key, (spec, _) in gathered.rules.items()}
        for key, spec in specs.items():
            self._any.add(key, rule_key(spec))
            if spec.kind in self._of_kind:
                self._of_kind[spec.kind].add(key, spec.name, *spec.aliases)
        # Weaker claims: "Heavy" is the sub-type, "Melta" the rule Melta (X) before the trait.
        for kinds in ((TYPE, SUB_TYPE), None, (TRAIT,)):
            for key, spec in specs.items():
                if spec.kind in kinds if kinds else spec.kind != TRAIT:
                    self._any.add(key, spec.name.removesuffix(VALUE_MARK), *spec.aliases)
        for key, (weapon, _) in gathered.weapons.items():
            self._weapons.add(key, weapon.name, *weapon.aliases)
        _check_phases(gathered)

    def all_rules(self) -> list[Rule]:
        return [rule for key in self._gathered.rules if (rule := self.rule(key))]

    def ref(self, name: str, place: Place, kind: str = "") -> RuleRef | None:
        """ "Bulky (3)" with its value. `kind` is given for types, sub-types and traits."""
        names = self._of_kind.get(kind, self._any)
        bare, value = split_value(name)
        key = names.get(name) if not value else None
        if value and not kind:
            key = names.get(bare + VALUE_MARK)
        key = key or names.get(bare) or names.find(bare, place)
        rule = self.rule(key) if key else None
        if rule and value:
            self.values_used.setdefault(rule, set()).add(value)
        return RuleRef(rule, value) if rule else None

    def refs(self, names: list[str], place: Place, kind: str = "") -> list[RuleRef]:
        return [ref for name in names if (ref := self.ref(name, place, kind))]

    def type_refs(self, written: str, place: Place) -> list[RuleRef]:
        """ "Infantry (Heavy, Sergeant)" """
        main, subs = split_value(written)
        sub_types = [name.strip() for name in subs.split(",") if name.strip()]
        return self.refs([main], place, TYPE) + self.refs(sub_types, place, SUB_TYPE)

    def rule(self, key: str) -> Rule | None:
        if key not in self._rules:
            spec, place = self._gathered.rules[key]
            if key in self._begun:
                place.at("brings").report("it brings itself, directly or through other rules")
                return None
            self._begun.add(key)
            self._rules[key] = Rule(
                slug(rule_key(spec)),
                spec.name,
                _whole_text(spec),
                spec.summary,
                spec.kind,
                spec.source,
                tuple(spec.aliases),
                spec.linked,
                tuple(i for name in spec.brings for i in self._brought(name, place.at("brings"))),
                tuple(spec.when),
                spec.printed,
                tuple(spec.needs),
                tuple(spec.cues),
                tuple(sorted(spec.by_limit)),
                tuple(spec.spares),
                spec.text if spec.building else "",
            )
        return self._rules[key]

    def profiles(self, key: str) -> tuple[Profile, ...]:
        if key not in self._profiles:
            spec, place = self._gathered.weapons[key]
            self._profiles[key] = (
                *(self._profile(spec, row, _RANGED, place.at("ranged")) for row in spec.ranged),
                *(self._profile(spec, row, _MELEE, place.at("melee")) for row in spec.melee),
            )
            if not self._profiles[key]:
                place.report("a weapon needs a ranged or a melee profile")
        return self._profiles[key]

    def _brought(self, name: str, place: Place) -> tuple[Info, ...]:
        if weapon := self._weapons.get(name):
            return self.profiles(weapon)
        return tuple(self.refs([name], place))

    def _profile(
        self, spec: tables.WeaponSpec, row: tables.WeaponProfile, kind: ProfileType, place: Place
    ) -> Profile:
        rules = self.refs(row.rules, place.at("rules"))
        traits = self.refs(row.traits, place.at("traits"), TRAIT)
        name = f"{spec.name} - {row.mode}" if row.mode else spec.name
        stats = [getattr(row, heading) for _, heading in kind.columns[:-2]]
        names = [", ".join(ref.name for ref in refs) or "-" for refs in (rules, traits)]
        return Profile(slug(name), name, kind, (*stats, *names), (*rules, *traits), spec.source)

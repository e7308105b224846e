"""Our datasheets' rules, which speak for any Heresy list, whichever data it was built on."""

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.glossary import Glossary, first_value
from armybuilder.catalogue.info import PHASE, REACTION, SUB_TYPE, TOPIC, TRAIT, TYPE, Rule
from armybuilder.engine import RuleView
from armybuilder.sources.datasheets.loading import load_bundled
from armybuilder.sources.linking.joining import is_theirs

STATUS = "status"
# The Heavy sub-type is not Heavy (X), nor the Smokescreen trait the Reaction of that name.
_KINDS_APART = (TYPE, SUB_TYPE, TRAIT, REACTION, STATUS, PHASE, TOPIC, "gambit", "term")


class CoreRules:
    """Empty for another game."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.glossary = _glossary(catalogue)
        self._by_name = {_name(rule.name, rule.kind): rule for rule in self.glossary.rules}

    def of_kind(self, kind: str) -> list[Rule]:
        return [rule for rule in self.glossary.rules if rule.kind == kind]

    def named(self, name: str, kind: str) -> Rule | None:
        return self._by_name.get(_name(name, kind))

    def twin(self, rule: RuleView) -> Rule | None:
        """The rule itself if it is ours, or else ours of the same name."""
        name = rule.written_as or rule.name
        # Community data writes a few sub-types as special rules.
        kind = SUB_TYPE if f"{name} {SUB_TYPE}".casefold() in rule.summary.casefold() else rule.kind
        return self.glossary.rule(rule.id) or self.named(name, rule.kind) or self.named(name, kind)


def _glossary(catalogue: Catalogue) -> Glossary:
    for source in catalogue.sources:
        if not is_theirs(source.info.id) and any(r.kind == PHASE for r in source.glossary.rules):
            return source.glossary
    return load_bundled().glossary if is_theirs(catalogue.info.id) else Glossary((), ())


def _name(name: str, kind: str) -> tuple[str, str]:
    kind = REACTION if REACTION in kind else kind if kind in _KINDS_APART else ""
    return first_value(name)[0].casefold().removesuffix(f" {REACTION}"), kind

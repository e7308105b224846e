"""Runs every check, and gives the results as clients see them."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from armybuilder.catalogue.numbers import Number
from armybuilder.engine.checks.attachments import attachment_faults
from armybuilder.engine.checks.availability import availability_faults
from armybuilder.engine.checks.faults import Breach, Fault, Severity, Source
from armybuilder.engine.checks.limits import cost_limit_faults, limit_faults
from armybuilder.engine.checks.structure import missing_library_faults, structure_faults
from armybuilder.engine.checks.uniform import choices_made, uniform_faults
from armybuilder.engine.checks.unlocks import Matching, unlock_faults
from armybuilder.engine.checks.wording import blamed, message, place_of
from armybuilder.engine.core.tree import Tree


@dataclass(frozen=True, slots=True)
class Problem:
    severity: Severity
    rule: Breach
    where: str
    message: str
    found: Number | None
    allowed: Number | None
    at: int | None = field(compare=False)  # The unit, setting or detachment; None for the list.
    path: tuple[str, ...] = field(compare=False)  # Of the control at fault on that unit's sheet.
    fault: Fault = field(compare=False, repr=False)

    @property
    def identity(self) -> tuple[object, ...]:
        """A problem whose figures alone change, such as points over the limit, is the same one."""
        return self.at, self.rule, self.fault.limit.id if self.fault.limit else self.path

    @property
    def source(self) -> Source:
        return self.fault.source


def find_faults(tree: Tree, matching: Matching) -> list[Fault]:
    faults = [
        *structure_faults(tree),
        *missing_library_faults(tree),
        *cost_limit_faults(tree),
        *unlock_faults(tree, matching),
        *limit_faults(tree),
        *uniform_faults(tree),
        *availability_faults(tree),
        *attachment_faults(tree),
    ]
    return faults if tree.settled else [Fault(Breach.UNSETTLED, tree.top), *faults]


def problems_from(faults: Iterable[Fault]) -> tuple[Problem, ...]:
    """The gravest first, then in list order. Stacks that break a rule alike are one problem."""
    ranks = list(Severity)
    problems: dict[tuple[int | None, object], Problem] = {}
    for fault in sorted(faults, key=lambda f: (ranks.index(f.severity), blamed(f).first)):
        at, text = blamed(fault).id, message(fault)
        culprit = choices_made(fault.uniform, fault.node)[-1][0] if fault.uniform else fault.node
        problems.setdefault(
            (at, _gist(fault) or text),
            Problem(
                fault.severity,
                fault.breach,
                place_of(blamed(fault)),
                text,
                fault.found,
                fault.allowed,
                at,
                culprit.path if culprit.root is blamed(fault) else (),
                fault,
            ),
        )
    return tuple(problems.values())


def _gist(fault: Fault) -> object:
    """Community data often sets one limit at several scopes, and one slip breaks them all."""
    if fault.limit is None or fault.limit.sentence:
        return None
    query = fault.limit.query
    return fault.node.path, fault.node.key, query.tag, query.measure, fault.found, fault.allowed

"""Checks that each selection points at as many others as it should, and at the right ones."""

from collections.abc import Iterator

from armybuilder.catalogue import show_number
from armybuilder.engine.checks.faults import Breach, Fault, Severity
from armybuilder.engine.core.associations import ties_in
from armybuilder.engine.core.tree import Tree
from armybuilder.engine.core.values import name_of


def attachment_faults(tree: Tree) -> Iterator[Fault]:
    for tie in ties_in(tree):
        source, found = tie.source, len(tie.targets) + len(tie.strays)
        what = f"{name_of(source)} ({tie.association.name})"
        for stray in tie.strays:
            sentence = f"{what} cannot be attached to {name_of(stray)}"
            yield Fault(Breach.ATTACHMENT, source, sentence=sentence)
        if 0 <= tie.most < found:
            sentence = f"{what} may be attached to {show_number(tie.most)} at most, not {found}"
            yield Fault(
                Breach.ATTACHMENT, source, Severity.ERROR, found, tie.most, sentence=sentence
            )
        if found < tie.least:
            # Files from other programs never record attachments, so a lack of them is no proof.
            severity = Severity.WARNING if tie.association.automatic else Severity.ERROR
            sentence = f"{what} must be attached to {show_number(tie.least)}, but is to {found}"
            yield Fault(Breach.ATTACHMENT, source, severity, found, tie.least, sentence=sentence)

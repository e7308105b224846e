"""Checks that each selection points at as many others as it should, and at the right ones."""

from collections.abc import Iterator

from armybuilder.catalogue.numbers import Number, show_number
from armybuilder.engine.checks.faults import Breach, Fault, Severity
from armybuilder.engine.core.associations import ties_of
from armybuilder.engine.core.tree import Tree
from armybuilder.engine.core.values import name_of


def attachment_faults(tree: Tree) -> Iterator[Fault]:
    for tie in ties_of(tree.nodes):
        source, found = tie.source, len(tie.targets) + len(tie.strays)
        what = "it" if source.root is source else name_of(source)
        how = f" ({tie.association.name})" if tie.association.name not in ("", what) else ""
        for stray in tie.strays:
            sentence = f"{what} cannot be attached to {name_of(stray)}{how}"
            yield Fault(Breach.ATTACHMENT, source, sentence=sentence)
        if 0 <= tie.most < found:
            sentence = f"{what} may have {_attachments(tie.most)} at most{how}, but has {found}"
            yield Fault(
                Breach.ATTACHMENT, source, Severity.ERROR, found, tie.most, sentence=sentence
            )
        if found < tie.least:
            # Files from other programs never record attachments, so a lack of them is no proof.
            severity = Severity.WARNING if tie.association.automatic else Severity.ERROR
            sentence = f"{what} needs {_attachments(tie.least)}{how}, but has {found}"
            yield Fault(Breach.ATTACHMENT, source, severity, found, tie.least, sentence=sentence)


def _attachments(count: Number) -> str:
    return f"{show_number(count)} attachment{'' if count == 1 else 's'}"

"""What follows an option's name to tell it from another: `Chainsword (replaces Bolter)`."""

from armybuilder.catalogue.definitions import Group
from armybuilder.catalogue.labels import exchanged_in
from armybuilder.engine.queries import Node
from armybuilder.formats.text.vocabulary import names_of


def qualifiers_of(node: Node) -> list[str]:
    """The plainest first."""
    if node.root is node:
        return [f"as {node.catalogue.name_of(node.primary).rpartition(' - ')[2]}"]
    groups = node.groups[::-1]
    swap = next((group for group in groups if _standard_name(group)), None)
    ways = ["standard"] if swap and swap.default in node.entry.ids else []
    ways += [f"replaces {_standard_name(swap)}" if swap else "added"]
    lists = groups[: groups.index(swap)] if swap else groups
    ways += [f"as {group.name}" for group in lists if not exchanged_in(group.name)]
    if swap:
        source = "from " + " / ".join(g.name for g in lists[::-1]) if lists else "directly"
        ways += [f"replaces {_standard_name(swap)} {source}"]
    elif len(groups) > 1:
        ways += [f"as {' / '.join(group.name for group in node.groups)}"]
    return [*ways, *(f"as {name}" for group in groups for name in names_of(group))]


def _standard_name(group: Group) -> str:
    if group.standard:
        return group.standard.entry.name
    # A wargear list may have a default of its own, which nothing replaces.
    own = (each.name for each in group.members if group.minimums and group.default in each.ids)
    return next(own, "") or exchanged_in(group.name)

"""Words a broken limit that has no sentence of its own. See `wording.fill` for the blanks."""

from decimal import Decimal

from armybuilder.catalogue.definitions import Slot
from armybuilder.catalogue.english import listed
from armybuilder.catalogue.limits import Bound, Limit, Share
from armybuilder.catalogue.numbers import show_number
from armybuilder.catalogue.queries import FORCES, SELECTIONS
from armybuilder.engine.checks.faults import Fault
from armybuilder.engine.checks.pools import Pool, cap_of, pools_of
from armybuilder.engine.checks.reasons import why_no_room
from armybuilder.engine.core.gauges import limit_scope
from armybuilder.engine.core.nodes import Kind, Node
from armybuilder.engine.core.settle import untaken
from armybuilder.engine.core.values import is_out_of_sight, name_of, tag_name

_MOST_CHOICES_NAMED = 3


def limit_template(fault: Fault, subject: Node) -> str:
    limit, node = fault.limit, fault.node
    assert limit
    scope = limit_scope(limit, node)
    where = _where(scope, subject)
    if limit.query.measure not in (SELECTIONS, FORCES):
        pools = pools_of(node) if node.kind is Kind.FORCE else ()
        pool = next((pool for pool in pools if pool.limit is limit), None)
        return _unlocks(pool) if pool else _spending(fault, limit, where, subject)
    if isinstance(node.definition, Slot) and scope is subject and limit.share is None:
        return _slots(fault, node.definition)
    if node.kind is Kind.SELECTION and (reason := _why_none_is_allowed(fault)):
        return f"{'it' if node is subject else '{name}'} {reason}; remove it"
    if node is subject and scope is node:
        what = _counted_within(limit, node)
    elif node.kind is Kind.GROUP and _stem(node) == _stem(subject):
        what = "option{allowed:|s}"
    elif node is subject and node.in_list:
        return _copies(fault, where)
    else:
        # A group's name is quoted, since it is often a whole sentence.
        what = f'from "{name_of(node).rstrip(": ")}"' if node.kind is Kind.GROUP else "{name}"
    if limit.bound is Bound.MIN:
        if node.kind is Kind.GROUP and not fault.found:
            few = _few_choices(node) if fault.allowed == 1 else ""
            return f"choose {few}{where}" if few else f"choose {{allowed}} {what}{where}"
        return f"needs at least {{allowed}} {what}{where}, but has {{found}}; add {{difference}}"
    if not fault.allowed:
        return f"may not have any {what}{where}; remove {{difference}}"
    return f"may have at most {{allowed}} {what}{where}, but has {{found}}; remove {{difference}}"


def _few_choices(group: Node) -> str:
    """ "Loyalist or Traitor", for a setting with no more to choose from than that."""
    if not (group.root and group.root.entry.setting):
        return ""
    options = group.holder.entry.options.values()
    nodes = (untaken(group.holder, each) for each in options if group.definition in each.groups)
    names = [name_of(node) for node in nodes if not is_out_of_sight(node)]
    return listed(names) if len(names) <= _MOST_CHOICES_NAMED else ""


def _why_none_is_allowed(fault: Fault) -> str:
    assert fault.limit
    barred = fault.limit.bound is Bound.MAX and fault.allowed == 0
    return why_no_room(fault.limit, fault.node) if barred else ""


def _counted_within(limit: Limit, node: Node) -> str:
    """What a unit's or a detachment's limit on its own contents counts."""
    query = limit.query
    if query.tag not in node.definition.ids and (name := tag_name(node, query.tag)):
        return name
    if query.measure == FORCES:
        return "detachment{allowed:|s}"
    counts_units = node.kind is Kind.FORCE and not query.deep
    return ("unit" if counts_units else "selection") + "{allowed:|s}"


def _stem(node: Node) -> str:
    return name_of(node).rstrip(": ").removesuffix("s").casefold()


def _where(scope: Node | None, subject: Node) -> str:
    if scope is None or not scope.in_list or scope is subject:
        return ""
    if scope.kind is Kind.ROSTER:
        return " in the army"
    if scope.kind is Kind.FORCE:
        return f" in {name_of(scope)}"
    return f" for {'each' if scope.number > 1 else 'the'} {name_of(scope)}"


def _copies(fault: Fault, where: str) -> str:
    assert fault.limit
    if fault.limit.bound is Bound.MIN:
        return f"at least {{allowed}} must be taken{where}, but there {{found:is|are}} {{found}}"
    if not fault.allowed:
        return f"it may not be taken{where} as things stand; remove it"
    return f"only {{allowed}} may be taken{where}, but there are {{found}}; remove {{difference}}"


def _slots(fault: Fault, slot: Slot) -> str:
    assert fault.limit
    if fault.limit.bound is Bound.MIN:
        return "needs at least {allowed} {name}, but has {found}; add {difference}"
    room = "only {allowed} slot{allowed:|s}" if (fault.allowed or 0) > 0 else "no slot"
    mend = "make {difference} no longer Prime" if slot.prime_of else "move or remove {difference}"
    return f"{{found}} {{name}} unit{{found:|s}}, but it has {room} for {{found:it|them}}; {mend}"


def _unlocks(pool: Pool) -> str:
    room = "only {allowed} {allowed:is|are}" if pool.allowed > 0 else "none is"
    return (
        f"{{found}} {pool.counted(pool.used)}, but {room} unlocked; "
        "add an officer who unlocks more, or remove {difference}"
    )


def _spending(fault: Fault, limit: Limit, where: str, subject: Node) -> str:
    node = fault.node
    cap = cap_of(limit, node)
    percent, of_limit = cap.percent, cap.of_limit
    if limit.share:
        percent, of_limit = Decimal(limit.value), limit.share is Share.OF_LIMIT
    whole = "the limit" if of_limit else "what is spent"
    share = "" if percent is None else f" ({show_number(percent)}% of {whole})"
    names = [tag_name(node, query.tag) for query in cap.deducted_for]
    if fault.found or not names:
        names.insert(0, "it" if node is subject else "{name}")
    where = "" if node is subject else where
    unit = "points" if cap.deducted_for else "{measure}"
    spent = f"{show_number((fault.found or 0) + cap.deducted)} {unit}"
    allowed = show_number((fault.allowed or 0) + cap.deducted)
    side = "least" if limit.bound is Bound.MIN else "most"
    mend = "add {difference}" if limit.bound is Bound.MIN else "cut {difference}"
    if share and not of_limit:
        # Spending moves this kind of cap too, so the difference is not what would mend it.
        mend = "spend more on it" if limit.bound is Bound.MIN else "cut it, or spend more elsewhere"
    if not cap.deducted_for and (reason := _why_none_is_allowed(fault)):
        return f"{spent} are spent on {names[0]}{where}, but none are allowed yet: it {reason}"
    return (
        f"{spent} are spent on {' and '.join(names)}{where}, but the {side} allowed is "
        f"{allowed}{share}; {mend}"
    )

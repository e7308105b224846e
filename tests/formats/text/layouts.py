"""A list as New Recruit and BattleScribe print it, and random lists to print."""

from decimal import Decimal

from armybuilder.catalogue.numbers import plain_number
from armybuilder.engine import Choice, edits, evaluate, walk_controls
from armybuilder.engine.queries import name_of
from armybuilder.formats.text.vocabulary import is_model


def new_recruit(report, prices_each=True, prefixed=False):
    def cost(points):
        return f" [{plain_number(points)} Point(s)]" if points else ""

    def named(node, counted=False):
        count = f"{node.amount}x " if counted or node.amount > 1 else ""
        heads = node.number if is_model(node.entry) else node.holder.number
        price = Decimal(_points(node)) / heads if prices_each else _points(node)
        return f"{count}{_written(node)}{cost(price)}"

    def items(node):
        held = [each for each in node.children if not is_model(each.entry)]
        return [
            named(each) + (f" ({', '.join(items(each))})" if each.children else "") for each in held
        ]

    def models(node, bullets):
        for model in (each for each in node.children if is_model(each.entry)):
            yield f"{bullets}{named(model, counted=True)}: {', '.join(items(model))}".rstrip(": ")
            yield from models(model, bullets + "• ")

    def unit(node):
        kinds = [each for each in node.children if is_model(each.entry)]
        alone = len(kinds) == 1 and kinds[0].amount == 1 and _written(kinds[0]) == _written(node)
        own = [*(items(kinds[0]) if alone else ()), *items(node)]
        yield f"{named(node)}: {', '.join(own)}".rstrip(" " if kinds else ": ")
        yield from () if alone else models(node, "• ")

    faction = report.forces[0].node.faction.name.strip()
    lines = [f"{faction} - {report.roster.name} -{cost(report.points)}"]
    for force in (each.node for each in report.forces):
        owner = f"{force.faction.name.strip()} - " if prefixed else ""
        lines += ["", f"# ++ {owner}{_written(force)} ++{cost(_points(force))}"]
        for role, roots in _by_role(force):
            lines.append(f"## {role}{cost(sum(map(_points, roots)))}")
            lines += [*(line for root in roots for line in unit(root)), ""]
    return "\n".join(lines)


def battlescribe(report):
    def cost(points):
        return f" [{points:,}Point(s)]" if points else ""

    def named(node):
        return f"{node.number}x {_written(node)}" if node.number > 1 else _written(node)

    def entry(node, head, dots):
        plain = sorted((named(each) for each in node.children if not each.children), key=str.lower)
        yield f"{dots}{head}: {', '.join(plain)}".rstrip(": ")
        for child in (each for each in node.children if each.children):
            yield from entry(child, named(child), dots + ". ")

    lines = []
    for force in (each.node for each in report.forces):
        lines += [
            f"++ {_written(force)} ({force.faction.name.strip()}){cost(_points(force))} ++",
            "",
        ]
        for role, roots in _by_role(force):
            lines += [f"+ {role} +", ""]
            for root in roots:
                lines += [*entry(root, named(root) + cost(_points(root)), ""), ""]
    lines += [f"++ Total:{cost(report.points)} ++", ""]
    return "\r\n".join([*lines, "Created with BattleScribe (https://battlescribe.net)"])


def grown(rng, roster, catalogue, units):
    """Adds units with random options, keeping each that leaves the list without an error."""

    def errors(each):
        return sum(problem.severity == "error" for problem in evaluate(each, catalogue).problems)

    for _ in range(units * 4):
        report, changed = evaluate(roster, catalogue), roster
        if len(report.units) >= units:
            break
        home = rng.choice(report.detachments).id
        if (offers := [o for o in report.detachment_offers if not o.locked]) and rng.random() < 0.4:
            offer, home = rng.choice(offers), edits.next_id(roster)
            changed = edits.add_force(roster, catalogue, offer.key, offer.parent_id)
        report = evaluate(changed, catalogue)
        free = {slot.category for slot in report.force(home).slots if slot.has_room}
        if offers := [o for o in report.unit_offers(home) if o.category in free and not o.locked]:
            unit_id = edits.next_id(changed)
            changed = edits.add_unit(changed, catalogue, home, rng.choice(offers).key)
            for _ in range(rng.randrange(7)):
                armed = _with_random_option(rng, changed, catalogue, unit_id)
                changed = armed if errors(armed) <= errors(changed) else changed
            roster = roster if errors(changed) else changed
    return evaluate(roster, catalogue)


def _with_random_option(rng, roster, catalogue, unit_id):
    controls = walk_controls(evaluate(roster, catalogue).sheet(unit_id))
    if not (choices := [c for c in controls if isinstance(c, Choice) and not c.locked]):
        return roster
    choice = rng.choice([c for c in choices if c.is_model] * 3 + choices)
    count = rng.choice([1, 1, choice.holders, choice.count + 1])
    return edits.set_count(roster, catalogue, unit_id, choice.path, count)


def contents(report):
    """Each unit's price and all that its models hold, in no order."""

    def held(node):
        counts = {}
        for each in node.descendants():
            counts[name_of(each)] = counts.get(name_of(each), 0) + each.number
        return sorted(counts.items())

    return sorted((unit.name, unit.points, held(unit.node)) for unit in report.units)


def _written(node):
    """Other programs print the data's own names, not our rewordings."""
    if getattr(node.definition, "is_frame", False):
        return "Allied Detachment and its Auxiliary"
    return name_of(node).replace(
        node.definition.name, node.definition.written_name or node.definition.name
    )


def _points(node):
    return node.cost(node.catalogue.points)


def _by_role(force):
    roles = {}
    for root in force.children:
        role = force.catalogue.name_of(root.primary) or "Army Configuration"
        roles.setdefault(role, []).append(root)
    return roles.items()

"""Sets every price and profile of our datasheets beside the community's."""

import re

from armybuilder.catalogue.english import folded
from armybuilder.catalogue.info import InfoGroup, Profile, RuleRef, Use
from armybuilder.catalogue.numbers import show_number
from armybuilder.engine import Breach, Choice, edits, evaluate, walk_controls
from armybuilder.engine.checks.availability import hiding
from armybuilder.engine.core.settle import costs_of, untaken
from armybuilder.engine.core.values import name_of
from armybuilder.engine.views.info import shown_by
from armybuilder.formats.bridge.lists import convert
from armybuilder.formats.bridge.places import places_for
from armybuilder.formats.bridge.table import is_scaffolding, item_names_of, spellings, table
from armybuilder.formats.bridge.units import counterpart
from armybuilder.formats.bridge.wants import Want, is_holder
from tests.formats.bridge.shapes import militia

HEADINGS = {"Front Armour": "Front", "Side Armour": "Side", "Rear Armour": "Rear"}
HEADINGS |= {"Transport Capacity": "Capacity"}
LISTS = ("Special Rules", "Traits")


class Comparison:
    """`differences` are sentences; `counts` says how much was compared."""

    def __init__(self, theirs):
        self.theirs = theirs
        self.differences = set()
        self.counts = dict.fromkeys(("units", "prices", "models", "weapons"), 0)
        self._weapons_seen = set()
        plain = militia(side="Traitor")
        provenances = next(s for s in plain.report.settings if s.name == "Provenance")
        # Against the rules, but it brings out every option at once.
        everything = militia(*(choice.name for choice in provenances.choices), side="Traitor")
        for offer in plain.report.unit_offers(plain.primary):
            for ours, other in self._shapes(plain, offer.name):
                self._compare_price(ours, other)
                self._compare_models(ours, other)
            for ours, other in self._shapes(everything, offer.name):
                self._compare_price(ours, other)
                for pair in self._holders(ours, other):
                    self._compare_options(*pair)

    def _shapes(self, army, name):
        """The unit on both sides: as it starts, and with each extra model or unit upgrade."""
        start = army.roster
        unit = army.add(name)
        rosters, ours = [army.roster], army.catalogue
        army.roster = start
        for choice in walk_controls(evaluate(rosters[0], ours).sheet(unit)):
            if isinstance(choice, Choice) and len(choice.path) == 1:
                option = evaluate(rosters[0], ours).tree.by_id[unit].entry.options[choice.path[0]]
                if is_holder(option.entry) or not (choice.locked or _is_prime(option)):
                    more = edits.set_count(rosters[0], ours, unit, choice.path, choice.count + 1)
                    faults = evaluate(more, ours).faults
                    if not any(f.breach is Breach.MAX and f.node.holder.id == unit for f in faults):
                        rosters.append(more)
        for roster in rosters:
            converted = evaluate(convert(roster, ours, self.theirs).roster, self.theirs)
            if not converted.units:
                self.differences.add(f"{name}: not there")
                return
            theirs = converted.tree.by_id[converted.units[-1].id]
            yield evaluate(roster, ours).tree.by_id[unit], theirs

    def _holders(self, ours, theirs):
        yield ours, theirs
        for member in ours.children:
            if is_holder(member.entry):
                key = counterpart(member, theirs.entry).key
                yield from self._holders(member, next(c for c in theirs.children if c.key == key))

    def _differ(self, where, ours, theirs):
        if ours != theirs:
            self.differences.add(f"{where}: {ours} here, {theirs} there")

    def _compare_price(self, ours, theirs):
        self.counts["units"] += 1
        prices = (show_number(n.tree.cost(n, n.tree.catalogue.points)) for n in (ours, theirs))
        self._differ(f"{ours.entry.name}, points", *prices)

    def _compare_models(self, ours, theirs):
        for model, other in self._holders(ours, theirs):
            if stats := _stats(model):
                self.counts["models"] += 1
                other_stats = _stats(other) or _stats(other.holder)
                for heading, value in stats.items():
                    where = f"{ours.entry.name}, {model.entry.name}, {heading}"
                    self._differ(where, value, other_stats.get(heading))

    def _compare_options(self, ours, theirs):
        unit = ours.root.entry.name
        fixed = [option for option, _ in ours.entry.carries]
        fixed += [swap.standard for swap in ours.entry.swaps]
        for option in (*fixed, *ours.entry.options.values()):
            node = untaken(ours, option)
            if is_holder(option.entry) or hiding(node) or _is_prime(option):
                continue
            places = _places(node, theirs)
            # A unit upgrade may be charged on the models, so those are taken and priced whole.
            if option not in fixed and ours.root is not ours:
                self.counts["prices"] += 1
                price = costs_of(node).get(ours.tree.catalogue.points, 0)
                if price not in (prices := sorted({place.price for place in places})):
                    there = " or ".join(map(show_number, prices)) or "not"
                    self._differ(f"{unit}, {option.entry.name}", show_number(price), there)
            if places:
                self._compare_weapon(option.entry, places)
        for option in theirs.entry.options.values():
            node = untaken(theirs, option)
            if is_holder(option.entry) or is_scaffolding(option) or hiding(node):
                continue
            price = costs_of(node).get(self.theirs.points, 0)
            if (option.entry.minimums and not price) or _is_combined(option):
                continue
            places = _places(node, ours)
            if any(place.holder is ours.root for place in places):
                continue
            if price not in (prices := sorted({place.price for place in places})):
                here = " or ".join(map(show_number, prices)) or "not"
                self._differ(f"{unit}, {name_of(node)}", here, show_number(price))

    def _compare_weapon(self, entry, places):
        ours = _weapon_profiles(entry)
        theirs = [_weapon_profiles(place.node.entry) for place in places]
        if ours and (seen := (ours, *theirs)) not in self._weapons_seen:
            self._weapons_seen.add(seen)
            self.counts["weapons"] += len(ours)
            if ours not in theirs:
                name = entry.carries[0][0].entry.name if len(entry.carries) == 1 else entry.name
                mine, other = ({f for p in side for f in p} for side in (ours, theirs[0]))
                sides = (", ".join(sorted(only)) or "-" for only in (mine - other, other - mine))
                self.differences.add("{}: {} here, {} there".format(name, *sides))


def _is_prime(option):
    return any(group.prime for group in option.groups)


def _is_combined(option):
    return folded(option.entry.name) in table().combined


def _places(node, holder):
    """Either side may put on a lone model what the other puts on its unit."""
    want = Want("", item_names_of(node.entry) | spellings([name_of(node)]))
    near = [holder, *([holder.holder] if holder.holder.root else []), *holder.children]
    near = [other for other in near if other is holder or is_holder(other.entry)]
    return next(filter(None, (places_for(want, other) for other in near)), [])


def _plain(value):
    value = re.sub(r'["”″\s*^]', "", value).casefold().replace("’", "'")
    return "-" if value in ("", "–", "—") else value


def _stats(node):
    profiles = (view for view in shown_by(node).profiles if view.use is Use.MODEL)
    return {
        HEADINGS.get(stat.name, stat.name): _plain(stat.value)
        for view in list(profiles)[:1]
        for stat in view.stats
        if stat.name != "Type"
    }


def _weapon_profiles(entry):
    """Each as a set of facts such as "AP 4" and "heavy(rs)", since names and orders differ."""
    parts = [option.entry for option, _ in entry.carries]
    parts += [
        option.entry
        for option in entry.options.values()
        if any(limit.value > 0 for limit in option.entry.minimums)
    ]
    own = frozenset(map(_facts, _profiles(entry.info)))
    return own.union(*map(_weapon_profiles, parts))


def _profiles(infos):
    for info in infos:
        if isinstance(info, InfoGroup):
            yield from _profiles(info.members)
        elif isinstance(info, RuleRef):
            yield from _profiles(info.rule.brings)
        elif isinstance(info, Profile) and info.type.use is Use.WEAPON and not info.hidden:
            yield info


def _facts(profile):
    facts = set()
    for (_, heading), value in zip(profile.type.columns, profile.values, strict=True):
        if heading in LISTS:
            facts.update(map(_plain, re.split(r",(?![^(]*\))", value)))
        else:
            facts.add(f"{heading} {_plain(value)}")
    return frozenset(facts - {"-"})

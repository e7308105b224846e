"""Builds lists by name through the real edits, as a player would."""

from armybuilder.engine import Choice, Severity, edits, evaluate, walk_controls
from armybuilder.sources.datasheets.loading import load_bundled


class Army:
    def __init__(self, *provenances, side="Loyalist", limit=3000, mode=None, catalogue=None):
        self.catalogue = catalogue or load_bundled()
        self.roster = edits.new_roster(self.catalogue, "Test", limit)
        self.choose("Allegiance", side)
        self.choose("Provenance", *provenances)
        self.choose("Mode", *([mode] if mode else []))
        self.primary = edits.next_id(self.roster)
        self.edit(edits.add_primary)

    @property
    def report(self):
        return evaluate(self.roster, self.catalogue)

    @property
    def errors(self):
        return [p.message for p in self.report.problems if p.severity is Severity.ERROR]

    def edit(self, edit, *arguments):
        self.roster = edit(self.roster, self.catalogue, *arguments)

    def choose(self, setting_name, *names):
        setting = next(s for s in self.report.settings if s.name == setting_name)
        paths = {choice.name: choice.path for choice in setting.choices}
        self.edit(edits.set_choices, setting.id, [paths[name] for name in names])

    def offer(self, name):
        return next(offer for offer in self.report.detachment_offers if offer.name == name)

    def detachment(self, name):
        offer, new = self.offer(name), edits.next_id(self.roster)
        self.edit(edits.add_force, offer.key, offer.parent_id)
        return new

    def add(self, name, force=None):
        """`force` is a detachment's id, or the name of a new one."""
        force = self.detachment(force) if isinstance(force, str) else force or self.primary
        key = next(offer.key for offer in self.report.unit_offers(force) if offer.name == name)
        new = edits.next_id(self.roster)
        self.edit(edits.add_unit, force, key)
        return new

    def choice(self, unit, *names):
        """The first option with the last name, under the models and groups named before it."""
        controls = self.report.sheet(unit)
        for name in names[:-1]:
            named = (c.controls for c in walk_controls(controls) if c.name == name)
            controls = next(filter(None, named))
        found = walk_controls(controls)
        return next(c for c in found if isinstance(c, Choice) and c.name == names[-1])

    def take(self, unit, *names, count=1):
        self.edit(edits.set_count, unit, self.choice(unit, *names).path, count)

    def unit(self, unit):
        return self.report.unit(unit)

    def models(self, unit, name=None):
        return [model for model in self.unit(unit).models if name in (None, model.base_name)]

    def stat(self, unit, stat, model=None):
        """The one value that all such models have."""
        (value,) = {found.stats[stat] for found in self.models(unit, model)}
        return value

    def rules(self, unit, model=None):
        return {rule.name for found in self.models(unit, model) for rule in found.rules}

    def loadouts(self, unit, model):
        return {
            tuple(sorted(gear.name for gear in found.gear if gear.chosen)): found.count
            for found in self.models(unit, model)
        }

"""Plays a round of Combat with dice, model by model. It shares nothing with the calculator.

A side is a dictionary, and its "models" are dictionaries in the order in which it gives them up.
"""

from collections import Counter


class MeleeTable:
    def __init__(self, random, sides):
        self.random = random
        self.sides = [
            side | {"models": [model | {"left": model["W"]} for model in side["models"]]}
            for side in sides
        ]
        self.hates = [any(m["type"] == "Infantry" for m in side["models"]) for side in sides[::-1]]
        self.fear = [max(m["fear"] for m in side["models"]) for side in sides[::-1]]
        self.aflame = [0, 0]
        self.count = Counter()

    def d6(self):
        return int(self.random.random() * 6) + 1

    def living(self, side):
        return [model for model in self.sides[side]["models"] if model["left"] > 0]

    def commonest(self, side, stat):
        values = [model[stat] for model in self.living(side)]
        return max(values, key=lambda value: (values.count(value), value))

    def impact(self, side, model, stat):
        own = self.sides[side]
        return own["charged"] and not own["status"] and model["rules"].get("Impact") == stat

    def value(self, side, model, stat):
        column = model[stat + "M"]
        if column[0].isdigit():
            return int(column) + self.impact(side, model, stat + "M")
        bonus = self.impact(side, model, stat) + self.impact(side, model, stat + "M")
        return max(0, model[stat] + (0 if column.isalpha() else int(column)) + bonus)

    def initiative(self, side, model):
        return 1 if self.sides[side]["status"] else self.value(side, model, "I")

    def play(self):
        steps = {self.initiative(s, model) for s in (0, 1) for model in self.living(s)}
        for step in sorted(steps, reverse=True):
            if self.living(0) and self.living(1):
                wounds = [self.strike(side, step) for side in (0, 1)]
                for side in (0, 1):
                    for group in wounds[side]:
                        self.allocate(1 - side, *group)
        self.resolve()
        return self.count

    def strike(self, side, step):
        """The wounds of each kind of model that strikes now."""
        size = [sum(model["bulky"] for model in self.living(each)) for each in (0, 1)]
        skill, toughness = self.commonest(1 - side, "WS"), self.commonest(1 - side, "T")
        groups = {}
        for model in self.living(side)[-self.sides[side]["engaged"] :]:
            if self.initiative(side, model) != step:
                continue
            rules, damage = model["rules"], model["D"]
            attacks = self.value(side, model, "A")
            attacks += rules.get("Reaping Blow", 0) * (size[side] < size[1 - side])
            if "Force" in rules and not self.fails(model["WP"] - self.fear[side]):
                damage *= 2
            wounds = groups.setdefault(model["name"], (rules, []))[1]
            for _ in range(attacks):
                if wound := self.attack(side, model, damage, skill, toughness):
                    wounds.append(wound)
        return groups.values()

    def attack(self, side, model, damage, skill, toughness):
        rules, own = model["rules"], model["WS"] + self.impact(side, model, "WS")
        needed = 4 + (own < skill) + (2 * own <= skill) - (own > skill) - (own >= 2 * skill)
        if (hit := self.d6()) < needed:
            return None
        critical, roll = hit >= rules.get("Critical Hit", 7), 6
        if not critical and hit < rules.get("Rending", 7):
            roll, poison = self.d6(), rules.get("Poisoned", 7)
            if self.sides[1 - side]["models"][0]["type"] != "Infantry":
                poison = max(poison, 6)
            if roll < poison and not self.wounds(
                side, rules, roll, self.value(side, model, "S"), toughness
            ):
                return None
        self.aflame[1 - side] = max(self.aflame[1 - side], rules.get("Aflame", 0))
        picked = hit >= rules.get("Precision", 7) and "Reaping Blow" not in rules
        damage += critical + (roll >= rules.get("Shred", 7))
        ap = 2 if roll >= rules.get("Breaching", 7) else model["AP"]
        mixed = len({each["name"] for each in self.sides[1 - side]["models"]}) > 1
        return picked and mixed, damage, ap != model["AP"], ap or 7, toughness

    def wounds(self, side, rules, roll, strength, toughness):
        lead = strength - toughness
        total = min(6, roll + ("Hatred" in rules and self.hates[side]))
        return roll > 1 and lead > -4 and total >= min(6, 4 - lead)

    def allocate(self, side, rules, wounds):
        unsaved = [w for w in sorted(wounds) if self.take(side, w[0], w[1], w[3])]
        for wound in unsaved if "Deflagrate" in rules else ():
            if self.wounds(1 - side, rules, self.d6(), rules["Deflagrate"], wound[4]):
                self.take(side, False, 1, 7)

    def take(self, side, picked, damage, ap):
        if not (living := self.living(side)):
            return False
        hurt = [model for model in living if model["left"] < model["W"]]
        if picked:
            model = next((m for m in hurt if m["name"] == living[-1]["name"]), living[-1])
        else:
            model = (hurt or living)[0]
        save = min(model["INV"] or 7, model["SAV"] if ap > model["SAV"] else 7)
        if self.d6() >= save or self.d6() >= (model["pain"] or 7):
            return False
        model["left"] -= max(1, damage - model["eternal"])
        return True

    def fails(self, value):
        roll = self.d6() + self.d6()
        return value <= 0 or roll == 12 or (roll != 2 and roll > value)

    def resolve(self):
        living = [self.living(side) for side in (0, 1)]
        dead = [len(self.sides[side]["models"]) - len(living[side]) for side in (0, 1)]
        size = [sum(m["W"] if m["type"] == "Walker" else 1 for m in each) for each in living]
        points = [
            dead[1 - side] + (size[side] > size[1 - side]) + any(m["vexilla"] for m in living[side])
            for side in (0, 1)
        ]
        if not all(living):
            points = [bool(each) for each in living]
        for side in (0, 1):
            self.count["casualties", side] = dead[side]
            self.count["wins", side] = points[side] > points[1 - side]
            behind = points[1 - side] - points[side]
            if behind > 0 and living[side] and living[side][0]["type"] != "Automata":
                leaders = [model["LD"] for model in living[side] if model["leads"]]
                leadership = max([self.commonest(side, "LD"), *leaders])
                fear = max(model["fear"] for model in living[1 - side])
                self.count["routed", side] = self.fails(
                    leadership - behind - fear - self.aflame[side]
                )

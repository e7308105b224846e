"""Plays a Shooting Attack with dice, one roll at a time. It shares nothing with the calculator:
its tables and its reading of each rule are its own, and it takes plain dictionaries.
"""

import math
from collections import Counter

SNAP = {1: 7, 2: 6, 3: 6, 4: 5, 5: 5, 6: 4, 7: 4, 8: 3, 9: 3, 10: 2}
TABLE = ["Stunned", "Stunned", "Pinned", "Pinned", "Suppressed", "Suppressed"]


class Table:
    def __init__(self, random, target, scene):
        self.random = random
        self.target = target
        self.scene = scene
        self.vehicle = "AV" in target
        self.health = [target["W"]] * target["models"]
        self.count = Counter()
        self.checks = {}
        self.shocked = set()

    def d6(self):
        return int(self.random.random() * 6) + 1

    def play(self, groups):
        for group in groups:
            self.fire(group)
        statuses = self.roll_damage_table() if self.vehicle else self.take_checks()
        if not self.health or self.target["kind"] in ("Flyer", "Automata"):
            statuses = set()
        self.count.update(statuses)
        self.count["lost"] = self.target["W"] * self.target["models"] - sum(self.health)
        self.count["casualties"] = self.target["models"] - len(self.health)
        return self.count

    def fire(self, group):
        gun, rules = dict(group), group["rules"]
        if self.scene["still"] and not self.scene["status"]:
            if stat := rules.get("Ordnance"):
                gun[stat] = 2 if stat == "AP" else gun[stat] * 2
            if stat := rules.get("Heavy"):
                gun[stat] = max(2, (gun["AP"] or 7) - 1) if stat == "AP" else gun[stat] + 1
        if self.scene["range"] > (8 if "Template" in rules else gun["R"]):
            return
        if not self.scene["seen"] and "Barrage" not in rules:
            return
        hits = self.roll_hits(gun, rules)
        self.count["hits"] += len(hits)
        roll = self.penetrate if self.vehicle else self.wound
        wounds = [wound for hit in hits if (wound := roll(gun, rules, hit))]
        self.count["wounds"] += len(wounds)
        unsaved = sorted(damage for damage, ap in wounds if not self.saves(ap))
        self.count["unsaved"] += len(unsaved)
        for damage in unsaved:
            self.hurt(damage)
        if "Deflagrate" in rules and not self.vehicle:
            for _ in unsaved:
                if self.d6() >= self.to_wound(rules["Deflagrate"]) and not self.saves(None):
                    self.hurt(1)
        for rule, status, cause in (
            ("Suppressive", "Suppressed", hits),
            ("Stun", "Stunned", hits),
            ("Pinning", "Pinned", wounds),
            ("Panic", "Routed", wounds),
        ):
            if rule in rules and cause:
                self.checks[status] = max(rules[rule], self.checks.get(status, 0))

    def roll_hits(self, gun, rules):
        attacks = gun["firers"] * gun["FP"]
        if "Template" in rules or ("Blast" in rules and not self.scene["seen"]):
            self.count["misfires"] += sum(
                self.d6() <= rules.get("Overload", 0) for _ in range(attacks)
            )
            if "Template" in rules:
                return ["plain"] * (attacks * gun["under"])
            hits = 0
            for _ in range(attacks):
                stays = self.d6() <= 2
                inches = 0 if stays else sum(self.d6() for _ in range(rules["Barrage"]))
                hits += self.under_marker(rules["Blast"], inches)
            return ["plain"] * hits
        rolls = [self.roll_to_hit(gun["BS"], rules) for _ in range(attacks)]
        hits = [roll for roll in rolls if roll]
        if "Blast" not in rules:
            return hits
        strays = rolls.count(None) * self.under_marker(rules["Blast"], self.d6())
        return hits * self.under_marker(rules["Blast"], 0) + ["plain"] * strays

    def under_marker(self, size, inches):
        """One rank of 32 mm bases, half an inch apart, with the first one aimed at."""
        base = 32 / 25.4
        angle = self.random.random() * 2 * math.pi
        x, y = inches * math.cos(angle), inches * math.sin(angle)
        return sum(
            math.hypot(x - place * (base + 0.5), y) <= (size + base) / 2
            for place in range(self.target["models"])
        )

    def roll_to_hit(self, skill, rules):
        status = self.scene["status"]
        at_flyer = self.target["kind"] == "Flyer" and (status or "Skyfire" not in rules)
        snap = status in ("Suppressed", "Routed") or at_flyer
        roll = 6 if skill == 10 and not snap else self.d6()
        self.count["misfires"] += roll <= rules.get("Overload", 0)
        if roll >= 5 and "Shock" in rules:
            self.shocked.add(rules["Shock"])
        if roll < (SNAP[skill] if snap else max(2, 7 - skill)):
            return None
        if roll >= rules.get("Critical Hit", 7) or (not snap and roll >= 12 - skill):
            return "critical"
        return "rending" if roll >= rules.get("Rending", 7) else "plain"

    def to_wound(self, strength):
        lead = strength - self.target["T"]
        return 7 if lead < -3 else min(6, max(2, 4 - lead))

    def wound(self, gun, rules, hit):
        roll = 6
        if hit == "plain":
            roll = self.d6()
            poison = rules.get("Poisoned", 7)
            if self.target["kind"] in ("Walker", "Automata"):
                poison = max(poison, 6)
            if roll < self.to_wound(gun["RS"]) and roll < poison:
                return None
        damage = gun["D"] + (hit == "critical") + (roll >= rules.get("Shred", 7))
        ap = 2 if roll >= rules.get("Breaching", 7) else gun["AP"]
        return max(1, damage - self.target["eternal"]), ap

    def penetrate(self, gun, rules, hit):
        roll = self.d6()
        armour = self.target["AV"] - (0 if self.scene["seen"] else 1)  # the side is one thinner
        melts = self.scene["range"] <= rules.get("Melta", -1)
        if roll == 1 or roll + gun["RS"] < armour:
            return None
        if roll + gun["RS"] == armour and not melts and "Armourbane" not in rules:
            self.count["glancing"] += 1
            return None
        return gun["D"] * (1 + melts) + (hit == "critical"), None

    def saves(self, ap):
        armour = self.target.get("SAV")
        if armour and ap and ap <= armour:
            armour = None
        best = min(save or 7 for save in (armour, self.target["INV"], self.scene["cover"]))
        return self.d6() >= best or self.d6() >= (self.target["shrouded"] or 7)

    def hurt(self, damage):
        if self.health:
            self.health[-1] -= damage
            if self.health[-1] <= 0:
                self.health.pop()

    def roll_damage_table(self):
        statuses = set()
        for _ in range(self.count["glancing"]):
            rolled = TABLE[self.d6() - 1]
            if self.target["kind"] in ("Flyer", "Super-heavy") or rolled in statuses:
                self.hurt(1)
            else:
                statuses.add(rolled)
            if self.target["third_line"]:
                self.hurt(1)
        return statuses | self.shocked

    def fails(self, value):
        roll = self.d6() + self.d6()
        return value <= 0 or roll == 12 or (roll != 2 and roll > value)

    def take_checks(self):
        if len(self.health) <= 0.75 * self.target["models"]:
            self.checks.setdefault("Routed", 0)
        if "Routed" in self.checks and self.fails(self.target["LD"] - self.checks.pop("Routed")):
            return {"Routed"}
        cool = self.target["CL"] + (self.target["kind"] == "Heavy")
        failed = {status for status, minus in self.checks.items() if self.fails(cool - minus)}
        return failed | (self.shocked if self.target["kind"] == "Walker" else set())

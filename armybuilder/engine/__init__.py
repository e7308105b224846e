"""`evaluate(roster, catalogue)` gives a Report; `edits` go from one list to the next."""

from armybuilder.engine import edits
from armybuilder.engine.checks.faults import Breach, Severity, Source
from armybuilder.engine.checks.problems import Problem
from armybuilder.engine.core.values import Step
from armybuilder.engine.report import Report, Verdict, evaluate
from armybuilder.engine.views.attachments import AttachmentView
from armybuilder.engine.views.detachments import Budget, DetachmentView, SlotView, Unlock
from armybuilder.engine.views.gear import GearView
from armybuilder.engine.views.info import ProfileView, RuleView, Stat, profile_view, rule_view
from armybuilder.engine.views.offers import DetachmentOffer, UnitOffer
from armybuilder.engine.views.prices import PricePart
from armybuilder.engine.views.settings import SettingView
from armybuilder.engine.views.sheet import Choice, ChoiceGroup, Control, walk_controls
from armybuilder.engine.views.units import ModelView, UnitView, rules_within
from armybuilder.engine.views.weapons import WeaponView

__all__ = [
    "AttachmentView",
    "Breach",
    "Budget",
    "Choice",
    "ChoiceGroup",
    "Control",
    "DetachmentOffer",
    "DetachmentView",
    "GearView",
    "ModelView",
    "PricePart",
    "Problem",
    "ProfileView",
    "Report",
    "RuleView",
    "SettingView",
    "Severity",
    "SlotView",
    "Source",
    "Stat",
    "Step",
    "UnitOffer",
    "UnitView",
    "Unlock",
    "Verdict",
    "WeaponView",
    "edits",
    "evaluate",
    "profile_view",
    "rule_view",
    "rules_within",
    "walk_controls",
]

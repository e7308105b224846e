"""Runs one case of the BattleScribe conformance suite through the real loader and engine."""

import re

import yaml

from armybuilder.sources.community.loading import load_community
from tests.conformance.actions import INPUTS, Editor
from tests.conformance.case_data import elements, only, write_setup
from tests.conformance.deviations import without_faults
from tests.conformance.expectations import ERROR_KEYS, check_errors, check_state
from tests.conformance.state import errors_of, roster_state

ENGINE = "newrecruit"
_ERROR_LISTS = ("errors", "errorsContain")
_REFERENCE = re.compile(r"\$\{\{\s*steps\.([^.\s]+)\.(\w+)(?:\.(\S+))?\s*\}\}")


def read_case(text):
    # Every scalar stays a string, or the key `on` would be read as true.
    return yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))


def run_case(case, folder):
    """Raises if the case fails. Returns notes of what was skipped or deviated from."""
    only(case, "id", "category", "description", "tags", "engines", "setup", "steps")
    mark = (case.get("engines") or {}).get(ENGINE, "pass")
    assert mark in ("pass", "skip", "fail"), f"unknown mark: {mark}"
    run = _Run(case, folder, None if mark == "skip" else ENGINE)
    try:
        for number, step in enumerate(case["steps"], 1):
            run.step(step, f"step {number}")
    except AssertionError as failure:
        if mark != "fail" or str(failure).startswith("unknown"):
            raise
        return {f"fails, as New Recruit does: {failure}"}
    assert mark != "fail", "the case passes, but New Recruit fails it"
    return run.notes


class _Run:
    def __init__(self, case, folder, engine):
        write_setup(case, folder)
        self.notes = set()
        self._setup = case["setup"]
        self._engine = engine
        self._editor = Editor(load_community(folder), case["id"])
        self._outputs = {}

    def step(self, step, where):
        step = dict(step)
        name, skipping = step.pop("id", None), step.pop("skipEngines", ())
        if self._engine in skipping:
            return
        if "action" in step:
            overrides = step.pop("engines", {}).get(self._engine, {})
            self._outputs[name] = self._act(**{**step, **overrides})
        elif "expectedFile" in step:
            only(step, "expectedFile", "engines")
            self.notes.add("skipped: a byte-for-byte comparison with another program's export")
        else:
            self._expect(only(step, "expectedState")["expectedState"], where)

    def _act(self, action, **inputs):
        assert action in INPUTS, f"unknown action: {action}"
        only(inputs, *INPUTS[action])
        resolved = {key: self._resolved(value) for key, value in inputs.items()}
        outputs = getattr(self._editor, action)(**resolved) or {}
        if "renumbered" in outputs:
            self._outputs = _renumbered(self._outputs, outputs.pop("renumbered"))
        return outputs

    def _resolved(self, value):
        if not (reference := _REFERENCE.fullmatch(value.strip())):
            return value
        step, output, entry = reference.groups()
        found = self._outputs[step][output]
        return found[entry] if entry else found

    def _expect(self, written, where):
        base = dict(written)
        overrides = base.pop("engines", {})
        theirs = overrides.get(self._engine, {})
        if not theirs.keys().isdisjoint(_ERROR_LISTS):
            base = {key: value for key, value in base.items() if key not in _ERROR_LISTS}
        # Where the base expectation is New Recruit's own, BattleScribe's shows what is right.
        others = overrides.get("battlescribe", {}) if self._engine else {}
        sound = {**base, **{key: value for key, value in others.items() if key not in theirs}}
        expected = without_faults(self._setup, {**base, **theirs}, sound, self.notes)
        report = self._editor.report
        state = {key: value for key, value in expected.items() if key not in ERROR_KEYS}
        cost_types = [
            each["id"] for each in elements(self._setup.get("gameSystem") or {}, "costTypes")
        ]
        check_state(state, roster_state(report, self._engine == ENGINE, cost_types), where)
        constraints = {each.get("id"): each for each in elements(self._setup, "constraints")}
        check_errors(expected, errors_of(report, constraints, self.notes))


def _renumbered(outputs, new_ids):
    return {
        key: _renumbered(value, new_ids) if isinstance(value, dict) else new_ids.get(value)
        for key, value in outputs.items()
    }

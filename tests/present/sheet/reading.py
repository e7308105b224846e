"""A sheet's lines, and what they say."""

import re
from html import unescape

from armybuilder.engine import evaluate
from armybuilder.present.sheet import summary
from armybuilder.present.sheet.counting import with_count
from armybuilder.present.sheet.folds import Folds
from armybuilder.present.sheet.lines import FoldLine, OptionLine
from armybuilder.present.sheet.outline import Outline
from armybuilder.present.sheet.preview import preview_of


class Unfolded(Folds):
    def is_open(self, key, at_first):
        return True


def plain(line):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", line.html)).split())


def lines(army, unit, folds=None, locked_too=True):
    return list(Outline(army.report, army.unit(unit), folds or Folds(), locked_too).lines())


def option(army, unit, *names):
    path = army.choice(unit, *names).path
    shown = lines(army, unit, Unfolded())
    return next(line for line in shown if isinstance(line, OptionLine) and line.key.path == path)


def folds(shown):
    return {line.name: line for line in shown if isinstance(line, FoldLine)}


def of_part(shown, part):
    return [plain(line) for line in shown if line.key.part is part]


def note_on(army, unit, *names, count=1):
    line, report = option(army, unit, *names), army.report
    after = evaluate(with_count(report, unit, line.key, count), army.catalogue)
    return summary.preview_note("It", preview_of(report, after, unit), "Keys.")

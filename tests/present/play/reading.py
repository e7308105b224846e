"""A Briefing's values as plain strings."""


def text(runs):
    return "".join(run.text for run in runs).replace("\xa0", " ")


def entry(army, label):
    return next(unit for unit in army.units.values() if unit.label == label)


def rows(tables):
    return [
        (text(row.name), " ".join(figure.text for figure in row.figures), text(row.words))
        for table in tables
        for row in table.rows
    ]


def facts(items):
    return {fact.label: text(fact.runs) for fact in items}


def lines(items):
    return {line.title: text(line.text) for line in items}


def every_line(unit):
    return lines((*unit.rules, *unit.further_rules, *unit.type_rules))

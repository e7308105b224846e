"""Works a SheetPane by name, with real clicks and keys."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from armybuilder.engine import Choice, walk_controls
from armybuilder.gui.sheet.rows.fold import FoldRow
from armybuilder.gui.sheet.rows.stepper import Zone
from armybuilder.present.sheet.lines import Key, Mark, Part

ON_THE_MARK = QPoint(16, 14)


def click(widget, point=ON_THE_MARK):
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=point)


def click_zone(row, zone):
    click(row, row.stepper.zones[zone].center())


def option(pane, name, under=()):
    """The row of the first option or model so named, unfolding whatever hides it.

    `under` is the name, or the names, of models and groups on the way to it.
    """
    controls = pane.document.report.sheet(pane.unit_id)
    for outer in [under] if isinstance(under, str) else under:
        controls = next(c.controls for c in walk_controls(controls) if c.name == outer)
    named = [c for c in walk_controls(controls) if isinstance(c, Choice) and c.name == name]
    assert named, f"the sheet has no option {name!r}"
    for group in walk_controls(pane.document.report.sheet(pane.unit_id)):
        fold = pane.column.rows.get(Key(Part.CONTROL, group.path))
        if isinstance(fold, FoldRow) and not fold.line.open:
            if any(inner.path == named[0].path for inner in walk_controls(group.controls)):
                pane.column.bring_into_sight(fold)
                click(fold)
    row = pane.column.rows[Key(Part.CONTROL, named[0].path)]
    pane.column.bring_into_sight(row)
    return row


def take(pane, name, under=()):
    """Clicks an option: ticks or unticks it, or gives it to one more model."""
    row = option(pane, name, under)
    row.setFocus()
    if row.line.mark is Mark.STEPPER:
        click_zone(row, Zone.MORE)
    else:
        click(row)
    return row


def set_count(pane, name, count, under=()):
    """Types the number of a kind of model, or of those that have an option."""
    row = option(pane, name, under)
    row.clearFocus()
    row.setFocus()
    QTest.keyClicks(row, str(count))
    return row


def fold(pane, name):
    """The first heading so named, of a list of options or a rule."""
    rows = pane.column.rows.values()
    return next(row for row in rows if isinstance(row, FoldRow) and row.line.name == name)


def sheet_text(pane):
    """All that a screen reader would find, a line for each row."""
    rows = pane.column.rows.values()
    return "\n".join(f"{row.accessibleName()} {row.accessibleDescription()}" for row in rows)


def shown_unit(pane):
    return pane.document.report.unit(pane.unit_id)


def rows_of(pane, part):
    return [row for key, row in pane.column.rows.items() if key.part is part]


def link_point(row, name):
    """The middle of the first link so named on a row."""
    return next(row.layer.area(h).center() for h in row.layer.hotspots if h.link.name == name)

"""The player's verbs for building a list: the editor's panes, and the sheet."""

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QHelpEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from armybuilder.engine import Choice, walk_controls
from armybuilder.gui.widgets.spare_time import SpareTime
from armybuilder.present.sheet.counting import Zone
from armybuilder.present.sheet.lines import FoldLine, Key, Mark, Part

ON_THE_MARK = QPoint(16, 14)


class Building:
    """Part of Player."""

    def build(self, army, unit_id=None):
        """Opens an Army's list, and gives the sheet of one of its units."""
        self.start(army.roster, army.catalogue)
        self.activate()
        return self.show_unit(unit_id) if unit_id else self.sheet

    def show_unit(self, unit_id):
        self.shell.tabs.current.select(unit_id)
        self.settle()
        return self.sheet

    def add(self, name):
        self.click_row(self.offers, name)

    def select(self, name, nth=0):
        self.click_row(self.army, name, nth)

    def rest_on(self, rows, name):
        """Points at a row for as long as anything is being worked out."""
        point = rows.rect_of(self.find_row(rows, name).key).center()
        QTest.mouseMove(self.window.windowHandle(), rows.viewport().mapTo(self.window, point))
        self.pause()

    def pause(self):
        spare = self.editor.findChildren(SpareTime)
        self.qtbot.waitUntil(lambda: not any(each.findChild(QTimer).isActive() for each in spare))

    def pick(self, name):
        """From the list that has popped up."""
        self.click_row(self.picker.list, name)

    def drag(self, row, onto, below=False):
        self.click_row(self.army, row)
        point = self.army.rect_of(onto.key).center() + QPoint(0, 6 if below else -6)
        return self.drop(self.army.viewport(), self.army.dragged_data(), point)

    def layout(self):
        return [(d.name, [unit.name for unit in d.units]) for d in self.report.detachments]

    def setting_button(self, caption):
        buttons = self.editor.header.pickers.buttons.values()
        return next(button for button in buttons if button.pick.caption == caption)

    @property
    def army(self):
        return self.editor.army.view

    @property
    def offers(self):
        self.editor.adding.fill()
        return self.editor.adding.list

    @property
    def sheet(self):
        return Sheet(self)

    @property
    def details(self):
        """The rows of a detachment's page, or of the ledger."""
        assert self.editor.detail.rows.isVisible()
        return self.editor.detail.rows.list

    @property
    def overview(self):
        assert self.editor.detail.overview.isVisible()
        return self.editor.detail.overview

    @property
    def verdict(self):
        return self.editor.header.verdict.label.text()

    @property
    def meter(self):
        return self.editor.header.meter.shown

    @property
    def problems(self):
        return [line.message.text() for line in self.editor.problems.rows]

    @property
    def grounds(self):
        """What the header says that the verdict rests on."""
        header = self.editor.header
        return " | ".join(label.text() for label in (header.factions, header.caution, header.data))


class Sheet:
    """The datasheet in front of the player."""

    def __init__(self, player):
        self.player, self.document = player, player.document
        self.pane = player.editor.detail.sheet
        self.header, self.view = self.pane.header, self.pane.view

    @property
    def unit(self):
        assert self.pane.isVisible()
        return self.document.report.unit(self.pane.unit_id)

    @property
    def weapons(self):
        return {weapon.name: weapon.count for weapon in self.unit.weapons}

    @property
    def footer(self):
        return self.pane.footer.headline.text(), self.pane.footer.detail.text()

    @property
    def rows(self):
        return [SheetRow(self, key) for key in self.view.rows]

    @property
    def text(self):
        """All that a screen reader would find, a line for each row."""
        return "\n".join(f"{row.spoken} {row.description}" for row in self.rows)

    @property
    def focused(self):
        return next((row for row in self.rows if row.has_focus), None)

    @property
    def scroll_bar(self):
        return self.view.verticalScrollBar()

    def rows_of(self, part):
        return [row for row in self.rows if row.key.part is part]

    def fold(self, name):
        """The first heading so named, of a list of options or a rule."""
        folds = (row for row in self.rows if isinstance(row.line, FoldLine))
        return next(row for row in folds if row.line.name == name)

    def option(self, name, under=()):
        """The first option or model so named, unfolding whatever hides it.

        `under` is the name, or the names, of models and groups on the way to it.
        """
        controls = whole = self.document.report.sheet(self.pane.unit_id)
        for outer in [under] if isinstance(under, str) else under:
            controls = next(c.controls for c in walk_controls(controls) if c.name == outer)
        named = [c for c in walk_controls(controls) if isinstance(c, Choice) and c.name == name]
        assert named, f"the sheet has no option {name!r}"
        for group in walk_controls(whole):
            row = self.view.rows.get(key := Key(Part.CONTROL, group.path))
            if row and isinstance(row.line, FoldLine) and not row.line.open:
                if any(inner.path == named[0].path for inner in walk_controls(group.controls)):
                    SheetRow(self, key).click()
        self.view.bring_into_sight(key := Key(Part.CONTROL, named[0].path))
        return SheetRow(self, key)

    def take(self, name, under=()):
        """Ticks or unticks an option, or gives it to one more model."""
        row = self.option(name, under)
        counts = row.line.mark is Mark.STEPPER and not row.line.barred
        row.click(Zone.MORE if counts else ON_THE_MARK)
        return row

    def set_count(self, name, count, under=()):
        """Types the number of a kind of model, or of those that have an option."""
        row = self.option(name, under)
        self.view.clearFocus()
        row.focus()
        QTest.keyClicks(self.view, str(count))
        return row

    def wait_for_footer(self, before):
        self.player.qtbot.waitUntil(lambda: self.footer != before, timeout=2000)
        return self.footer

    def turn_wheel(self, at, notches):
        """Down, with the pointer still."""
        viewport, point, none = self.view.viewport(), QPointF(at), Qt.KeyboardModifier.NoModifier
        places, turn = (point, viewport.mapToGlobal(point)), (QPoint(), QPoint(0, -120 * notches))
        how = Qt.MouseButton.NoButton, none, Qt.ScrollPhase.NoScrollPhase, False
        QApplication.sendEvent(viewport, QWheelEvent(*places, *turn, *how))


class SheetRow:
    """Follows one line through every edit."""

    def __init__(self, sheet, key):
        self.sheet, self.view, self.key = sheet, sheet.view, key

    @property
    def laid_out(self):
        return self.view.rows[self.key]

    @property
    def line(self):
        return self.laid_out.line

    @property
    def spoken(self):
        return self._told(Qt.ItemDataRole.AccessibleTextRole)

    @property
    def description(self):
        return self._told(Qt.ItemDataRole.AccessibleDescriptionRole)

    @property
    def ticked(self):
        return self._told(Qt.ItemDataRole.CheckStateRole) == Qt.CheckState.Checked

    @property
    def rect(self):
        """On the screen."""
        self.view.finish()
        return self.view.rect_of(self.key)

    @property
    def top(self):
        """In the whole sheet."""
        return self.rect.y() + self.sheet.scroll_bar.value()

    @property
    def in_sight(self):
        return self.view.viewport().rect().contains(self.rect)

    @property
    def has_focus(self):
        holder = self.view.note if self.key.part is Part.NOTE else self.view
        return holder.hasFocus() and self.view.current == self.key

    def focus(self):
        self.view.go_to(self.key)

    def link(self, name):
        """The middle of the first link so named."""
        names = [hotspot.link.name for hotspot in self.laid_out.page.hotspots]
        return self.laid_out.link_area(names.index(name)).center()

    def spot(self, where=ON_THE_MARK):
        """A zone or a point of the row, which is scrolled to if need be."""
        if not self.in_sight:
            self.view.bring_into_sight(self.key)
        within = self.laid_out.zones[where].center() if isinstance(where, Zone) else where
        return self.rect.topLeft() + within

    def click(self, where=ON_THE_MARK):
        QTest.mouseClick(self.view.viewport(), Qt.MouseButton.LeftButton, pos=self.spot(where))

    def point(self, where=ON_THE_MARK):
        """What the footer then says."""
        before, viewport = self.sheet.footer, self.view.viewport()
        at = viewport.mapTo(viewport.window(), self.spot(where))
        QTest.mouseMove(viewport.window().windowHandle(), QPoint(1, 1))
        QTest.mouseMove(viewport.window().windowHandle(), at)
        return self.sheet.wait_for_footer(before)

    def tip(self, link):
        at, viewport = self.spot(self.link(link)), self.view.viewport()
        event = QHelpEvent(QEvent.Type.ToolTip, at, viewport.mapToGlobal(at))
        QApplication.sendEvent(viewport, event)
        return QToolTip.text()

    def _told(self, role):
        return self.view.model().index(list(self.view.rows).index(self.key)).data(role)

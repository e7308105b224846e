import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolTip

from armybuilder.gui.odds.scatter_dialog import ScatterDialog
from armybuilder.gui.reference.window import ReferenceWindow
from armybuilder.sources.datasheets.loading import load_bundled


@pytest.fixture
def window(qtbot):
    window = ReferenceWindow(load_bundled())
    qtbot.addWidget(window)
    with qtbot.waitActive(window):
        window.show()
    return window


def click(widget, **where):
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton, **where)


def listed(window):
    return [entry.name for entry in window.list.entries.entries]


def page(window):
    return " ".join(window.page.toPlainText().split())


def follow(window, words):
    cursor = window.page.document().find(words)
    cursor.setPosition(cursor.selectionStart() + 1)
    click(window.page.viewport(), pos=window.page.cursorRect(cursor).center())


def test_it_lists_every_rule_weapon_and_datasheet(window, qtmodeltester):
    qtmodeltester.check(window.list.entries)
    glossary = window.catalogue.glossary
    assert {rule.title for rule in glossary.rules} <= set(listed(window))
    assert {weapon.name for weapon in glossary.weapons} <= set(listed(window))
    window.kind.setCurrentText("Datasheet")
    assert window.count.text() == "41 entries"


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("autocanon", "Autocannon"),
        ("missle lancher", "Missile launcher"),
        ("irregualrs", "Irregulars"),
        ("bs", "Ballistic Skill"),
        ("troop fire", "Fire Support Troop"),
        ("bulky (3)", "Bulky (X)"),
    ],
)
def test_the_best_match_opens_as_it_is_typed(window, typed, found):
    QTest.keyClicks(window.search, typed)
    assert listed(window)[0] == found and page(window).startswith(found)
    assert not window.back.isEnabled(), "typing leaves no trail"


def test_texts_are_searched_after_names_and_nonsense_finds_nothing(window):
    window.search.setText("objective")
    assert "Irregulars" in listed(window)
    window.search.setText("qqqqzz")
    assert not listed(window) and window.count.text().startswith("Nothing")


def test_down_in_the_search_field_opens_the_next_result(window):
    QTest.keyClicks(window.search, "bolter")
    QTest.keyClick(window.search, Qt.Key.Key_Down)
    assert window.current.name == listed(window)[1] and window.search.hasFocus()


def test_a_rule_opens_with_its_value_and_the_right_one_of_its_name(window):
    window.show_entry("Bulky (3)")
    assert page(window).startswith("Bulky (3) Special rule") and "{X}" not in page(window)
    assert window.list.currentIndex().data() == "Bulky (X)"
    window.show_entry("Heavy sub-type")
    assert page(window).startswith("Heavy sub-type Sub-type")


def test_links_back_and_forward(window):
    window.show_entry("Autocannon")
    assert "48 2 7 4 2" in page(window)
    follow(window, "Breaching")
    assert page(window).startswith("Breaching (6+)")
    click(window.back)
    assert page(window).startswith("Autocannon") and not window.back.isEnabled()
    click(window.forward)
    assert page(window).startswith("Breaching (6+)") and not window.forward.isEnabled()


def test_back_returns_to_the_same_place(window):
    window.show_entry("Infantry Troop")
    window.page.verticalScrollBar().setValue(900)
    window.show_entry("Flamer")
    click(window.back)
    assert window.page.verticalScrollBar().value() == 900


def test_tab_reaches_a_link_and_explains_it(window):
    window.show_entry("Autocannon")
    window.page.setFocus()
    QTest.keyClick(window.page, Qt.Key.Key_Tab)
    assert "Range" in QToolTip.text()


def test_no_outside_link_is_followed(window):
    window.show_entry("Autocannon")
    window.page.anchorClicked.emit(QUrl("other:page"))
    assert window.current.name == "Autocannon"


def test_a_datasheet_has_its_stats_options_and_rules(window):
    window.show_entry("Fire Support Troop")
    for words in ("Support · 50 pts", "3 × Fire Team", "Autocannon +20", "3 to 10", "Irregulars"):
        assert words in page(window)


def test_a_datasheet_says_who_may_take_it(window):
    window.show_entry("Rogue Psyker")
    assert "Rogue Psyker is for Traitor armies only." in page(window)


def test_a_datasheet_prints_as_a_card(window):
    from armybuilder.gui.print_preview.dialog import PrintDialog

    window.show_entry("Autocannon")
    assert not window.print_card.isVisible()
    window.show_entry("Rapier Troop")
    click(window.print_card)
    dialog = window.findChild(PrintDialog)
    assert dialog.isVisible()
    dialog.reject()


def test_classic_ordnance_is_labelled_and_stands_beside_the_heresy_rules(window):
    window.show_entry("Ordnance (X)")
    assert not window.classic_notice.isVisible() and "Classic ordnance" in page(window)
    window.show_entry("Classic ordnance")
    assert window.classic_notice.isVisible() and "not Heresy" in page(window)
    click(window.scatter)
    assert window.findChild(ScatterDialog).isVisible()


def test_every_entry_has_a_page(window):
    for place, name in enumerate(listed(window)):
        window.list.setCurrentIndex(window.list.entries.index(place))
        assert page(window).startswith(name) and len(page(window)) > len(name) + 20


def test_a_datasheet_counts_each_weapon_as_the_printouts_do(window):
    from armybuilder.present.datasheets import units_as_they_come

    (unit,) = units_as_they_come(window.catalogue, ["Infantry Troop"], None)
    window.show_entry("Infantry Troop")
    assert unit.weapons
    for weapon in unit.weapons:
        assert f"{weapon.count} × {weapon.name}" in page(window)

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from armybuilder.gui.odds.compare_dialog import CompareDialog
from armybuilder.gui.sheet.finder import Finder
from armybuilder.gui.sheet.rows.stepper import Zone
from armybuilder.gui.widgets.buttons import IconButton
from armybuilder.present.sheet.lines import Key, Mark, Part
from tests.armies import Army
from tests.gui.sheet.driving import (
    click,
    click_zone,
    fold,
    option,
    rows_of,
    set_count,
    sheet_text,
    shown_unit,
    take,
)


def weapons(pane):
    return {weapon.name: weapon.count for weapon in shown_unit(pane).weapons}


def test_one_click_arms_every_team_and_another_rearms_them(fire_support):
    autocannon = take(fire_support, "Autocannon")
    assert autocannon.line.mark is Mark.RADIO and autocannon.isChecked()
    assert weapons(fire_support)["Autocannon"] == 3
    assert fire_support.header.points.text() == "110 pts"

    take(fire_support, "Lascannon")
    assert weapons(fire_support)["Lascannon"] == 3
    assert "Autocannon" not in weapons(fire_support) and not autocannon.isChecked()
    assert fire_support.document.undo_label == "Take Lascannon"
    fire_support.document.undo()
    assert autocannon.isChecked()


def test_a_new_team_takes_the_same_weapon_and_one_may_have_the_vox(fire_support):
    take(fire_support, "Autocannon")
    take(fire_support, "Fire Team")
    vox = take(fire_support, "Militia vox")
    assert weapons(fire_support)["Autocannon"] == 4
    assert fire_support.footer.headline.text().startswith("155 pts = 50 base + ")
    assert "4 × 20 Autocannon" in fire_support.footer.headline.text()
    click(vox)
    assert shown_unit(fire_support).points == 145


def test_a_mixed_unit_shows_its_counts_and_one_click_mends_it(open_sheet):
    army = Army()
    army.add("Command Troop")
    unit = army.add("Fire Support Troop", "Tactical Support")
    army.take(unit, "Autocannon", count=3)
    army.take(unit, "Lascannon")
    pane = open_sheet(army, unit)
    assert "only 2 of 3" in option(pane, "Autocannon").accessibleDescription()
    take(pane, "Autocannon")
    assert not rows_of(pane, Part.PROBLEM)


def test_a_squad_is_armed_by_count(infantry):
    flamer = take(infantry, "Flamer", under="Militia Infantry")
    rifle = option(infantry, "Militia rifle", under="Militia Infantry")
    assert flamer.accessibleName() == "Flamer, 1 of 19, +5"
    assert rifle.line.count_text == "18 of 19"
    assert "18 × Militia rifle" in sheet_text(infantry)
    set_count(infantry, "Militia shotgun", 12, under="Militia Infantry")
    assert weapons(infantry)["Militia shotgun"] == 12 and rifle.line.count == 6
    click_zone(flamer, Zone.FEWER)
    assert "Flamer" not in weapons(infantry)
    click_zone(rifle, Zone.ALL)
    assert weapons(infantry)["Militia rifle"] == 20


def test_arming_the_rest_spares_a_special_weapon(infantry):
    take(infantry, "Flamer", under="Militia Infantry")
    shotgun = option(infantry, "Militia shotgun", under="Militia Infantry")
    click_zone(shotgun, Zone.ALL)
    assert (weapons(infantry)["Militia shotgun"], weapons(infantry)["Flamer"]) == (18, 1)
    click_zone(shotgun, Zone.ALL)
    assert weapons(infantry)["Militia shotgun"] == 19


def test_alternative_models_stand_together_above_their_options(open_sheet):
    army = Army("Industrial Levy")
    pane = open_sheet(army, army.add("Militia Industrial Rig"))
    mining, explorator = option(pane, "Mining Rig"), option(pane, "Explorator Rig")
    assert mining.line.mark is explorator.line.mark is Mark.RADIO
    assert mining.y() < explorator.y() < option(pane, "Dozer blade").y()
    take(pane, "Explorator Rig")
    assert [model.name for model in shown_unit(pane).models] == ["Explorator Rig"]
    assert explorator.isChecked() and explorator.hasFocus() and not mining.isChecked()


def test_a_prime_advantage_comes_first_only_where_it_can_be_had(infantry, fire_support):
    prime = fold(infantry, "Prime Advantage")
    assert prime.y() < rows_of(infantry, Part.STATS)[0].y()
    assert prime.accessibleDescription().startswith("Show ")
    assert fold(fire_support, "Prime Advantage").y() > option(fire_support, "Mortar").y()


def test_an_option_in_a_folded_list_is_found_by_name(infantry):
    click(infantry.header.find_option)
    finder = infantry.findChild(Finder)
    QTest.keyClicks(finder.search, "meltag")
    assert [row.text for row in finder.list.rows] == ["Meltagun"]
    assert "Militia Infantry" in finder.list.rows[0].detail
    QTest.keyClick(finder.search, Qt.Key.Key_Return)
    QTest.keyClick(infantry.focusWidget(), Qt.Key.Key_Space)
    assert weapons(infantry)["Meltagun"] == 1


def test_all_and_none(infantry):
    bayonet = option(infantry, "Bayonet", under="Militia Infantry")
    click_zone(bayonet, Zone.ALL)
    assert shown_unit(infantry).points == 109
    click_zone(bayonet, Zone.ALL)
    assert shown_unit(infantry).points == 90


def test_a_locked_option_gives_its_reason_and_can_still_be_taken(fire_support):
    needle = option(fire_support, "Needle cannon")
    assert "locked" in needle.accessibleName()
    assert "needs the Gene-crafted Provenance" in needle.accessibleDescription()
    click(needle)
    assert weapons(fire_support)["Needle cannon"] == 3
    assert "Gene-crafted" in rows_of(fire_support, Part.PROBLEM)[0].accessibleName()


def test_a_limit_does_not_block_the_stepper(fire_support):
    take(fire_support, "Mortar")
    teams = set_count(fire_support, "Fire Team", 10)
    assert not fire_support.header.problems.isVisible()
    click_zone(teams, Zone.MORE)
    assert shown_unit(fire_support).model_count == 11
    assert fire_support.header.problems.isVisible()


def test_a_crew_keeps_its_controls_as_it_grows(open_sheet):
    army = Army()
    pane = open_sheet(army, army.add("Rapier Troop"))
    gun = take(pane, "Laser destroyer")
    assert gun.line.mark is Mark.RADIO
    take(pane, "Rapier Crew")
    assert option(pane, "Laser destroyer") is gun
    assert gun.line.mark is Mark.STEPPER and gun.line.out_of == 2
    assert "4 × Militia Gunner" in sheet_text(pane)


def test_a_prime_advantage_shows_its_effect_and_its_own_choice(infantry):
    assert not fold(infantry, "Prime Advantage").line.open
    veterans = take(infantry, "Combat Veterans")
    assert len(veterans.accessibleDescription()) > len("Combat Veterans") + 20
    assert "+1 Combat Veterans" in rows_of(infantry, Part.STATS)[0].accessibleName()
    assert not option(infantry, "Logistical Benefit").line.locked, "it would free the slot"
    take(infantry, "Logistical Benefit")
    take(infantry, "Support", under="Logistical Benefit")
    assert "Prime: Logistical Benefit (Support)" in infantry.header.about.text()


def test_the_player_says_which_model_a_prime_advantage_falls_on(open_sheet):
    army = Army()
    unit = army.add("Rapier Troop")
    army.take(unit, "Militia vox")
    army.take(unit, "Master Sergeant")
    pane = open_sheet(army, unit)
    first, second = rows_of(pane, Part.FAVOURITE)
    chosen, other = (first, second) if first.isChecked() else (second, first)
    before = next(model for model in shown_unit(pane).models if model.singled)
    click(other)
    after = next(model for model in shown_unit(pane).models if model.singled)
    assert after.gear != before.gear
    assert other.isChecked() and not chosen.isChecked()


def test_typing_a_name_or_a_note_is_one_undo_step(infantry):
    infantry.rename()
    QTest.keyClicks(infantry.header.name, "<b>Third</b> & co")
    infantry.column.go_to(infantry.column.rows[Key(Part.NOTE)], Qt.FocusReason.TabFocusReason)
    note = infantry.focusWidget()
    QTest.keyClicks(note, "Holds the ford")
    unit = shown_unit(infantry)
    assert (unit.custom_name, unit.note) == ("<b>Third</b> & co", "Holds the ford")
    assert infantry.header.about.text().startswith("Infantry Troop · Troops")
    infantry.document.undo()
    assert note.toPlainText() == "" and infantry.header.name.text() == "<b>Third</b> & co"
    infantry.document.undo()
    assert infantry.header.name.text() == "" and not infantry.document.undo_label


def test_a_setting_is_edited_like_a_unit(infantry):
    provenance = next(s for s in infantry.document.report.settings if s.name == "Provenance")
    infantry.show_unit(provenance.id)
    take(infantry, "Warrior Elite")
    assert shown_unit(infantry).chosen == ("Warrior Elite",)
    assert infantry.header.name.isReadOnly() and not infantry.header.print_card.isVisible()


def test_compare_takes_the_weapon_picked_in_it(fire_support):
    click(fold(fire_support, "Heavy weapon").compare)
    dialog = fire_support.findChild(CompareDialog)
    dialog.grid.setCurrentCell(1, 0)
    QTest.mouseClick(dialog.take, Qt.MouseButton.LeftButton)
    name = fire_support.document.undo_label.removeprefix("Take ")
    assert option(fire_support, name).isChecked()


def test_only_choices_of_guns_can_be_compared(infantry):
    assert fold(infantry, "Replace Militia rifle").compare
    assert not fold(infantry, "Vexilla").compare


def test_the_header_has_the_card_and_the_windows_own_buttons(infantry, qtbot):
    infantry.add_action(added := IconButton("copy", "Duplicate"))
    with qtbot.waitSignal(infantry.print_card_requested) as asked:
        click(infantry.header.print_card)
    assert asked.args == [infantry.unit_id]
    assert infantry.header.isAncestorOf(added)

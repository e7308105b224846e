from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from armybuilder.gui.odds.compare_dialog import CompareDialog
from armybuilder.present.sheet.counting import Zone
from armybuilder.present.sheet.lines import Mark, Part
from tests.armies import Army


def test_one_click_arms_every_team_and_another_rearms_them(fire_support):
    autocannon = fire_support.take("Autocannon")
    assert autocannon.line.mark is Mark.RADIO and autocannon.ticked
    assert fire_support.weapons["Autocannon"] == 3
    assert fire_support.header.points.text() == "110 pts"

    fire_support.take("Lascannon")
    assert fire_support.weapons["Lascannon"] == 3
    assert "Autocannon" not in fire_support.weapons and not autocannon.ticked
    assert fire_support.document.undo_label == "Take Lascannon"
    fire_support.document.undo()
    assert autocannon.ticked


def test_a_new_team_takes_the_same_weapon_and_one_may_have_the_vox(fire_support):
    fire_support.take("Autocannon")
    fire_support.take("Fire Team")
    vox = fire_support.take("Militia vox")
    assert fire_support.weapons["Autocannon"] == 4
    assert fire_support.footer[0].startswith("155 pts = 50 base + ")
    assert "4 × 20 Autocannon" in fire_support.footer[0]
    vox.click()
    assert fire_support.unit.points == 145


def test_a_mixed_unit_shows_its_counts_and_one_click_mends_it(app):
    army = Army()
    army.add("Command Troop")
    unit = army.add("Fire Support Troop", "Tactical Support")
    army.take(unit, "Autocannon", count=3)
    army.take(unit, "Lascannon")
    sheet = app.build(army, unit)
    assert "only 2 of 3" in sheet.option("Autocannon").description
    sheet.take("Autocannon")
    assert not sheet.rows_of(Part.PROBLEM)


def test_a_squad_is_armed_by_count(infantry):
    flamer = infantry.take("Flamer", under="Militia Infantry")
    rifle = infantry.option("Militia rifle", under="Militia Infantry")
    assert flamer.spoken == "Flamer, +5" and flamer.ticked
    assert rifle.line.count_text == "18 of 19"
    assert "18 × Militia rifle" in infantry.text
    infantry.set_count("Militia shotgun", 12, under="Militia Infantry")
    assert infantry.weapons["Militia shotgun"] == 12 and rifle.line.count == 6
    flamer.click()
    assert "Flamer" not in infantry.weapons
    rifle.click(Zone.ALL)
    assert infantry.weapons["Militia rifle"] == 20


def test_arming_the_rest_spares_a_special_weapon(infantry):
    infantry.take("Flamer", under="Militia Infantry")
    shotgun = infantry.option("Militia shotgun", under="Militia Infantry")
    shotgun.click(Zone.ALL)
    assert (infantry.weapons["Militia shotgun"], infantry.weapons["Flamer"]) == (18, 1)
    shotgun.click(Zone.ALL)
    assert infantry.weapons["Militia shotgun"] == 19


def test_alternative_models_stand_together_above_their_options(app):
    army = Army("Industrial Levy")
    sheet = app.build(army, army.add("Militia Industrial Rig"))
    mining, explorator = sheet.option("Mining Rig"), sheet.option("Explorator Rig")
    assert mining.line.mark is explorator.line.mark is Mark.RADIO
    assert mining.top < explorator.top < sheet.option("Dozer blade").top
    sheet.take("Explorator Rig")
    assert [model.name for model in sheet.unit.models] == ["Explorator Rig"]
    assert explorator.ticked and explorator.has_focus and not mining.ticked


def test_a_prime_advantage_comes_first_only_where_it_can_be_had(infantry, fire_support):
    prime = infantry.fold("Prime Advantage")
    assert prime.top < infantry.rows_of(Part.STATS)[0].top
    assert prime.description.startswith("Show ")
    assert fire_support.fold("Prime Advantage").top > fire_support.option("Mortar").top


def test_an_option_in_a_folded_list_is_found_by_name_with_its_price(app, infantry):
    app.press("Ctrl+Shift+F")
    finder = app.picker
    QTest.keyClicks(finder.search, "meltag")
    (found,) = finder.list.rows
    assert (found.text, found.cells[0].text) == ("Meltagun", "+15")
    assert "Militia Infantry" in found.detail
    QTest.keyClick(finder.search, Qt.Key.Key_Return)
    app.key(Qt.Key.Key_Space)
    assert infantry.weapons["Meltagun"] == 1


def test_locked_options_fold_away_and_come_back(app, fire_support):
    app.push("Hide or show locked options")
    assert "Needle cannon" not in fire_support.text and "Autocannon" in fire_support.text
    fire_support.rows_of(Part.SHOW_LOCKED)[0].click()
    assert "Needle cannon" in fire_support.text and not app.document.undo_label


def test_all_and_none(infantry):
    bayonet = infantry.option("Bayonet", under="Militia Infantry")
    bayonet.click(Zone.ALL)
    assert infantry.unit.points == 109
    bayonet.click(Zone.ALL)
    assert infantry.unit.points == 90


def test_a_locked_option_gives_its_reason_and_can_still_be_taken(fire_support):
    needle = fire_support.option("Needle cannon")
    assert "locked" in needle.spoken
    assert "needs the Gene-crafted Provenance" in needle.description
    needle.click()
    assert fire_support.weapons["Needle cannon"] == 3
    assert "Gene-crafted" in fire_support.rows_of(Part.PROBLEM)[0].spoken


def test_a_limit_does_not_block_the_stepper(fire_support):
    fire_support.take("Mortar")
    teams = fire_support.set_count("Fire Team", 10)
    assert not fire_support.header.problems.isVisible()
    teams.click(Zone.MORE)
    assert fire_support.unit.model_count == 11
    assert fire_support.header.problems.isVisible()


def test_a_crew_keeps_its_controls_as_it_grows(app):
    army = Army()
    sheet = app.build(army, army.add("Rapier Troop"))
    gun = sheet.take("Laser destroyer")
    assert gun.line.mark is Mark.RADIO
    sheet.take("Rapier Crew")
    assert sheet.option("Laser destroyer").key == gun.key
    assert gun.line.mark is Mark.STEPPER and gun.line.out_of == 2
    assert "4 × Militia Gunner" in sheet.text


def test_a_prime_advantage_shows_its_effect_and_its_own_choice(infantry):
    assert not infantry.fold("Prime Advantage").line.open
    veterans = infantry.take("Combat Veterans")
    assert len(veterans.description) > len("Combat Veterans") + 20
    assert "+1 Combat Veterans" in infantry.rows_of(Part.STATS)[0].spoken
    assert not infantry.option("Logistical Benefit").line.locked, "it would free the slot"
    infantry.take("Logistical Benefit")
    infantry.take("Support", under="Logistical Benefit")
    assert "Prime: Logistical Benefit (Support)" in infantry.header.about.text()


def test_the_player_says_which_model_a_prime_advantage_falls_on(app):
    army = Army()
    unit = army.add("Rapier Troop")
    army.take(unit, "Militia vox")
    army.take(unit, "Master Sergeant")
    sheet = app.build(army, unit)
    first, second = sheet.rows_of(Part.FAVOURITE)
    chosen, other = (first, second) if first.ticked else (second, first)
    before = next(model for model in sheet.unit.models if model.singled)
    other.click()
    after = next(model for model in sheet.unit.models if model.singled)
    assert after.gear != before.gear
    assert other.ticked and not chosen.ticked


def test_typing_a_name_or_a_note_is_one_undo_step(app, infantry):
    app.press("F2")
    QTest.keyClicks(infantry.header.name, "<b>Third</b> & co")
    infantry.rows_of(Part.NOTE)[0].focus()
    note = app.window.focusWidget()
    QTest.keyClicks(note, "Holds the ford")
    unit = infantry.unit
    assert (unit.custom_name, unit.note) == ("<b>Third</b> & co", "Holds the ford")
    assert infantry.header.about.text().startswith("Infantry Troop · Troops")
    infantry.document.undo()
    assert note.toPlainText() == "" and infantry.header.name.text() == "<b>Third</b> & co"
    infantry.document.undo()
    assert infantry.header.name.text() == "" and not infantry.document.undo_label


def test_a_setting_is_edited_like_a_unit(app, infantry):
    provenance = next(s for s in infantry.document.report.settings if s.name == "Provenance")
    app.show_unit(provenance.id)
    infantry.take("Warrior Elite")
    assert infantry.unit.chosen == ("Warrior Elite",)
    assert infantry.header.name.isReadOnly() and not infantry.header.tools["card"].isVisible()


def test_compare_takes_the_weapon_picked_in_it(fire_support):
    fire_support.fold("Heavy weapon").click(Zone.COMPARE)
    dialog = fire_support.pane.findChild(CompareDialog)
    dialog.grid.setCurrentCell(1, 0)
    QTest.mouseClick(dialog.take, Qt.MouseButton.LeftButton)
    name = fire_support.document.undo_label.removeprefix("Take ")
    assert fire_support.option(name).ticked


def test_only_choices_of_guns_can_be_compared(infantry):
    assert infantry.fold("Replace Militia rifle").line.comparable
    assert not infantry.fold("Vexilla").line.comparable


def test_compare_opens_by_keyboard(app, fire_support):
    heading = fire_support.fold("Heavy weapon")
    heading.focus()
    assert "Press C" in heading.description
    app.key(Qt.Key.Key_C)
    assert app.shown(CompareDialog)


def test_the_header_has_the_card_and_the_windows_own_buttons(app, infantry, qtbot):
    app.push("Duplicate")
    assert infantry.header.name.accessibleDescription() == "Infantry Troop #2"
    with qtbot.waitSignal(app.editor.card_requested) as asked:
        app.push("Print this unit's card")
    assert asked.args == [infantry.unit.id]
    app.dismiss()

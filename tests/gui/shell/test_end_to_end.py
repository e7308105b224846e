import pypdfium2

from armybuilder.app.opening import open_list
from tests.gui.player import CASES, click_row


def test_build_save_reopen_and_export_the_autocannon_section(app, tmp_path):
    app.push("New list")
    form = app.form
    form.fill("Autocannon section", 1000)
    form.tick("Warrior Elite")
    form.create()
    app.add("Command Troop")
    app.add("Infantry Troop")
    app.sheet.take("Combat Veterans")
    app.add("Fire Support Troop")
    click_row(app.picker.list, "Tactical Support")
    assert app.verdict == "Illegal"
    app.sheet.take("Autocannon")
    app.sheet.take("Militia vox")
    assert app.meter.total == "280"
    assert app.verdict == "Legal"

    app.push("Save")
    app.press("Ctrl+W")
    click_row(app.library, "Autocannon section")
    written = open_list(CASES / "fire-support-autocannons.txt").report
    assert [u.parts for u in app.report.units] == [u.parts for u in written.units]

    app.press("Ctrl+E")
    app.choose_file(tmp_path / "section")
    with pypdfium2.PdfDocument(tmp_path / "section.pdf") as pdf:
        text = " ".join(" ".join(page.get_textpage().get_text_range() for page in pdf).split())
    glossary = app.report.catalogue.glossary
    (profile,) = glossary.find_weapons("Autocannon")[0].profiles
    assert "280" in text and "Autocannon" in text and " ".join(profile.values[:5]) in text
    vox = glossary.find_rules("Militia vox")[0].rule
    assert " ".join(vox.text.split()[:8]) in text

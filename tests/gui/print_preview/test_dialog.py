import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrintDialog, QPrinterInfo
from PySide6.QtWidgets import QFileDialog, QPushButton

from armybuilder.engine import edits, evaluate
from armybuilder.formats.army.writing import write_army
from armybuilder.gui.print_preview import dialog as dialog_module
from armybuilder.gui.print_preview.dialog import PrintDialog
from armybuilder.gui.widgets.messages import MessageDialog
from armybuilder.gui.widgets.tasks import wait_for_tasks
from armybuilder.outputs.pdf.options import Backs, CardSize, Layout, Paper, Printout
from armybuilder.outputs.pdf.rendering import render
from armybuilder.storage.history import History
from armybuilder.storage.settings import Settings
from tests.lists import case_report
from tests.outputs.pdf.reading import Pdf


@pytest.fixture
def report():
    return case_report("fire-support-autocannons")


@pytest.fixture
def settle(qtbot):
    def wait(dialog):
        qtbot.waitUntil(lambda: dialog.printout is not None, timeout=30_000)
        return dialog

    return wait


@pytest.fixture
def opened(qtbot, settle):
    def show(dialog):
        qtbot.addWidget(dialog)
        dialog.show()
        return settle(dialog)

    return show


def choose(combo, value):
    combo.setCurrentIndex(combo.findData(value.value))


def test_the_preview_is_the_printout_with_its_page_count(opened, report):
    dialog = opened(PrintDialog(report))
    printout = render(report, dialog.panel.options)
    assert dialog.printout == printout
    assert dialog.pages.document().pageCount() == printout.page_count
    assert dialog.status.text() == f"{printout.page_count} pages"


def test_the_preview_follows_the_options(opened, settle, report):
    dialog = opened(PrintDialog(report))
    assert not dialog.panel.card_size.isVisible()
    dialog.panel.summary.click()
    assert not dialog.save_button.isEnabled()
    assert settle(dialog).status.text() == "1 page"
    dialog.panel.layouts[Layout.CARDS].click()
    assert dialog.panel.card_size.isVisible()
    assert not dialog.panel.summary.isVisible()
    settle(dialog)
    assert "Suppressed" in dialog.pages.document().getAllText(0).text()


def test_a_change_during_rendering_wins_and_the_window_is_not_held_up(
    qtbot, settle, report, monkeypatch
):
    go_on, threads = threading.Event(), []

    def slowly(report, options):
        threads.append(threading.current_thread())
        go_on.wait(30)
        return render(report, options)

    monkeypatch.setattr(dialog_module, "render", slowly)
    dialog = PrintDialog(report)
    qtbot.addWidget(dialog)
    qtbot.waitUntil(lambda: bool(threads))
    dialog.panel.layouts[Layout.PACK].click()
    dialog.panel.ink_saving.click()
    go_on.set()
    assert settle(dialog).printout == render(report, dialog.panel.options)
    assert len(threads) == 2
    assert threading.main_thread() not in threads


def test_cards_are_for_the_ticked_units(qtbot, opened, settle, report):
    first, last = report.units[0], report.units[-1]
    dialog = opened(PrintDialog(report, None, [last.id]))
    assert Pdf(dialog.printout).bookmarks()[:2] == [(0, last.name), (0, "Rules")]
    with qtbot.waitSignal(dialog.previewed):
        dialog.panel.no_units.click()
    assert not dialog.print_button.isEnabled()
    assert dialog.status.text() == "Tick at least one unit."
    dialog.panel.units.item(0).setCheckState(Qt.CheckState.Checked)
    assert Pdf(settle(dialog).printout).bookmarks()[:2] == [(0, first.name), (0, "Rules")]


def test_choices_are_remembered(opened, report):
    dialog = opened(PrintDialog(report))
    dialog.panel.layouts[Layout.CARDS].click()
    choose(dialog.panel.paper, Paper.LETTER)
    choose(dialog.panel.card_size, CardSize.POKER)
    choose(dialog.panel.backs, Backs.FOLD)
    dialog.panel.large_print.click()
    dialog.reject()
    assert opened(PrintDialog(report)).panel.options == dialog.panel.options


def test_damaged_settings_give_the_defaults(opened, report):
    Settings().set("print_options", {"layout": "scroll", "summary": "yes", "backs": "fold"})
    options = opened(PrintDialog(report)).panel.options
    assert (options.layout, options.summary, options.backs) == (Layout.ROSTER, False, Backs.FOLD)


def test_warnings_are_shown(opened, report):
    dialog = opened(PrintDialog(evaluate(edits.set_name(report.roster, "גדוד"), report.catalogue)))
    assert dialog.warnings.isVisible()
    assert "Right-to-left" in dialog.warnings.text()


def test_save_writes_what_is_previewed_and_remembers_the_folder(opened, report, tmp_path):
    dialog = opened(PrintDialog(report))
    dialog.save_button.click()
    chooser = dialog.findChild(QFileDialog)
    assert chooser.selectedFiles()[0].endswith(f"{report.roster.name} roster.pdf")
    chooser.fileSelected.emit(str(tmp_path / "army.pdf"))
    chooser.reject()
    assert (tmp_path / "army.pdf").read_bytes() == dialog.printout.data
    assert "Saved as army.pdf" in dialog.status.text()
    assert Settings().get("print_folder", "") == str(tmp_path)


def test_a_failed_save_is_explained(opened, report, tmp_path):
    dialog = opened(PrintDialog(report))
    dialog.save_to(tmp_path / "gone" / "army.pdf")
    assert "army.pdf" in dialog.findChild(MessageDialog).text


# Windows says this where the machine has no printer, as only this test pretends that it has.
@pytest.mark.qt_log_ignore("Cannot be used on non-native printers", extend=True)
def test_print_sends_the_chosen_pages_on_the_chosen_paper(
    opened, settle, report, tmp_path, monkeypatch
):
    def to_file(chooser):
        chooser.printer().setOutputFileName(str(tmp_path / "job.pdf"))
        chooser.printer().setFromTo(1, 1)
        return 1

    monkeypatch.setattr(QPrintDialog, "exec", to_file)
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: ["Office"])
    dialog = opened(PrintDialog(report))
    choose(dialog.panel.paper, Paper.LETTER)
    settle(dialog).print_button.click()
    wait_for_tasks()
    (page,) = Pdf(Printout((tmp_path / "job.pdf").read_bytes(), 1)).pages
    assert page.size == (612, 792)
    assert "Fire Support Troop" in page.text
    assert (tmp_path / "job.pdf").stat().st_size < 150_000
    assert "Sent to the printer" in dialog.status.text()

    def inked_area(page):
        return page.picture(1).convert("L").point(lambda grey: 255 * (grey < 200)).getbbox()

    assert inked_area(page) == pytest.approx(inked_area(Pdf(dialog.printout).pages[0]), abs=2)


def test_with_no_printer_it_says_so_and_offers_the_pdf(opened, report, monkeypatch):
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", list)
    dialog = opened(PrintDialog(report))
    dialog.print_button.click()
    message = dialog.findChild(MessageDialog)
    assert "Save these pages as a PDF" in message.text
    next(each for each in message.findChildren(QPushButton) if "PDF" in each.text()).click()
    assert dialog.findChild(QFileDialog).isVisible()


def test_only_the_cards_changed_since_a_version_are_ticked(qtbot, opened, report, tmp_path):
    path, history = tmp_path / "list.army", History()
    history.keep(path, write_army(report))
    renamed = edits.set_custom_name(report.roster, report.units[-1].id, "Old Reliable")
    report = evaluate(renamed, report.catalogue)
    history.keep(path, write_army(report))
    dialog = opened(PrintDialog(report, None, [report.units[0].id], history.filed_under(path)))

    def since(place):
        dialog.panel.since.setCurrentIndex(place)
        with qtbot.waitSignal(dialog.previewed, timeout=30_000):
            dialog.panel.since.activated.emit(place)

    since(1)
    assert Pdf(dialog.printout).bookmarks()[:2] == [(0, "Old Reliable"), (0, "Rules")]
    since(0)
    assert dialog.status.text() == "No card has changed since that version."
    dialog.panel.all_units.click()
    assert not dialog.panel.compares


def test_a_datasheet_prints_as_a_card_and_leaves_the_layout_alone(opened, report):
    dialog = opened(PrintDialog.for_datasheets(report.catalogue, ["Levy Troop"]))
    assert Pdf(dialog.printout).bookmarks()[0] == (0, "Levy Troop")
    assert not dialog.panel.layouts[Layout.ROSTER].isVisible()
    dialog.reject()
    assert opened(PrintDialog(report)).panel.options.layout is Layout.ROSTER


def test_zoom_steps_from_the_fitted_size(opened, report):
    pages = opened(PrintDialog(report)).pages
    fitted = pages.verticalScrollBar().maximum()
    pages.zoom(1)
    assert fitted < pages.verticalScrollBar().maximum() < 1.5 * fitted
    pages.fit_width()
    assert pages.verticalScrollBar().maximum() == pytest.approx(fitted, abs=40)

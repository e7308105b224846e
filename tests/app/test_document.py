import os

import pytest

from armybuilder.app.document import Document
from armybuilder.app.library import library_lists
from armybuilder.app.opening import open_list, open_text
from armybuilder.engine import edits
from armybuilder.files.errors import WriteError
from armybuilder.storage.envelopes import read_envelope
from armybuilder.storage.journal import Journal
from armybuilder.storage.saving import ChangedOnDisk
from tests.lists import bundled, case_path, case_report, case_text


@pytest.fixture
def journal():
    journal = Journal()
    yield journal
    journal.close()


@pytest.fixture
def document(journal):
    return Document(case_report("fire-support-autocannons").roster, bundled(), journal)


def rename(document, name, merge_key=None):
    return document.apply("Rename", lambda roster: edits.set_name(roster, name), merge_key)


def after_a_crash(journal):
    """Closing a journal leaves behind all that was not discarded, as a crash does."""
    journal.close()
    journal.__init__()
    return journal.claim_orphans()


def test_an_edit_is_one_named_step_and_one_notification(document):
    seen = []
    stop = document.subscribe(lambda: seen.append(document.report.roster.name))
    assert rename(document, "A")
    assert not rename(document, "A")
    assert (document.undo_label, document.redo_label) == ("Rename", "")
    document.undo()
    assert (document.undo_label, document.redo_label) == ("", "Rename")
    stop()
    document.redo()
    assert seen == ["A", "Autocannon section"]


def test_an_edit_that_fails_changes_nothing(document):
    before = document.roster
    with pytest.raises(KeyError):
        document.apply("Remove", lambda roster: edits.remove(roster, bundled(), 999))
    assert document.roster is before
    assert not document.undo_label


def test_a_run_of_typing_is_one_step(document):
    for typed in ("A", "Ab"):
        rename(document, typed, "name")
    document.end_run()
    rename(document, "Abc", "name")
    document.undo()
    assert document.title == "Ab"
    document.undo()
    assert document.title == "Autocannon section"


def test_undoing_to_the_save_point_clears_the_mark(document, home):
    assert document.modified
    assert document.save() == home / "lists" / "Autocannon section.army"
    rename(document, "A")
    assert document.modified
    document.undo()
    assert not document.modified


def test_a_change_by_another_program_is_noticed_first(document):
    path = document.save()
    path.write_text("theirs")
    assert document.changed_on_disk()
    with pytest.raises(ChangedOnDisk):
        document.save()
    assert path.read_text() == "theirs"
    document.save(overwrite=True)
    assert b"theirs" in [version.read() for version in document.versions()]


def test_adding_the_ending_never_replaces_a_file_unasked(document, tmp_path):
    assert document.save_as(tmp_path / "v1.2") == tmp_path / "v1.2.army"
    with pytest.raises(ChangedOnDisk):
        document.save_as(tmp_path / "v1.2")


def test_a_failed_save_leaves_the_list_open_and_unsaved(document, tmp_path):
    with pytest.raises(WriteError):
        document.save_as(tmp_path / "gone" / "a.army")
    assert (document.modified, document.path) == (True, None)


def test_an_earlier_version_is_restored_as_a_step(document):
    document.save()
    rename(document, "Later")
    document.save()
    document.restore(document.versions()[1])
    assert (document.title, document.modified) == ("Autocannon section", True)
    document.undo()
    assert (document.title, document.modified) == ("Later", False)


def test_unsaved_edits_are_recovered_and_can_be_saved(document, journal):
    path = document.save()
    rename(document, "Unsaved")
    (kept,) = after_a_crash(journal)
    recovered = Document.recovered(kept, journal)
    assert (recovered.roster, recovered.path, recovered.modified) == (document.roster, path, True)
    recovered.save()
    assert [(kept.original, kept.data) for kept in after_a_crash(journal)] == [(path, b"")]


def test_saving_after_recovery_goes_by_contents_and_not_by_time(document, journal):
    path = document.save()
    ours = path.read_bytes()
    rename(document, "Unsaved")
    (kept,) = after_a_crash(journal)
    # Entries of the first release name no fingerprint.
    for entry in (kept._replace(based_on=None), kept):
        recovered = Document.recovered(entry, journal)
        path.write_bytes(b"synced from another computer")
        os.utime(path, (1e9, 1e9))
        assert recovered.changed_on_disk()
        path.write_bytes(ours)
        os.utime(path, (4e9, 4e9))
        assert not recovered.changed_on_disk()


def test_the_journal_waits_for_the_paint_but_never_falls_two_edits_behind(home):
    waiting = []
    journal = Journal(defer=waiting.append)
    document = Document(case_report("void-raiders").roster, bundled(), journal)
    assert not (home / "recovery").exists()

    def journalled():
        return read_envelope(next(home.rglob("*.kept"))).title

    rename(document, "A")
    rename(document, "B")
    assert journalled() == "A"
    document.undo()
    assert journalled() == "B"
    waiting.pop()()
    assert journalled() == "A"
    rename(document, "C")
    document.close()
    waiting.pop()()
    assert after_a_crash(journal) == []


def test_a_list_whose_file_has_gone_is_unsaved_and_survives_a_crash(document, journal):
    path = document.save()
    path.unlink()
    assert document.modified
    (kept,) = after_a_crash(journal)
    recovered = Document.recovered(kept, journal)
    assert (recovered.roster, recovered.save()) == (document.roster, path)
    assert not recovered.modified


def test_recovered_edits_join_the_list_if_it_is_open(document, journal):
    path = document.save()
    rename(document, "Unsaved")
    (kept,) = after_a_crash(journal)
    reopened = Document.opened(open_list(path), journal)
    assert reopened.absorb(Document.recovered(kept, journal))
    assert (reopened.title, reopened.undo_label) == ("Unsaved", "Recover the edits")
    assert [each.title for each in after_a_crash(journal)] == ["Unsaved"]


def test_recovered_edits_never_replace_newer_ones(document, journal):
    path = document.save()
    rename(document, "Unsaved")
    (kept,) = after_a_crash(journal)
    reopened = Document.opened(open_list(path), journal)
    recovered = Document.recovered(kept, journal)
    rename(reopened, "Newer")
    assert not reopened.absorb(recovered)
    assert (reopened.title, recovered.title, recovered.path) == ("Newer", "Unsaved", None)


def test_a_file_is_renamed_with_its_history_and_never_over_another(document):
    old = document.save()
    rename(document, "New: name")
    assert document.save() == old.with_name("New name.army")
    assert (old.exists(), document.modified, len(document.versions())) == (False, False, 2)
    (taken := old.with_name("taken.army")).write_text("another list")
    rename(document, "Taken")
    assert (document.save().name, taken.read_text()) == ("Taken (2).army", "another list")
    assert len(document.versions()) == 3


def test_a_file_that_the_player_named_keeps_its_name(document, tmp_path):
    chosen = document.save_as(tmp_path / "round one.army")
    rename(document, "Other")
    assert document.save() == chosen


def test_a_list_closed_on_purpose_is_not_recovered(document, journal):
    document.close()
    assert after_a_crash(journal) == []


def test_a_journal_that_cannot_be_written_is_reported_until_it_can(home, journal):
    (home / "recovery").write_text("in the way")
    document = Document(case_report("void-raiders").roster, bundled(), journal)
    assert rename(document, "A")
    assert isinstance(document.storage_error, WriteError)
    (home / "recovery").unlink()
    rename(document, "B")
    assert document.storage_error is None


def test_only_a_saved_list_is_saved_over():
    for path in (case_path("void-raiders"), library_lists()[0].path):
        document = Document.opened(open_list(path))
        assert (document.path, document.modified) == (None, False)
    path = document.save()
    assert Document.opened(open_list(path)).path == path
    assert Document.opened(open_text(case_text("void-raiders"))).modified

import csv
import shutil
from functools import partial

import pdfplumber
import pytest

from armybuilder.app.batch import checking
from armybuilder.app.events import register
from armybuilder.app.events.desk import Desk
from armybuilder.app.events.entries import head_count
from armybuilder.app.events.papers import write_approved, write_table
from armybuilder.app.events.replies import reply_to
from armybuilder.files.errors import InputError, WriteError
from armybuilder.outputs.pdf.options import PrintOptions
from armybuilder.storage import saving
from tests.events import EVENT, army, entries, new_desk, send, statuses

PHOTO = b"\xff\xd8\xff\xe0" + bytes(range(256)) * 4


@pytest.fixture
def desk(tmp_path):
    return new_desk(tmp_path)


@pytest.fixture
def arrive(tmp_path):
    return partial(send, tmp_path)


def waive(desk, player, note="Agreed"):
    fault = next(each for each in entries(desk)[player].faults if each.stands)
    desk.record(lambda kept: register.waived(kept, player, fault.key, note))


def amend(desk, player, **fields):
    submission = entries(desk)[player].submission
    desk.record(lambda kept: register.amended(kept, submission, **fields))


def test_a_resubmission_replaces_the_entry_and_keeps_the_earlier(desk, arrive):
    arrive("ann.txt", army(2))
    assert statuses(desk) == {"ann": "Illegal"}
    file = arrive("ann.txt", army(1))
    entry = entries(desk)["ann"]
    assert (entry.status, len(entry.received)) == ("Legal", 2)
    changes = entry.changes_since(entry.received[0])
    assert str(changes) == "420 to 290 points: Militia Leman Russ Tank removed"
    assert desk.report_of(entry.received[0].submission).points == 420
    desk.record(lambda kept: register.preferred(kept, entry.received[0].submission))
    assert (statuses(desk), file.read_text()) == ({"ann": "Illegal"}, army(1))


@pytest.mark.parametrize(
    ("first", "second", "headers", "players"),
    [
        ("ann.txt", "ann v2.txt", ("", ""), ["ann"]),
        ("Ann_Lee.txt", "ann lee - FINAL.txt", ("", ""), ["Ann Lee"]),
        ("a.txt", "b.txt", ("Player: Ann", "Player: ann"), ["Ann"]),
        ("list.txt", "list (1).txt", ("Name: Guard", "Name: Guard"), ["list"]),
        ("list.txt", "list (1).txt", ("", ""), ["list", "list (1)"]),
        ("ann/list.txt", "bo/list.txt", ("", ""), ["list", "bo list"]),
        ("list.txt", "list v2.txt", ("Player: Ann", "Player: Bo"), ["Ann", "Bo"]),
        ("list.txt", "list v2.txt", ("Player: Ann", ""), ["Ann", "list"]),
        ("muster.txt", "!!.txt", ("", ""), ["muster", "entries !!"]),
    ],
)
def test_two_files_are_one_players_only_where_that_is_plain(
    desk, arrive, first, second, headers, players
):
    arrive(first, army(0, headers[0]))
    arrive(second, army(1, headers[1]))
    assert list(entries(desk)) == players


def test_a_renamed_player_is_still_known_by_what_their_lists_say(desk, arrive):
    arrive("a.txt", army(2, "Player: Annie"))
    desk.refresh()
    desk.rename("Annie", "Ann Lee")
    desk.add_text(army(0, "Player: annie"))
    desk.add_text(army(0, "Name: Guard"))
    desk.add_text(army(1, "Name: Guard"))
    assert statuses(desk) == {"Ann Lee": "Legal", "Guard": "Legal", "Guard 2": "Legal"}


def test_a_wrong_folder_is_refused_or_can_be_given_up(desk, arrive, monkeypatch):
    arrive("a.txt", army())
    desk.add_text(army(), "Bo")
    desk.refresh()
    monkeypatch.setattr("armybuilder.app.events.desk.MOST_NEW_FILES", 1)
    arrive("b.txt", army())
    arrive("c.txt", army())
    with pytest.raises(InputError, match="2 new files"):
        desk.refresh()
    assert not desk.is_stale()
    desk.record(lambda kept: register.unwatched(kept, "entries", withdraw=True))
    assert statuses(desk) == {"Bo": "Legal", "a": "Withdrawn"}


def test_a_waiver_is_for_that_fault_alone(desk, arrive):
    arrive("ann.txt", army(2))
    arrive("bo.txt", army(2))
    waive(desk, "ann", "They are one model")
    assert statuses(desk) == {"ann": "Waived", "bo": "Illegal"}
    assert "They are one model" in reply_to(entries(desk)["ann"], "Muster")
    arrive("ann.txt", army(2, "Name: Renamed"))
    assert statuses(desk)["ann"] == "Waived"
    arrive("ann.txt", army(3))
    assert statuses(desk)["ann"] == "Illegal"


def test_a_photo_is_approved_by_hand_until_another_comes(desk, arrive):
    arrive("cy.jpg", PHOTO)
    assert statuses(desk) == {"cy": "Unreadable"}
    assert "cy.jpg, could not be read" in reply_to(entries(desk)["cy"], "Muster")
    amend(desk, "cy", by_hand="", allegiance="Traitor")
    assert (statuses(desk), head_count(desk.entries())) == ({"cy": "By hand"}, "1 Traitor")
    arrive("cy.jpg", PHOTO * 2)
    assert statuses(desk) == {"cy": "Unreadable"}


def test_the_reply_tells_event_and_rulebook_faults_apart(desk, arrive):
    arrive("ann.txt", army(5, "Total: 600"))
    reply = reply_to(entries(desk)["ann"], "Muster")
    event, rulebook = reply.split("To meet the rulebook:")
    assert "210 over the limit of 600" in event and "allows at most 1 ×" in event
    assert "Armoured Support" in rulebook and "says 600 points" in rulebook and "raise" not in reply


def test_only_a_changed_file_is_read_again(desk, arrive, monkeypatch):
    files = [arrive(f"{name}.txt", army()) for name in "abc"]
    desk.refresh()
    opened, open_list = [], checking.open_list
    monkeypatch.setattr(
        checking, "open_list", lambda f, *a, **k: opened.append(f.name) or open_list(f, *a, **k)
    )
    assert not desk.is_stale()
    arrive("b.txt", army(1))
    arrive("a.txt", army())
    files[2].rename(files[2].with_name("moved.txt"))
    desk.put_in_team("a", "Reds")
    assert desk.is_stale()
    assert [len(each.received) for each in entries(desk).values()] == [1, 2, 1]
    assert (opened, desk.is_stale()) == (["b.txt"], False)
    desk.path.write_text(EVENT.replace("600", "200"))
    assert statuses(desk) == {"a": "Legal", "b": "Illegal", "c": "Legal"}


def test_a_cancelled_check_carries_on_where_it_stopped(desk, arrive):
    for name in "abc":
        arrive(f"{name}.txt", army())
    seen = []
    desk.refresh(lambda *step: seen.append(step), lambda: len(seen) == 2)
    assert (seen, len(desk.entries()), len(entries(desk))) == ([(0, 3), (1, 3)], 2, 3)


def test_everything_is_there_on_reopening_even_elsewhere(desk, arrive, tmp_path, tmp_path_factory):
    arrive("ann.txt", army(2))
    waive(desk, "ann")
    desk.add_text(army(), "Bo")
    arrive("cy.txt", army())
    amend(desk, "cy", withdrawn=True)
    (tmp_path / "entries" / "ann.txt").unlink()
    moved = shutil.move(tmp_path, tmp_path_factory.mktemp("elsewhere") / "event")
    send(moved, "di.txt", army())
    expected = {"ann": "Waived", "Bo": "Legal", "cy": "Withdrawn", "di": "Legal"}
    assert statuses(Desk(moved / "muster.toml")) == expected


def test_two_windows_lose_none_of_each_others_decisions(desk, arrive):
    arrive("ann.txt", army(2))
    arrive("bo.txt", army(2))
    other = Desk(desk.path)
    other.refresh()
    waive(desk, "ann")
    waive(other, "bo")
    assert statuses(Desk(desk.path)) == {"ann": "Waived", "bo": "Waived"}


def test_a_failed_save_loses_nothing(desk, arrive, monkeypatch):
    def fail(path, data):
        raise WriteError("the disk is full", path)

    arrive("ann.txt", army(2))
    desk.refresh()
    with monkeypatch.context() as patch, pytest.raises(WriteError):
        patch.setattr(saving, "write_atomic", fail)
        waive(desk, "ann")
    assert statuses(Desk(desk.path)) == {"ann": "Illegal"}
    assert statuses(desk) == statuses(Desk(desk.path)) == {"ann": "Waived"}


def test_a_damaged_register_comes_back_from_the_history(desk, arrive, tmp_path):
    arrive("ann.txt", army(2))
    waive(desk, "ann")
    (file := tmp_path / "muster.entries" / "register.json").write_text('{"version": 1, "sub')
    reopened = Desk(desk.path)
    assert "damaged" in reopened.store.notice and statuses(reopened) == {"ann": "Waived"}
    file.write_text('{"version": 2}')
    with pytest.raises(InputError, match="newer Army Builder"):
        Desk(desk.path)


def test_a_mistake_in_the_rules_is_neither_waived_nor_blamed_on_the_player(tmp_path, arrive):
    desk = new_desk(tmp_path, EVENT.replace("Tank", "Tnak"))
    arrive("ann.txt", army())
    waive(desk, "ann")
    assert statuses(desk) == {"ann": "Unchecked"}
    assert "will be checked soon" in reply_to(entries(desk)["ann"], "Muster")


def test_partners_must_share_an_allegiance(tmp_path, arrive):
    desk = new_desk(tmp_path, f"team_size = 2\n{EVENT}")
    arrive("ann.txt", army())
    arrive("bo.txt", army(side="Traitor"))
    assert set(statuses(desk).values()) == {"Legal"}
    desk.put_in_team("ann", "Reds")
    desk.put_in_team("bo", "reds")
    desk.rename("bo", "Bo Diaz")
    assert statuses(desk) == {"ann": "Illegal", "Bo Diaz": "Illegal"}
    assert "# Our first." in desk.path.read_text()


def test_the_papers_hold_the_approved_lists_and_become_no_entries(desk, arrive, tmp_path):
    for name, tanks in {"ann": 1, "bo": 2, "cy": 2}.items():
        arrive(f"{name}.txt", army(tanks, f"Name: {name}'s host"))
    photo = arrive("di.pdf", PHOTO)
    waive(desk, "bo", "One is a wreck")
    amend(desk, "di", by_hand="Seen on paper")
    write_approved(desk, pdf := tmp_path / "entries" / "all.pdf", PrintOptions())
    write_table(desk, table := tmp_path / "entries" / "all.csv")
    with pdfplumber.open(pdf) as opened:
        contents, *pages = (page.extract_text() for page in opened.pages)
    assert all(words in contents for words in ("3 lists", "One is a wreck", "Seen on paper"))
    assert "cy's" not in "".join((contents, *pages))
    mark = entries(desk)["bo"].snapshot.fingerprint
    page = pages[int(contents.partition(mark)[2].split()[0]) - 2]
    assert mark in page and "bo's host" in page and "for Muster" in page
    rows = list(csv.DictReader(table.read_text("utf-8-sig").splitlines()))
    assert [row["verdict"] for row in rows] == ["legal", "waived", "illegal", "by hand"]
    assert (rows[1]["fingerprint"], len(entries(desk))) == (mark, 4)
    with pytest.raises(WriteError, match="entrant's file"):
        write_approved(desk, photo, PrintOptions())

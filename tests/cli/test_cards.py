from pypdf import PdfReader

from tests.lists import case_text


def cards_in(path):
    return [mark.title for mark in PdfReader(path).outline if not isinstance(mark, list)]


def test_only_changed_cards_or_a_numbered_one_are_written(run, tmp_path):
    old, new, out = (tmp_path / name for name in ("old.txt", "new.txt", "cards.pdf"))
    old.write_text(case_text("army-3000-mining-clans"), "utf-8")
    new.write_text(old.read_text("utf-8").replace("Power fist", "Power axe"), "utf-8")
    cards = ("-o", out, "--layout", "cards")
    assert "No card has changed" in run("export", old, *cards, "--changed-since", old).out
    assert not out.exists()
    run("export", new, *cards, "--changed-since", old)
    assert cards_in(out) == ["Force Commander", "Rules"]
    run("export", new, *cards, "--unit", "infantry troop #2")
    assert cards_in(out) == ["Infantry Troop #2", "Rules"]
    assert "--layout cards" in run("export", new, "-o", out, "--changed-since", old).err

from armybuilder.present.pasted import army_rows, doubt_rows, headline
from tests.lists import draft_of, outlined
from tests.present.reading import told


def pasted(units, header="Name: Mob; Limit: 1000; Allegiance: Loyalist"):
    return draft_of(outlined(f"{header}; Crusade Primary Detachment{{{units}}}"))


def test_a_list_that_was_understood_has_its_units_prices_and_verdict():
    draft = pasted("Force Commander; Levy Troop{Frag grenades; Prime: Combat Veterans}")
    assert headline(draft) == (
        *("Mob", "Imperialis Militia"),
        *("Legal", "legal", "good", "160 / 1,000 pts"),
    )
    choices, *rows = army_rows(draft)
    assert choices.detail.startswith("Loyalist")
    assert told(rows) == [
        "Crusade Primary Detachment | 160",
        "Force Commander | 70",
        "Levy Troop (20) | frag grenades, Combat Veterans | 90",
    ]
    assert [(row.value, row.icon) for row in rows] == [(None, ""), (5, ""), (6, "")]


def test_a_fault_marks_its_unit_and_leads_to_its_line():
    draft = pasted("Levy Troop; Rogue Psyker", "Allegiance: Loyalist")
    assert (headline(draft).verdict, headline(draft).points) == ("Illegal", "140 pts")
    *_, levy, psyker, title, problem = army_rows(draft)
    assert (levy.icon, psyker.icon, title.text) == ("", "error", "Problems")
    assert (problem.icon, problem.value) == ("error", 4) and "Traitor" in problem.text


def test_a_doubt_withholds_the_verdict_and_offers_answers():
    draft = pasted("Force Commander{Power}")
    assert headline(draft).verdict == "Unchecked"
    title, doubt, *answers = doubt_rows(draft)
    assert (title.text, doubt.value) == ("1 doubt to settle", 6)
    assert doubt.text.startswith("Line 6: ") and doubt.detail.startswith("Choose what was meant")
    offered = {row.text: row.value for row in answers}
    assert offered["Power fist"] == (draft.doubts[0], "Power fist")
    assert offered["Leave it out"] == (draft.doubts[0], "")


def test_an_unknown_unit_is_kept_at_its_written_price():
    rows = army_rows(pasted("Levy Troop; Qwxz Jkv [55 pts]"))
    (unknown,) = (row for row in rows if row.text == "Qwxz Jkv")
    assert (told([unknown]), unknown.icon) == (["Qwxz Jkv | Not understood | 55"], "warning")
    assert "Problems" not in told(rows)


def test_a_written_price_that_differs_is_told_first():
    first = army_rows(pasted("Levy Troop [75 pts]"))[0]
    assert "75" in first.text and "80" in first.text


def test_the_player_is_named_and_an_empty_detachment_is_still_listed():
    draft = pasted("", "Player: Ann; Allegiance: Loyalist")
    assert headline(draft).about == "Imperialis Militia · Ann"
    assert told(row for row in army_rows(draft) if row.inert)[1] == "Crusade Primary Detachment | 0"

"""The phone page in Chromium, at the size of a phone."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from armybuilder.engine import edits, evaluate
from armybuilder.outputs.html.phone import phone_page
from tests.lists import case_report

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def army(tmp_path_factory):
    path = tmp_path_factory.mktemp("phone") / "army.html"
    path.write_bytes(phone_page(case_report("army-3000-mining-clans")))
    return path


@pytest.fixture
def phone(browser, army):
    """Opens a page, and fails the test if it logs an error or asks for anything but itself."""
    contexts, faults = [], []

    def opened(path=army, before="", **settings):
        contexts.append(browser.new_context(**PHONE, offline=True, **settings))
        page = contexts[-1].new_page()
        page.add_init_script(before)
        page.on("pageerror", faults.append)
        page.on("console", lambda said: said.type == "error" and faults.append(said.text))
        page.on("request", lambda asked: asked.url != path.as_uri() and faults.append(asked.url))
        page.goto(path.as_uri())
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []


def unit(page, name):
    found = page.locator(".unit", has=page.locator("summary b", has_text=name))
    found.locator("> summary").tap()
    return found


def tab(page, name):
    page.locator("nav a", has_text=name).tap()


def test_with_scripts_off_everything_can_be_read_and_nothing_dead_is_shown(phone):
    page = phone(java_script_enabled=False)
    troop = unit(page, "Infantry Troop #2")
    expect(troop.get_by_text("20× Militia rifle", exact=True).first).to_be_visible()
    troop.locator("a.line", has_text="Irregulars").tap()
    expect(page.locator("#rule-irregulars")).to_be_in_viewport()
    page.get_by_text("Dice and saves").tap()
    expect(page.locator("#turn").get_by_role("cell", name="Snap Shot")).to_be_visible()
    assert page.locator("button:visible, input:visible").count() == 0


def test_nothing_is_wider_than_the_screen_and_targets_are_large(phone):
    page = phone()
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    for name in ("Army", "Game", "Turn", "Rules"):
        page.locator("nav a").get_by_text(name).first.tap()
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        sizes = page.evaluate(
            """[...document.querySelectorAll('button, summary, nav a, a.line, input, .wide')]
            .filter(each => each.offsetParent)
            .map(each => [each.offsetHeight, each.scrollWidth - each.clientWidth])"""
        )
        assert min(height for height, _ in sizes) >= 44
        assert max(overflow for _, overflow in sizes) <= 1


def test_it_follows_the_phone_into_the_dark(phone):
    def brightness(scheme):
        colour = phone(color_scheme=scheme).evaluate("getComputedStyle(document.body).background")
        return int(colour[4:].split(",")[0])

    assert brightness("dark") < 40 < 220 < brightness("light")


def test_a_rule_opens_over_the_unit(phone):
    page = phone()
    troop = unit(page, "Militia Leman Russ Tank #2")
    troop.locator("a.line", has_text="Third-Line").tap()
    expect(page.locator("#rule")).to_contain_text("Each Glancing Hit on this model")
    page.get_by_role("button", name="Close").tap()
    expect(troop.get_by_role("button", name="Pinned")).to_be_visible()
    assert troop.get_by_role("button", name="Routed").count() == 0


NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new Error(); } })"


@pytest.mark.parametrize("before", ["", NO_STORAGE], ids=["storage", "no storage"])
def test_a_game_is_tracked_survives_a_reload_and_can_be_reset(phone, before):
    page = phone(before=before)
    troop, tank = unit(page, "Infantry Troop #1"), unit(page, "Militia Leman Russ Tank #1")
    for _ in range(3):
        troop.get_by_label("Models: one less").tap()
    troop.get_by_role("button", name="Pinned").tap()
    tank.get_by_label("Hull Points: one less").tap()
    tab(page, "Game")
    page.get_by_label("Reactions left: one less").tap()
    page.get_by_label("My Victory Points: one more").tap()
    page.reload()
    states = page.locator(".state:not(:empty)")
    expect(states).to_have_text(["17 of 20 models left · Pinned", "5 of 6 left"])
    tab(page, "Game")
    expect(page.locator("#game output")).to_have_text(["1", "1", "1", "0"])
    page.get_by_role("button", name="Next turn").tap()
    expect(page.locator("#game output")).to_have_text(["2", "2", "1", "0"])
    for answer, count in (("Keep playing", 2), ("Reset", 0)):
        page.get_by_role("button", name="Reset the game…").tap()
        page.get_by_role("button", name=answer, exact=True).tap()
        expect(states).to_have_count(count)
    page.reload()
    expect(page.locator("#score")).to_have_text("Turn 1 · 0–0")


def test_search_finds_units_tables_and_rules(phone):
    page = phone()
    page.get_by_label("Search").fill("MULTI-melta")
    expect(page.locator(".unit:visible summary b")).to_have_text(["Sentinel Patrol"])
    page.get_by_label("Search").fill("to wound")
    expect(page.locator("#turn").get_by_role("cell", name="To wound")).to_be_visible()
    page.get_by_label("Search").fill("xyzzy")
    expect(page.get_by_text("Nothing matches.")).to_be_visible()
    page.get_by_label("Search").fill("")
    expect(page.locator(".unit:visible")).to_have_count(20)


def test_a_player_s_text_stays_text(phone, tmp_path):
    typed = '</title><img src=x onerror=alert(1)> "a" & {{ 1 + 1 }} </script>'
    report = case_report("fire-support-autocannons")
    roster = edits.set_name(report.roster, typed)
    roster = edits.set_note(roster, report.units[0].id, typed)
    roster = edits.set_custom_name(roster, report.units[0].id, typed)
    path = tmp_path / "typed.html"
    path.write_bytes(phone_page(evaluate(roster, report.catalogue)))
    page = phone(path)
    assert page.title() == page.locator("h1").text_content() == typed
    assert page.locator("summary b").first.text_content() == typed
    assert page.locator("img").count() == 0

"""Makes the pictures of docs/playing.md. It needs the test extra, and Chromium."""

import io
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

from armybuilder.app.opening import open_list
from armybuilder.engine import Report
from armybuilder.outputs.html.phone import phone_page
from armybuilder.outputs.pdf.options import Layout, Paper, PrintOptions
from armybuilder.outputs.pdf.rendering import render

ROOT = Path(__file__).resolve().parent.parent
SAMPLE = ROOT / "tests/cases/militia/army-3000-mining-clans.txt"
PAGES = {
    "roster": (Layout.ROSTER, 0),
    "pack": (Layout.PACK, 2),
    "turn": (Layout.PACK, -2),
    "cards": (Layout.CARDS, 0),
}
PIXELS_PER_POINT = 1.5
GAP = 16


def main() -> None:
    report = open_list(SAMPLE).report
    for name, (layout, page) in PAGES.items():
        pages = list(
            pypdfium2.PdfDocument(render(report, PrintOptions(layout=layout, paper=Paper.A4)).data)
        )
        save(framed(pages[page].render(PIXELS_PER_POINT).to_pil()), f"print-{name}")
    screens = [framed(Image.open(io.BytesIO(shot))) for shot in phone_screens(report)]
    width, height = screens[0].size
    strip = Image.new("RGB", ((width + GAP) * len(screens) - GAP, height), "white")
    for place, screen in enumerate(screens):
        strip.paste(screen, (place * (width + GAP), 0))
    save(strip, "phone")


def phone_screens(report: Report) -> Iterator[bytes]:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder, "army.html")
        file.write_bytes(phone_page(report))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 390, "height": 844}, is_mobile=True)
        page.goto(file.as_uri())
        troop = page.locator(".unit", has_text="Infantry Troop #1")
        troop.locator("> summary").click()
        troop.get_by_label("Models: one less").click(click_count=3)
        troop.get_by_role("button", name="Pinned").click()
        page.reload()
        page.evaluate("scrollTo(0, 0)")
        yield page.screenshot()
        troop.evaluate("unit => { unit.open = true; unit.scrollIntoView(); }")
        yield page.screenshot()
        page.emulate_media(color_scheme="dark")
        troop.locator("a.line", has_text="Irregulars").click()
        yield page.screenshot()
        page.get_by_role("button", name="Close").click()
        page.locator('nav [href="#turn"]').click()
        dice = page.locator("details", has_text="Dice and saves")
        dice.evaluate("part => { part.open = true; part.scrollIntoView(); }")
        yield page.screenshot()


def framed(picture: Image.Image) -> Image.Image:
    return ImageOps.expand(picture.convert("RGB"), 1, "#b8bcc2")


def save(picture: Image.Image, name: str) -> None:
    small = picture.quantize(256, Image.Quantize.MEDIANCUT)
    small.save(ROOT / f"docs/images/{name}.png", optimize=True)


if __name__ == "__main__":
    main()

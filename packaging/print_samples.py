"""Makes docs/images/print-*.png: `python packaging/print_samples.py`, with the test extra."""

from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps

from armybuilder.app.opening import open_list
from armybuilder.outputs.pdf.options import Layout, Paper, PrintOptions
from armybuilder.outputs.pdf.rendering import render

ROOT = Path(__file__).resolve().parent.parent
SAMPLE = ROOT / "tests/cases/militia/army-3000-mining-clans.txt"
PIXELS_PER_POINT = 1.5


def main() -> None:
    report = open_list(SAMPLE).report
    folder = ROOT / "docs/images"
    folder.mkdir(exist_ok=True)
    for layout in Layout:
        printout = render(report, PrintOptions(layout=layout, paper=Paper.A4))
        page = pypdfium2.PdfDocument(printout.data)[0].render(PIXELS_PER_POINT).to_pil()
        picture = ImageOps.expand(page, 1, "#b8bcc2").quantize(256, Image.Quantize.FASTOCTREE)
        picture.save(folder / f"print-{layout}.png", optimize=True)
        print(f"{layout}: {printout.page_count} pages")


if __name__ == "__main__":
    main()

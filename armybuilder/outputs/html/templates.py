"""The templates of resources/pages. Everything put into them is escaped."""

from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from armybuilder.files.folders import bundled_folder
from armybuilder.present.play.prose import Grid

FOLDER = bundled_folder("resources") / "pages"


@cache
def templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.tests["grid"] = lambda block: isinstance(block, Grid)
    return environment

"""Lists on paper: a roster, a play pack and cards. ReportLab loads when something is rendered."""

from armybuilder.printing.options import (
    Backs,
    CardSize,
    Layout,
    Paper,
    PrintOptions,
    Printout,
    default_paper,
)
from armybuilder.printing.rendering import render, render_datasheets

__all__ = [
    "Backs",
    "CardSize",
    "Layout",
    "Paper",
    "PrintOptions",
    "Printout",
    "default_paper",
    "render",
    "render_datasheets",
]

"""The classes that rich text may use, in the theme's colours and sizes."""

from functools import cache

from armybuilder.gui import theme
from armybuilder.gui.look.colours import DARK, LIGHT


def style_sheet() -> str:
    return _style_sheet(theme.colours() is DARK)


@cache
def _style_sheet(dark: bool) -> str:
    c = DARK if dark else LIGHT
    text, muted, accent = c.text.name(), c.muted.name(), c.accent.name()
    title, heading, small, caption = (
        f"font-size: {theme.font(style).pixelSize()}px"
        for style in ("title", "heading", "small", "caption")
    )
    return f"""
        p {{ margin: 0 }}
        ul, ol {{ margin: 4px 0 0 0 }}
        a {{ color: {accent}; text-decoration: none }}
        .prose {{ margin-top: 6px }}
        .small {{ {small} }}
        .title {{ {title}; font-weight: bold }}
        .model {{ {heading}; font-weight: bold }}
        .caption {{ {caption}; font-weight: bold; color: {muted}; text-transform: uppercase }}
        .muted, a.muted {{ color: {muted} }}
        a.plain {{ color: {text} }}
        a.heading {{ {caption}; color: {muted} }}
        .figure {{ {heading}; font-weight: bold }}
        a.changed {{ color: {accent}; font-weight: bold }}
        .steps {{ color: {accent}; margin-top: 2px }}
        .good {{ color: {c.good.name()} }}
        .warning {{ color: {c.warning.name()} }}
        .danger {{ color: {c.danger.name()} }}
        .band {{ background-color: {c.sunken.name()} }}
        .grid {{ border-collapse: collapse; margin-top: 6px }}
        .grid td, .grid th {{ border: 1px solid {c.line.name()} }}
    """

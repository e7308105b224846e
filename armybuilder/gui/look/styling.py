"""A theme's colours as Qt takes them: a palette, and a style sheet over the stock style."""

from string import Template

from PySide6.QtGui import QPalette

from armybuilder.files.folders import bundled_folder
from armybuilder.gui.look.colours import DARK, Colours


def style_sheet(c: Colours) -> str:
    folder = bundled_folder("resources") / "theme"
    codes = {name: colour.name() for name, colour in c._asdict().items()}
    return Template((folder / "window.qss").read_text("utf-8")).substitute(
        codes,
        accent_lit=c.accent.darker(112).name(),
        folder=folder.as_posix(),
        shade="dark" if c is DARK else "light",
    )


def palette(c: Colours) -> QPalette:
    role = QPalette.ColorRole
    made = QPalette(c.surface, c.window)
    for colour, roles in (
        (c.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (c.surface, (role.Base, role.Button, role.ToolTipBase, role.Light)),
        (c.sunken, (role.AlternateBase,)),
        (c.hover, (role.Midlight,)),
        (c.line, (role.Mid,)),
        (c.outline, (role.Dark,)),
        (c.muted, (role.PlaceholderText,)),
        (c.accent, (role.Accent, role.Highlight, role.Link, role.LinkVisited)),
        (c.on_accent, (role.HighlightedText,)),
        (c.danger, (role.BrightText,)),
    ):
        for each in roles:
            made.setColor(each, colour)
    for each in (role.WindowText, role.Text, role.ButtonText):
        made.setColor(QPalette.ColorGroup.Disabled, each, c.disabled)
    return made

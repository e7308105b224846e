import itertools

import pytest
from PySide6.QtGui import QPalette

from armybuilder.files.folders import bundled_folder
from armybuilder.gui import theme
from armybuilder.gui.look.colours import DARK, LIGHT
from armybuilder.gui.widgets.labels import Label

INKS = ("text", "muted", "accent", "good", "warning", "danger")
GROUNDS = ("window", "surface", "sunken", "hover", "accent_soft")


def contrast(one, other):
    def luminance(colour):
        parts = colour.getRgbF()[:3]
        linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("colours", [LIGHT, DARK], ids=["light", "dark"])
def test_text_and_controls_meet_wcag_aa(colours):
    soft = ("good_soft", "warning_soft", "danger_soft")
    for ink, ground in [*itertools.product(INKS, GROUNDS + soft), ("on_accent", "accent")]:
        assert contrast(getattr(colours, ink), getattr(colours, ground)) >= 4.5, (ink, ground)
    for ground in (colours.window, colours.surface):
        assert contrast(colours.outline, ground) >= 3


def test_a_label_keeps_its_latest_tone_and_follows_the_theme(qtbot):
    label = Label("Over", tone="muted")
    qtbot.addWidget(label)
    label.show()
    label.set_tone("danger")
    for mode, colours in (("", LIGHT), ("dark", DARK)):
        if mode:
            theme.set_mode(mode)
        label.hide()
        label.show()
        assert label.palette().color(QPalette.ColorRole.WindowText) == colours.danger


def test_every_icon_draws_something():
    for path in (bundled_folder("resources") / "icons").glob("*.svg"):
        image = theme.icon(path.stem).pixmap(24, 24).toImage()
        assert any(image.pixelColor(x, y).alpha() for x in range(24) for y in range(24)), path


@pytest.mark.parametrize("mode", ["light", "dark"])
def test_the_ground_beside_a_selected_unit_is_that_of_its_pane(app, mode):
    app.open("fire-support-autocannons")
    app.menu(mode)
    beside = app.army.rect_of(app.army.current.key).topLeft()
    assert app.army.viewport().grab().toImage().pixelColor(beside) == theme.colours().surface

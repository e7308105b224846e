"""The inks that anything shown may ask for."""

from typing import Literal

Tone = Literal["text", "muted", "accent", "on_accent", "good", "warning", "danger"]

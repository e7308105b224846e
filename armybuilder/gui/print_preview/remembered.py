"""The choices that the dialog opens with."""

from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

from PySide6.QtCore import QLocale, QStandardPaths

from armybuilder.outputs.pdf.options import PrintOptions, default_paper
from armybuilder.storage.settings import Settings

_OPTIONS_KEY = "print_options"
_FOLDER_KEY = "print_folder"


def remembered_options() -> PrintOptions:
    """A stored value that means nothing to this version is passed over."""
    # A program started from the macOS Finder has no locale variables, but Qt knows its region.
    options = PrintOptions(paper=default_paper(QLocale().name()))
    stored: dict[str, object] = Settings().get(_OPTIONS_KEY, {})
    for name, default in _lasting(options).items():
        value = stored.get(name)
        if isinstance(value, bool if isinstance(default, bool) else str):
            with suppress(ValueError):
                options = replace(options, **{name: type(default)(value)})  # type: ignore[arg-type]
    return options


def remember_options(options: PrintOptions) -> None:
    Settings().remember(_OPTIONS_KEY, _lasting(options))


def remembered_folder() -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return Path(Settings().get(_FOLDER_KEY, documents))


def remember_folder(folder: Path) -> None:
    Settings().remember(_FOLDER_KEY, str(folder))


def _lasting(options: PrintOptions) -> dict[str, bool | str]:
    return {name: value for name, value in asdict(options).items() if name != "selected_units"}

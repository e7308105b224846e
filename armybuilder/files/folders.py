"""Where the player's files and the app's own files are."""

import os
from functools import cache
from pathlib import Path
from typing import Literal

UserFolderKind = Literal[
    "lists", "datasheets", "data", "recovery", "history", "bin", "settings", "logs", "cache"
]

_APP_NAME = "armybuilder"
_DOCUMENTS_NAME = "Army Builder"


def user_folder(kind: UserFolderKind) -> Path:
    """The per-user folder of this kind. It may not exist yet: see `make_folder`."""
    if home := os.environ.get("ARMYBUILDER_HOME"):
        return Path(home).expanduser().absolute() / kind

    import platformdirs

    match kind:
        case "lists" | "datasheets":
            return platformdirs.user_documents_path() / _DOCUMENTS_NAME / kind.capitalize()
        case "settings":
            return platformdirs.user_config_path(_APP_NAME, appauthor=False)
        case "logs":
            return platformdirs.user_log_path(_APP_NAME, appauthor=False)
        case "cache":
            return platformdirs.user_cache_path(_APP_NAME, appauthor=False)
        case _:
            return platformdirs.user_data_path(_APP_NAME, appauthor=False) / kind


def collection_file() -> Path:
    """Beside the folder of lists."""
    return user_folder("lists").parent / "collection.toml"


@cache
def bundled_folder(name: Literal["datasheets", "resources", "docs"]) -> Path:
    """Inside the package in a wheel or frozen bundle, beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    packed = package / "_bundled" / name
    return packed if packed.is_dir() else package.parent / name

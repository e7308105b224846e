"""Keeps a file's ids for an entry that the data lacks, so that they can be written again."""

from armybuilder.catalogue.definitions import KEY_SEPARATOR

ID_SEPARATOR = "::"


def key_keeping(entry_id: str, group_id: str) -> str:
    """Later data that has the entry will find it by the key's last part."""
    return KEY_SEPARATOR.join((group_id, *entry_id.split(ID_SEPARATOR)))


def ids_kept_in(key: str) -> tuple[str, str]:
    """The entryId and the entryGroupId."""
    group_id, *entry_ids = key.split(KEY_SEPARATOR)
    return (ID_SEPARATOR.join(entry_ids), group_id) if entry_ids else (key, "")

"""How roster files name an entry: the links passed on the way to it, then its own id."""

from typing import NamedTuple

from armybuilder.catalogue import KEY_SEPARATOR, Definition, Entry, Group

ID_SEPARATOR = "::"


class Trail(NamedTuple):
    """The way from a force down to one entry or group."""

    links: tuple[str, ...] = ()  # Those passed before it.
    link: str = ""  # Its own, if it is reached by one.
    target: str = ""

    def __str__(self) -> str:
        return ID_SEPARATOR.join(filter(None, (*self.links, self.link, self.target)))

    def to(self, member: Definition) -> "Trail":
        # What is written on a link, rather than in its target, is not reached through that link.
        links = (*self.links, self.link) if self.link and not member.on_link else self.links
        if member.target_id in ("", member.id):
            return Trail(links, "", member.id)
        return Trail(links, member.id, member.target_id)


def trails_to(parent: Trail, groups: tuple[Group, ...], entry: Entry) -> tuple[Trail, str]:
    """An option's trail, whose text is its entryId, and its entryGroupId."""
    trail = parent
    for group in groups:
        trail = trail.to(group)
    return trail.to(entry), str(trail) if groups else ""


def last_id(path: str) -> str:
    return path.rpartition(ID_SEPARATOR)[2]


def key_keeping(entry_id: str, group_id: str) -> str:
    """A key for what the data lacks. Later data that has the entry finds it by the last part."""
    return KEY_SEPARATOR.join((group_id, *entry_id.split(ID_SEPARATOR)))


def ids_kept_in(key: str) -> tuple[str, str]:
    """The entryId and entryGroupId to write for what the data lacks."""
    group_id, *entry_ids = key.split(KEY_SEPARATOR)
    return (ID_SEPARATOR.join(entry_ids), group_id) if entry_ids else (key, "")

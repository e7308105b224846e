"""The names of all that an entry has or could take, for finding a unit by them."""

from collections.abc import Iterable, Iterator
from weakref import WeakKeyDictionary

from armybuilder.catalogue.definitions import Container, Entry, Group
from armybuilder.catalogue.info import Info, InfoGroup, Profile, RuleRef, Use

_DEEPEST = 6
_TYPE_COLUMN = "Type"

_known: WeakKeyDictionary[Container, tuple[str, ...]] = WeakKeyDictionary()


def contents_of(container: Container, depth: int = _DEEPEST) -> tuple[str, ...]:
    """Its own rules come first. What the data hides belongs to other armies."""
    if container not in _known:
        _known[container] = tuple(dict.fromkeys(_names(container, depth)))
    return _known[container]


def _names(container: Container, depth: int) -> Iterator[str]:
    yield from _info_names(container.info)
    members = list(container.members)
    if isinstance(container, Entry):
        members[:0] = (option.entry for option, _ in container.carries)
    elif isinstance(container, Group) and container.standard:
        members.insert(0, container.standard.entry)
    for member in members if depth else ():
        is_prime = member.prime if isinstance(member, Group) else member.advantages
        if not (member.hidden or is_prime):
            yield from [member.name] if isinstance(member, Entry) else ()
            yield from contents_of(member, depth - 1)


def _info_names(infos: Iterable[Info]) -> Iterator[str]:
    for info in (each for each in infos if not each.hidden):
        if isinstance(info, InfoGroup):
            yield from _info_names(info.members)
        elif isinstance(info, RuleRef):
            yield info.name
        elif isinstance(info, Profile):
            yield from (ref.name for ref in info.rules)
            columns = zip(info.type.columns, info.values, strict=True)
            if info.type.use is Use.MODEL:
                yield from (value for (_, heading), value in columns if heading == _TYPE_COLUMN)
            else:
                yield info.name

from armybuilder.formats.bridge.lists import convert
from tests.armies import Army
from tests.lists import bundled


def militia(*provenances, **settings):
    """An army on datasheets that are compiled only once."""
    return Army(*provenances, catalogue=bundled(), **settings)


def shape(record):
    """A list, force or selection, apart from the order of what is in it."""
    inner = [
        child
        for part in ("forces", "selections", "children")
        for child in getattr(record, part, ())
    ]
    own = [getattr(record, part, "") for part in ("key", "amount", "custom_name", "note", "limits")]
    return repr(own), sorted(map(shape, inner))


def converted(roster, source, target):
    conversion = convert(roster, source, target)
    return conversion.roster, conversion.losses

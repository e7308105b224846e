"""What is said of the lists that storage keeps: earlier versions, the bin, and recovery."""

from collections.abc import Sequence

from armybuilder.files.errors import InputError
from armybuilder.formats.army.reading import read_army
from armybuilder.present.dates import when_text
from armybuilder.present.rows import Cell, Row
from armybuilder.present.wording import counted, dotted, points
from armybuilder.storage.bin import Bin
from armybuilder.storage.history import Version
from armybuilder.storage.journal import RecoveredList


def version_row(version: Version) -> Row:
    try:
        saved = read_army(version.read())
        total, detail = saved.points, dotted(saved.roster.name, saved.verdict)
    except InputError:
        from armybuilder.app.batch.checking import check_list

        # Other formats do not state their figures.
        checked = check_list(version.file)
        total = checked.points
        detail = checked.error.cause if checked.error else dotted(checked.name, checked.verdict)
    cost = Cell("" if total is None else points(total))
    return Row(version.number, when_text(version.when), detail, cells=(cost,), value=version)


def bin_rows() -> list[Row]:
    return [
        Row(item.file, item.title, f"Deleted: {when_text(item.when)}", value=item)
        for item in Bin().items()
    ]


def recovery_question(kept: Sequence[RecoveredList]) -> tuple[str, str]:
    """A heading, and the text below it."""
    lines = "\n".join(f"•  {each.title}: {_state(each)}" for each in kept)
    heading = f"Recover {counted(len(kept), 'list')}?"
    return heading, f"Army Builder stopped unexpectedly. You had open:\n\n{lines}"


def _state(kept: RecoveredList) -> str:
    return f"unsaved edits ({when_text(kept.when)})" if kept.data else "no unsaved edits"

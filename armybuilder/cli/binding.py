"""`armybuilder export` of several lists."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from armybuilder.app.batch.binding import UNTITLED, enclosure_of, write_binder
from armybuilder.app.batch.checking import UNREADABLE, check_lists, with_teams
from armybuilder.cli.console import complain, explained, given_data, given_event, say
from armybuilder.files.errors import InputError
from armybuilder.outputs.pdf.options import PrintOptions
from armybuilder.present.play.binder import Enclosure


def export_several(
    files: Sequence[Path], out: Path, data: Path | None, event: Path | None, options: PrintOptions
) -> bool:
    """Whether every one of them is in it."""
    catalogue = given_data(data)
    rules = given_event(event, catalogue)
    verdicts: Counter[str] = Counter()

    def enclosures() -> Iterator[Enclosure]:
        results = check_lists(files, catalogue, rules=rules)
        for result in with_teams(results, rules.file) if rules else results:
            verdicts[result.verdict] += 1
            if result.error:
                complain(f"Left out: {explained(result.error)}")
            yield enclosure_of(result)
        if verdicts.keys() == {UNREADABLE}:
            raise InputError("none of the lists could be read, so it was not written", out)

    for note in write_binder(out, enclosures(), options, rules.event.name if rules else UNTITLED):
        complain(f"Note: {note}")
    say(f"Wrote {out}: {', '.join(f'{n} {verdict}' for verdict, n in sorted(verdicts.items()))}")
    return UNREADABLE not in verdicts

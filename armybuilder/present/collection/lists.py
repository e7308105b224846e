"""What is still to do for a list, and what to pack for it, as plain text."""

from collections.abc import Iterable, Iterator

from armybuilder.present.collection.stock import Need, Stock
from armybuilder.present.names import unit_labels
from armybuilder.present.wording import counted, dotted, list_name
from armybuilder.roster.collection import Collection


def _jobs(need: Need) -> dict[str, int]:
    return {"buy": need.to_buy, "build": need.to_build, "paint": need.to_paint}


def still_to_do(needs: Iterable[Need]) -> str:
    """ "3 to buy · 3 to build · 12 to paint"; empty if there is nothing."""
    jobs = [_jobs(need) for need in needs]
    totals = {job: sum(each[job] for each in jobs) for job in next(iter(jobs), ())}
    return dotted(*(f"{count:,} to {job}" for job, count in totals.items() if count))


def size_of(collection: Collection) -> str:
    owned, painted = sum(b.owned for b in collection), sum(b.painted for b in collection)
    return dotted(counted(owned, "model"), f"{painted:,} painted" * bool(owned))


def headline(stock: Stock) -> str:
    size = counted(sum(need.needed for need in stock.needs.values()), "model")
    return dotted(size, still_to_do(stock.needs.values()) or "all painted" * bool(stock.needs))


def to_do_list(stock: Stock) -> str:
    lines = [f"Still to do for {list_name(stock.report)}", headline(stock)]
    needs = stock.needs.values()
    for job in ("buy", "build", "paint"):
        if due := [f"  [ ] {n} × {need.kind}" for need in needs if (n := _jobs(need)[job])]:
            lines += ["", f"To {job}", *due]
    return "\n".join(lines) + "\n"


def packing_list(stock: Stock) -> str:
    return "\n".join(_packing_lines(stock)) + "\n"


def _packing_lines(stock: Stock) -> Iterator[str]:
    labels = unit_labels(stock.report)
    yield f"Packing list for {list_name(stock.report)}"
    yield counted(sum(need.needed for need in stock.needs.values()), "model")
    # The units that come first have the models that there are.
    owned = {kind: need.needed - need.to_buy for kind, need in stock.needs.items()}
    for unit, kinds in stock.units.items():
        yield from ("", labels[unit.id])
        for kind, count in kinds.items():
            short = max(0, count - max(0, owned[kind])) if stock.collection else 0
            owned[kind] -= count
            yield f"  [ ] {count} × {kind}" + f" ({short} not owned)" * bool(short)

"""`extabs verify` and `extabs gc`. Neither starts Prefect."""

from collections import Counter
from dataclasses import asdict
from typing import Annotated

from typer import Exit, Option

from extabs.cli import options
from extabs.cli.console import note, print_json, print_table
from extabs_core.defaults import DEFAULT_STORE

_HOW_TO_MEND = (
    "The next `extabs run` mends the history, and rebuilds what it needs. It can mend a champion "
    "only by building the same model; else restore its files from a backup."
)


def verify(store: options.Store = DEFAULT_STORE, as_json: options.Json = False) -> None:
    """Hash what is stored and follow every reference. Ends with 1 if anything is damaged."""
    from rich.filesize import decimal

    from extabs_core.registry import verify as verifying
    from extabs_core.store.store import Store

    report = verifying.verify(Store(store).existing())
    if as_json:
        print_json(asdict(report))
    else:
        verdict = f"Faults: {len(report.damage)}." if report.damage else "Nothing is damaged."
        print(*report.damage, f"Hashed {report.files} files, {decimal(report.bytes)}.", sep="\n")
        print(verdict)
    if report.unused:
        note(f"Unfinished or replaced folders, which `extabs gc` frees: {len(report.unused)}.")
    if report.damage:
        note(_HOW_TO_MEND)
        raise Exit(1)


def gc(
    store: options.Store = DEFAULT_STORE,
    days: Annotated[
        int, Option(min=0, max=36_500, help="Keep what the runs of this many last days used.")
    ] = 30,
    delete: Annotated[bool, Option("--delete", help="Delete, and not only list.")] = False,
    as_json: options.Json = False,
) -> None:
    """Free what no model, recent run or live run uses. Only lists it, unless told to delete."""
    from rich.filesize import decimal

    from extabs_core.registry.garbage import collect_garbage
    from extabs_core.store.store import Store

    garbage = collect_garbage(Store(store).existing(), days, delete=delete)
    total = sum(one.size for one in garbage)
    if as_json:
        items = [{"path": one.path, "bytes": one.size} for one in garbage]
        print_json({"deleted": delete, "bytes": total, "items": items})
    elif garbage:
        counts, sizes = Counter(one.kind for one in garbage), Counter[str]()
        for one in garbage:
            sizes[one.kind] += one.size
        rows = [(kind, counts[kind], decimal(size)) for kind, size in sizes.most_common()]
        print_table(["What", "Count", "Size"], rows)
        print(f"Freed {decimal(total)}." if delete else f"--delete would free {decimal(total)}.")
    else:
        print(f"Nothing to free: models, and the runs of the last {days} days, use it all.")

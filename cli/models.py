"""`extabs models`, `promote`, `rollback` and `export`. None of them starts Prefect."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from extabs.cli import options
from extabs.cli.console import note, print_json, print_table
from extabs_core.defaults import DEFAULT_STORE
from extabs_core.errors import InputError

if TYPE_CHECKING:
    from extabs_core.registry.history import Event, History

_MODEL_HELP = "A name, for its champion; an id from `extabs models`; a folder or a URL."
Model = Annotated[str, Argument(metavar="MODEL", help=_MODEL_HELP)]
Reason = Annotated[str, Option(metavar="TEXT", help="Why. It goes into the history.")]


def models(
    chosen: Annotated[
        list[str] | None, Argument(metavar="[MODEL [MODEL]]", help=_MODEL_HELP)
    ] = None,
    name: options.Name = None,
    store: options.Store = DEFAULT_STORE,
    as_json: options.Json = False,
) -> None:
    """List champions and their history, describe one model, or show what changed between two."""
    match chosen or []:
        case []:
            _print_histories(store, name, as_json)
        case [model]:
            _print_facts(model, store, as_json)
        case [first, second]:
            _print_differences(first, second, store, as_json)
        case _:
            raise InputError("Give one model to describe, or two to compare.")


def promote(
    model: Model, reason: Reason, name: options.Name = None, store: options.Store = DEFAULT_STORE
) -> None:
    """Make a model the champion, whatever the gate said."""
    from extabs_core.registry import by_hand
    from extabs_core.store.store import Store

    print(_standing(by_hand.promote(Store(store).existing(), model, name, reason)))


def rollback(
    reason: Reason, name: options.Name = None, store: options.Store = DEFAULT_STORE
) -> None:
    """Go back to the champion before. No run promotes the rolled-back model again."""
    from extabs_core.registry import by_hand
    from extabs_core.store.store import Store

    history = by_hand.roll_back(Store(store).existing(), name, reason)
    print(f"Rolled back {history.events[-1].decision.model_id}. {_standing(history)}")


def export(
    model: Model,
    folder: Annotated[str, Argument(metavar="FOLDER", help="A new or empty folder.")],
    store: options.Store = DEFAULT_STORE,
) -> None:
    """Copy a model, with its card, to a folder that works with no store and no network."""
    from extabs_core.registry import export as exporting

    print(exporting.export(model, folder, store))


COMMANDS = (models, promote, rollback, export)


def _print_histories(url: str, name: str | None, as_json: bool) -> None:
    from extabs_core.registry.catalogue import histories, history_json
    from extabs_core.store.store import Store

    store = Store(url).existing()
    found = histories(store, name)
    if as_json:
        print_json({"models": [history_json(store, history) for history in found]})
        return
    if not found:
        note(f"{store.url} has no model yet. Train one with `extabs run`.")
    header = ["#", "Time (UTC)", "Event", "Model", "Papers", "Test R-1/2/Lsum", "Reason"]
    for history in found:
        print(_standing(history))
        print_table(header, map(_event_row, history.events))


def _standing(history: "History") -> str:
    if champion := history.champion:
        return f"The champion of '{history.name}' is {champion.model_id}."
    return f"'{history.name}' has no champion."


def _event_row(event: "Event") -> list[object]:
    decision, facts = event.decision, event.decision.facts
    scores = facts.test.get(facts.default_method) if facts else None
    return [
        event.number,
        f"{event.time:%Y-%m-%d %H:%M}",
        f"{decision.action} by hand" if decision.by_hand else decision.action,
        decision.model_id,
        facts.corpus.training_papers if facts else "",
        "/".join(f"{scores[m]:.1f}" for m in ("rouge1", "rouge2", "rougeLsum")) if scores else "",
        decision.reason,
    ]


def _print_facts(model: str, store: str, as_json: bool) -> None:
    from extabs_core.registry.catalogue import look_up
    from extabs_core.registry.facts import flattened

    facts = look_up(model, store).model_dump(mode="json")
    if as_json:
        print_json(facts)
    else:
        print_table(["", model], [(name, _shown(value)) for name, value in flattened(facts)])


def _print_differences(first: str, second: str, store: str, as_json: bool) -> None:
    from extabs_core.registry.catalogue import look_up
    from extabs_core.registry.facts import differences

    changes = differences(look_up(first, store), look_up(second, store))
    if as_json:
        print_json({"changes": changes})
    elif changes:
        rows = [(name, *map(_shown, values)) for name, values in changes.items()]
        print_table(["", first, second], rows)
    else:
        print("They have the same data, settings and scores.")


def _shown(value: object) -> str:
    return "-" if value is None else f"{value:g}" if isinstance(value, float) else str(value)

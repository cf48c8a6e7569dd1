"""What `extabs models` shows: the histories of a store, and the facts of one model."""

from typing import Any

from extabs_core.errors import InputError
from extabs_core.registry.facts import Facts, facts_of
from extabs_core.registry.history import Decision, Event, History, model_names
from extabs_core.registry.lookup import locate
from extabs_core.store.manifest import Manifest
from extabs_core.store.runs import list_runs
from extabs_core.store.store import Store


def histories(store: Store, name: str | None = None) -> list[History]:
    names = model_names(store)
    if name and name not in names:
        known = f"It has {', '.join(names)}." if names else "Train one with `extabs run`."
        raise InputError(f"{store.url} has no model named '{name}'. {known}")
    return [History(store, one) for one in ([name] if name else names)]


def look_up(model: str, store_url: str) -> Facts:
    """The facts of a name's champion, an id or a folder. The history outlives a freed bundle."""
    store = Store(store_url)
    for decision in _decisions(store):
        if decision.model_id == model and decision.facts:
            return decision.facts
    holder, manifest = locate(model, store_url)
    return _recorded(store, manifest) or facts_of(holder, manifest, None)


def describe(store: Store, model: Manifest) -> Facts:
    """The facts of a stored bundle, which no gate has seen if its run was told to stop early."""
    if recorded := _recorded(store, model):
        return recorded
    makers = (run for run in list_runs(store) if model.ref in run.uses)
    return facts_of(store, model, next(makers, None))


def history_json(store: Store, history: History) -> dict[str, Any]:
    champion = history.champion
    return {
        "name": history.name,
        "champion": champion and _model_json(store, champion),
        "history": [_event_json(store, event) for event in history.events],
    }


def _event_json(store: Store, event: Event) -> dict[str, Any]:
    return {
        **event.model_dump(mode="json", include={"number", "time"}),
        **event.decision.model_dump(include={"action", "reason", "figures", "by_hand"}),
        "model": _model_json(store, event.decision),
    }


def _model_json(store: Store, decision: Decision) -> dict[str, Any]:
    facts = decision.facts.model_dump(mode="json") if decision.facts else {}
    return {"id": decision.model_id, "url": store.backend.url_of(decision.model.path), **facts}


def _recorded(store: Store, model: Manifest) -> Facts | None:
    same = (one.facts for one in _decisions(store) if one.model.digest == model.digest)
    return next(filter(None, same), None)


def _decisions(store: Store) -> list[Decision]:
    return [event.decision for history in histories(store) for event in reversed(history.events)]

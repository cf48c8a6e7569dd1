"""Decides whether a bundle becomes the champion. Never cached, since the champion can change."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from extabs.tasks import tables
from extabs.tasks.split import profile
from extabs.tasks.summarize import Request
from extabs_core.errors import ExtabsError, InputError
from extabs_core.evaluation.rouge import rouge
from extabs_core.registry.drift import WORTH_REPORTING, changes
from extabs_core.registry.facts import facts_of
from extabs_core.registry.gate import Verdict, judge
from extabs_core.registry.history import Decision, History
from extabs_core.settings.models import Budget
from extabs_core.settings.pipeline import PromotionSettings
from extabs_core.store.manifest import Manifest, Ref
from extabs_core.store.record import DamagedError
from extabs_core.store.runs import Run
from extabs_core.store.store import Store
from extabs_core.summarizing.bundle import SEEN_PAPERS, read_bundle

log = logging.getLogger(__name__)

Summarize = Callable[[Request, Ref | None], Ref]
"""Summarizes the papers of the gate with a bundle, or with none."""


@dataclass(frozen=True)
class Promotion:
    store: Store
    name: str
    settings: PromotionSettings
    corpus: Mapping[str, Ref]
    """The inputs `papers` and `splits`."""

    @cached_property
    def _inputs(self) -> dict[str, Manifest]:
        return {name: self.store.manifest(ref) for name, ref in self.corpus.items()}

    def check_drift(self) -> None:
        """Run before any training, which a broken export of the corpus would only waste."""
        champion = History(self.store, self.name).champion
        try:
            before = (
                champion and read_bundle(self.store, self.store.manifest(champion.model)).corpus
            )
        except DamagedError as damage:
            log.warning("%s So the corpus is not compared with the champion's.", damage)
            return
        found = changes(before, profile(**self._inputs)) if before else []
        if sharp := [one.description for one in found if one.share > self.settings.max_drift]:
            raise InputError(
                f"The corpus is unlike the one that the champion '{self.name}' learnt from: "
                f"{'; '.join(sharp)}. If that is meant, set promotion.max_drift=1, or give this "
                "model another name with --name."
            )
        for change in (one for one in found if one.share > WORTH_REPORTING):
            log.warning("Since the champion was trained, %s.", change.description)

    def decide(self, model: Ref, summarize: Summarize, run: Run) -> tuple[Decision, bool]:
        """The decision that stands for `model`, which `run` made, and whether it is new."""
        manifest = self.store.manifest(model)
        identity = read_bundle(self.store, manifest).identity
        facts = facts_of(self.store, manifest, run)
        while True:
            history = History(self.store, self.name)
            history.mend()
            champion = history.champion
            if champion and champion.identity == identity and self._is_whole(champion.model):
                return champion, False
            verdict = self._verdict(model, identity, facts.origin, history, summarize)
            decision = Decision(
                action="promoted" if verdict.wins else "declined",
                model=model,
                identity=identity,
                reason=verdict.reason,
                figures=verdict.figures,
                facts=facts,
            )
            if not verdict.wins and history.has_declined(decision):
                return decision, False
            if history.append(decision):
                return decision, True

    def _verdict(
        self, model: Ref, identity: str, origin: str, history: History, summarize: Summarize
    ) -> Verdict:
        champion = history.champion
        if model.protocol == "reference-guided":
            return Verdict(False, "a reference-guided model is never promoted", {})
        if history.was_rolled_back(identity, origin):
            return Verdict(False, "this model was rolled back, so only a person can promote it", {})
        if champion and champion.identity == identity:
            return Verdict(True, "it is a whole copy of the champion, which is damaged", {})
        if champion and not self._is_whole(champion.model):
            raise ExtabsError(
                f"The champion '{self.name}' is damaged, so nothing can be compared with it. "
                "Restore its files, or use `extabs rollback` or `extabs promote`."
            )
        if champion:
            rival, models = summarize(Request(), champion.model), [model, champion.model]
        else:
            budget = Budget(words=self._inputs["splits"].figures["usual_words"])
            rival, models = summarize(Request(method="lead", budget=budget), None), [model]
        papers = self._paired_scores(summarize(Request(), model), rival, models)
        return judge(papers, "the champion" if champion else "lead", self.settings)

    def _paired_scores(
        self, ours: Ref, theirs: Ref, models: list[Ref]
    ) -> list[tuple[float, float]]:
        """Over the papers of the gate that neither model has seen, under any id."""
        store = self.store
        seen = {
            mark
            for model in models
            for row in store.rows(store.manifest(model), SEEN_PAPERS)
            for mark in (row["article_id"], row["fingerprint"])
        }
        splits = store.rows(self._inputs["splits"], "splits")
        unseen = {r["uid"] for r in splits if seen.isdisjoint((r["article_id"], r["fingerprint"]))}
        first, second = (
            {row["uid"]: row["summary"] for row in store.rows(store.manifest(ref), "summaries")}
            for ref in (ours, theirs)
        )
        return [
            (rouge(first[p.uid], p.abstract).overall, rouge(second[p.uid], p.abstract).overall)
            for p, _ in tables.Corpus(store, self._inputs).papers("gate")
            if p.uid in unseen
        ]

    def _is_whole(self, model: Ref) -> bool:
        try:
            self.store.check(self.store.manifest(model))
        except DamagedError:
            return False
        return True

import shutil

import pytest

from extabs_core.errors import ExtabsError, InputError
from extabs_core.registry import by_hand
from extabs_core.registry.garbage import collect_garbage
from extabs_core.registry.history import History
from extabs_core.registry.verify import verify
from extabs_core.store import backend
from extabs_core.store.store import Store
from extabs_core.summarizing.bundle import read_bundle
from support.corpus import record, write_records
from support.faults import flip, once_at
from support.settings import with_transformers
from support.trained import trained
from support.walking import WORSE, walk


@pytest.fixture
def one(tmp_path):
    found = trained(tmp_path)
    return found._replace(source=shutil.copytree(found.source, tmp_path / "papers"))


def history(one):
    return History(one.store, "default")


def papers_in(store, run, split):
    rows = store.rows(store.manifest(run.made["split"]), "splits")
    return [int(row["article_id"].removeprefix("paper-")) for row in rows if row["split"] == split]


def test_a_first_model_must_beat_lead_and_a_later_one_the_champion(one):
    assert [(run.decision.action, run.decision.figures["rival"]) for run in one[2:]] == [
        ("promoted", "lead"),
        ("promoted", "the champion"),
    ]
    first = walk(one.source, one.store.url, "promotion.margin=99", name="other")
    assert (first.decision.action, History(one.store, "other").champion) == ("declined", None)


def test_a_worse_model_is_declined_once_however_often_it_comes(one):
    for change in (WORSE, "extract.sentences=2") * 2:
        assert walk(one.source, one.store.url, change).decision.action == "declined"
    assert (len(history(one).events), history(one).champion.model_id) == (4, one.second.model_id)


def test_too_few_papers_promote_nothing(one):
    run = walk(one.source, one.store.url, "promotion.min_papers=8", name="other")
    assert run.decision.action == "declined"
    assert run.decision.reason.startswith("7 papers are too few")


def test_only_the_promotion_half_of_validation_decides(one):
    nonsense = [record(n, abstract_text=["Glib zorks snarfle."]) for n in range(2000, 2004)]
    write_records(one.source / "test.jsonl", nonsense)
    again = walk(one.source, one.store.url, WORSE, name="other")

    assert again.scores["extract"].rouge1 == 0
    assert again.decision.figures == one.first.decision.figures
    assert again.decision.figures["papers"] == len(papers_in(one.store, again, "gate"))


def test_papers_that_the_champion_trained_on_do_not_decide_under_any_id(one):
    gate = papers_in(one.store, one.second, "gate")
    renamed = [record(n, article_id=f"paper-{gate[n]}") for n in range(3)]
    kept = [record(n) for n in range(1000, 1012) if n not in gate[:3]]
    write_records(one.source / "val.jsonl", renamed + kept)

    run = walk(one.source, one.store.url)

    assert len(papers_in(one.store, run, "gate")) == len(gate)
    assert run.decision.figures["papers"] == len(gate) - 3


def test_a_model_that_was_rolled_back_stays_back_until_a_person_promotes_it(one):
    by_hand.roll_back(one.store, None, "a test")
    collect_garbage(one.store, 0, delete=True)

    assert "was rolled back" in walk(one.source, one.store.url).decision.reason
    assert history(one).champion.model_id == one.first.model_id

    by_hand.promote(one.store, one.second.model_id, None, "a test")
    assert walk(one.source, one.store.url).decision.by_hand


def test_it_stays_back_when_its_training_does_not_repeat_to_the_bit(one, monkeypatch):
    from extabs_core.extractors.trees import Trees

    by_hand.roll_back(one.store, None, "a test")
    collect_garbage(one.store, 0, delete=True)
    save = Trees.save
    monkeypatch.setattr(Trees, "save", lambda t, to: (save(t, to), (to / "noise").write_text("1")))

    decision = walk(one.source, one.store.url).decision

    assert decision.identity != one.second.decision.identity
    assert "was rolled back" in decision.reason


def test_a_damaged_champion_is_not_replaced_unseen(one):
    flip(one.store, f"{one.second.made['bundle'].path}/extractor/sentences.txt")
    with pytest.raises(ExtabsError, match=r"champion 'default' is damaged.*extabs rollback"):
        walk(one.source, one.store.url, "extract.sentences=2")
    assert len(history(one).events) == 2


def test_a_challenger_that_rots_after_it_was_judged_is_rebuilt_first(one, tmp_path, monkeypatch):
    monkeypatch.setattr(backend, "stamp", lambda info: str(info["size"]))
    store, model = Store(str(tmp_path / "new")), one.second.made["bundle"].path
    walk(one.source, store.url, "promotion.margin=99")

    with once_at("runs/", lambda: flip(store, f"{model}/extractor/sentences.txt")):
        run = walk(one.source, store.url)

    assert (run.built, run.decision.action, verify(store).damage) == (["bundle"], "promoted", [])


def test_a_sharp_change_in_the_corpus_stops_the_run_before_training(one, caplog):
    write_records(one.source / "train.jsonl", map(record, range(40)))
    trainings = one.store.backend.list("keys/train-extractor")

    with pytest.raises(InputError, match=r"papers went from 22 to 54.*promotion\.max_drift"):
        walk(one.source, one.store.url)
    assert one.store.backend.list("keys/train-extractor") == trainings

    walk(one.source, one.store.url, "promotion.max_drift=1", until="label")
    assert "the number of papers went from 22 to 54" in caplog.text


def test_a_guided_model_is_promoted_by_neither_the_gate_nor_a_person(one, tiny):
    pair = (*with_transformers(tiny), "extractor.kind=pair", "abstractor.kind=none")
    run = walk(one.source, one.store.url, *pair, "split.max_train=2", "split.max_validation=2")

    assert "reference-guided" in run.decision.reason
    with pytest.raises(InputError, match="never promoted"):
        by_hand.promote(one.store, run.model_id, None, "a test")
    assert history(one).champion.model_id == one.second.model_id
    assert list(run.decision.facts.pretrained) == [tiny("bert")]


def test_the_default_method_is_the_better_one_on_validation(one, tiny):
    bart = (*with_transformers(tiny), "extractor.kind=trees", "back_translation.augment_papers=0")
    run = walk(one.source, one.store.url, *bart, "generation.edit=false", until="bundle")
    bundle = read_bundle(one.store, one.store.manifest(run.made["bundle"]))

    assert bundle.validation["extract"]["rouge1"] > bundle.validation["abstract"]["rouge1"]
    assert bundle.default_method == "extract"

from datetime import timedelta

import pytest

from extabs_core.abstractors.editing import UNSUPPORTED, WRITTEN
from extabs_core.corpus.paper import Paper
from extabs_core.evaluation.quality import Inspector
from extabs_core.evaluation.results import Tally
from extabs_core.evaluation.rouge import rouge
from extabs_core.report.run import run_report
from extabs_core.settings.models import AbstractorSettings, ExtractorSettings
from extabs_core.store.manifest import Recipe
from extabs_core.store.store import Store
from support.browser import DESKTOP, MARKUP, PHONE
from support.corpus import record

GUIDED = "saw the reference summary"
LOSSES = {"training_loss": [(1, 3.0), (2, 2.0)], "validation_loss": [(2, 2.5)], "best_step": 2}


@pytest.fixture(scope="module")
def results():
    """A guided extractor that takes the last sentence, and an abstractor that invents a number."""
    tally = Tally({"extract": "reference-guided", "abstract": "reference-free"}, markers=False)
    for n in range(3):
        row = record(n, uid=str(n), title=MARKUP + "x" * 200)
        row["abstract_text"].append(MARKUP)
        paper = Paper.from_row(row)
        last = len(paper.body.sentences) - 1
        for system, summary, places in [
            ("extract", paper.body.at([last]), [last]),
            ("abstract", [*paper.abstract[:n], *[MARKUP] * (3 - n), "It gains 93.7."], [0]),
        ]:
            scores, quality = rouge(summary, paper.abstract), Inspector(paper.body)(summary)
            tally.add(system, paper, summary, places, scores, quality)
    return tally.results()


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    store = Store(str(tmp_path_factory.mktemp("store")))

    def built(stage, *settings, counts=(), figures=()):
        def fill(out):
            out.counts.update(counts)
            out.figures.update(figures)

        return store.build(Recipe(stage, 1, *settings), fill)

    return {
        "papers": built("clean", counts={"repaired: citation": 1200, "rejected: no abstract": 2}),
        "splits": built("split", figures={"papers": {"train": 30, "tune": 8, "test": 3}}),
        "extractor": built("train-extractor", ExtractorSettings()),
        "abstractor": built("train-abstractor", AbstractorSettings(kind="bart"), figures=LOSSES),
        "abstracts": built("generate", counts={WRITTEN: 40, UNSUPPORTED: 30}),
    }


def test_it_shows_what_the_run_measured(show, results, inputs):
    tab, scores = show(run_report(results, inputs)), results.scores["abstract"]
    assert tab.texts("#scores td") == [cell for row in results.score_rows() for cell in row[2:6]]
    assert tab.texts(".signature") == [scores.signature]
    assert tab.texts("#positions tbody tr:first-child td") == [*["0"] * 9, "100"]
    assert tab.texts("#drops tbody tr > *") == [
        *("rejected: no abstract", "2", "repaired: citation", "1,200", "nothing", "")
    ]
    assert tab.texts("#training figcaption") == ["The abstractor, kept at step 2."]
    (editing,) = tab.texts("#editing")
    assert all(part in editing for part in ("30 of the 40", "75.0%", f"{scores.unsupported:.1f}%"))


def test_the_protocol_stands_by_every_score_and_summary(show, results, inputs):
    tab = show(run_report(results, inputs))
    assert tab.texts(".wide tbody th") == [f"extract {GUIDED}", "abstract reference-free"] * 3
    assert tab.texts("#scores svg .label + text") == [GUIDED, "reference-free"] * 3
    assert tab.texts("#extract-samples h4")[::2] == [f"Summary {GUIDED}"] * 3
    assert tab.texts("#abstract-samples h4")[::2] == ["Summary reference-free"] * 3


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_samples_stay_text_and_fit_the_screen(show, results, inputs, viewport):
    tab = show(run_report(results, inputs), viewport=viewport)
    samples = [results.samples["abstract"][rank] for rank in ("best", "middling", "worst")]
    texts = [" ".join(part) for one in samples for part in (one.summary, one.abstract)]
    assert tab.texts("#abstract-samples .prose") == texts
    assert tab.texts("#abstract-samples bdi") == [one.title for one in samples]
    assert tab.is_undisturbed()
    assert not tab.scrolls_sideways()


def test_trees_alone_have_no_curves_and_no_editing(results, inputs):
    html = run_report(results, {name: inputs[name] for name in ("papers", "splits", "extractor")})
    assert 'id="training"' not in html
    assert 'id="editing"' not in html


def test_a_rebuild_gives_the_same_bytes(results, inputs):
    def rebuilt(manifest):
        changes = {
            "created": manifest.created + timedelta(days=400, seconds=4000),
            "seconds": 987.6,
            "device": "another",
            "path": "artifacts/elsewhere",
            "counts": dict(reversed(manifest.counts.items())),
            "figures": {**manifest.figures, "tokens_per_second": 123},
        }
        return manifest.model_copy(update=changes)

    again = {name: rebuilt(manifest) for name, manifest in inputs.items()}
    assert run_report(results, again) == run_report(results, inputs)

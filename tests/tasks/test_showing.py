from markdown_it import MarkdownIt
from prefect import flow
from prefect.client.schemas.filters import ArtifactFilter

from extabs.tasks import showing
from extabs_core.evaluation.results import Results, Sample, SystemScores
from support.deployed import ask

MARKUP = "# *a* _b_ `c` <img src=x> ![d](e.png) [f](g) &amp; \\ | ~~h~~ $i$ α"


def test_a_papers_text_stays_text_and_a_guided_sample_says_so():
    lines = [MARKUP, "\n\n---\n    code"]
    sample = Sample(article_id="1", title=MARKUP, abstract=lines, summary=lines, score=50)
    results = Results.model_construct(
        scores={"extract": SystemScores.model_construct(protocol="reference-guided")},
        samples={"extract": {"best": sample}},
    )

    blocks = MarkdownIt("js-default", {"html": True}).parse(showing.samples_page(results))

    parts = [part for block in blocks for part in block.children or ()]
    assert {part.type for part in parts} == {"text", "strong_open", "strong_close"}
    text = "".join(part.content for part in parts)
    assert text.count(MARKUP) == 3
    assert text.startswith("extract (reference-guided)")


def test_progress_is_one_bar_that_ends_full(prefect, monkeypatch):
    def bars():
        named = ArtifactFilter(key={"any_": ["progress-watched"]})
        return [(bar.data, bar.description) for bar in ask("read_artifacts", artifact_filter=named)]

    @flow
    def watched():
        with showing.watching("watched") as progress:
            progress(0.1, "too soon to show")
            assert bars() == []
            monkeypatch.setattr(showing, "_SECONDS_BETWEEN_REPORTS", -1)
            progress(0.25, "step 1")
            progress(0.5, "step 2")
            assert bars() == [(50, "watched: step 2")]

    watched()
    assert bars() == [(100, "watched: done")]

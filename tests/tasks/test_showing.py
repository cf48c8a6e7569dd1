from markdown_it import MarkdownIt

from extabs.tasks import showing
from extabs_core.evaluation.results import Results, Sample, SystemScores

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

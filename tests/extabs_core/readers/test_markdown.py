import pytest

from extabs_core.readers.markdown import read_markdown
from support.drafts import abstract, body, sections

BODY = "{0} Data\nWe drill\ncores.\n\n{0}# Depth\nThey are long.\n\n{0} 2. End\nIt thins.\n"


@pytest.mark.parametrize(
    "text",
    [
        "# Ice\n\nAda Lee\n\n## Abstract\nWe track ice.\n\n" + BODY.format("##"),
        "# Ice\n\n# Abstract\nWe track ice.\n\n" + BODY.format("#"),
        "# Ice\n\n#### Abstract\nWe track ice.\n\n" + BODY.format("##"),
        "Ice\n===\n\n**Abstract.** We track ice.\n\n" + BODY.format("##"),
        "<h1>Ice</h1>\n\n**Abstract**\n\nWe track ice.\n\n" + BODY.format("###"),
        "---\ntitle: Ice\nabstract: |\n  We track\n  ice.\n---\n" + BODY.format("#"),
        "---\r\ntitle: Ice\r\nnote: a: b\r\nabstract: We track ice.\r\n---\r\n" + BODY.format("#"),
    ],
)
def test_each_layout_gives_the_same_paper(text):
    draft = read_markdown(f"{text}\n#### References\n\n1. Lee, A. Floes.")
    assert (draft.title, abstract(draft)) == ("Ice", ["We track ice."])
    assert sections(draft) == {"Data": ["We drill cores.", "They are long."], "End": ["It thins."]}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("See [our *code*](http://x.test/a_b) &amp; `$a` or `$b`.", "See our code & $a or $b."),
        ("See [it][1] <b>now</b>.\n\n[1]: http://x.test", "See it now."),
        (
            "[@fig-ice] shows it [@lee], as does [@tbl:x].",
            "The figure shows it, as does the table.",
        ),
        ("It melts [@lee19; @kim] fast[^1].\n\n[^1]: Or so we think.", "It melts fast."),
        ("It costs $5 or \\$6 \\[3\\].", "It costs $5 or $6 [3]."),
        ("So $a*b*c$ and \\(x_1\\) hold.", "So [math] and [math] hold."),
        ("So\n$$\nx\n=\n- y\n$$\nholds.", "So [equation] holds."),
        ("It melts.\n\n```\n# no heading\necho $$\n```\n\n<!-- We hide it. -->", "It melts."),
        ("It melts.\n\n| a | b |\n|---|---|\n| One cell. | 2 |", "It melts. [table]"),
        ("It melts.\n\n![A floe.](f.png)\n\nFigure 1: A floe.", "It melts. [graph]"),
        ("<p align='center'>It melts fast.</p>", "It melts fast."),
        ("---\nIt melts fast.\n---\n", "It melts fast."),
        ("> - It melts.", "It melts."),
    ],
)
def test_only_prose_is_read(text, expected):
    assert body(read_markdown(text), "marked") == [expected]


def test_maths_keeps_its_signs():
    assert "".join(body(read_markdown("So $a*b*c$ holds."))).count("*") == 2


@pytest.mark.parametrize(
    "label", ["3 (left)", "3 (Top)", "3 (a) and 4", "3 (a), too,", "3a–c", "S1–S3"]
)
def test_a_paragraph_that_opens_with_a_figure_is_no_caption(label):
    text = f"Figure {label} shows that it thins."
    assert body(read_markdown(f"It melts.\n\n{text}")) == ["It melts.", text]


@pytest.mark.parametrize(
    "label",
    [
        "3 (a)",
        "3 (left):",
        "3 (a, b) (in colour)",
        "3 –",
        "3",
        "3 (a), (b)",
        "3 (a)-(c)",
        "3 (a) 3D",
    ],
)
def test_a_caption_is_left_out(label):
    assert body(read_markdown(f"It melts.\n\nFigure {label} The floe.")) == ["It melts."]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("So $n^{.5}$ and $a^{.b}$ grow {#eq:n}.", "So n^(.5) and a^(.b) grow."),
        ("We try {.5, .7} here.", "We try {.5, .7} here."),
    ],
)
def test_only_attributes_are_taken_for_attributes(text, expected):
    assert body(read_markdown(text)) == [expected]


def test_a_citation_that_the_grammar_needs_is_prior_work():
    text = "## Ice [@a]\n\nIt is shown in [@lee, p. 3]. [@kim] saw it.[@b] It melts ([@c])."
    expected = ["It is shown in prior work.", "Prior work saw it.", "It melts."]
    assert sections(read_markdown(f"{text}\n\n## End\n\nGo."))["Ice"] == expected

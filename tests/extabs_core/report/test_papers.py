import os

import pytest

from extabs_core.corpus.cleaning import clean_body
from extabs_core.document import Document, Section, Sentence
from extabs_core.report.papers import papers_page
from extabs_core.settings.corpus import TextSettings
from extabs_core.summarizing.summary import Summary, evidence_at
from support.browser import DESKTOP, MARKUP, PHONE
from support.corpus import record, write_records
from support.running import command


def section(title, texts, **options):
    return Section(title, tuple(Sentence(text, text) for text in texts), **options)


def paper(name, *sources):
    """Cleaning drops its first section and its rule, so evidence does not count raw sentences."""
    texts = [f"Finding {n} of {name} holds in all the trials that we ran." for n in range(200)]
    sections = (
        section("Proofs", ["It is plain."], appendix=True),
        section("Introduction", ["* * *", *texts[:100]]),
        section("Results", texts[100:]),
    )
    return summarized(Document(name, name, (), sections), *sources)


def summarized(document, *sources, sentence="A claim."):
    body = clean_body(document, TextSettings())
    evidence = [evidence_at(body, places) for places in sources]
    return document, Summary(document.id, None, "abstract", [sentence] * len(sources), evidence)


def page_of(*papers):
    return papers_page(papers, TextSettings())


def marked_findings(tab):
    return [text.split(" holds")[0] for text in tab.texts(".marked")]


def in_sight(locator):
    """Whether it starts on the screen, with nothing over it."""
    return locator.evaluate(
        """(element) => {
            const {x, y} = element.getClientRects()[0];
            return element.contains(document.elementFromPoint(x + 3, y + 6));
        }"""
    )


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_click_shows_the_evidence_in_its_own_paper_beside_the_summary(show, viewport):
    tab = show(page_of(paper("one", [199], [3]), paper("two", [199])), viewport=viewport)
    for link, finding in enumerate(["199 of one", "3 of one", "199 of two"]):
        tab.page.locator(".summary a").nth(link).click()
        assert marked_findings(tab) == [f"Finding {finding}"]
        assert in_sight(tab.page.locator(".marked"))
        assert in_sight(tab.page.locator("[aria-current]"))
    assert tab.is_undisturbed()


def test_enter_marks_all_sources_and_visits_each_in_turn(show):
    tab = show(page_of(paper("one", [], [60, 180])))
    assert tab.texts(".summary li")[0] == "A claim. No source found"
    tab.page.locator(".summary a").focus()
    for sights in ([True, False], [False, True], [True, False]):
        tab.page.keyboard.press("Enter")
        assert marked_findings(tab) == ["Finding 60 of one", "Finding 180 of one"]
        assert list(map(in_sight, tab.page.locator(".marked").all())) == sights


def test_markup_in_a_paper_stays_text(show):
    text = f"{MARKUP} {'x' * 200}"
    document = Document(text, text, (Sentence(text, text),), (section(text, [text]),))
    tab = show(page_of(summarized(document, [0], sentence=text)), viewport=PHONE)
    assert tab.page.title() == text
    assert tab.texts("h1, .summary span, .summary a small, .paper .prose") == [text] * 5
    assert tab.texts(".paper h2") == ["Abstract", text]
    assert tab.page.locator("img, script").count() == 1
    assert tab.is_undisturbed()
    assert not tab.scrolls_sideways()


def test_the_policy_runs_no_script_but_its_own(show):
    stray = "<script>document.title = 'changed'</script><main>"
    tab = show(page_of(paper("one", [0])).replace("<main>", stray))
    assert tab.page.title() == "one"
    assert "Content Security Policy" in tab.errors[0]


def test_dark_mode_is_light_on_dark(show):
    tab = show(page_of(paper("one", [0])), color_scheme="dark")
    style = tab.page.evaluate("({...getComputedStyle(document.body)})")
    ground, ink = (int(style[name][4:].split(",")[0]) for name in ("backgroundColor", "color"))
    assert ground < 50 < 200 < ink


def test_the_command_prints_one_page_of_the_papers_that_it_could_read(show, tmp_path):
    records = [record(1, title="Schrödinger"), record(2, sections=[[""]] * 3), record(3)]
    path = write_records(tmp_path / "papers.jsonl", records)
    ascii_terminal = {**os.environ, "PYTHONIOENCODING": "ascii"}
    done = command("summarize", "--html", path, cwd=tmp_path, env=ascii_terminal)
    assert done.returncode == 2
    assert "2 done, 1 rejected" in done.stderr
    tab = show(done.stdout)
    assert tab.texts("nav a") == tab.texts("h1") == ["Schrödinger", records[2]["title"]]
    tab.page.locator(".summary a").last.click()
    assert tab.texts(".marked") == tab.texts("[aria-current] span")


@pytest.mark.parametrize(
    ("argument", "advice"),
    [("out.HTML", "--html paper.pdf > paper.html"), ("--json", "Give only one")],
)
def test_the_command_refuses_an_output_path_and_json(tmp_path, argument, advice):
    path = write_records(tmp_path / "papers.jsonl", [record(1)])
    done = command("summarize", path, "--html", argument, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert advice in done.stderr

import pytest

from support.browser import Tab, chromium


@pytest.fixture(scope="module")
def browser():
    """One for each module: while Playwright runs, it holds the event loop that Prefect needs."""
    with chromium() as browser:
        yield browser


@pytest.fixture
def show(browser, tmp_path):
    def show(html, **options):
        (tmp_path / "page.html").write_text(html, encoding="ascii")
        return Tab(browser, tmp_path / "page.html", **options)

    yield show
    for context in browser.contexts:
        context.close()

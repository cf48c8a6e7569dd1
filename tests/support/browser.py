"""Headless Chromium, showing a page from a file and noting all that it fetches or refuses."""

import os
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from support.services import need_program

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
MARKUP = """</title></p><img src="x.png"><script>document.write(1)</script> &amp; {{ 7 }} α ≤ 1"""

_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def chromium():
    program = need_program("chromium", "apt-get install chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program,
            headless=True,
            args=_FLAGS,
            chromium_sandbox=os.geteuid() != 0,  # Chromium refuses to sandbox root.
        )
        yield browser
        browser.close()


class Tab:
    def __init__(self, browser, path, viewport=DESKTOP, **options):
        self.page = browser.new_page(viewport=viewport, reduced_motion="reduce", **options)
        self.requests, self.errors = [], []
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("console", lambda message: self.errors.append(message.text))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.goto(path.as_uri())

    def texts(self, selector):
        """What each match says, with its white space as a reader sees it."""
        return [" ".join(one.split()) for one in self.page.locator(selector).all_text_contents()]

    def scrolls_sideways(self):
        return self.page.evaluate("document.documentElement.scrollWidth > innerWidth")

    def is_undisturbed(self):
        """Whether the page fetched nothing but itself, and the browser complained of nothing."""
        return self.requests == [self.page.url] and not self.errors

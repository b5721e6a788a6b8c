import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from colony.ledger import events
from colony.ledger.tiles import Column, pack
from primitives.base.outcome import call
from tests.live_run import LiveRun

PATIENCE_MS = 90_000
FLAGS = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


@pytest.fixture(scope="module")
def browser():
    """For a module, not the session: Playwright keeps an event loop running, beside which other tests cannot."""
    named = os.environ.get("COLONY_CHROMIUM")
    names = [named] if named else ["chromium", "chromium-browser", "google-chrome"]
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        give_up = pytest.fail if named else pytest.skip
        give_up("The page is tested in Chromium. Put `chromium` on PATH, or name a browser in COLONY_CHROMIUM.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=FLAGS)


class Tab:
    """One tab, with all that it asked for and complained of."""

    def __init__(self, browser):
        self.page = browser.new_page(viewport={"width": 1100, "height": 700}, reduced_motion="reduce")
        self.page.set_default_timeout(PATIENCE_MS)
        self.requests, self.errors, self.expected = [], [], ()
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))

    def open(self, address):
        self.page.goto(address)
        self.page.wait_for_selector("body[data-ready]")
        return self.page


@pytest.fixture
def tab(browser):
    tab = Tab(browser)
    yield tab
    tab.page.close()
    assert [error for error in tab.errors if not any(part in error for part in tab.expected)] == []
    assert [url for url in tab.requests if not url.startswith(("http://127.0.0.1:", "file://", "data:"))] == []


class Run(LiveRun):
    def begin(self, *names, model="m"):
        """On grass with a lake to the east, everybody in one place."""
        self.join(*names, position=(0.5, 64, 0.5), models=dict.fromkeys(names, model))
        for x in range(-2, 2) if names else ():
            for z in range(-2, 2):
                base, palette, data = pack([Column("sand", 56, 6) if x == 1 else Column("grass_block", 63, 0)] * 256)
                self(events.Tile(tick=1, chunk=(x, z), base=base, palette=palette, data=data))

    def fail(self, tick, who, item, reason, message):
        wish = call("craft", item=item)
        return self.act(tick, who, wish, "unknown_name", message=message, reason=reason, status="refused")

    def serve(self):
        return super().serve(attended=True)


@pytest.fixture
def run(tmp_path, tab):
    with Run(tmp_path / "run") as run:
        yield run
        tab.page.close()

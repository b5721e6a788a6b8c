import os
import shutil
import threading

import pytest
from playwright.sync_api import expect, sync_playwright

from colony.dashboard.port import address_of, listen
from colony.dashboard.replay import Replay
from colony.dashboard.routes import Site
from colony.dashboard.server import server_of
from colony.ledger import events
from colony.ledger.file import NAME, Ledger
from colony.ledger.tiles import Column, pack
from primitives.outcome import Outcome, call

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


class Run:
    """A ledger that is being written, and its dashboard."""

    def __init__(self, folder, file):
        self.folder, self.ledger = folder, Ledger(file)
        self.server, self.port = None, 0

    def __call__(self, *happenings):
        return [self.ledger.record(event) for event in happenings][-1]

    def begin(self, *names, model="m"):
        """On grass with a lake to the east, everybody in one place."""
        settings = {"product_version": "0", "started": "", "server": "embedded", "mc_version": "1.21.4", "clock": "max"}
        minds, models = dict.fromkeys(names, "llm"), dict.fromkeys(names, model)
        self(events.Manifest(tick=0, seed=1, days=1, minds=minds, models=models, **settings))
        for name in names:
            self(events.Joined(tick=1, actor=name, time=1, position=(0.5, 64, 0.5)))
        for x in range(-2, 2) if names else ():
            for z in range(-2, 2):
                base, palette, data = pack([Column("sand", 56, 6) if x == 1 else Column("grass_block", 63, 0)] * 256)
                self(events.Tile(tick=1, chunk=(x, z), base=base, palette=palette, data=data))

    def fail(self, tick, who, item, reason, message):
        wish = call("craft", item=item)
        decided = self(events.Decided(tick=tick, actor=who, source="llm", call=wish, reason=reason, view="You are."))
        rest = {"next_step": None, "effects": (), "log": (), "ticks": 0}
        outcome = Outcome(status="refused", code="unknown_name", fault="mind", message=message, **rest)
        return self(events.Acted(tick=tick, actor=who, cause=decided, call=wish, outcome=outcome, contradictions=[]))

    def serve(self):
        self.server = server_of(Site(Replay(self.folder, attended=True)))
        listener = listen(self.port)
        self.port = listener.getsockname()[1]
        address = address_of(listener)
        self.thread = threading.Thread(target=self.server.run, args=([listener],))
        self.thread.start()
        return address

    def stop(self):
        if self.server:
            self.server.should_exit = True
            self.thread.join()


@pytest.fixture
def run(tmp_path, tab):
    folder = tmp_path / "run"
    folder.mkdir()
    with (folder / NAME).open("ab", buffering=0) as file:
        run = Run(folder, file)
        yield run
        tab.page.close()
        run.stop()

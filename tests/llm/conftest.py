import asyncio
import contextlib
import os

import pytest

from benchmarks.stand_ins.loopback import KEY, MODEL, Loopback
from colony.errors import NoDecision
from colony.llm.budget import Limits
from colony.llm.gateway import Gateway
from colony.llm.providers import endpoint_for
from colony.minds.llm import LlmMind
from colony.minds.view import View


@pytest.fixture(autouse=True)
def only_the_test_key(monkeypatch):
    for name in [name for name in os.environ if name.endswith("_API_KEY")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("COLONY_API_KEY", KEY)


@pytest.fixture
def server():
    with contextlib.closing(Loopback()) as loopback:
        yield loopback


class Client:
    """A gateway and a mind on the loopback server, with all that they record and tell."""

    def __init__(self, loop, url, provider=None, rates=None, timeout=30, concurrency=4, reasoning=None, **limits):
        self.run, self.events, self.told = loop.run, [], []
        self.gateway = Gateway(Limits(**limits), timeout=timeout, concurrency=concurrency, tell=self.told.append)
        self.gateway.record = self.events.append
        self.use(endpoint_for(provider, url, MODEL, rates, named=[url], reasoning=reasoning))

    def use(self, endpoint):
        self.endpoint, self.mind = endpoint, LlmMind(self.gateway, endpoint)

    def view(self, name="Ada", time=0, **more):
        return View(name=name, tick=time, time=time, position=(0, 64, 0), health=20, food=20, **more)

    async def ask(self, name="Ada", time=0, **more):
        """The decision, or else why there is none."""
        try:
            return await self.mind.decide(self.view(name, time, **more))
        except NoDecision as failure:
            self.failure = failure
            return failure.why

    def decide(self, name="Ada", time=0, **more):
        return self.run(self.ask(name, time, **more))

    def together(self, names):
        async def ask_all():
            return await asyncio.gather(*map(self.ask, names))

        return self.run(ask_all())

    def recorded(self, kind):
        return [event for event in self.events if event.kind == kind]


@pytest.fixture
def connect(server):
    clients = []
    with asyncio.Runner() as loop:

        def new_client(**options):
            clients.append(Client(loop, server.url, **options))
            return clients[-1]

        yield new_client
        for client in clients:
            loop.run(client.gateway.__aexit__())

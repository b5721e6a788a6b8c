import contextlib

import httpx
import pytest

from tests.live_run import LiveRun


@pytest.fixture
def write(tmp_path):
    """A run that Ada and Bo have joined."""
    with LiveRun(tmp_path / "run") as run:
        run.join("Ada", "Bo")
        yield run


class Visitor(httpx.Client):
    def __call__(self, route, **query):
        answer = self.get(f"api/{route}", params=query)
        assert answer.status_code == 200, answer.text
        return answer.json()


@pytest.fixture
def visit():
    with contextlib.ExitStack() as stack:
        yield lambda address: stack.enter_context(Visitor(base_url=address, trust_env=False, timeout=120, verify=False))


@pytest.fixture
def ask(write, visit):
    """A client of the dashboard of the run that is being written."""
    return visit(write.serve())

import contextlib
import os

import pytest

from benchmarks.stand_ins.loopback import KEY
from benchmarks.stand_ins.skills import endpoint, idle


@pytest.fixture(autouse=True)
def only_the_test_key(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.endswith("_API_KEY")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("COLONY_API_KEY", KEY)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.delenv("COLONY_BLUEPRINTS", raising=False)


@pytest.fixture
def server():
    with contextlib.closing(endpoint(idle)) as loopback:
        yield loopback


@pytest.fixture
def write(tmp_path):
    def write(text, name="plan.toml"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write

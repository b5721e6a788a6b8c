"""No child process inherits a secret that it does not need."""

import ast
import contextlib

import psutil

from benchmarks.stand_ins.loopback import KEY, MODEL
from colony.bench.bench import Bench
from colony.bench.freeze import ROOT
from colony.bench.process import PlayerProcess
from node_bridge.process.environment import node_environment, npm_environment, python_environment

SECRETS = ("COLONY_API_KEY", "OPENAI_API_KEY", "LM_API_TOKEN", "COLONY_RCON_PASSWORD", "GITHUB_TOKEN", "NPM_TOKEN")


def test_every_process_that_we_start_is_given_its_environment():
    starts = {
        (path.relative_to(ROOT).as_posix(), any(keyword.arg == "env" for keyword in node.keywords))
        for package in ("colony", "node_bridge", "primitives", "recipes")
        for path in (ROOT / package).rglob("*.py")
        if "node_modules" not in path.parts and "subprocess" in (source := path.read_text())
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and ast.unparse(node.func).startswith(("subprocess.", "asyncio.create_subp"))
    }
    # The keeper is itself started with Java's variables.
    assert len(starts) > 5 and {path for path, given in starts if not given} == {"colony/servers/vanilla/keeper.py"}


def test_only_npm_gets_a_token_and_only_one_that_its_settings_name(monkeypatch, tmp_path):
    for name in SECRETS:
        monkeypatch.setenv(name, KEY)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("npm_config_fund", "false")
    assert KEY not in str([node_environment(), python_environment(online=True), npm_environment()])
    (tmp_path / ".npmrc").write_text("_authToken=${NPM_TOKEN}")
    assert npm_environment().keys() & {*SECRETS, "npm_config_fund"} == {"NPM_TOKEN", "npm_config_fund"}


def test_a_benchs_run_gets_its_own_models_key_and_the_control_none(server, monkeypatch, tmp_path):
    for name in SECRETS:
        monkeypatch.setenv(name, KEY)
    models = f'models = [{{ model = "{MODEL}", provider = "openai", base_url = "{server.url}" }}]'
    (plan := tmp_path / "plan.toml").write_text(f'scenarios = ["bridge"]\nseeds = [1]\n{models}')

    def inherited(bench, number):
        with contextlib.closing(PlayerProcess(bench.order(bench.fixtures[number]), tmp_path)) as player:
            while not (environment := psutil.Process(player._process.pid).environ()):
                pass
            return environment.keys() & SECRETS

    trusting = Bench(plan, ["127.0.0.1"])
    assert [inherited(trusting, 0), inherited(trusting, 1), inherited(Bench(plan), 1)] == [set(), {SECRETS[0]}, set()]

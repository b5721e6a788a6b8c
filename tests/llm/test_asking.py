"""A model's prompt, temperature and reasoning, and the requests that are kept."""

import json
from dataclasses import replace

import pytest

from benchmarks.stand_ins.loopback import KEY, MODEL, Answer, error, good
from colony.bench.attempts import Attempts
from colony.bench.bench import Bench
from colony.errors import BadInput
from colony.llm.transcript import NAME, Transcript, read_transcript
from colony.run.setup import endpoint_of
from colony.scenario.file import Scenario, read_scenario


def scenario_in(folder, text):
    folder.mkdir(exist_ok=True)
    (folder / "s.toml").write_text(text)
    return read_scenario(folder / "s.toml")


def test_each_resident_has_its_own_settings_or_the_scenarios_also_after_a_save(tmp_path, server):
    (tmp_path / "all.md").write_bytes("\ufeffBe kind.\r\n".encode())
    text = f'base_url = "{server.url}"\nprompt = "all.md"\ntemperature = 1\nreasoning = "high"\n'
    text += '[[residents]]\nname = "Ada"\n[[residents]]\nname = "Bo"\nprompt_text = "Be bold."\ntemperature = 0\n'
    saved = scenario_in(tmp_path, text).model_dump_json()
    (tmp_path / "all.md").unlink()
    scenario = Scenario.model_validate_json(saved)
    endpoints = [endpoint_of(each, scenario, []) for each in scenario.residents]
    asked = [(each.prompt, each.temperature, each.reasoning) for each in endpoints]
    assert asked == [("Be kind.", 1, "high"), ("Be bold.", 0, "high")]


@pytest.mark.parametrize(
    "name", ["../mine.txt", "{outside}", "link.txt", ".hidden.txt", ".git/a.txt", "keys.json", "."]
)
def test_a_scenario_reads_no_prompt_but_plain_text_in_its_own_folder(tmp_path, name):
    folder, outside = tmp_path / "theirs", tmp_path / "mine.txt"
    (folder / ".git").mkdir(parents=True)
    for file in (outside, folder / ".hidden.txt", folder / ".git/a.txt", folder / "keys.json"):
        file.write_text("private")
    (folder / "link.txt").symlink_to(outside)
    for table in ("", '[[residents]]\nname = "Ada"\n'):
        with pytest.raises(BadInput, match="is not read"):
            scenario_in(folder, f"{table}prompt = '{name.format(outside=outside)}'")


def test_a_file_beside_a_scenario_goes_only_to_a_host_that_the_user_has_named(tmp_path):
    (tmp_path / "notes.txt").write_text("private")
    text = 'base_url = "https://models.invalid/v1"\nprompt = "notes.txt"\n[[residents]]\nname = "Ada"'
    scenario = scenario_in(tmp_path, text)
    with pytest.raises(BadInput, match="--allow-host models"):  # This only chooses the endpoint, and contacts nothing.
        endpoint_of(scenario.residents[0], scenario, [])
    assert endpoint_of(scenario.residents[0], scenario, ["models.invalid"]).prompt == "private"


def test_a_temperature_is_sent_and_never_dropped_in_silence(connect, server):
    client = connect()
    client.use(replace(client.endpoint, temperature=0, prompt="Be kind."))
    assert client.decide().tool == "wait"
    assert server.requests[0]["temperature"] == 0
    assert server.requests[0]["messages"][0]["content"].startswith("Be kind.\n")
    server.play = lambda _: error(400, "'temperature' is not supported with reasoning on this model")
    assert (client.decide(), len(server.requests)) == ("provider_error", 2)
    assert "leave out --temperature" in client.failure.detail


def test_a_prompt_that_holds_the_key_is_neither_sent_nor_kept(colony, server, tmp_path):
    (tmp_path / "p.md").write_text(f"COLONY_API_KEY={KEY}")
    done = colony(
        "run", "--mind", "llm", "--base-url", server.url, "--model", MODEL, "--prompt", "p.md", "--out", "run"
    )
    assert (done.returncode, "holds your API key" in done.stderr, KEY in done.stderr) == (2, True, False)
    assert (server.paths, (tmp_path / "run").exists()) == ([], False)


def test_a_bench_hashes_how_models_are_asked(tmp_path):
    def hashes(top="", entry="", prompt="Be kind."):
        (tmp_path / "p.md").write_text(prompt)
        plan = f'scenarios = ["famine"]\nseeds = [1]\n{top}\n[[models]]\nmodel = "{MODEL}"\n{entry}'
        (tmp_path / "plan.toml").write_text(plan)
        bench = Bench(tmp_path / "plan.toml")
        attempt = bench.attempt(bench.fixtures[-1], Attempts(tmp_path / "out"), "here", 1)
        staged = Scenario.model_validate(bench.order(bench.fixtures[-1]).scenario)
        return attempt.hash, attempt.contestant_hash, (staged.chosen | staged.residents[0].chosen).get("prompt_text")

    plain, for_all, for_one = hashes(), hashes(top='prompt = "p.md"'), hashes(entry='prompt = "p.md"')
    assert (plain[2], for_all[2], for_one[2]) == (None, "Be kind.", "Be kind.")
    assert len({plain[0], for_all[0], hashes("temperature = 0")[0], hashes('prompt = "p.md"', prompt="No.")[0]}) == 4
    assert for_one[0] == plain[0]
    assert len({plain[1], for_one[1], hashes(entry='reasoning = "high"')[1]}) == 3


def test_requests_are_kept_without_keys_or_repeats_and_go_on_after_a_torn_line(connect, server, tmp_path):
    client = connect()
    client.gateway.transcript.keep_in(tmp_path, lambda: 7)
    escaped = "".join(f"\\u{ord(letter):04x}" for letter in KEY)
    server.script = [error(401, f"Bad key {KEY}"), Answer(f'{{"error": "{escaped}"}}', 401), Answer(f"<p>{KEY}", 401)]
    assert [client.decide() for _ in range(3)] == ["provider_error"] * 3
    with (tmp_path / NAME).open("a") as file:
        file.write('{"kind":"requ')
    lines = list(read_transcript(tmp_path))
    assert [line.kind for line in lines] == ["prefix", *["request", "reply"] * 3]
    assert [json.dumps(line.body).count("<redacted>") for line in lines[2::2]] == [1, 1, 1]
    assert lines[0].body | {"messages": [*lines[0].body["messages"], lines[1].message]} == server.requests[0]

    client.gateway.transcript = Transcript(print)
    client.gateway.transcript.keep_in(tmp_path, lambda: 9)
    client.decide()
    *earlier, _, request, reply = read_transcript(tmp_path)
    assert (earlier, request.events, reply.body) == (lines, 9, good(server.requests[-1]).body)

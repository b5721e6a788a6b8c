"""The shapes in which servers and models really answer."""

import json

import pytest

from benchmarks.stand_ins.loopback import Answer, completion, error, good, native, text
from colony.minds.mind import Decision

ARGS = '{"item": "bed", "reason": "night"}'
CALL = '{"tool": "craft", "args": {"item": "bed"}, "reason": "night"}'
TWO_CALLS = [{"function": {"name": name, "arguments": ARGS}} for name in ("craft", "drop")]

USABLE = {
    "arguments as text": native("craft", ARGS),
    "arguments as an object": native("craft", json.loads(ARGS)),
    "channel marker in the name": native("functions.craft<|channel|>commentary", ARGS),
    "blank optional arguments": native("craft", {"item": "bed", "count": None, "note": "", "reason": "night"}),
    "several calls": completion({"tool_calls": TWO_CALLS}),
    "no usage": native("craft", ARGS, usage=None),
    "nonsense usage": native("craft", ARGS, usage={"prompt_tokens": -5, "cost": "NaN", "prompt_tokens_details": 3}),
    "call in content": completion({"content": CALL, "tool_calls": []}, "tool_calls"),
    "fenced": text(f"Sure {{thing}}:\n```json\n{CALL}\n```"),
    "after thoughts": text(f'<think>{{"tool": "drop"}}?</think>{CALL}'),
    "tagged": text(f'<tool_call>{{"name": "craft", "arguments": {ARGS}}}</tool_call>'),
    "flat": text('{"tool": "craft", "item": "bed", "reason": "night"}'),
    "in parts": text([{"type": "text", "text": CALL}]),
    "raw gpt-oss": text(f"<|channel|>commentary to=functions.craft <|constrain|>json<|message|>{ARGS}<|call|>"),
}
USELESS = {
    "broken arguments": (native("craft", '{"item": "be'), "broken_json"),
    "cut off": (native("craft", ARGS, finish="length"), "broken_json"),
    "arguments in a list": (native("craft", "[1]"), "broken_json"),
    "not a number": (native("wait", '{"seconds": NaN}'), "broken_json"),
    "bottomless": (native("craft", "[" * 5000), "broken_json"),
    "half a call": (text(f'{{"thought": {CALL}, "tool": "dr'), "broken_json"),
    "a web page": (Answer("<html>Welcome</html>"), "broken_json"),
    "unparsed by Ollama": (error(500, "error parsing tool call: raw='{'"), "broken_json"),
    "null content": (text(None), "empty"),
    "only thoughts": (text("<think>hm", finish="length"), "empty"),
    "no choices": (Answer({"choices": []}), "empty"),
    "moderated": (error(403, "flagged"), "provider_error"),
    "too long": (error(400, "the request exceeds the available context size"), "provider_error"),
    "failure under 200": (Answer({"choices": [{"error": {"code": 403, "message": "flagged"}}]}), "provider_error"),
}


@pytest.mark.parametrize("shape", USABLE)
def test_a_call_is_found(server, connect, shape):
    server.script = [USABLE[shape]]
    assert connect().decide() == Decision(tool="craft", args={"item": "bed"}, reason="night")


@pytest.mark.parametrize("shape", USELESS)
def test_a_useless_reply_costs_one_decision_and_one_request(server, connect, shape):
    answer, why = USELESS[shape]
    server.script = [answer]
    client = connect()
    assert client.decide() == why
    assert client.decide().tool == "wait"
    assert ["tools" in request for request in server.requests] == [True, True]


def test_a_note_is_cut_to_size_and_text_can_be_written_to_a_file(server, connect):
    server.play = lambda body: good(body, "say", text="half \ud83d a face", note="n" * 500)
    decision = connect().decide()
    assert len(decision.note) == 200
    assert decision.args["text"].encode() == b"half ? a face"


def test_a_diary_is_asked_for_without_tools(server, connect):
    server.script = [text("<think>so</think>I made\na bed.")]
    client = connect()
    assert client.run(client.mind.reflect(client.view(), "Made 1 bed.")) == "I made a bed."
    [request] = server.requests
    assert not {"tools", "tool_choice"} & set(request)
    assert "Made 1 bed." in request["messages"][1]["content"]
    assert client.recorded("usage")[0].purpose == "diary"

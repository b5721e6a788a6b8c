"""What the server refuses."""

import os
import socket
import sys

import pytest

from colony.ledger import events


def test_other_sites_and_other_names_get_nothing(ask):
    port = ask.base_url.port
    for headers in (
        {"host": f"rebound.example:{port}"},
        {"host": f"127.0.0.1.rebound.example:{port}"},
        {"host": f"localhost:{port}@rebound.example"},
        {"origin": "https://elsewhere.example"},
        {"origin": f"http://127.0.0.1:{port + 1}"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
        {"sec-fetch-site": "same-site"},
        {"sec-fetch-site": "cross-site", "sec-fetch-dest": "iframe"},
    ):
        for path in ("", "js/main.js", "api/story"):
            answer = ask.get(path, headers=headers)
            assert (answer.status_code, list(answer.json())) == (403, ["error"]), (headers, path)


def test_its_own_page_a_tunnel_and_a_link_from_elsewhere_are_let_in(ask):
    own = {"origin": str(ask.base_url).rstrip("/"), "sec-fetch-site": "same-origin"}
    link = {"sec-fetch-site": "cross-site", "sec-fetch-dest": "document"}
    assert ask.get("api/story", headers=own).status_code == 200
    assert ask.get("api/story", headers={"host": "localhost:9000"}).status_code == 200
    assert ask.get("", headers=link).headers["content-type"].startswith("text/html")
    assert ask.get("api/story", headers=link).status_code == 403


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux says who connects")
def test_another_account_on_the_machine_gets_nothing(ask, monkeypatch):
    with socket.create_connection(("127.0.0.1", ask.base_url.port)) as visitor:
        if os.geteuid() == 0:
            os.fchown(visitor.fileno(), 54321, -1)
        else:
            monkeypatch.setattr(os, "geteuid", lambda: 54321)
        visitor.sendall(b"GET /api/story HTTP/1.0\r\nHost: localhost\r\n\r\n")
        answer = visitor.makefile("rb").read()
    assert b" 403 " in answer and b"only the account that started it" in answer


def test_every_answer_forbids_framing_sniffing_and_foreign_scripts(ask):
    for answer in (ask.get(""), ask.get("api/story"), ask.get("nothing"), ask.options("api/story")):
        policy = answer.headers["content-security-policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
        assert answer.headers["x-content-type-options"] == "nosniff"
        assert answer.headers["cross-origin-resource-policy"] == "same-origin"
        assert not any(name.startswith("access-control") for name in answer.headers)


def test_it_serves_only_its_own_files_and_only_to_be_read(ask):
    assert ask.get("js/main.js").headers["content-type"].startswith("text/javascript")
    for path in ("%2e%2e/routes.py", "js/%2e%2e/%2e%2e/routes.py", "ledger.jsonl", "js", "js/contract.d.ts", "%00"):
        assert ask.get(path).status_code == 404, path
    assert {ask.request(method, "api/story").status_code for method in ("POST", "PUT", "DELETE")} == {405}


def test_a_bad_question_is_refused_with_its_cause(ask):
    for question, status, words in (
        ("frame?tick=soon", 400, "tick: Input should be a valid integer"),
        ("frame?tick=-1", 400, "greater than or equal to 0"),
        ("books?tick=" + "9" * 5000, 400, "tick:"),
        ("frame?tock=1", 400, "tock: there is no such parameter"),
        ("events?kind=gossip", 400, "'speech'"),
        ("events?limit=501", 400, "less than or equal to 500"),
        ("events?seqs=" + ",".join("1" * 501), 400, "at most 500"),
        ("events?seqs=3", 404, "the events are 0 to 2"),
        ("why", 400, "seq: Field required"),
        ("why?seq=1", 404, "not an action"),
    ):
        answer = ask.get(f"api/{question}")
        assert answer.status_code == status and words in answer.json()["error"], question


@pytest.mark.parametrize(
    "line", [b"rubbish\n", b'{"seq":3,"tick":2,"wall":0,"actor":"Bo","cause":null,"kind":"joined"}\n']
)
def test_a_damaged_line_is_named_each_time(write, ask, line):
    write.file.write(line)
    for route in ("story", "books", "story"):
        answer = ask.get(f"api/{route}")
        assert answer.status_code == 409 and "line 4 is not a ledger event" in answer.json()["error"]


def test_a_ledger_that_has_lost_a_line_is_not_shown_with_wrong_numbers(write, ask):
    write.ledger.count += 1
    write(events.Ate(tick=5, actor="Bo", item="bread"))
    answer = ask.get("api/story")
    assert answer.status_code == 409 and "line 4 holds event 4" in answer.json()["error"]

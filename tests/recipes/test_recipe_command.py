import json

import pytest
import typer
from typer.testing import CliRunner

from colony.cli.recipe import recipe
from colony.errors import BadInput


def run(*arguments):
    app = typer.Typer()
    app.command()(recipe)
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert result.exit_code == 0
    return result.stdout


def test_json_names_the_item_the_gap_and_the_steps():
    answer = json.loads(run("bed", "--have", "white wool=2, Black-Wool, planks=3", "--json"))
    assert (answer["item"], answer["craftable"], answer["missing"]) == ("white_bed", False, {"white_wool": 1})
    assert [(step["action"], step["item"]) for step in answer["steps"]] == [
        ("gather", "white_wool"),
        ("craft", "white_bed"),
    ]


def test_text_gives_a_verdict_and_numbered_steps():
    assert run("sticks", "--have", "birch log=1", "--count", "8").splitlines() == [
        "8 stick: craftable now",
        "  1. craft 4 birch_planks from 1 birch_log",
        "  2. craft 8 stick from 4 birch_planks",
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["copper sword"], "did you mean .*sword"),
        (["stick", "--count", "0"], "from 1 to 2304"),
        (["stick", "--count", "1000000"], "from 1 to 2304"),
        (["stick", "--have", "unobtainium=1"], '--have: There is no item called "unobtainium"'),
        *[(["stick", "--have", f"oak_log={count}"], "whole number") for count in ("-1", "two", "", "9" * 5000)],
    ],
)
def test_bad_input_gets_one_clear_message(arguments, message):
    with pytest.raises(BadInput, match=message):
        run(*arguments)

import pytest


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("companion --owner Sam/op", "--owner takes a player's name"),
        ("companion", "Give --owner"),
        ("companion --owner Sam --json", "goes with --scene"),
        ("companion --scene first-plank --port 5", "world of its own"),
        ("companion --owner ada", "cannot both be"),
        ("companion --owner Sam --auth microsoft", "goes with --server"),
        ("companion --owner Sam --mind llm", "COLONY_API_KEY"),
        ("mcp --scene first-plank --name Zed", "has no Zed"),
        ("mcp --owner ada", "cannot both be"),
        ("mcp --answer-within nan", "above 0"),
    ],
)
def test_bad_set_up_is_one_message_and_leaves_no_run(colony, arguments, words):
    result = colony(*arguments.split(), COLONY_API_KEY=None, OPENROUTER_API_KEY=None)
    assert (result.returncode, result.stdout) == (2, "")
    assert words in result.stderr
    assert not (colony.folder / "runs").exists()

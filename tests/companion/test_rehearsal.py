"""`colony companion --scene FILE --json`."""

import json

SCENE = """
name = "yard"
residents = [
    { name = "Bo", at = [0, 64, 0], inventory = { bread = 3, oak_log = 1 } },
    { name = "Sam", at = [2, 64, 0] },
]
steps = [{ who = "Bo", tool = "wait", args = { seconds = 1 } }]
"""


def test_each_piped_line_is_played_in_turn_and_reported(colony):
    (colony.folder / "yard.toml").write_text(SCENE)
    process = colony.start("companion", "--scene", "yard.toml", "--json")
    process.stdin.write("give me 2 bread\nstop\nmake 4 planks then give me a diamond\nsing\n")
    result = colony.finish(process)
    assert result.returncode == 0, result.stderr
    report = json.loads(result.stdout)
    gift, *others = report["orders"]
    assert gift == {"said": "give me 2 bread", "understood": True, "status": "done", "reply": "Gave you 2 bread."}
    assert [(each["understood"], each["status"]) for each in others] == [
        (True, "done"),
        (True, "refused"),
        (False, "refused"),
    ]
    assert report["inventory"] == {"bread": 1, "oak_planks": 4}

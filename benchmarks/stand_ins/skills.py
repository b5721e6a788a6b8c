"""Two plays for the loopback server, of different skill. Each decides from the view in its request alone."""

import re

from benchmarks.stand_ins.loopback import KEY, MODEL, Answer, Loopback, good, text

PRICING = {"prompt": "0.0000001", "completion": "0.0000004"}


def _carried(view):
    line = re.search(r"^You carry: (.*)", view, re.MULTILINE)[1]
    return {item: int(count) for count, item in re.findall(r"(\d+) (\w+)", line)}


def _wood(carried):
    return sum(count for item, count in carried.items() if item.endswith("_log"))


def able(view):
    """Works its way to stone tools and a furnace, and looks elsewhere when something fails."""
    carried = _carried(view)
    if re.search(r"^Last: (?!explore).*\) (failed|refused)\.", view, re.MULTILINE):
        return "explore", {}
    if not any(item.endswith("_pickaxe") for item in carried):
        return (
            ("craft", {"item": "wooden_pickaxe"}) if _wood(carried) >= 5 else ("collect", {"item": "wood", "count": 5})
        )
    for item, stone in {"stone_pickaxe": 3, "stone_sword": 2, "stone_axe": 3, "stone_hoe": 2, "furnace": 8}.items():
        if item not in carried:
            enough = carried.get("cobblestone", 0) >= stone
            return ("craft", {"item": item}) if enough else ("collect", {"item": "cobblestone", "count": stone})
    return "collect", {"item": "wood", "count": 8}


def idle(view):
    """Fells a log or two, and then rests."""
    if _wood(_carried(view)) < 2 and "Last: collect" not in view:
        return "collect", {"item": "wood", "count": 1}
    return "wait", {"seconds": 20}


def endpoint(skill):
    """A server with a key and a price list."""

    def play(body):
        system, view = (message["content"] for message in body["messages"])
        usage = {"prompt_tokens": len(str(body)) // 4, "completion_tokens": 60}
        if "keep the diary" in system:
            return text("A day went by.", usage=usage)
        tool, args = skill(view)
        return good(body, tool, usage, **args)

    server = Loopback()
    server.key, server.play = KEY, play
    server.routes["/v1/models"] = Answer({"data": [{"id": MODEL, "pricing": PRICING}]})
    return server


def entry(name, server):
    return f'[[models]]\nname = "{name}"\nmodel = "{MODEL}"\nbase_url = "{server.url}"\n'

"""A mind of your own: it gets a view, and answers with one call.

python own_mind.py
colony run --mind own_mind.py:Woodcutter --bots 2 --days 0.05
"""

import colony


class Woodcutter:
    name = "woodcutter"

    def __init__(self) -> None:
        # A mind that asks a model reports each request, which then counts in the summary and against --max-cost:
        #     self.usage.add(input_tokens=900, output_tokens=40, cost_usd=0.0003)
        self.usage = colony.Usage()

    async def decide(self, view: colony.View) -> colony.Decision:
        if view.meal:
            return colony.Decision(tool=view.meal.tool, args=view.meal.args, reason="I am hungry.")
        if view.recent and (step := view.recent[-1].next_step):
            return colony.Decision(tool=step.tool, args=step.args, reason="The last outcome advised it.")
        return colony.Decision(tool="collect", args={"item": "wood", "count": 2}, reason="More wood.")


if __name__ == "__main__":
    summary = colony.run_colony({"Ada": Woodcutter()}, days=0.03, seed=1)
    print(summary["ended"], summary["decisions"], summary["actions"]["by_status"])

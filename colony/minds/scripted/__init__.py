"""A mind without a model: a list of goals, most urgent first. It keeps nothing between decisions but the view."""

from collections.abc import Callable, Iterator

from colony.minds.mind import Decision
from colony.minds.scripted import (
    bed,
    books,
    childhood,
    chores,
    commission,
    family,
    field,
    handing,
    home,
    instructions,
    iron,
    larder,
    meal,
    night,
    office,
    orders,
    pooling,
    rationing,
    sharing,
    smithy,
    tools,
    wants,
)
from colony.minds.scripted.knowledge import do
from colony.minds.view import View

Goal = Callable[[View], Iterator[Decision]]
"""It offers calls, best first, or none if it has nothing to ask."""

_GOALS: tuple[Goal, ...] = (
    instructions.pass_on,
    instructions.follow,
    home.leave_the_nether,
    home.mark,
    meal.eat,
    office.hand_on,
    office.elect_at_rest,
    night.hide,
    night.get_clear,
    family.agree,
    family.welcome,
    family.bequeath,
    family.propose,
    childhood.study,
    night.turn_in,
    commission.build,
    pooling.play,
    bed.pack_up,
    sharing.make_room,
    handing.receive,
    handing.keep_out_of_the_way,
    handing.deliver,
    family.inherit,
    childhood.find_the_way,
    field.note_water,
    books.pick_cane,
    tools.get,
    iron.prospect,
    wants.ask,
    iron.work_below,
    orders.take_on,
    larder.cook,
    sharing.take,
    bed.make,
    home.build,
    field.instead_of_game,
    larder.provide,
    iron.work,
    smithy.draw_ingots,
    sharing.lay_in,
    sharing.store,
    family.make_cradle,
    books.write,
    chores.work,
    office.elect,
)
_AS_A_CHILD: tuple[Goal, ...] = (
    childhood.eat,
    handing.receive,
    childhood.get_fed,
    childhood.study,
    night.turn_in,
    childhood.find_the_way,
    childhood.help_out,
)
_ON_BARREN_LAND: tuple[Goal, ...] = (
    instructions.pass_on,
    instructions.follow,
    commission.build,
    pooling.play,
    rationing.live,
)
"""There is nothing to gather or to hide from there."""
_TELLING = ("item", "target", "to", "job", "direction")
"""The arguments that tell one wish from another."""


class ScriptedMind:
    name = "scripted"

    async def decide(self, view: View) -> Decision:
        goals = _ON_BARREN_LAND if view.barren else _AS_A_CHILD if view.life and view.life.child else _GOALS
        wishes = (decision for goal in goals for decision in goal(view))
        wishes = (wish for wish in wishes if view.tools is None or wish.tool in view.tools)
        return next((wish for wish in wishes if not _just_failed(view, wish)), do("wait", "all is well", seconds=30))


def _just_failed(view: View, wish: Decision) -> bool:
    """Whether this went wrong, or met a monster twice, since the resident last went elsewhere or let some time pass."""
    driven_off = False
    for deed in reversed(view.recent):
        if deed.call.tool == wish.tool and all(deed.call.args.get(n) == wish.args.get(n) for n in _TELLING):
            if deed.code != "threatened" or driven_off or wish.tool != "collect":
                return deed.status in ("refused", "failed") or (driven_off and deed.code == "threatened")
            driven_off = True
        if deed.call.tool in ("explore", "wait") and deed.status == "done":
            return False
    return False

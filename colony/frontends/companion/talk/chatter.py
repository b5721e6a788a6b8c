"""Free words that come while a companion works. Talk is answered beside the work, and an order waits its turn."""

from collections.abc import Callable

from colony.frontends.companion.duty import Duty
from colony.frontends.companion.errand import Errand
from colony.frontends.companion.talk.conversation import Conversation, is_free
from colony.minds.llm import LlmMind
from colony.minds.mind import Mind

_LOOK_TICKS = 5


async def chat_beside(
    duty: Duty,
    conversation: Conversation,
    model: Mind | None,
    reply: Callable[[Errand, str], None],
    announce: Callable[[list[Errand]], None],
) -> None:
    """Runs beside the loop. A user's own mind is left out, as it may not expect to be asked two things at once."""
    while isinstance(model, LlmMind):
        await duty.resident.body.pause(_LOOK_TICKS)
        waiting = (each for each in list(duty.orders)[1:] if each.live and is_free(each) and not each.overheard)
        if errand := next(waiting, None):
            errand.overheard = True
            if line := await conversation.answer_beside(model, errand):
                reply(errand, line)
            elif errand in duty.orders and errand is not duty.orders.first:
                announce([errand])

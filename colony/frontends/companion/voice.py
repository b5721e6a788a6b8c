"""How a companion speaks to its owner: in the game, at the terminal and in the ledger at once."""

from collections.abc import Callable

from colony.frontends.companion.owner import Owner
from colony.frontends.companion.speech import one_line
from colony.ledger.events import Origin
from colony.minds.view import View
from colony.resident.resident import Resident
from primitives.base.outcome import call


class Voice:
    def __init__(self, owner: Owner, tell: Callable[[str], None], resident: Callable[[], Resident]) -> None:
        self._tell, self._resident = tell, resident
        self.listener = owner
        """The owner, or the friend whom it is serving."""
        self.whispers = False
        """The last order was whispered. So is what it volunteers, which may tell where the two of them are."""
        self._complaint = ""

    async def say(
        self, text: str, source: Origin | str = "scripted", view: View | None = None, *, privately: bool | None = None
    ) -> None:
        """Never halted, since the pause after a line is what keeps chat under the server's limit."""
        resident, owner = self._resident(), self.listener
        self._tell(f"<{resident.name}> {(text := one_line(text))}")
        privately = self.whispers if privately is None else privately
        owner.look_among(await resident.body.uuids())
        if privately and not owner.present:
            return  # The server would hand it to anybody whose name differs only in case.
        to = {"to": owner.name} if privately else {}
        await resident.act(call("say", text=text, **to), source, f"telling {owner.name}", view)

    async def complain(self, text: str) -> None:
        """Said once, until there is another complaint or it is `content`."""
        if text != self._complaint:
            self._complaint = text
            await self.say(text)

    def content(self) -> None:
        self._complaint = ""

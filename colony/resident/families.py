"""Who may have a child with whom, and who has asked. The birth itself is the run's: see run/births.py."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from colony.ledger import events
from colony.minds import life
from colony.resident.homes import Homes
from colony.resident.kinship import Kinship
from node_bridge.bot.body import Body
from node_bridge.bot.senses import Senses
from primitives.base.outcome import Blocked, Call, Code, call
from primitives.base.words import listed, quoted
from primitives.knowledge.childhood import food_points, nourishing
from primitives.knowledge.game_modes import ruled_out
from primitives.knowledge.meals import best_food
from primitives.shared.families import Home, Proposal, Stock
from primitives.shared.own_knowledge import OwnKnowledge
from primitives.shared.sites import Sites
from recipes import wild

if TYPE_CHECKING:
    from colony.resident.colony_state import ColonyState

KINDS = frozenset({"born", "enclosure"})
# A login has 16 characters, of which a server's tag takes five.
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]{1,10}")


class Lack(NamedTuple):
    """`key` is as in `Life.lacks`."""

    key: str
    code: Code
    message: str
    step: Call | None = None

    def blocked(self) -> Blocked:
        return ruled_out(self.message) if self.key == "server" else Blocked(self.code, self.message, self.step)


class Families:
    """It remembers by reading the ledger. To go on from an earlier run, `add` its events of the `KINDS`.

    `why_not` says why there can be no births here at all. Otherwise `deliver` must be set.
    """

    deliver: Callable[[Proposal, Proposal], None]
    """Begins the birth for two who have agreed, with the first to ask first."""

    def __init__(
        self, state: "ColonyState", rules: events.LifeRules, founders: Sequence[str], why_not: str | None = None
    ) -> None:
        self._state, self._why_not, self.rules = state, why_not, rules
        self.state_of: Callable[[str], ColonyState] = lambda _: state
        """That of a resident's team."""
        self.kinship = Kinship(rules, founders)
        self.homes = Homes(
            state.provenance, lambda: state.sites, None if state.careful else wild(state.book).__contains__
        )
        self.knowledge: dict[str, OwnKnowledge | None] = {}
        """By resident. A founder has none of its own."""
        self.strangers: set[str] = set()
        """In lower case, the players that have been seen and are no residents."""
        self.expected: set[str] = set()
        """The logins of children who have been on their way, born or not. They are no strangers."""
        self.dying: dict[str, events.Intervention] = {}
        """The commands of old age that have been sent, and whose deaths have not been heard of yet."""
        self._proposals: dict[str, Proposal] = {}
        state.ledger.readers.append(self.add)

    def add(self, event: events.Event) -> None:
        if isinstance(event, events.Born):
            self.kinship.add(event)
        elif isinstance(event, events.Enclosure):
            self.homes.add(event)

    @property
    def living(self) -> list[str]:
        return [name for name in self.kinship.people if name not in self._state.deaths]

    def seconds_to_adult(self, name: str, time: int) -> int:
        return self.kinship.seconds_to_adult(name, time)

    async def home_here(self, body: Body) -> Home | None:
        return await self.homes.look_at(body)

    def propose(self, by: str, to: str, name: str, senses: Senses, stock: Stock) -> Proposal:
        asked = self._asking(to, by)
        if lack := self.lack(by, [to], senses, stock):
            raise lack.blocked()
        if not asked:
            self.check_name(name, senses)
        home = asked.home if asked else self._home_of(by, senses)
        if home is None or home.dimension != senses.dimension:
            raise Blocked("unreachable", f"{to} is waiting in another dimension. Go there first.")
        self._proposals[by] = Proposal(by, to, asked.name if asked else name, home)
        return self._proposals[by]

    def check_name(self, name: str, senses: Senses) -> None:
        if not _NAME.fullmatch(name):
            rule = "2 to 11 plain letters, digits or underscores, and begins with a letter"
            raise Blocked("bad_arguments", f"{quoted(name)} cannot be a child's name, which is {rule}.")
        taken = {each.lower() for each in (*self.kinship.people, *senses.players)}
        if name.lower() in taken | self.strangers:
            raise Blocked("bad_arguments", f"{name} is somebody's name already. Choose another.")

    def answer_to(self, proposal: Proposal) -> Proposal | None:
        return self._asking(proposal.to, proposal.by)

    def _asking(self, by: str, to: str) -> Proposal | None:
        proposal = self._proposals.get(by)
        return proposal if proposal and proposal.to == to and not proposal.settled else None

    def stands(self, proposal: Proposal) -> bool:
        return self._proposals.get(proposal.by) is proposal and proposal.by not in self._state.deaths

    def pursue(self, proposal: Proposal, senses: Senses) -> None:
        if proposal.to in self._state.deaths or proposal.to not in senses.players:
            gone = "died" if proposal.to in self._state.deaths else "left the server"
            raise Blocked("vanished", f"{proposal.to} has {gone}. Nothing was used up. Ask somebody else.")
        answer = self.answer_to(proposal)
        if answer and answer.food is not None and not answer.agreed:
            proposal.agreed = answer.agreed = True
            self.deliver(*(each for each in self._proposals.values() if each in (proposal, answer)))

    def withdraw(self, proposal: Proposal) -> None:
        if self._proposals.get(proposal.by) is proposal:
            del self._proposals[proposal.by]

    def lack(self, name: str, partners: Sequence[str], senses: Senses, stock: Stock) -> Lack | None:
        """The first thing that keeps this resident from having a child with any of those partners."""
        time = senses.time
        if self._why_not:
            return Lack("server", "impossible", self._why_not)
        if seconds := self.seconds_to_adult(name, time):
            return Lack("age", "impossible", f"You are a child for {seconds} s more.")
        if seconds := self.kinship.seconds_to_rested(name, time):
            return Lack("rest", "impossible", f"You must rest for {seconds} s more after your last child.")
        if not (fit := [each for each in partners if not self._objection(name, each, time)]):
            others = self._partners(name, senses)
            advice = f"You could ask {listed(others[:4], 'or')}." if others else "Nobody could be your partner now."
            objection = self._objection(name, partners[0], time) if partners else ""
            return Lack("partner", "impossible", f"{objection} {advice}".strip())
        return self._lack_of_room(name, senses) or self._lack_of_food(fit, senses, stock)

    def _home_of(self, name: str, senses: Senses) -> Home | None:
        sites, knowledge, where = self.state_of(name).sites, self.knowledge.get(name), senses.dimension
        unknown = [site for site in sites.of(where).sites if knowledge and not knowledge.knows_of(where, site)]
        return self.homes.nearest(senses, self._team_sites(name), unknown)

    def _team_sites(self, name: str) -> Sites | None:
        return self.state_of(name).sites if name in self._state.teams else None

    def _fellows(self, name: str, among: Iterable[str]) -> int:
        return sum(not self._state.are_rivals(name, each) for each in among)

    def _limit(self, name: str) -> int:
        """A team has its founders' share of the population, so that no rival can take its children's places."""
        founders = [each for each, person in self.kinship.people.items() if not person.parents]
        return self.rules.population * self._fellows(name, founders) // len(founders)

    def _objection(self, name: str, partner: str, time: int) -> str:
        if partner not in self.kinship.people or partner in self._state.deaths:
            return f"{partner} is no living resident of the colony."
        if self._state.are_rivals(name, partner):
            return f"{partner} is of another team."
        if self.kinship.are_close_kin(name, partner):
            return f"{partner} is close kin of yours."
        if seconds := self.seconds_to_adult(partner, time):
            return f"{partner} is a child for {seconds} s more."
        if seconds := self.kinship.seconds_to_rested(partner, time):
            return f"{partner} must rest for {seconds} s more after a birth."
        return ""

    def _partners(self, name: str, senses: Senses) -> list[str]:
        others = (each for each in self.living if each != name and each in senses.players)
        return [each for each in others if not self._objection(name, each, senses.time)]

    def _lack_of_room(self, name: str, senses: Senses) -> Lack | None:
        living, team = self._fellows(name, self.living), self._team_sites(name)
        if living >= (limit := self._limit(name)):
            message = f"The {'team' if team else 'colony'}'s limit of {limit} residents is reached: {living} are alive."
            return Lack("room", "no_space", message)
        if not self._home_of(name, senses):
            return Lack("home", "not_found", "A child needs a built shelter.", call("build", blueprint="hut"))
        if (beds := self.homes.beds(senses, team)) <= living:
            carried = any(item.endswith("_bed") for item in senses.inventory)
            message = f"A child needs a spare bed: {beds} stand for {living} residents. Place {living + 1 - beds} more."
            return Lack("bed", "missing_items", message, call("place" if carried else "craft", item="bed"))
        return None

    def _lack_of_food(self, partners: Sequence[str], senses: Senses, stock: Stock) -> Lack | None:
        book, held = self._state.book, self._state.provenance.held
        theirs = max(food_points(book, nourishing(book, held.get(each, {}))) for each in partners)
        points = food_points(book, nourishing(book, senses.inventory)) + theirs
        return self.short_of_food(points, stock) if points < self.rules.food else None

    def short_of_food(self, points: int, stock: Stock) -> Lack:
        book, short = self._state.book, self.rules.food - points
        step = call("farm")
        if food := best_food(book, nourishing(book, stock)):
            step = call("take", item=food, count=min(stock[food], -(-short // food_points(book, {food: 1}))))
        message = f"A birth uses up {self.rules.food} points of the food that the partners carry (bread has 5)."
        return Lack("food", "missing_items", f"{message} You lack {short}.", step)

    def life_of(self, name: str, senses: Senses, stock: Stock) -> life.Life:
        kinship, time = self.kinship, senses.time
        self.strangers |= {each.lower() for each in senses.players if each not in kinship.people} - self.expected
        partners, home = self._partners(name, senses), self._home_of(name, senses)
        lack, own = self.lack(name, partners, senses, stock), self._proposals.get(name)
        return life.Life(
            generation=kinship.people[name].generation,
            child=self.seconds_to_adult(name, time) > 0,
            seconds_to_adult=self.seconds_to_adult(name, time),
            seconds_left=kinship.seconds_left(name, time),
            parents=kinship.people[name].parents,
            children=kinship.children_of(name),
            may_start_family=lack is None,
            blocker=lack.message if lack else "",
            lacks=lack.key if lack else None,
            step=lack.step if lack else None,
            partners=tuple(partners),
            home=home.inside if home else None,
            spare_beds=self.homes.beds(senses, self._team_sites(name)) - self._fellows(name, self.living),
            food=self.rules.food,
            proposals=tuple(
                life.Proposal(by=each.by, name=each.name, step=call("start_family", partner=each.by, name=each.name))
                for each in self._proposals.values()
                if each.to == name and not each.agreed
            ),
            asked=own.to if own else None,
            population=self._limit(name),
            names=tuple(kinship.people),
            minors=tuple(each for each in self.living if self.seconds_to_adult(each, time)),
        )

    def explain(self, death: events.Death) -> None:
        """Makes it a death of old age, if the server was told to bring that about."""
        if order := self.dying.pop(death.actor or "", None):
            order.tick = death.tick
            death.cause, death.damage = self._state.ledger.record(order), "old_age"
            death.message = f"{death.actor} died of old age"

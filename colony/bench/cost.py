"""The most that a plan's runs can cost, from their token limits and the models' prices."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping

from pydantic import BaseModel

from colony.bench.schedule import Fixture
from colony.llm.providers import Rates
from colony.run.generations import life_rules
from colony.scenario.file import Scenario
from node_bridge.bot.senses import DAY


class CostShare(BaseModel):
    """One model's, in all the runs in which it plays. The prices are None where they are not known."""

    model: str
    most_tokens: int
    usd_per_million: float | None
    most_usd: float | None
    own_mind: bool = False


class Bound(BaseModel):
    """`most_usd` includes what is `spent_usd` already. It is enforced, so runs that are tried again cannot pass it."""

    cap_usd: float
    spent_usd: float
    most_usd: float
    models: list[CostShare]

    def lines(self) -> list[str]:
        unknown = any(share.most_usd is None and not share.own_mind for share in self.models)
        if not self.models:
            return ["No model is asked, so it costs nothing."]
        if self.spent_usd > self.cap_usd:
            return [f"Its cap is {dollars(self.cap_usd)}, and {dollars(self.spent_usd)} is spent already."]
        head = f"It can cost at most {dollars(self.most_usd)}"
        head += ", which is its cap" if self.most_usd == self.cap_usd else f", under a cap of {dollars(self.cap_usd)}"
        head += f", of which {dollars(self.spent_usd)} is spent" if self.spent_usd else ""
        lines = [f"{head}."]
        for share in self.models:
            price = "at the cost that it reports" if share.own_mind else "at a price that is not known yet"
            if share.most_usd is not None:
                price = f"at its dearer rate of ${share.usd_per_million:g} a million = {dollars(share.most_usd)}"
            lines.append(f"  {share.model}: {share.most_tokens:,} tokens {price}")
        lines.append("  The tokens are the whole allowance of all who may live, on each day that a run can touch.")
        if unknown:
            lines.append("  Prices that [rates] lacks are looked up when the bench starts, before any model is asked.")
        return lines


def dollars(amount: float) -> str:
    """Rounded up, so that a bound stays one."""
    if amount > 1e15:
        return f"${amount:.3g}"
    places = 4 if amount < 1 and round(amount, 2) != round(amount, 6) else 2
    return f"${math.ceil(round(amount * 10**places, 6)) / 10**places:,.{places}f}"


def most_tokens(scenario: Scenario, largest_request: int) -> int:
    """For one resident in one run.

    A run ends at or after its last moment, at worst on waking, and so can touch one day more. A tokenizer that is
    greedier than was reserved for can pass a day's allowance by one request, at a token a byte.
    """
    days = math.ceil((scenario.world.time or 0) / DAY + scenario.days) + 1
    return days * (scenario.budget.tokens_per_day + largest_request)


def bound_of(
    fixtures: Iterable[Fixture],
    scenarios: Mapping[str, Scenario],
    listed: Mapping[str, Rates | None],
    cap: float,
    spent: float,
    largest_request: int,
) -> Bound:
    """`listed` are the providers' prices, by a model's name in the plan. Those in the files come first."""
    tokens, prices = Counter[str](), dict[str, list[float | None]]()
    own_minds = set()
    for fixture in fixtures:
        own_minds |= {model.label for model in fixture.models if model.mind}
        scenario = scenarios[fixture.scenario]
        # A child has its parent's model, so any one model may come to fill the colony.
        places = rules.population if (rules := life_rules(scenario)) and scenario.life.births else 0
        for model, founders in Counter(fixture.cast(scenario).values()).items():
            rates = scenario.rates.get(model.model or "") or listed.get(model.label)
            tokens[model.label] += max(founders, places) * most_tokens(scenario, largest_request)
            prices.setdefault(model.label, []).append(max(rates.dearest_input, rates.output) if rates else None)
    shares = []
    for name, count in sorted(tokens.items()):
        price = None if None in prices[name] else max(filter(None, prices[name]), default=0)
        cost = None if price is None else count * price / 1e6
        shares.append(
            CostShare(model=name, most_tokens=count, usd_per_million=price, most_usd=cost, own_mind=name in own_minds)
        )
    total = spent + sum(math.inf if share.most_usd is None else share.most_usd for share in shares)
    return Bound(cap_usd=cap, spent_usd=spent, most_usd=min(cap, total), models=shares)

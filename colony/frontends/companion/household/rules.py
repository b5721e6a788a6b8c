"""Setting, listing and lifting the owner's rules. The primitives hold to them, whoever has decided on a call."""

import re
from functools import partial

from colony.frontends.companion.household import rule_words
from colony.frontends.companion.household.line import CHEST, PAGE, Line, page
from colony.frontends.companion.household.places import named_chest
from colony.frontends.companion.reading import wording
from colony.frontends.companion.wishes import CannotError, Note
from primitives.base.words import at, clipped, listed
from primitives.knowledge.blueprints.design import bounds
from primitives.knowledge.containers import halves
from primitives.shared.house_rules import Deed, HouseRules, Rule

MOST_RULES = 24
_UNKEPT = (
    "I cannot hold to that as a rule, so I have not kept it. I can spare a kind of creature, block or item, "
    "a chest or the ground here, and stay out of the Nether."
)
_AROUND = 8
_SUBJECTS = ("creatures", "blocks", "items", "dimensions")
_LIST = (
    rf"(?:(?:what are|list|show(?: me)?|tell me) )?(?:the |your |my |our )?rules{PAGE}"
    r"|what rules do you (?:have|know|keep)"
)
_FORGET = r"(?:forget|drop|lift|remove|delete|cancel|clear)"
_MAY = re.compile(
    r"(?:.* )?(?:you (?P<modal>may|can|are allowed to)|it(?: is|'s) (?:ok|okay|fine) to|feel free to)"
    r" (?!not )(?P<deed>.+)"
)


def hear(line: Line) -> Note | None:
    if found := line.fits(_LIST):
        entries = [f"{n}. {rule.text}" for n, rule in enumerate(_kept(line).rules, 1)]
        return Note(page(entries, found["start"], "rules") if entries else "I have been given no rules.")
    if found := line.fits(
        rf"{_FORGET} (?:(?:that|this|the|the last) rule"
        r"|rule (?:number )?(\d+)|(?:all (?:of )?)?(?:the |your |my )?(rules))"
    ):
        return line.unless_owner("lift a rule") or _forget(line, found[1], everything=bool(found[2]))
    if "?" in line.text and not wording.is_request(line.text):
        return None
    return ban(line) if rule_words.banned(line.words) else _allow(line)


def unkept() -> Note:
    return Note(_UNKEPT, refused=True, understood=False)


def can_keep(line: Line) -> bool:
    """Whether `hear` would take it as a ban. This keeps nothing."""
    if "?" in line.text or not (deed := rule_words.banned(line.words)):
        return False
    book = line.resident.state.book
    return bool(rule_words.at_a_place(deed) or rule_words.of_kinds(book, deed) or _kept_anyway(line, deed))


def _kept_anyway(line: Line, deed: str) -> Note | None:
    senses, last = line.resident.body.senses, deed.split()[-1]
    # It cannot read name tags, and "don't fight tonight" is about no pet.
    may_be_a_name = last.capitalize() in line.text or any("named" in each.marks for each in senses.creatures)
    if rule_words.harms_a_pet(deed, by_name=may_be_a_name) and last not in map(str.casefold, senses.players):
        return Note("I harm no tamed or named animal without asking you first, so a pet needs no rule.")
    if rule_words.harms_a_build(deed) and line.resident.state.careful:
        return Note("I break nothing that looks built without asking you first, so that needs no rule.")
    return None


def _kept(line: Line) -> HouseRules:
    return line.resident.state.sites.rules


def ban(line: Line) -> Note | None:
    """Sets the rule that the line gives, if any. It never lifts one."""
    if not (deed := rule_words.banned(line.words)):
        return None
    if place := rule_words.at_a_place(deed):
        return line.unless_owner("set a rule") or Note(later=partial(_ban_at, line, *place))
    if not (rules := rule_words.of_kinds(line.resident.state.book, deed)):
        return _kept_anyway(line, deed)
    try:
        return line.unless_owner("set a rule") or Note(_keep(line, rules))
    except CannotError as full:
        return Note(str(full), refused=True)


async def _ban_at(line: Line, deed: Deed, chest: str) -> str:
    return _keep(line, [await _rule_at(line, deed, chest)])


async def _rule_at(line: Line, deed: Deed, chest: str) -> Rule:
    dimension = line.resident.body.dimension
    if deed == "dig":
        x, _, z = here = line.here()
        box = (x - _AROUND, -64, z - _AROUND), (x + _AROUND, 319, z + _AROUND)
        return Rule(text=f"don't dig within {_AROUND} blocks of {at(here)}", deed=deed, box=box, dimension=dimension)
    verb = "take from" if deed == "take" else "open"
    if re.fullmatch(rf"(?:the |my |our |any )?{CHEST}s|any {CHEST}", chest):
        return Rule(text=f"don't {verb} any chest", deed=deed)
    if re.fullmatch(rf"(?:\w+ )?{CHEST}", chest) and chest.split()[0] in ("this", "that", "the", "my", "our"):
        cells = await line.this_chest()
    else:
        cell = named_chest(line, chest)
        cells = halves(cell, await line.resident.body.block(cell))
    text = f"don't {verb} the chest at {at(cells[0])}"
    return Rule(text=text, deed=deed, box=bounds(list(cells)), dimension=dimension)


def _keep(line: Line, rules: list[Rule]) -> str:
    kept = _kept(line)
    others = [old for old in kept.rules if all(old.model_copy(update={"text": new.text}) != new for new in rules)]
    if len(others) + len(rules) > MOST_RULES:
        raise CannotError(
            f'I keep {MOST_RULES} rules at most, so I have not kept that. Say "rules", then "forget rule 1".'
        )
    kept.rules[:], kept.cited = [*others, *rules], rules[-1]
    line.resident.memory.save()
    items = " I will not fetch, use or part with any." * any(rule.items for rule in rules)
    return f'I will keep to that: {listed(rule.text for rule in rules)}.{items} "Forget that rule" lifts it.'


def _forget(line: Line, number: str | None, *, everything: bool) -> Note:
    kept = _kept(line)
    if not kept.rules:
        return Note("I have been given no rules.", refused=True)
    if everything:
        count, kept.rules[:] = len(kept.rules), []
        line.resident.memory.save()
        return Note(f"I have forgotten {count} rule{'s' * (count > 1)}, and have none left.")
    if number:
        meant = kept.rules[int(number) - 1] if 1 <= int(number) <= len(kept.rules) else None
    else:
        meant = kept.cited or (kept.rules[0] if len(kept.rules) == 1 else None)
    if meant is None or meant not in kept.rules:
        return Note('Which one? Say "rules" for the list, then "forget rule 1".', refused=True)
    return Note(_lift(line, {meant: None}))


def _allow(line: Line) -> Note | None:
    """A line such as "you can kill a cow" is an order, unless a rule forbids that."""
    found = _MAY.fullmatch(spelt := wording.respelt(line.text))
    if found is None or wording.bare(re.split(r"\b(?:you|it|feel)\b", spelt)[0].strip(), line.resident.name):
        return None
    deed, kept = wording.bare(found["deed"], line.resident.name), _kept(line)
    if place := rule_words.at_a_place(deed):
        if found["modal"] == "can" and not any(rule.deed for rule in kept.rules):
            return None
        return line.unless_owner("lift a rule") or Note(later=partial(_allow_at, line, *place))
    allowed = rule_words.of_kinds(line.resident.state.book, deed)
    changes = {rule: rest for rule in kept.rules if (rest := _without(rule, allowed)) != rule}
    if changes:
        return line.unless_owner("lift a rule") or Note(_lift(line, changes))
    return Note("No rule of yours forbids that.") if allowed and found["modal"] != "can" else None


def _without(rule: Rule, allowed: list[Rule]) -> Rule | None:
    """What is left of it: "you may kill cows" leaves the other animals spared."""
    for each in allowed:
        left = {s: tuple(n for n in getattr(rule, s) if n not in getattr(each, s)) for s in _SUBJECTS}
        if changed := [s for s in _SUBJECTS if left[s] != getattr(rule, s)]:
            if not any(left[s] for s in changed):
                return None
            text = clipped(f"{rule.text}, except {each.text.split(maxsplit=2)[2]}", 100)
            rule = rule.model_copy(update={**left, "text": text})
    return rule


async def _allow_at(line: Line, deed: Deed, chest: str) -> str:
    meant = await _rule_at(line, deed, chest)
    alike = [rule for rule in _kept(line).rules if rule.deed and (rule.deed == "dig") == (deed == "dig")]
    if meant.box:
        cell = line.here() if deed == "dig" else meant.box[0]
        alike = [rule for rule in alike if rule.holds(cell, meant.dimension)]
        if wider := next((rule for rule in alike if rule.box is None), None):
            _kept(line).cited = wider
            raise CannotError(f'I cannot make an exception to "{wider.text}". "Forget that rule" lifts all of it.')
    return _lift(line, dict.fromkeys(alike)) if alike else "No rule of yours forbids that."


def _lift(line: Line, changes: dict[Rule, Rule | None]) -> str:
    kept = _kept(line)
    kept.rules[:] = [left for rule in kept.rules if (left := changes.get(rule, rule))]
    line.resident.memory.save()
    return " ".join(
        f'The rule is now "{left.text}".' if left else f'I have forgotten the rule "{rule.text}".'
        for rule, left in changes.items()
    )

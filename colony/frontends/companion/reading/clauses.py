"""From a whole line to its orders, in stages.

1. What a correction takes back is dropped.
2. The rest is cut at its joints, and where it runs on, wherever each side makes sense.
3. Each clause is read: with names for its pronouns, as it stands, as a remark, or with its typos mended.
4. The orders count only if every clause was read, and no harm would come of a guess.
"""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

from colony.frontends.companion.reading import references, remarks, typos, wording
from colony.frontends.companion.reading.amounts import MOST_SET_DOWN, set_down_in
from colony.frontends.companion.reading.references import Clause
from colony.frontends.companion.wishes import SMALL_TALK, Goods, Note, Question, Several, Sited, Unclear, Wish, call_of
from primitives.base.outcome import Call
from primitives.knowledge.meals import is_food
from primitives.steps.fields import RIPE_AT
from primitives.steps.naming import maybe_named
from primitives.toolset import Toolset
from recipes import Book, plan_any, sources

_MOST_WORDS = 24
_MOST_RUN_ON = 4
_JOINT = re.compile(
    r"((?:[,.;!]* (?:and then|and also|after that,?|then|and|n|&|\+|plus|but(?= (?:do ?n.?t|never)\b)))+ "
    r"|(?<!\d)[,.;!]+ |[,.;!]+ (?![-\d]+(?:,|$))|(?<=\?) | - (?!\d))",
    re.IGNORECASE,
)
_CORRECTION = re.compile(
    r"\b(?:wait,? no|no,? wait(?! (?:here|there|for|up|until|a (?:sec|min|bit|moment)|\d+ ?(?:s\b|sec|min)))"
    r"|actually,? no|(?:nvm|never ?mind|scratch that)(?! (?:the|about|that|it)\b))(?:[ ,.!]+|$)"
    r"(?!(?:more|need|\w+ing)\b)",
    re.IGNORECASE,
)
JOKE = re.compile(r"\b(?:jk|j/k|(?:(?:just|only|i.?m|i am|i was) )*(?:kidding|joking)|sike)\b", re.IGNORECASE)
_STOP_AND = re.compile(
    r"(?i)\b((?:stop|halt|cancel)(?: that| now| (?!\w*(?:try|go|say))\w+ing(?: me)?)?) "
    r"(?=(?:come|go|get|bring|give|make|follow me)\b)"
)
_OPENERS = (
    "i we you it he she they there that this the my our a an so because since before for to can could will would "
    "please just now do never let thanks thank if good nice brb hurry sorry"
)
_SETS = {"tools": ("pickaxe", "axe", "shovel", "sword"), "armor": ("helmet", "chestplate", "leggings", "boots")}
# Left open, it would be the best that can be made, which spends the owner's diamonds on a shovel.
_USUAL = {"tools": "stone", "armor": "iron"}
_SET = re.compile(r"((?:make|craft|get)(?: me)?) (?:some |a set of |a full set of |full )?(\w+ )?(tools|armor)")
_AMOUNT_LAST = re.compile(
    r"(?i)\b((?:get|make|craft|bring)(?: me)?) (?:some )?([a-z]+(?: [a-z]+)?), (?:like|about) (\d+(?: stacks?)?)$"
)
_BARE_GOODS = re.compile(r"\d+x? [a-z].*|.*\bstacks? .+|(?P<asked>[a-z ]+)")
_DESTRUCTIVE = ("attack", "dig", "dig_down", "fill", "drop", "trade", "abandon")
_PRODUCTIVE = ("attack", "farm", "fish", "smelt", "take", "use", "build", "breed", "collect")
_WANT = re.compile(r"(?:i|we) (?:need|want|am|are) \D+")


@dataclass(frozen=True)
class Reader:
    tools: Toolset
    book: Book
    name: str
    read: Callable[[str], Wish]
    """One order."""
    recall: Callable[[str], str] = str
    """An order in full, if it refers to an earlier line."""
    players: Collection[str] = ()
    guesses: bool = True
    """Whether typos, bare goods and statements are read. In talk with others, they are no sign of an order."""

    def parts(self, text: str) -> list[str]:
        """A line such as "thx, get 3 wood and 2 dirt, then come here" is three orders.

        It is split only if every part is understood, since the rest may take back or limit what came before. Only a
        "stop" at its head is always heeded.
        """
        if JOKE.search(text) and not self.plain(JOKE.split(text)[-1]) and self.read(text) != "stop":
            return ["no" if self.plain(JOKE.sub("", text)) else "stop"]
        if wrong := _CORRECTION.search(text):
            rest = _CORRECTION.split(text)[-1]
            if not self.plain(rest):
                return ["stop"]
            if not (taken_back := self.plain(text[: wrong.start()])):
                return ["stop", *self.parts(rest)]
            instead = f"{references.verb_of(taken_back)} {rest}"  # "Get wood, no wait, stone."
            unclear = [isinstance(self.read(each), Unclear) for each in (taken_back, instead, rest)]
            return self.parts(instead if unclear == [False, False, True] else rest)
        clauses = self.clauses(text)
        if len(clauses) > 1 and clauses[0].wish == "stop":
            rest = ", ".join(each.text for each in clauses if each.wish != "stop" and not each.remark)
            return [clauses[0].text, *(self.parts(rest) if rest else [])]
        if clauses[-1].wish == "stop" and not re.search(r"\b(and|then) stop\W*$", text, re.IGNORECASE):
            return [clauses[-1].text]
        if any(not (each.is_order or each.remark) for each in clauses) or any(
            each.is_order and each.wish == "no" for each in clauses[1:]
        ):
            return [text]
        orders = [each for each in clauses if each.is_order and (each.wish == "yes" or each.wish not in SMALL_TALK)]
        orders = [each for each in orders if not any(_is_reason(self.book, each, other) for other in orders)]
        if orders and all(isinstance(each.wish, Question) and each.wish == orders[0].wish for each in orders):
            orders = orders[:1]  # "Look out, a creeper behind you!"
        if self.is_risky(clauses):
            return [text]
        if not orders and all(each.remark != "statement" for each in clauses) and isinstance(self.read(text), Unclear):
            return [next((each.text for each in clauses if each.wish in SMALL_TALK), text)]
        return [piece for each in orders for piece in self._pieces_of_a_set(each.text)] or [text]

    def is_risky(self, clauses: Sequence[Clause]) -> bool:
        """Whether something that cannot be undone rests on a guess, or stands beside words that might limit it."""
        said = [each for each in clauses if each.remark in ("statement", "purpose")]
        talk = any(each.remark == "statement" or remarks.sets_a_bound(each.words) for each in said)
        reserved = any(each.remark == "statement" and remarks.reserves(each.words, self.players) for each in said)
        return any(
            ((talk or each.guessed) and self.destroys(each.wish)) or (reserved and picks_for_itself(each.wish))
            for each in clauses
            if each.is_order
        )

    def clauses(self, text: str) -> list[Clause]:
        """Understood or not, each with the words that it shares with its neighbours."""
        line = _STOP_AND.sub(r"\1, ", text.rstrip("?! ") if wording.is_request(text) else text)
        line = re.sub(
            r"(?i)\bdrop everything(?=,? and (come|help|follow|get over))", "stop", line
        )  # A figure of speech.
        line = re.sub(r"(?i)\b(flint|book) (?:and|n|&) (steel|quill)", r"\1_and_\2", line)
        line = re.sub(r"(?i)\b(go|try) (?:and|n) ", lambda found: "go " * (found[1].lower() == "go"), line)
        line = _AMOUNT_LAST.sub(r"\1 \3 \2", line)
        listing = bool(re.search(r"(?i) (and|n|&|\+|plus|then) ", line))  # "Kill the cows, Eve" is no list.
        cut = ["", *_JOINT.split(line)]
        done: list[Clause] = []
        for joint, piece in zip(cut[::2], (each.replace("_and_", " and ") for each in cut[1::2]), strict=True):
            if not (words := self.plain(piece)) or (done and references.is_implied(words, done[-1])):
                continue
            if done and re.search(r"(?i)\b(?:and|n|then)\b", joint) and self._goes_on(done[-1], piece):
                found = [Clause(piece, words, Unclear())]
            else:
                found = self._run_on(piece.split(), done, _MOST_RUN_ON) or [self._clause(piece, done)]
            if listing and done and "?" not in piece and not (found[0].is_order or found[0].remark):
                found = self._completed(done, words) or found
            done += [*(self._clause(each, []) for each in references.earlier_goods(words, done)), *found]
        return done or [self._clause(text, [])]

    def plain(self, text: str) -> str:
        return wording.bare(wording.respelt(text), self.name)

    def _goes_on(self, before: Clause, piece: str) -> bool:
        """After "and", a verb may still be under a "don't", or be what the speaker means to do."""
        if isinstance(before.wish, Note) and wording.NEGATION.search(before.words):
            return not wording.NEGATION.search(self.plain(piece))
        return bool(before.remark) and remarks.is_intent(before.words) and not re.search(r"(?i)\b(you|u|me)\b", piece)

    def _completed(self, done: list[Clause], words: str) -> list[Clause] | None:
        for earlier, whole in references.completions(self.book, done[-1], words):
            if (found := self._run_on(whole.split(), done, 2)) and found[0].is_order:
                if earlier != done[-1].text and (shared := self._clause(earlier, done[:-1])).is_order:
                    done[-1] = shared
                return found
        return None

    def _run_on(self, tokens: list[str], before: list[Clause], most: int) -> list[Clause] | None:
        """The clauses of words without punctuation: "i died can u get my stuff"."""
        whole = self._clause(" ".join(tokens), before)
        if whole.is_order or whole.remark:
            return [whole]
        if most == 1 or len(tokens) > _MOST_WORDS:
            return None
        for at in self._cuts(tokens):
            head, rest = self._clause(" ".join(tokens[:at]), before), wording.respelt(" ".join(tokens[at:]))
            head = head._replace(remark="aside") if head.wish == "yes" and at == 1 else head
            if not head.words or not (head.is_order or head.remark) or (head.is_order and head.wish in SMALL_TALK):
                continue
            if head.is_order and _produces(head.wish) and remarks.is_a_use(wording.bare(rest, self.name)):
                return [head]
            asked = re.match(r"(?:can|could|will|would) you|please|\w+ me\b", rest)
            if head.remark and not asked and (remarks.leads_on(head.words) or remarks.is_intent(head.words)):
                continue
            if head.is_order and re.match(r"(?:that|this) (?!is (?:so |really )?ugly|would)", rest):
                continue  # "Kill the pigs that are outside."
            if tail := self._run_on(tokens[at:], [*before, head], most - 1):
                if head.is_order and tail[0].is_order and not isinstance(head.wish, Note):
                    if head.guessed or (" " not in tail[0].words and tail[0].words not in wording.ALONE):
                        continue  # "Make a fish farm."
                    head, tail[0] = head._replace(guessed=True), tail[0]._replace(guessed=True)
                return [head, *tail]
        return None

    def _cuts(self, tokens: list[str]) -> Iterator[int]:
        """Where another clause could begin, the last first."""
        for at in range(len(tokens) - 1, 0, -1):
            first = wording.respelt(tokens[at]).partition(" ")[0]
            after_a_name = tokens[at - 1].casefold() == self.name.casefold()
            if first in wording.VERBS or first in _OPENERS.split() or wording.is_question(first) or after_a_name:
                yield at

    def _clause(self, text: str, before: Sequence[Clause]) -> Clause:
        words = self.plain(text)
        named = references.spelt_out(self.book, words, before, self.players) if before and "?" not in text else ()
        for whole in (*named, self.recall(text)):
            one = self._pieces_of_a_set(whole)[0]
            if (clause := Clause(whole, self.plain(whole), self.read(one))).is_order:
                idle = clause.wish in SMALL_TALK and remarks.remark_in(words, words)
                return clause._replace(remark="aside") if idle else clause
        remark = None if "?" in text else remarks.remark_in(wording.respelt(text), words)
        if remark and (self.guesses or remark != "statement"):
            return clause._replace(remark=remark)
        if not self.guesses or "?" in text or wording.is_code(text) or not isinstance(clause.wish, Unclear):
            return clause
        return self._guess(text, words, alone=all(each.remark == "aside" for each in before)) or clause

    def _guess(self, text: str, words: str, *, alone: bool) -> Clause | None:
        goods = _BARE_GOODS.fullmatch(words)
        wanted = alone and goods and (not goods["asked"] or wording.is_request(text))
        if wanted and isinstance(wish := self.read(order := f"get me {words}"), Goods):
            return Clause(order, order, wish, guessed=True)
        mended = (
            Clause(each, each, self.read(each), guessed=True) for each in typos.mendings(self.tools, self.book, words)
        )
        found = [each for each in mended if each.is_order and not isinstance(each.wish, Note)]
        found = [each for each in found if each.wish not in SMALL_TALK]
        return found[0] if found and all(each.wish == found[0].wish for each in found) else None

    def destroys(self, wish: Wish) -> bool:
        if isinstance(wish, Goods):
            return wish.to is not None and wish.count is None
        if not (made := call_of(wish)):
            return False
        if made.tool == "attack" and (mobs := maybe_named(self.book, str(made.args.get("target")), "mob")):
            return not all(self.book.mobs[name].hostile for name in mobs.names)
        if isinstance(wish, Sited) and wish.shape in ("solid", "span"):
            return False
        return made.tool in _DESTRUCTIVE or (isinstance(wish, Several) and wish.over != "creatures")

    def _pieces_of_a_set(self, text: str) -> list[str]:
        """A set, as in "make stone tools", is an order for each piece. So are several blocks to set down."""
        one, count = set_down_in(self.plain(text))
        if 1 < count <= MOST_SET_DOWN and (made := call_of(self.read(text))) and made.tool == "place":
            return [one] * count
        found = next(filter(None, map(_SET.fullmatch, wording.readings(text, self.name))), None)
        if not found or "?" in text:
            return [text]
        material = found[2] or f"{_USUAL[found[3]]} "
        return [f"{found[1]} 1 {material}{each}" for each in _SETS[found[3]]]


def _produces(wish: Wish) -> bool:
    return isinstance(wish, Goods) or bool((made := call_of(wish)) and made.tool in _PRODUCTIVE)


def picks_for_itself(wish: Wish) -> bool:
    """It chooses which tree, animal, chest or goods, and so might choose what a remark has reserved.

    An attack is judged by its target instead: a monster is nobody's."""
    tool = made.tool if (made := call_of(wish)) else None
    return tool == "store" or (_produces(wish) and tool != "attack")


def _is_reason(book: Book, want: Clause, order: Clause) -> bool:
    """In "we need leather, kill 2 cows", the leather is no order of its own."""
    if want.wish == order.wish and want.words.startswith("you are"):
        return not order.words.startswith("you are")  # "You are in my way, move."
    if not (isinstance(want.wish, Goods) and _WANT.fullmatch(want.words)) or _WANT.fullmatch(order.words):
        return False
    if isinstance(order.wish, Goods):
        return want.wish.name == "food" or bool(set(want.wish.match.names) & set(order.wish.match.names))
    made = call_of(order.wish)
    return made is not None and _produces(made) and _serves(book, made, want.wish)


def _serves(book: Book, work: Call, want: Goods) -> bool:
    """Whether it may yield those goods, or what they are made of."""
    needed = {*want.match.names, *plan_any(book, want.match, 1, {}).missing}
    origins = needed | {source.name for item in needed for source in sources(book, item)}
    words = [text for text in work.args.values() if isinstance(text, str)]
    named = [match for text in words for kind in ("item", "mob") if (match := maybe_named(book, text, kind))]
    if work.tool in ("farm", "fish") and not named:
        return is_food(book, want.match.names[0]) or bool(needed & RIPE_AT.keys()) or want.name == "food"
    return want.name == "food" or any(origins.intersection(match.names) for match in named)

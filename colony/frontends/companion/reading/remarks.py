"""What players say around an order without ordering anything: "thx", "i died", "so mobs dont spawn".

Whatever is not known to be such talk may limit the order or take it back, so it is never passed over.
"""

import re
from collections.abc import Collection
from typing import Literal

from colony.frontends.companion.reading import wording
from colony.frontends.companion.reading.amounts import NUMBER

Remark = Literal["aside", "statement", "purpose"]
"""An `aside` cannot change what an order means. A `statement` might, and so might a `purpose`: "so two are left"."""

_VERY = r"(?:(?:so|really|very|too|kinda|pretty|super|all|almost|getting|still|a bit|way too) )*"
_ASIDE = re.compile(
    r"(?:thanks|thank you|cheers)(?: a lot| so much| for (?:that|the \w+|helping|your help))?"
    r"|(?:good|nice|great|awesome|amazing) (?:job|work|boy|girl|one|stuff)|well done|nice|perfect|awesome|cool|great"
    r"|good(?: morning| evening| night| luck)?|morning|(?:hi|hey|hello) there|sorry|my bad|no (?:worries|problem|rush)"
    r"|brb|afk|gtg|g2g|bye|be right back|i will be (?:right )?back(?: soon)?|i am (?:back|afk|going afk)"
    r"|(?:i will )?(?:be )?back in (?:an? )?\w+(?: seconds)?|(?:i|we) (?:only have|have only|(?:am|are) down to) \w+"
    r"|hurry(?: up)?|be (?:careful|quick)|take your time|(?:watch|look) out|oh no|uh oh|listen|i love you"
    r"|(?:i )?hope you are (?:well|ok)"
    r"|if (?:you can|you could|possible)|that would (?:be (?:great|nice|awesome)|help(?: a lot)?)"
    rf"|(?:it|that|this) (?:is|looks) {_VERY}(?:ugly|in (?:the|my) way|annoying|dark|late|night(?: ?time)?|raining)"
    rf"|(?:i am|we are) {_VERY}(?:hungry|starving|bored|tired|scared|lost|busy|dying)"
    rf"|you are {_VERY}(?:the best|awesome|great|slow|low|far(?: away)?|in (?:the|my) way)|i (?:just )?died(?: again)?"
    rf"|(?:i am|we are) {_VERY}(?:running )?(?:out of|low on) \w+(?: (?!to\b)\w+)?"
    r"|(?:i|we) (?:need|ran out of) (?:(?:somewhere|something|a place) to \w+|(?!to\b|you\b)\w+(?: (?!to\b)\w+)?)"
    r"|(?:i|we) (?:have no|do not have(?: any| enough| a)?) (?!to\b)\w+(?: left)?|i cannot see(?: anything| a thing)?"
)
_THING = r"(?:(?:the|my|our|your|an?|some|this|that|these|those) )?\w+(?: \w+)??"
_STATEMENT = re.compile(
    rf"{_THING} (?:is|are|am|was|were|looks?|seems?|keeps|has|needs|got|stole|ate|took) .+"
    rf"|{_THING} (?:died|broke|escaped|spawned|exploded|blew up|ran (?:away|off|out)|fell|killed|grew)\b.*"
    r"|(?:i|we|she|he) (?:just |really |still )?(?:have|need to|want to|will|found|lost|sees?|saw|hears?|heard|made"
    r"|built|left|hates?|loves?|likes?|forgot|went|came|feels?|(?!need)\w{2,}ed) .+"
)
_PURPOSE = re.compile(
    r"(?:so(?: that)?|because|since) (?!long|far|much|many)\w+ .+|before (?:it (?:gets|is) )?(?:dark|night(?:fall)?)"
)
_USE = re.compile(
    r"for (?:(?:an?|the|my|our|some) (?!.*\b(?:seconds?|minutes?|hours?|days?|while|rest|next)\b)\w+(?: \w+){0,2}"
    r"|dinner|lunch|breakfast|supper|food|later|tonight|fuel|torches|tools|armor|meat|leather|wool|\w+ing)"
    r"|to (?:(?:make|build|craft) \w+(?: \w+){0,3}|eat|\w+ with)"
)
# Somebody else's words, a doubt, another time, or a choice among the things ordered.
_HEDGE = re.compile(
    r"\b(?:sa(?:id|ys?|ying)|t(?:old|ells?|elling)|ask(?:ed|s|ing)|yell\w*|shout\w*|wants"
    r"|typed?|wrote|mean[ts]?|jok\w+|kidding|lying"
    r"|mind|wrong|mistake|bad idea|last thing|rather|maybe|later|tomorrow|only|ones?|mine$|off limits|forbidden"
    r"|banned|illegal|enough|already|fine|what|how|why|whether|pretend\w*|sarcas\w+)\b"
)
_AMOUNT = rf"(?!an?\b|another\b)(?:{NUMBER})"
_BOUND = re.compile(rf"\b(?:{_AMOUNT}|left|remains?|keep|survives?|alive|lives?|half|few|some|rest)\b")
_RESERVED = re.compile(
    r"(?<!\bit)(?<!\bthey) (?:is|are) (?:all )?"
    r"(?:my|our|his|hers?|theirs?|yours|ours|for|\w+'s|reserved|private|precious|special)\b"
    rf"|\b(?:pets?|limit|max|maximum|plenty|saving|belongs?|decoration|is {_AMOUNT}$)\b"
)
_CHORE = re.compile(r"\bneeds? (?:\w+ing|to be \w+ed)\b|\b(?:need|want) to have\b")
_LEADS_ON = (
    "to will would can could should might must may gonna and go come help me you i we they he she it is are am "
    "the a an my our your some of for just also always usually often really then let us"
)
_INTENT = re.compile(r"\b(?:i|we) (?:will|(?:am|are) (?:going|about|off)|(?:have|need|want|got) to)\b")


def remark_in(words: str, plain: str) -> Remark | None:
    """`words` are respelt, and `plain` is the same without politeness."""
    if not plain or _ASIDE.fullmatch(plain):
        return "aside"
    if _HEDGE.search(plain) or _CHORE.search(plain) or _hides_an_order(plain):
        return None
    if _PURPOSE.fullmatch(words) and not wording.CONDITION.search(words.removeprefix("before")):
        return "purpose"
    if wording.NEGATION.search(plain) or wording.CONDITION.search(plain) or wording.is_question(plain):
        return None
    return "statement" if _STATEMENT.fullmatch(plain) and plain.split()[0] not in wording.VERBS else None


def sets_a_bound(words: str) -> bool:
    """Whether a purpose says how far to go: "so that two are left"."""
    return bool(_BOUND.search(words) or wording.NEGATION.search(words))


def reserves(words: str, players: Collection[str]) -> bool:
    """Whether a remark puts something out of bounds: "the big oak is my treehouse", "that chest is eves"."""
    return bool(_RESERVED.search(words)) or any(f" {name}s " in f" {words} " for name in players)


def is_hearsay(words: str) -> bool:
    """An order among these words is not the speaker's."""
    return bool(re.search(r"\b(?:said|says|saying|told|tells|telling|yell\w+|shout\w+|typed|wrote|wants)\b", words))


def is_a_use(words: str) -> bool:
    """What goods are for: "for a bed". After other orders, such words may be what is sought, or for how long."""
    return bool(_USE.fullmatch(words)) and not (
        _hides_an_order(words) or wording.NEGATION.search(words) or wording.CONDITION.search(words)
    )


def leads_on(words: str) -> bool:
    """Whether a verb after these words would still be part of them, as after "i am going to"."""
    return words.rpartition(" ")[2] in _LEADS_ON.split() and not _ASIDE.fullmatch(words)


def is_intent(words: str) -> bool:
    """The speaker's own plan, which the next verb may go on with: "i will go home, kill a cow and cook it"."""
    return bool(_INTENT.search(words)) and not _ASIDE.fullmatch(words)


def _hides_an_order(words: str) -> bool:
    """As "it is dark place torches" does, which would vanish with the remark."""
    each = words.split()
    return bool(re.search(r"\b(?:can|could|will|would) (?:you|i have|i get)\b|\b(?:please|let us)\b", words)) or any(
        word in wording.VERBS and not leads_on(" ".join(each[:n])) and (n + 1 < len(each) or word in wording.ALONE)
        for n, word in enumerate(each)
        if n > 1
    )

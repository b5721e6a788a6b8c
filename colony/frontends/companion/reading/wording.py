"""From a line as a player types it to the plain words that phrases are written in, and what kind of sentence it is."""

import re

from colony.frontends.companion.reading.amounts import NUMBER, count_of
from primitives.base.words import printable

_SPELLINGS = {
    word: plain
    for plain, words in {
        "you": "u ya yu",
        "your": "ur yer",
        "are": "r",
        "please": "pls plz plox plss",
        "give me": "gimme gimmie gimmi",
        "give": "gib giv",
        "come here": "c'mere cmere comere",
        "come on": "c'mon cmon",
        "what": "wat wut wht",
        "what is": "what's whats wats",
        "what are you": "whatcha watcha",
        "what are you doing": "wyd",
        "where are you": "wya",
        "where is": "where's wheres",
        "where": "wher",
        "doing": "doin",
        "do not": "don't dont dnt",
        "i am": "i'm im",
        "i would": "i'd",
        "let us": "let's lets",
        "want to": "wanna",
        "some": "sum",
        "never mind": "nvm nevermind",
        "thanks": "thx ty thanx tysm",
        "everything": "everythin evrything",
        "armor": "armour",
    }.items()
    for word in words.split()
}
_REQUEST = r"(?:can|could|will|would) you(?: mind| be able to)?|do you think you (?:can|could)"
_OPENINGS = (
    rf"{_REQUEST}|i (?:want|need|would like) you to|you (?:should|must|need to|have to|can)|let us|time to"
    r"|try (?:to|and)|hey|hi|hello|yo|oi|ok|okay|alright|so|um|uh|just|kindly"
    r"|first|next|also|then|and|actually|go ahead and"
)
_ANYWHERE = r"please|now|right now|quick|quickly|real quick|asap|bro|buddy|dude|mate|bot|lol"
_ENDINGS = (
    r"thanks|thank you|again|too|as well|instead|first|already|for (?:a bit|a while|a sec|now)"
    r"|if you can|will you|ok"
)
# Other words for what the phrases say. They are tried only on a line that fits no phrase as it stands.
_SYNONYMS = (
    (r"^(?:go|come on) (?:and )?(?=(?!to |back\b|up\b|out\b|home\b)\w)", ""),
    (r"^(?:toss|throw|pass|drop|lend) me\b", "give me"),
    (r"^(?:(?:can|could|may) i (?:have|get)|(?:i |we )?(?:need|want|would like|could use))\b(?! to )", "get me"),
    (r"^i am (?:hungry|starving)$|^feed me$", "get me food"),
    (r"^more (?=\w)", "get some "),
    (r"^come (?:find|get|meet) me$", "come"),
    (r"^(?:time for bed|bed ?time)$", "sleep"),
    (r"^(?:empty|unload) (?=.+ in(?:to)? )", "put "),
    (r"^(kill|attack) it$", r"\1 that"),
    (r"^heal(?: up| yourself)?$", "eat"),
    (r"^fill (?:the |a |your )?bucket(?: with water)?$", "get water"),
    (r"^(?:mine|dig)(?: down)? (?:to|for)\b", "mine"),
    (r"^(?:chop|cut|fell|punch)(?: down)?\b(.*?)(?: down)?$", r"chop\1"),
    (r"^dig(?: up| out)?\b", "mine"),
    (r"^(?:get rid of|throw away|throw out|throw|toss|dump|discard)\b", "drop"),
    (r"^(?:grab|find|acquire|harvest|farm|pick|hunt for|search for|look for)\b", "get"),
    (r"^(?:slay|slaughter|butcher|murder|fight|shoot|hurt|take out)\b", "kill"),
    (r"^(?:walk|tp|teleport|head|run|travel|move|return|get(?= to| home))\b", "go"),
    (r"^(?:construct|put up)\b", "build"),
    (r"^(?:build|create|bake|forge)\b", "make"),
    (r"^(?:roast|fry|grill|melt|cook up)\b", "cook"),
    (r"^(get|make|bring|fetch|build) us\b", r"\1 me"),
    (r"^(get|make|craft) yourself\b", r"\1"),
    (r" (?:like|about|around|at least) (?=\d)", " "),
    (r" for (?:me|us|yourself)$", ""),
    (r" (?:(?:right|over|around|in|up) )?(?:here|nearby)$", ""),
)
_NEGATED = re.compile(r"(?:you )?(?:do not|not|never|no more|no|must not|should not|mustn't|shouldn't)(?: ever)? (.+)")
NEGATION = re.compile(r"\b(?:not|never|no|cannot|cant|wont|didnt|shouldnt|\w+n't|avoid|alone|spare)\b")
CONDITION = re.compile(r"\b(?:if|when|whenever|unless|until|till|while|except|but|without|before|after|once|or)\b")
_ASKING = re.compile(
    r"(?:who|what|when|where|why|how|which|did|does|is|are|was|were|has|should|shall|(?:do|have) (?:you|i|we)"
    r"|(?:can|could|may|will|would) (?:i|we))\b"
)
_CODE = re.compile(r"^\s*/\w|\w\(.*\)|[{}]|\w=")


def respelt(text: str) -> str:
    """In lower case, without punctuation, and with chat spelling written out."""
    words = (re.sub(r"([a-z])\1{2,}", r"\1", word) for word in _words(text))
    line = " ".join(_SPELLINGS.get(word, word) for word in words)
    line = re.sub(rf"\b({NUMBER}) ?(?:s|secs?|seconds?)$", lambda found: _seconds(found[1], 1), line)
    return re.sub(rf"\b({NUMBER}) ?(?:mins?|minutes?)$", lambda found: _seconds(found[1], 60), line)


def _seconds(number: str, each: int) -> str:
    digits = number[-1].isdigit()
    return f"{each * (int(number) if digits else count_of(number, 64))} seconds" if digits or each > 1 else "5 seconds"


def _words(text: str) -> list[str]:
    text = printable(text).casefold().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    text = re.sub(r"(?<=\d)\.\d+|(?<!\S)(?:[:;]-?[)(dp]|<3|xd)(?!\S)", "", text)
    return re.sub(r'[,.!?:;@"]', " ", text).split()


def bare(words: str, name: str) -> str:
    """Without politeness, and without the companion's `name` at either end."""
    anywhere = rf"{re.escape(name.casefold())}|{_ANYWHERE}"
    words = re.sub(rf"^(?:(?:{anywhere}|{_OPENINGS})(?: |$))+", "", words)
    while (shorter := re.sub(rf" (?:{anywhere}|{_ENDINGS})$", "", words)) != words:
        words = shorter
    return words


def readings(text: str, name: str) -> list[str]:
    """The ways to read a line, from the most literal to the freest."""
    text = re.sub(r"(?i)\bto (?:my (?:location|position|coords)|where i am)\b", "to me", text)
    found = [bare(" ".join(_words(text)), name), words := bare(respelt(text), name)]
    for pattern, plain in _SYNONYMS:
        found.append(words := re.sub(pattern, plain, words))
    return list(dict.fromkeys(found))


def negated(words: str) -> str | None:
    """What `words` say not to do."""
    found = _NEGATED.fullmatch(words)
    return found[1] if found else None


def is_request(text: str) -> bool:
    """Whether a question mark in it is only politeness."""
    return bool(re.search(rf"\b(?:{_REQUEST}|please|(?:can|could|may) i (?:have|get))\b", respelt(text)))


def is_question(words: str) -> bool:
    return bool(_ASKING.match(words))


def is_code(text: str) -> bool:
    return bool(_CODE.search(text))

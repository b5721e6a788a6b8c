"""The nearest question that it can answer. An answer harms nothing, so it is given and not only offered."""

import re

from colony.frontends.companion.reading import wording
from colony.frontends.companion.reading.clauses import Reader
from colony.frontends.companion.reading.salvage import first_thing
from colony.frontends.companion.wishes import Unclear

# By a word that gives the topic away. `{thing}` is the first thing named, and `{amount}` the number before it.
_TOPICS = (
    (r"missing|enough|short|afford", "do we have enough for {amount}{thing}"),
    (
        r"recipe|ingredients|how .*(?:make|craft|made|crafted)|(?:need|take|takes) (?:for|to)",
        "how do i make {amount}{thing}",
    ),
    (r"where", "where is {thing}"),
    (r"how (?:much|many)|count|any|(?:we|you) (?:have|got)|left|spare|in stock", "how much {thing} do we have"),
    (r"seen", "where is {thing}"),
    (r"how (?:much )?long(?:er)? .*(?:night|dark|dawn|morning|sun\w*)|what time|daylight", "what time is it"),
    (r"how (?:much )?long(?:er)?|(?:you|nearly|almost) (?:done|finished)|eta|progress", "what are you doing"),
    (r"your (?:health|hearts|hp|hunger)|(?:health|hearts|hp) .*you|where .*you", "where are you"),
    (r"(?:what|anything) .*(?:carrying|inventory|inv|on you)", "what do you have"),
    (r"(?:any|is there|are there|see|hear) .*(?:mobs|monsters?|danger\w*)", "any monsters near"),
)
_OTHER_TOPICS = re.compile(r"(?:did|why|who|should|shall|have you(?! got| seen| any))\b")
_ASKS = re.compile(r"\b(?:how (?:much|many)|do (?:we|you) have|(?:what|where) (?:is|are|do|have))\b|^any\b")
_FOR = re.compile(r".* (?:for|to (?:make|craft)) ")


def nearest_question(reader: Reader, text: str) -> str | None:
    """None if the line also gives an order, which must not vanish behind an answer."""
    if wording.is_code(text) or any(
        each.is_order and " " in each.words for each in reader.clauses(text) if each.wish != "greeting"
    ):
        return None
    for sentence in re.findall(r"[^.!?]+\??", text):
        words = reader.plain(sentence)
        asks = wording.is_question(words) or _ASKS.search(words) or "?" in sentence
        if (
            not asks
            or wording.is_request(sentence)
            or _OTHER_TOPICS.match(words)
            or words.partition(" ")[0] in wording.VERBS
        ):
            continue
        for sign, question in _TOPICS:
            if not re.search(rf"\b(?:{sign})\b", words):
                continue
            about = _FOR.sub("", words) if "{amount}" in question else words
            amount, thing = first_thing(reader.book, about, reader.players) or ("", "")
            nearest = question.format(amount=amount, thing=thing)
            if (thing or nearest == question) and not isinstance(reader.read(nearest), Unclear):
                return nearest
    return None

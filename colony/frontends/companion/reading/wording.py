"""From a line as a player types it to the plain words that phrases are written in, and what kind of sentence it is."""

import re
from functools import lru_cache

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
        "come": "cum",
        "stop": "stahp",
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
        "it is": "it's its",
        "he is": "he's hes",
        "she is": "she's shes",
        "that is": "that's thats",
        "there is": "there's theres",
        "you are": "you're youre",
        "we are": "we're",
        "where did": "where'd whered",
        "bread": "bred",
        "they are": "they're theyre",
        "i will": "i'll ill",
        "we will": "we'll",
        "we would": "we'd",
        "right": "rite",
        "before": "b4",
        "i have": "i've ive",
        "i am going to": "imma",
        "going to": "gonna",
        "cannot": "can't cant",
        "because": "cuz coz cus cos bc cause",
        "the": "da teh",
        "them": "em 'em",
        "that": "dat",
        "this": "dis",
        "with": "w/ wit wiv",
        "until": "til",
        "enough": "enuf",
        "something": "smth sth somethin",
    }.items()
    for word in words.split()
}
_VERBS = """attack bake break breed bridge bring build buy catch check chop clear close collect come cook craft cut
    defend deposit destroy dig drop dump eat empty equip explore farm feed fetch fight fill find fish flatten follow
    gather get give go grab guard hand harvest head help hide hold hunt keep kill lead light look make meet milk mine
    move open pick place plant protect pull put read remember replant return run shear shoot shut sleep smelt sow
    stand stash stay stop store take tear throw toss turn use wait walk wear"""
VERBS = tuple(_VERBS.split())
"""Those with which an order commonly begins."""
ALONE = ("come", "move", "follow", "stay", "stop", "run", "hide", "eat", "sleep")
"""Those that are whole orders, and seldom nouns."""
MONSTER = r"(?:zombie|skeleton|creeper|spider|witch|phantom|slime|drowned|husk|pillager|monster|mob)s?"
_REQUEST = (
    r"(?:can|could|will|would) you(?: mind| be able to| be so kind as to| maybe| possibly)?"
    r"|do you (?:think you (?:can|could)|mind)"
    r"|any chance you (?:can|could)|i was wondering if you could"
)
_AT_LEISURE = (
    r"(?:when|whenever|if|once) you (?:get|have) (?:a |the |some )?(?:chance|time|moment|minute|sec|second)"
    r"|(?:when|once|after) you are (?:done|finished|free|ready)(?: with that)?|if you do not mind|while you are at it"
)
_OPENINGS = (
    rf"{_REQUEST}|i (?:want|need|would like) you to|you (?:should|must|need to|have to|can)|let us|time to"
    r"|try (?:to|and)|hey|hi|hello|yo|oi|ok|okay|alright|so|um|uh|just|kindly"
    r"|first|next|also|then|and|actually|go ahead and|i (?:think|guess)(?= you)|how about(?: you)?"
    r"|do me a favou?r(?: and)?|i would (?:love|appreciate) (?:it )?if you(?: could| would)?|(?:it is )?time for you to"
    r"|(?:do not forget|make sure|be sure) to|make sure you|oh|ah|wow|well|anyway|btw|oops|hm+|ugh|yay|it is(?= time)"
    r"|i said(?= .)|sorry(?: to bother you)? but"
)
_ANYWHERE = (
    r"please|now|right now|quick|quickly|real quick|asap|bro|buddy|dude|mate|bot|lol"
    rf"|pls|plz|lmao|omg|haha\w*|hehe|bruh|bud|pal|pretty please|rn|{_AT_LEISURE}"
)
_ENDINGS = (
    r"thanks|thank you|again|too|as well|instead|first|already|for (?:a bit|a while|a sec|now)"
    r"|if you can|will you|would you|any ?more|ok|okay|fast|when(?:ever)? you can|as soon as you can|man"
)
_MATERIAL = "wood|stone|iron|gold|diamond|leather"
_IN_MY_SIGHTS = r"i am (?:looking|pointing|aiming|staring)(?: at)?"
WANTING = (
    r"(?:can|could|may) (?:i|we) (?:have|get)|(?:i |we )?(?:really |also |still |will |(?:am|are) going to )*"
    r"(?:need|want|would (?:like|love)|could (?:really )?(?:use|do with))"
)
# Other words for what the phrases say. They are tried only on a line that fits no phrase as it stands.
_SYNONYMS = (
    (r"^(\w+|.+ (?:for|to|with)) us\b", r"\1 me"),
    (rf"\b(?:the|that|this) (\w+(?: \w+)??) (?:that )?{_IN_MY_SIGHTS}", r"that \1"),
    (rf"(?<= )what(?:ever)? {_IN_MY_SIGHTS}", "that"),
    (rf"(?<= )where {_IN_MY_SIGHTS}", "there"),
    (r"^(?:what is |tell me |do you know )?(?:the )?(?:crafting )?recipe (?:for|of)\b", "how do i make"),
    (r"^(?:take|lead|bring|walk|guide) me (?:back )?(?=to |home$)", "go "),
    (r" (?:that |which )?you(?: are (?:carrying|holding)| (?:have|got|carry|have got))(?: on you)?\b", ""),
    (r" (?:that |which )?you (?:just )?(?:collected|gathered|mined|chopped|found|made|caught|picked up)\b", ""),
    (r"^((?:pick up|collect|grab|get|gather) .+?)(?: that is| lying)? (?:on|off|from) the (?:ground|floor)$", r"\1"),
    (r"^(?:grab|get|gather)(?= (?:all )?(?:the|those|these) (?:drops|items|stuff|loot)$)|^clean up", "pick up"),
    (r"^(drop .+) on the (?:ground|floor)$", r"\1"),
    (r"^(?:put|throw|stick) (.+) in(?:to)? (?:the|a|my) (?:furnace|oven|smoker)$", r"smelt \1"),
    (r"^((?:cook|smelt) .+?) (?:(?:in|with|using) (?:the|a|my) (?:furnace|oven|smoker)|into \w+(?: ingots)?)$", r"\1"),
    (r"^((?:make|craft) .+) (?:at|on|with|using) (?:the|a|my) crafting table$", r"\1"),
    (r" (?:with|using) (?:your|the|a) (?:sword|axe|pickaxe|pick|shovel|hoe|shears|(?:fishing )?rod)$", ""),
    (r"^((?:feed|breed) .+?) (?:with |some |with some |with the )(?:wheat|seeds|carrots)$", r"\1"),
    (rf"^(?:turn|make) (?:the |my |your )?({_MATERIAL}) into (an?) ", r"make \2 \1 "),
    (rf"^((?:make|craft)(?: me)? an?) (\w+) (?:out of|from|with) (?:the )?({_MATERIAL})s?$", r"\1 \3 \2"),
    (r"^(?:turn|convert|craft|make) (?:(?:all|the|that|those|these|some|my|your) )*[a-z_ ]+ into (?!\d)", "make some "),
    (r"^use (?:the|that|those|your) \w+ to (?=(?:make|craft) )", ""),
    (r"^make some (?=an? |some )", "make "),
    (r"\b(an?|any|some|\d+) (?:new|spare|extra) ", r"\1 "),
    (r"^(kill|fight|attack) any (.+) (?:that )?you (?:can )?(?:see|find)$", r"\1 all \2"),
    (r"^((?:put on|wear|equip|eat|hold) .+) (?:that )?i (?:just )?gave you$", r"\1"),
    (r"^((?:get|collect) .*(?:wool|eggs?|milk)) from (?:the|a) (?:sheep|chickens?|cows?)$", r"\1"),
    (rf"^((?:protect|defend|save|guard) me) from (?:the |these |those |that |this )?{MONSTER}$", r"\1"),
    (r"^(?:mining for|go mining for|(?:dig|mine)(?: down)? (?:to find|and find))\b", "mine some"),
    (r"^mine some (?=some |\d|an? )", "mine "),
    (r"^that is enough \w+$", "stop"),
    (r"^this way$", "follow me"),
    (r"^((?:wait|stay|keep|guard)\b.*) (?:until|till) i (?:(?:get|come|am) back|return|say so)$", r"\1"),
    (r"^(?:go )?do (?=the (?:crops|farm|field)$)", "harvest "),
    (r"^(make .+) (?:with|from|out of|using) (?:the|that|those|your) (?:wheat|wool|sticks|coal|logs)$", r"\1"),
    (r"\b(in|into|from|out of) (?:our|your|one of the|any) (chests?)$", r"\1 the \2"),
    (r" back (?=in(?:to)? )", " "),
    (r"^help (?:me |us )?(?=(?:get|find|mine|chop|gather|collect|make|build|harvest|fight)\b)", ""),
    (r"^(?:go|come on) (?:and )?(?=(?!to |back\b|up\b|out\b|home\b)\w)", ""),
    (r"^((?:kill|fight|attack) .*)\bmobs$", r"\1monsters"),
    (rf"^(?:get|deal with|take care of|get rid of|handle)(?= (?:the|that|those|this|these) {MONSTER}$)", "kill"),
    (r"^(?:toss|throw|pass|drop|lend) me\b", "give me"),
    (rf"^(?:{WANTING})\b(?! to )", "get me"),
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
    (r"^(?:find|hunt for|search for|look for)\b(?!.* chests?$)", "gather"),
    (r"^(?:grab|find|acquire|harvest|farm|pick)\b", "get"),
    (r"^(?:slay|slaughter|butcher|murder|fight|shoot|hurt|take out)\b", "kill"),
    (r"^(?:walk|tp|teleport|head|run|travel|move|return|get(?= to| home))\b", "go"),
    (r"^(?:construct|put up)\b", "build"),
    (r"^(?:build|create|bake|forge)\b", "make"),
    (r"^(?:roast|fry|grill|melt|cook up)\b", "cook"),
    (r"^(cook|smelt) me\b", r"\1"),
    (r"^(get|make|craft) yourself\b", r"\1"),
    (rf" (?:(?:like|around|maybe) (?=\d)|(?:about|roughly|at least) (?=(?:{NUMBER})))", " "),
    (r" or so\b", ""),
    (r" for (?:me|yourself)$", ""),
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


@lru_cache(maxsize=1024)
def respelt(text: str) -> str:
    """In lower case, without punctuation, and with chat spelling written out."""
    words = (re.sub(r"([a-z])\1{2,}", r"\1", word) for word in _words(text))
    line = " ".join(_SPELLINGS.get(word, word) for word in words)
    line = re.sub(r"\byour (?=(?:in|on|an?|the|so|too|not|done|carrying|holding|low|hurt|stuck)\b)", "you are ", line)
    line = re.sub(r"(?:\b(you mind |how about )|^mind |\b(?:start|begin) )(please )?(\w+)ing\b", _as_an_order, line)
    line = re.sub(r"\b(you|go|come|time) 2 (?=(?:the|me|my|bed|sleep|get|go|make|come|mine)\b)", r"\1 to ", line)
    line = re.sub(r" 4 (?=(?:me|us)\b)", " for ", line)
    line = re.sub(r"\b(?:an? )?couple(?: of)?\b", "a couple", line)
    line = re.sub(rf"\b({NUMBER})(?<!stack) ?(?:s|secs?|seconds?)$", lambda found: _seconds(found[1], 1), line)
    return re.sub(rf"\b({NUMBER}) ?(?:mins?|minutes?)$", lambda found: _seconds(found[1], 60), line)


def _as_an_order(found: re.Match[str]) -> str:
    """From "would you mind chopping" to "would you mind chop"."""
    verb = next((each for each in (found[3], f"{found[3]}e", found[3][:-1]) if each in VERBS), None)
    return f"{found[1] or ''}{verb}" if verb else found[0]


def _seconds(number: str, each: int) -> str:
    digits = number[-1].isdigit()
    return f"{each * (int(number) if digits else count_of(number, 64))} seconds" if digits or each > 1 else "5 seconds"


def _words(text: str) -> list[str]:
    text = printable(text).casefold().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    text = re.sub(r"(?<=\d)\.\d+|(?<!\S)(?:[:;]-?[)(dp]|<3|xd)(?!\S)", "", text)
    return re.sub(r'[,.!?:;@"]', " ", text).split()


@lru_cache(maxsize=1024)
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
    text = re.sub(r"(?i)\blet.?s go (?:caving|mining|adventuring|on an adventure)\b", "follow me", text)
    text = re.sub(
        r"(?i)\b(give me|gimme|put|store|drop) (?:what(?:ever)?|all) (?=(?:you|u)\b)", r"\1 everything ", text
    )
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
    return bool(re.search(rf"\b(?:{_REQUEST}|please|(?:can|could|may) (?:i|we) (?:have|get))\b", respelt(text)))


def is_question(words: str) -> bool:
    return bool(_ASKING.match(words))


def is_code(text: str) -> bool:
    return bool(_CODE.search(text))

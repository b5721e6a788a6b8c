"""The ways in which players give, end and ask about standing orders."""

import re
from collections.abc import Collection, Iterable

from colony.frontends.companion.landmarks import is_feature
from colony.frontends.companion.reading import wording
from colony.frontends.companion.wishes import Standing, Unclear, Wish
from colony.resident.standing_orders import Kind
from primitives.base.words import coordinates, quoted
from primitives.steps.naming import place_name

_THE = r"(?:(?:the|this|that|these|those|my|our|your) )?"
_SPOT = "area|place|spot|room|cave|house|base|camp|building|yard|door|gate|entrance|village|farm|field|fort|perimeter"
_HERE = re.compile(rf"(?:right |around |over |in )?(?:here|it|this|things|everything)|{_THE}(?:{_SPOT})(?: here)?")
_STOCK = ("cows", "sheep", "pigs", "chickens", "horses", "villagers", "chest", "chests")
_WHERE = r"(?P<where>.+?)"
_AT = rf"(?: (?:at |in |by |near |around |over |of |on |(?=(?:right )?here)){_WHERE})?"
_CROPS = r"(?:(?:wheat|carrot|potato|beetroot|melon|pumpkin) )?(?:fields?|farms?|crops?|garden|plants)"
_FIELD = rf"{_THE}(?:{_CROPS}|wheat|carrots|potatoes|beetroots|melons|pumpkins)"
_KEPT = r"(?:going|running|tended|(?:harvested|planted|replanted)(?: and (?:harvested|planted|replanted))?)"
_WHEN_RIPE = r"(?:when|whenever|as) (?:(?:it is|it'?s|they are|they'?re) )?(?:ripe|ready|grown)"
_ALWAYS = r"(?:from now on|always|forever|regularly|all (?:day|night)(?: long)?|tonight|for the night|at all times)"
_AWAY = r"(?:while|when) i(?: am)? (?:away|gone|out|offline|mining|mine|sleep|asleep|build|work)"
_AWAY += r"|(?:until|till|til) i(?: am| get| come)? (?:back|return|say (?:so|stop))"
_TRIMMED = re.compile(rf"^{_ALWAYS} |(?: (?:{_ALWAYS}|{_AWAY}|for (?:me|us)|from (?:the )?(?:mobs|monsters)))+$")
_GOODS = r"(?:stuff|things|items|gear|loot|drops|inventory|inv|belongings|equipment)"
_MINE = rf"(?:all (?:of )?)?my (?:dropped |lost |death )?{_GOODS}"
_FETCH = r"(?:go (?:and )?)?(?:get|fetch|grab|recover|retrieve|rescue|save|bring|find)(?: me)?(?: back)?"
_GATHER = rf"(?:{_FETCH}|(?:go )?(?:pick up|collect|gather)) {_MINE}(?: back)?(?: to me)?"
_ON_DEATH = (
    r"(?:(?:if|when|whenever|after|every time|each time|in case|next time) i (?:ever )?(?:die|get killed|am killed)"
    r"|(?:after|on) (?:a |my |each |every )?death)"
)
_DIED = r"i (?:just |have )?(?:died|got killed|am dead)"
_GUARD = r"(?:guard|protect|defend|patrol|watch over|secure|keep guarding)"
_MOBS = r"(?:the )?(?:mobs|monsters|zombies)"

_BEGIN: tuple[tuple[Kind, str], ...] = (
    ("things", rf"{_GATHER} {_ON_DEATH}"),
    ("things", rf"{_ON_DEATH} (?:then |please )?{_GATHER}"),
    ("field", rf"keep (?:{_THE}{_CROPS}|{_FIELD} {_KEPT}){_AT}"),
    ("field", rf"(?:maintain|manage|mind|run|look after|take care of|care for|tend to) {_FIELD}(?: {_KEPT})?{_AT}"),
    ("field", rf"(?:keep|keep on|continue) (?:farming|harvesting|tending|replanting)(?: {_FIELD})?{_AT}"),
    ("field", rf"(?:harvest|farm)(?: and replant)? {_FIELD} {_WHEN_RIPE}"),
    ("field", r"be (?:my|the|a|our) farmer|auto ?farm"),
    ("light", rf"keep {_WHERE} (?:well )?(?:lit|lighted|bright|torched|illuminated|spawn ?proof(?:ed)?)(?: up)?"),
    ("light", rf"(?:keep|maintain) (?:the )?(?:lights|torches|lighting)(?: on| up| burning)?{_AT}"),
    ("light", rf"keep (?:lighting(?: up)?|placing torches)(?: (?:in |at |around )?{_WHERE})?"),
    ("light", rf"do not let {_WHERE} (?:get|go) dark"),
    ("post", rf"(?:(?:stand|keep|be on|stay on) (?:guard|watch|lookout)|guard duty){_AT}"),
    ("post", rf"keep {_MOBS} (?:away|out|off)(?: (?:from |of )?{_WHERE})?"),
    ("post", rf"keep {_WHERE} (?:safe|guarded|protected|(?:clear|free) of {_MOBS})"),
    ("post", rf"(?:{_GUARD})(?: (?:at |around )?{_WHERE})?"),
    ("post", rf"(?:watch|hold|look after|keep an eye on) (?P<where>home|{_THE}(?:{_SPOT}))"),
)  # fmt: skip
_LASTING: tuple[tuple[Kind, str], ...] = (
    ("field", rf"(?:harvest|farm|tend|work|replant)(?: {_FIELD})?"),
    ("light", rf"light(?: up)? {_WHERE}(?: up)?"),
)
"""Orders for once, unless they come with words such as "from now on"."""
_ESCORT = re.compile(r"be my (?:body ?)?guard|body ?guard me|(?:escort|watch over|look after) me|have my back")
_ONCE = (
    rf"(?:{_DIED} )?{_FETCH} {_MINE}(?: back)?(?: to me)?(?: {_DIED}| (?:from )?where i died)?",
    rf"{_DIED} {_GATHER}|{_GATHER} (?:{_DIED}|(?:from )?where i died)|give me (?:back )?{_MINE}(?: back)?",
    rf"(?:{_DIED} )?{_GATHER} (?:at|from|near) {_WHERE}",
    rf"{_DIED} at {_WHERE} {_GATHER}",
)
_STOP = r"(?:stop|quit|cancel|end|no more|do not|no need to|forget(?: about)?|(?:you )?do not (?:need|have) to)"
_END: tuple[tuple[tuple[Kind, ...], str], ...] = (
    (("escort",), r"(?:guard|protect|defend|escort)(?:ing)? me"),
    (("post", "escort"), r"(?:the )?(?:guard|protect|defend|patroll?)(?:ing)?(?: duty)?"),
    (("post",), r"patrol|(?:stand|keep)(?:ing)? (?:guard|watch)"),
    (("post",), rf"(?:guarding|protecting|defending|patrolling|watching(?: over)?|guard) {_WHERE}"),
    (("field",), rf"(?:keep(?:ing)?|tending|farming|harvesting|maintaining|looking after) {_FIELD}{_AT}"),
    (("field",), r"farming|harvesting"),
    (("light",), rf"keep(?:ing)? {_WHERE} lit(?: up)?"),
    (("light",), rf"lighting(?: up)?(?: {_WHERE})??(?: up)?|placing torches"),
    (("things",), rf"(?:get|getting|fetch|fetching|recovering|collecting|picking up) {_MINE}(?: {_ON_DEATH})?"),
    ((), r"(?:all )?(?:of )?(?:your |the |my )?(?:standing orders|duties)|all (?:your )?(?:orders|jobs)"),
)  # fmt: skip
_DISMISS = re.compile(r"stand down|at ease|(?:you are )?(?:dismissed|off duty)|clear (?:all )?(?:your )?orders")
_ORDERS = r"(?:(?:standing |current )?orders|duties|jobs|tasks)"
_LIST = re.compile(
    rf"(?:what are |(?:list|show|tell)(?: me)? )?(?:your |the )?{_ORDERS}|what {_ORDERS} do you have"
    rf"|(?:do you have )?any {_ORDERS}|what (?:are you (?:guarding|keeping)|is your job|did i tell you to do)"
)
_RESUME = re.compile(
    r"(?:carry on|continue|keep going|(?:go |get )?back(?= to what))(?: (?:with |to )?what you were doing)?"
    r"|keep (?:at it|looking|searching)|as you were"
    rf"|(?:resume|(?:go |get )?back to|return to)(?: your| the)? (?:{_ORDERS}"
    r"|work|post|duty|guarding|farming)|resume"
)
_FIXED: tuple[tuple[re.Pattern[str], Wish], ...] = (
    (_LIST, Standing("list")),
    (_RESUME, Standing("resume")),
    (_DISMISS, Standing("end")),
    (_ESCORT, "guard"),
)


def standing_in(text: str, readings: Iterable[str], places: Collection[str]) -> Wish | None:
    """What the first of the `readings` that fits asks for. A question mark makes it no order, unless it is polite."""
    wishes = filter(None, (_read(line, places) for line in readings))
    wish = min(wishes, key=lambda each: isinstance(each, Unclear), default=None)
    return None if "?" in text and wish != Standing("list") and not wording.is_request(text) else wish


def _read(line: str, places: Collection[str]) -> Wish | None:
    words = _TRIMMED.sub("", line)
    if wish := next((wish for pattern, wish in _FIXED if pattern.fullmatch(words)), None):
        return wish
    if ending := re.fullmatch(rf"{_STOP} (.+?)(?: any ?more)?", words):
        for kinds, pattern in _END:
            if found := re.fullmatch(pattern, ending[1]):
                name = place_name(found.groupdict().get("where") or "")
                return Standing("end", kinds, name if name in places else None)
    lasting = _LASTING if re.search(f"{_ALWAYS}|{_AWAY}", line) else ()
    for kind, pattern in (*_BEGIN, *lasting):
        if found := re.fullmatch(pattern, words):
            return _at(found, Standing("begin", (kind,)), places)
    found = next(filter(None, (re.fullmatch(pattern, words) for pattern in _ONCE)), None)
    return _at(found, Standing("fetch", ("things",)), places) if found else None


def _at(found: re.Match[str], wish: Standing, places: Collection[str]) -> Wish | None:
    """A remembered place comes first, so "the base" is where the owner stands only if none has that name."""
    where = found.groupdict().get("where")
    if where is None:
        return wish
    if where == "yourself":
        return None
    if where in ("me", "us"):
        return "guard" if wish.kinds == ("post",) else None
    if coordinates(where):
        return Standing(wish.action, wish.kinds, where)
    if (name := place_name(where)) in places:
        return Standing(wish.action, wish.kinds, name)
    if wish.action == "fetch":
        return None
    if _HERE.fullmatch(where):
        return wish
    if is_feature(name) or name in _STOCK:
        return Standing(wish.action, wish.kinds, name)
    if len(name.split()) > 2:
        return None
    return Unclear(f'I know no place called {quoted(name, 32)}. Stand there, and give the order with "here".')

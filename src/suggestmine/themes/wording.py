"""Separate what a sentence asks for from the way it asks.

These patterns never decide a sentence's kind. They only trim text that the model has picked.
"""

import re

_ADVERB = (
    r"(?:(?:really|just|only|also|do|definitely|honestly|still|seriously|maybe|at ?least|so) ){0,3}"
)
_PLEASE = r"(?:(?:pretty )?plea+se+|pl[sz]+|plea[sz]|kindly)"
_MAKER = (
    r"(?:you|u|y'?all|they|(?:the )?(?:dev(?:eloper)?s?|company|team|management))(?: guys| all)?"
)
_NICE = r"(?:nice|great|good|better|cool|awesome|amazing|helpful|useful|perfect|handy|lovely|fun)r?"
_WISH = (
    rf"(?:(?:(?:i|we) )?{_ADVERB}(?:wish(?:ed)?|hope|hopefully)(?: that)?"
    rf"|(?:(?:it|this|that) ?)?(?:would|'d|will|could) (?:be|have been) {_ADVERB}(?:much |even |a lot )?"
    rf"{_NICE} if|(?:i|we) ?(?:would|'d) {_ADVERB}(?:like|love|appreciate|prefer)(?: it)? if) {_ADVERB}"
)
_WANT = (
    rf"(?:(?:(?:i|we) ?)?(?:would|'d) {_ADVERB}(?:like|love|prefer)"
    rf"|(?:it ?)?(?:would|'d) (?:be|have been) {_ADVERB}{_NICE}|(?:i|we) {_ADVERB}(?:want|need))"
)
_MAKER_VERB = (
    r"(?:add|make|bring|fix|put|remove|give|let|allow|lower|reduce|offer|include|support)\b"
)

# The first pattern that a request contains gives its title. Words before the match are dropped.
_TITLES = [
    (re.compile(rf"\b{pattern}", re.IGNORECASE), template)
    for pattern, template in [
        (rf"{_WISH}there (?:was|were|is|are|(?:would|could|will) be) (.+)", r"add \1"),
        (
            rf"{_WISH}(?:it|you|they|we|the \w+) (?:had|has|have|offered|added) (?!to )(.+)",
            r"add \1",
        ),
        (rf"{_WISH}{_MAKER} (?:(?:would|could|will|can) )?{_ADVERB}({_MAKER_VERB}.+)", r"\1"),
        (rf"{_WISH}{_MAKER} (?:would|will) (.+)", r"\1"),
        (rf"{_WISH}(?:i|we|you|u) (?:could|can|(?:was|were) able to) (.+)", r"let us \1"),
        (rf"{_WISH}(?:i|we|you|u) did ?n[o']?t (have|need) to (.+)", r"we should not \1 to \2"),
        (rf"{_WISH}(.+?) (?:was|were) ?n[o']?t (.+)", r"\1 should not be \2"),
        (rf"{_WISH}(.+?) (?:did|would) ?n[o']?t (.+)", r"\1 should not \2"),
        (rf"{_WISH}(.+?) (?:was|were) (.+)", r"\1 should be \2"),
        (rf"{_WISH}(.+?) (?:would|could|will) (.+)", r"\1 should \2"),
        (rf"{_WISH}to (?:have|see) (.+)", r"add \1"),
        (rf"{_WANT} to be able to (.+)", r"let us \1"),
        (rf"{_WANT} (?:to (?:see|have) |(?=an? |more ))(.+)", r"add \1"),
        (rf"(?:could {_ADVERB}(?:do with|use)|any chance of) ((?:an?|more|some) .+)", r"add \1"),
        (rf"^((?:an?|more|some) .+?) would {_ADVERB}be {_ADVERB}{_NICE}\b", r"add \1"),
        (rf"there {_ADVERB}(?:should|needs? to|must|could) be (.+)", r"add \1"),
        (
            rf"{_MAKER} {_ADVERB}(?:should|needs? to|ought to) {_ADVERB}be able to (.+)",
            r"let us \1",
        ),
        (rf"{_MAKER} {_ADVERB}(?:should|needs? to|ought to) {_ADVERB}(?!not )(.+)", r"\1"),
        (rf"(?:can|could|would) {_MAKER} (?:{_PLEASE} )?{_ADVERB}(.+)", r"\1"),
        (rf"(?:can|could) (?:we|i) (?:{_PLEASE} )?(?:have|get) (.+)", r"add \1"),
        (rf"{_PLEASE},? (?:{_PLEASE},? ){{0,3}}{_ADVERB}({_MAKER_VERB} \S+ .+)", r"\1"),
    ]
]
_REVERSAL = re.compile(r"(?:\b(?:why|how|not|never|dont)|n't)\b[^,.;!]{0,30}$", re.IGNORECASE)
_ADD_LESS = re.compile(r"^add (?=(?:no|less|fewer|better|cheaper)\b)", re.IGNORECASE)
_ADD_CAPITAL = re.compile(r"^add (?:An?|More|Some)\b")
_SLIPS = {
    r"\bi\b": "I",
    r"\b([aA]) (?=[aeio](?!ne\b|nce\b|u))": r"\1n ",
    r"\b((?:is|are|'s|way) )to (?=expensive|many|much|long|slow|hard|high|small|big)": r"\1too ",
}
_MAX_TITLE_SOURCE = 400
_OPENING = re.compile(
    rf"^(?:\W*(?:\d\d?[.)](?=\s\w)\s|(?:and|but|also|plus|however|though|otherwise|overall|anyways?"
    r"|honestly|so(?! m(?:any|uch)| few| little)"
    rf"|just|well|oh|ok|then|lastly|secondly|unfortunately|sadly|maybe|{_PLEASE}"
    r"|i (?:just |do |really )?(?:think|feel(?: like)?|believe)(?: that)?"
    r"|(?:my |the )?(?:only|one|main|biggest) (?:\w+ ){1,5}?is(?: that)?)\b))*[^\w$€£#@\"“]*",
    re.IGNORECASE,
)
_CLOSING = re.compile(
    rf"(?:[^\w)%\"”+#]|\b(?:{_PLEASE}|thanks|thank you|though|tho|lol|tbh|asap|as well|but|and)\b"
    rf"|\b(?<=\w )would be(?: (?:really |very |so )?{_NICE})?\b){{1,40}}$",
    re.IGNORECASE,
)
_PHRASING = re.compile(
    rf"\b(?:{_WISH}(?:(?:there|it|you|they|we|i) (?:was|were|is|had|could|would|can) )?"
    rf"|{_WANT} (?:to (?:be able to |see |have )?)?"
    rf"|(?:there|{_MAKER}) {_ADVERB}(?:should|needs? to) (?:be |have )?|(?:can|could) {_MAKER} "
    rf"|{_PLEASE}\b|(?:an?|the) (?:option|ability|way|feature) (?:to|for|where) )"
    r"(?: ?add (?:an? )?)?",
    re.IGNORECASE,
)
_ADD = re.compile(r"^(?:add|(?:it )?needs|bring back) (?:an? |the )?(?=\w)", re.IGNORECASE)
_MARKUP = re.compile(r"</?(?:br|p)\s?/?>", re.IGNORECASE)
_CLAUSE_BREAK = re.compile(
    r"\b(?:but|however|although|except|otherwise|other than that)\b|;|\s[-–—]\s|\.{2,}|…"
    r"|(?=\b(?:i (?:just |only |do |really )?wish|(?:my|the) only (?:\w+ ){1,4}is)\b)",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W\d_]+(?:'\w+)?")
# With only these words, a sentence says that something is wrong or wanted, but not what.
_EMPTY_WORDS = frozenset(
    """a about again ago all also always am an and annoying any anymore anything app application apps
    are as asap at awful bad be been being best better big bit but by can can't cant change complete
    completely could crap did do does don't dont dumb else enough even ever every experience extremely
    far few fix fixed for frustrating game games garbage get going good got great guys had happen has
    hate have having help honestly hope horrible hotel how i i'm i've if im improve improved improvement
    improvements in into is issue issues it it's its just kind kinda kindly like little look lot love
    make many me mid more much must my need needs never nice no not now of ok okay on one only or other
    out overall pathetic place played please plz pls poor possible pretty problem problems product quite
    really resolve ridiculous rubbish seen should so solve some something soon sort still stupid such
    suck sucks terrible than thank thanks that that's the them there these they thing things think this
    those though to too totally trash u ugh unacceptable up us used useless very was way we well were
    what why will wish with worse worst would wrong you your""".split()
)


def title(text: str, kind: str) -> str:
    """Reword a clause as a ticket title: "I wish there was a map" gives "Add a map"."""
    text = _tidy(text)[:_MAX_TITLE_SOURCE]
    if kind == "request":
        for pattern, template in _TITLES:
            # "Why would you remove it?" and "I don't think you should" mean the opposite.
            if (match := pattern.search(text)) and not _REVERSAL.search(text[: match.start()]):
                text = _ADD_LESS.sub("", match.expand(template))
                text = _ADD_CAPITAL.sub(lambda found: found[0].lower(), text)
                break
    text = _trim(text) or text
    shouting = text.isupper() or (text.istitle() and len(text.split()) > 2)
    text = text.lower() if shouting else text
    for slip, correction in _SLIPS.items():
        text = re.sub(slip, correction, text)
    return text[:1].upper() + text[1:]


def subject(text: str) -> str:
    """The text without its polite framing. The default model learns to embed this."""
    text = _tidy(text)
    return _ADD.sub("", _trim(_PHRASING.sub("", text))) or text


def clauses(text: str) -> list[str]:
    """The parts of a sentence that turns, as in "Great game but the ads are too long"."""
    return [part.strip() for part in _CLAUSE_BREAK.split(text) if len(part.split()) > 1]


def content_words(text: str) -> list[str]:
    words = _WORD.findall(text.lower().replace("’", "'"))
    return [word for word in words if word not in _EMPTY_WORDS]


def _tidy(text: str) -> str:
    return " ".join(_MARKUP.sub(" ", text).replace("’", "'").split())


def _trim(text: str) -> str:
    return _CLOSING.sub("", _OPENING.sub("", text))

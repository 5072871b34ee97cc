"""Survey answers, which lean on their question for their meaning."""

import re
from functools import lru_cache

_ASKS_FOR_CHANGES = re.compile(
    r"\bimprov|\bsuggest|\b(?:do|done|be|been|make \w+) (?:\w+ )?(?:better|differently)"
    r"|\b(?:should|could|can|would) (?:\w+ ){1,4}(?:change|add|fix|build)|\blike (?:us )?to (?:see|add|change)"
    r"|\bmissing\b|\bwish|\bfeature requests?\b",
    re.IGNORECASE,
)
_NO_ANSWER = re.compile(
    r"\W*(?:n\W?a|none|nil|null|nan|no|nope|nothing|no (?:comments?|answer|response|suggestions?)"
    r"|(?:did not|didn.?t|not) (?:answer(?:ed)?|applicable|stated|sure)|(?:i )?(?:don.?t|do not) know"
    r"|idk|unsure|x+|deleted|removed|no (?:negative|positive)|blank|see above|as above|same)?\W*",
    re.IGNORECASE,
)
# A fragment names a thing or an act. These words show a statement, a refusal or thanks instead.
_NOT_A_FRAGMENT = re.compile(
    r"\b(?:i|im|we|it|its|they|you|he|she|is|are|was|were|had|has|did|nothing|nowt|none|not|no(?! more)"
    r"|nope|n/?a|cannot|any(?:thing)?|everything|every(?:one|body)|all|thanks?|thankyou|yes|ok(?:ay)?"
    r"|fine|keep|carry on|continue|same|above|unsure|unknown|idk|happy|satisfied)\b|n.t\b",
    re.IGNORECASE,
)
_COMPARATIVE = re.compile(
    r"\W*(?:a |an )?(?:more|less|fewer|better|(?:cheap|short|long|quick|fast|bigg|larg|small|clear|clean"
    r"|easi|earli|lat|low|high|warm|cool|quiet|friendli|nic|wid|simpl|soft|firm|fresh|saf|hott)er)\b",
    re.IGNORECASE,
)
_MAX_FRAGMENT_WORDS = 10


@lru_cache(maxsize=256)
def asks_for_changes(question: str) -> bool:
    """True for "What should we improve?", and false for "What was good?"."""
    return bool(_ASKS_FOR_CHANGES.search(question))


def is_no_answer(text: str) -> bool:
    return len(text) < 40 and bool(_NO_ANSWER.fullmatch(text))


def completed(answer: str, *, plain: bool) -> str | None:
    """Spell out a fragment that answers "What should we improve?", or return ``None``.

    ``plain`` says that the model found no praise or complaint in it. A comparative needs no such
    check: "Better food" looks like praise, but not under this question.
    """
    if len(answer.split()) > _MAX_FRAGMENT_WORDS or is_no_answer(answer):
        return None
    if _NOT_A_FRAGMENT.search(answer):
        return None
    if _COMPARATIVE.match(answer):
        return f"Please give us {answer}"
    return f"Please improve {answer}" if plain else None

"""What exports call their columns."""

import re
from functools import lru_cache

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\da-zA-Z_]+")


def _words(words: str) -> frozenset[str]:
    return frozenset(words.split())


TEXT = _words(
    "text review reviews comment comments body bodys content feedback message description verbatim "
    "suggestion suggestions sentence sentences tweet post remarks opinion pros cons likes dislikes "
    "评论 评论内容 内容 评价 评价内容"
)
# In a survey these hold the answers. Beside a review they hold the business's reply.
ANSWER = _words("answer answers response responses")
TITLE = _words("title titles headline summary subject 标题")
DATE = _words(
    "date dates time timestamp datetime created submitted submit recorded posted published at "
    "updated modified 时间 日期 评论时间 发表时间"
)
RATING = _words("rating ratings star stars score nps 评分 星级")
QUESTION = _words("question prompt")
LABEL = _words("label kind class target category")
ID = _words("id uuid guid")
ID_OWNERS = _words(
    "review comment response respondent ticket feedback tweet post submission content"
)
BUSINESS = _words(
    "reply replies replied developer dev owner manager management merchant seller vendor host "
    "agent admin company business official our 回复 商家回复"
)
AUTHOR = _words(
    "name username nickname author email mail phone address url link image avatar location ip"
)
_QUALIFIERS = _words(
    "customer customers user users guest app product full free open ended verified raw original "
    "your the of version country language column"
)
_KNOWN = TEXT | ANSWER | TITLE | (DATE - {"at"}) | RATING | QUESTION | LABEL | ID | AUTHOR
_QUESTION = re.compile(
    r"(?:q\w{0,3}\W+|\d+\W+)?(?:what|how|why|which|do you|is there|are there|any|please (?:tell"
    r"|describe|explain|share|give))\b.*\b(?:we|us|our|you|your|improved?|else|comments?|better)\b",
    re.IGNORECASE,
)


@lru_cache(maxsize=4096)
def words_of(name: str) -> frozenset[str]:
    """The words of ``reviewText``, ``review_text`` and ``Review Text`` alike."""
    return frozenset(word.lower() for word in _WORD.findall(name[:300]))


def is_question(name: str) -> bool:
    return bool(name.rstrip().endswith("?") or _QUESTION.match(name.strip()[:300]))


def is_column_name(cell: str, *, whole: bool) -> bool:
    """Whether a cell reads like a heading. With ``whole``, every word of it has to."""
    words = words_of(cell)
    if whole:
        asks = _QUESTION.match(cell.strip()[:300]) and not re.search(r"\b(?:I|my|me)\b|n.t\b", cell)
        return bool(asks or (words & _KNOWN and words <= _KNOWN | _QUALIFIERS))
    is_sentence = cell.rstrip().endswith((".", "!", "。")) or len(words) > 5
    return is_question(cell) or (bool(words & _KNOWN) and not is_sentence)

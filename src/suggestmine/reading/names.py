"""What exports call their columns."""

import re
from functools import lru_cache

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\da-zA-Z_]+")


def vocabulary(words: str) -> frozenset[str]:
    return frozenset(words.split())


TEXT = vocabulary(
    "text review reviews comment comments body bodys content feedback message description verbatim "
    "suggestion suggestions sentence sentences tweet post selftext remarks opinion pros cons likes "
    "dislikes liked disliked complaint complaints improvement improvements 评论 评论内容 内容 评价 评价内容"
)
# In a survey these hold the answers. Beside a review they hold the business's reply.
ANSWER = vocabulary("answer answers response responses")
TITLE = vocabulary("title titles headline summary subject 标题")
DATE = vocabulary(
    "date dates time timestamp datetime created submitted submit recorded posted published at "
    "updated modified 时间 日期 评论时间 发表时间"
)
RATING = vocabulary("rating ratings rate star stars score nps overall recommend 评分 星级")
QUESTION = vocabulary("question prompt")
LABEL = vocabulary("label kind class target category")
ID = vocabulary("id uuid guid")
REVIEW = vocabulary(
    "review comment response respondent ticket feedback tweet post submission content"
)
BUSINESS = vocabulary(
    "reply replies replied developer dev owner manager management merchant seller vendor host staff "
    "internal agent admin company business official our 回复 商家回复"
)
AUTHOR = vocabulary(
    "name username nickname author reviewer email mail phone address url link image avatar location ip"
)
# What a review is by or about. Its description, title, date and rating are not the review's.
OTHER_THINGS = vocabulary(
    "product item place hotel restaurant listing app user profile account device stay visit job"
)
_QUALIFIERS = vocabulary(
    "customer customers user users guest app product full free open ended verified raw original "
    "your the of version country language column"
)
_KNOWN = TEXT | ANSWER | TITLE | DATE | RATING | QUESTION | LABEL | ID | AUTHOR
_KNOWN -= {"at", "rate", "overall", "recommend", "liked", "disliked"}
_QUESTION = re.compile(
    r"(?:q\w{0,3}\W+|\d+\W+)?(?!(?:how|what) about|how come|why (?:not|no|can|do you|is|are))"
    r"(?:what|how|why|which|do you|is there|are there|any|(?:please )?(?:tell|describe|explain|share))"
    r"\b.*\b(?:we|us|our|you|your|improved?|differently|else|comments?|better)\b",
    re.IGNORECASE,
)
_TOPIC = re.compile(r"\s(?:on|for|about|regarding|to)\s.*", re.IGNORECASE)


@lru_cache(maxsize=4096)
def words_of(name: str) -> frozenset[str]:
    """The words of ``reviewText``, ``review_text`` and ``Review Text`` alike."""
    return frozenset(word.lower() for word in _WORD.findall(name[:300]))


def head_words(name: str) -> frozenset[str]:
    """What a column is, without its topic: "Comments for management" are comments."""
    return words_of(_TOPIC.sub("", name[:300]))


def field_words(name: str) -> frozenset[str]:
    """A nested field is what its last part says: ``author.review`` is not an author."""
    return head_words(name if " " in name else name.removesuffix(".label").rpartition(".")[2])


def is_question(name: str) -> bool:
    return "?" in name or bool(_QUESTION.match(name.strip()[:300]))


def is_sentence(cell: str) -> bool:
    return cell.rstrip().endswith((".", "!", "。")) or len(cell.split()) > 5


def is_column_name(cell: str, *, whole: bool) -> bool:
    """Whether a cell reads like a heading. With ``whole``, every word of it has to."""
    words = words_of(cell)
    if whole:
        asks = bool(_QUESTION.match(cell.strip()[:300])) and not re.search(
            r"\b(?:I|my|me)\b|n.t\b", cell
        )
        asks |= cell.rstrip().endswith("?") and bool(
            words & {"suggestions", "comments", "feedback", "else"}
        )
        known = words & _KNOWN and words <= _KNOWN | _QUALIFIERS
        return bool(asks or (known and not re.match(r"\d+ |(?:one|five) star", cell.strip(), re.I)))
    return is_question(cell) or (bool(words & _KNOWN) and not is_sentence(cell))

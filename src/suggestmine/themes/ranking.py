"""Mentions to ranked themes with their counts."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np

from suggestmine.labels import KINDS, SENTIMENTS, THEME_KINDS
from suggestmine.reading.quotes import reviews_of
from suggestmine.reading.reviews import Review
from suggestmine.runtime.complete import CompleteModel
from suggestmine.runtime.model import Array
from suggestmine.themes.matching import match
from suggestmine.themes.points import distinct_points
from suggestmine.themes.saved import Definition, ThemeFile, id_prefix
from suggestmine.themes.sentence import Mentions, Sentence
from suggestmine.themes.trends import Timeline, Trend, timeline, trends
from suggestmine.themes.wording import content_words


@dataclass(frozen=True)
class Theme:
    id: str
    name: str
    kind: str
    status: str
    new: bool
    """Absent from the theme file that the run was given. False if it was given none."""
    reviews: int
    share: float
    mean_rating: float | None
    sentiment: dict[str, int]
    by: dict[str, int]
    mentions: list[Sentence]
    trend: Trend | None = None


@dataclass(frozen=True)
class Findings:
    themes: list[Theme]
    hidden: list[Theme]
    one_offs: list[Sentence]
    timeline: Timeline | None
    theme_file: str
    """The text of the next ``themes.yaml``."""


def find_themes(
    reviews: list[Review], mentions: Mentions, model: CompleteModel, saved: ThemeFile, detail: int
) -> Findings:
    grouped = _grouped(mentions, model, saved, detail)
    one_offs = grouped.pop(None, [])
    themes = {}
    for definition, sentences in grouped.items():
        assert definition is not None
        known = definition.id in saved.definitions
        theme = _theme(
            definition, sentences, len(reviews), new=saved.text is not None and not known
        )
        if theme.reviews > 1 or known:
            themes[theme.id] = theme, definition
        else:
            one_offs += sentences
    ranked = sorted(
        (theme for theme, _ in themes.values()), key=lambda t: (-t.reviews, t.name, t.id)
    )
    line = timeline([review.date for review in reviews if review.date])
    if line:
        days = [[r.date for r in reviews_of(theme.mentions) if r.date] for theme in ranked]
        ranked = [
            replace(t, trend=trend) for t, trend in zip(ranked, trends(line, days), strict=True)
        ]
    return Findings(
        themes=[theme for theme in ranked if theme.status != "hidden"],
        hidden=[theme for theme in ranked if theme.status == "hidden"],
        one_offs=sorted(one_offs, key=lambda s: (KINDS.index(s.kind), -s.score, s.text)),
        timeline=line,
        theme_file=saved.extended(
            [themes[t.id][1] for t in ranked if t.id not in saved.definitions]
        ),
    )


def _grouped(
    mentions: Mentions, model: CompleteModel, saved: ThemeFile, detail: int
) -> dict[Definition | None, list[Sentence]]:
    """Each theme's mentions, most typical first."""
    row_of = {focus: at for at, focus in enumerate(mentions.foci)}

    def embed(texts: list[str]) -> Array:
        seen = np.array([text in row_of for text in texts], dtype=bool)
        vectors = np.empty((len(texts), mentions.embeddings.shape[1]), np.float32)
        vectors[seen] = mentions.embeddings[[row_of[t] for t in texts if t in row_of]]
        if not seen.all():
            vectors[~seen] = model.run([t for t in texts if t not in row_of], embed=True).embeddings
        return vectors

    rows_by_theme: dict[Definition | None, list[int]] = defaultdict(list)
    for kind in THEME_KINDS:
        rows: list[int] = []
        for at, sentence in enumerate(mentions.sentences):
            if sentence.kind == kind:
                # "Please fix this" has no subject. A theme of such sentences would top every list.
                (rows if content_words(mentions.foci[at]) else rows_by_theme[None]).append(at)
        points, point_of = distinct_points(mentions.foci, mentions.embeddings, rows)
        # A theme that a user moved to another list still takes the sentences that it was made from.
        known = [
            each
            for each in saved.definitions.values()
            if each.kind == kind or each.id.startswith(id_prefix(kind))
        ]
        chosen = match(points, kind, known, embed, detail, saved.definitions)
        for at, point in zip(rows, point_of, strict=True):
            definition = chosen[point]
            rows_by_theme[saved.target(definition) if definition else None].append(at)
    return {theme: _typical_first(rows, mentions) for theme, rows in rows_by_theme.items()}


def _typical_first(rows: list[int], mentions: Mentions) -> list[Sentence]:
    rows = sorted(rows, key=lambda at: mentions.sentences[at].text)
    embeddings = mentions.embeddings[rows].astype(np.float32)
    closeness = embeddings @ embeddings.mean(axis=0)
    return [mentions.sentences[rows[at]] for at in np.argsort(-closeness, kind="stable")]


def _theme(definition: Definition, sentences: list[Sentence], total: int, new: bool) -> Theme:
    reviews = reviews_of(sentences)
    ratings = [review.rating for review in reviews if review.rating is not None]
    sentiments = Counter(sentence.sentiment for sentence in sentences)
    return Theme(
        id=definition.id,
        name=definition.name,
        kind=definition.kind,
        status=definition.status,
        new=new,
        reviews=len(reviews),
        share=round(len(reviews) / total, 6),
        mean_rating=round(fmean(ratings), 2) if ratings else None,
        sentiment={name: sentiments[name] for name in SENTIMENTS},
        by=group_counts(reviews),
        mentions=sentences,
    )


def group_counts(reviews: list[Review]) -> dict[str, int]:
    counts = Counter(review.group for review in reviews if review.group is not None)
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))

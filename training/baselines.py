"""Classical classifiers on TF-IDF, for any set of labelled sentences."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import softmax
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import SVC, LinearSVC

from suggestmine.errors import SuggestmineError
from suggestmine.finetune.data import Datasets
from suggestmine.finetune.metrics import suggestion_labels
from suggestmine.finetune.recipe import Recipe
from suggestmine.labels import SENTIMENTS
from suggestmine.runtime import Outputs

_CLASSIFIERS = {
    "knn": KNeighborsClassifier,
    "forest": RandomForestClassifier,
    "svc": SVC,
    "linear-svc": LinearSVC,
    "naive-bayes": MultinomialNB,
}
_WORD = re.compile(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+(?:'\w+)?|[!?]")


@dataclass(frozen=True)
class Baseline:
    pipeline: Any
    labels: str
    threshold: float = 0.5

    def run(self, texts: Sequence[str], *, tag: bool = False) -> Outputs:
        if hasattr(self.pipeline, "predict_proba"):
            known = self.pipeline.predict_proba(texts)
        else:
            margins = self.pipeline.decision_function(texts).reshape(len(texts), -1)
            known = softmax(np.hstack([-margins, margins]) if margins.shape[1] == 1 else margins, 1)
        classes = np.zeros((len(texts), len(SENTIMENTS)))
        classes[:, self.pipeline.classes_] = known
        if self.labels == "sentiment":
            return Outputs(np.zeros(len(texts)), sentiments=classes)
        return Outputs(classes[:, 1])


def fit_baseline(recipe: Recipe, datasets: Datasets, seed: int) -> Baseline:
    """``recipe.config`` names the classifier, and holds ``characters``, ``words`` and its settings."""
    settings = dict(recipe.config)
    if (name := settings.pop("classifier", None)) not in _CLASSIFIERS:
        raise SuggestmineError(f"config.classifier must be one of {', '.join(_CLASSIFIERS)}.")
    shared = {"sublinear_tf": True, "min_df": 2}
    words = (1, settings.pop("words", 1))
    features = [TfidfVectorizer(token_pattern=_WORD.pattern, ngram_range=words, **shared)]
    if settings.pop("characters", False):
        features.append(TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), **shared))
    classifier = _CLASSIFIERS[name]()
    if unknown := set(settings) - set(classifier.get_params()):
        raise SuggestmineError(f"config: {min(unknown)} is not a setting of {name}.")
    usual = {"random_state": seed, "n_jobs": -1}
    classifier.set_params(**{k: v for k, v in usual.items() if hasattr(classifier, k)} | settings)
    table = datasets.pooled(recipe.train, recipe)
    labels = table["sentiment"] if recipe.labels == "sentiment" else suggestion_labels(table)
    pipeline = make_pipeline(make_union(*features), classifier)
    return Baseline(pipeline.fit(table["text"], labels), recipe.labels)

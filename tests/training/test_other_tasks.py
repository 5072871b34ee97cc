"""Sentiment, terms and topics, trained through the same script on a user's own file."""

import json

import pytest
from support import PROJECT, toy_sentences, toy_tagged

from suggestmine import Miner, SuggestmineError
from suggestmine.finetune.own_files import read_own_file
from suggestmine.models import RncrfModel
from training import topic_models
from training.train import main

WORDS = {"vectors": "cbow", "freeze_word_embeddings": False, "learning_rate": 0.01}


@pytest.fixture
def on_file(train_toy):
    def train(name, path, **keys):
        main([*train_toy.arguments(name, **keys), f"--file={path}"])
        folder, results = train_toy.outcome(f"{name}-{path.stem}")
        (scores,) = results["runs"][0]["scores"].values()
        return folder, scores, results["runs"][0]

    return train


@pytest.fixture
def tagged(tmp_path):
    path = tmp_path / "my terms.jsonl"
    path.write_text("\n".join(map(json.dumps, toy_tagged())))
    return path


@pytest.fixture
def moods(tmp_path):
    names = {"please": "Negative", "we": "neutral ", "the": "POS", "i": "positive"}
    rows = [f"{text};{names[text.split()[0]]}" for text, _ in toy_sentences()]
    (tmp_path / "moods.csv").write_text("\n".join(["Tweet;Sentiment", *rows]))
    return tmp_path / "moods.csv"


@pytest.mark.parametrize("classifier", ["knn", "forest", "svc", "linear-svc", "naive-bayes"])
def test_a_classical_baseline_learns_sentiment(on_file, moods, classifier):
    keys = {"config": {"classifier": classifier}, "grid": {"words": [1, 2]}}
    _, scores, run = on_file("tfidf", moods, architecture="tfidf", labels="sentiment", **keys)
    assert (scores, run["chosen"].keys()) == ({"accuracy": 1, "macro_f1": 1}, {"words"})
    (matrix,) = run["confusion"].values()
    assert matrix[0][0] > 0 == matrix[0][1]


def test_a_sentiment_model_exports_and_lends_its_sentiment_to_a_miner(on_file, moods, toy_base):
    folder, scores, _ = on_file("mood", moods, base=toy_base, labels="sentiment", int8=True)
    (found,) = Miner.from_pretrained(folder).predict(["please add a new map"])
    assert (scores["accuracy"], found.sentiment, found.kind) == (1, "negative", "request")


@pytest.mark.parametrize("architecture", ["rncrf", "cmla"])
def test_a_tagger_learns_and_tags_raw_text(on_file, tagged, architecture, monkeypatch):
    def chain(_, sentences):
        return [[(-(at > 0), 1, 1) for at in range(len(words))] for words in sentences]

    monkeypatch.setattr(RncrfModel, "parse", chain)
    config = {"embedding_size": 16, "hidden_size": 16, "dropout": 0}
    folder, scores, _ = on_file(
        architecture, tagged, architecture=architecture, config=config, **WORDS
    )
    assert (scores["aspect_f1"], scores["opinion_f1"]) == (1, 1)
    terms, nothing = Miner.from_pretrained(folder).tag(
        ["I like the FAST map we need a big list", ""]
    )
    assert [(a.term, a.opinions[0].term) for a in terms.aspects] == [
        ("map", "FAST"),
        ("list", "big"),
    ]
    assert nothing.aspects == ()


def test_an_encoder_learns_triplets_and_keeps_them_in_int8(on_file, tagged, toy_base):
    keys = {"heads": ["terms", "early"], "head_learning_rate": 0.01, "epochs": 12, "int8": True}
    _, scores, _ = on_file("triplets", tagged, architecture="multihead", base=toy_base, **keys)
    assert scores["triplet_f1"] == 1


@pytest.mark.parametrize("architecture", ["abae", "k-means", "lda", "sentence-k-means"])
def test_a_topic_model_trains_on_a_plain_export(on_file, architecture, toy_base, monkeypatch):
    monkeypatch.setattr(topic_models, "_JUDGE", toy_base)
    source = {"lda": {}, "sentence-k-means": {"base": toy_base}}
    keys = {"config": {"aspects": 4}, "epochs": 1} | source.get(architecture, {"vectors": "cbow"})
    export = PROJECT / "examples" / "reviews.csv"
    _, scores, run = on_file(architecture, export, architecture=architecture, **keys)
    assert (len(run["topics"]), -1 < scores["coherence"] < 1) == (4, True)


def test_words_that_always_meet_are_coherent():
    corpus = ["soup salad", "soup salad", "waiter host", "waiter host"]
    assert topic_models.coherence([["soup", "salad"]], corpus) == pytest.approx(1)
    assert topic_models.coherence([["soup", "host"]], corpus) < -0.7


@pytest.mark.parametrize(
    ("aspects", "cause"),
    [
        ([{"start": 5, "end": 99}], "row 3 has the span 5 to 99 in a text of 9"),
        ([{"start": 0, "end": 4, "term": "soup"}], "row 3 has 'soup' at a span that holds 'Cold'"),
        ([{"start": 5, "end": 9, "sentiment": "meh"}], "row 3 has the sentiment 'meh'"),
        (
            [{"start": 5, "end": 9, "opinions": ["Cold"]}],
            "row 3 has .'Cold'. where a list of spans",
        ),
        ([{"start": 0, "end": 9}, {"start": 5, "end": 9}], "row 3 has aspects that overlap"),
    ],
)
def test_a_bad_span_names_its_row(tmp_path, aspects, cause):
    rows = [{"text": "Fine", "aspects": []}, {"text": "Cold soup", "aspects": aspects}]
    (tmp_path / "terms.jsonl").write_text("\n\n".join(map(json.dumps, rows)))
    with pytest.raises(SuggestmineError, match=cause):
        read_own_file(tmp_path / "terms.jsonl", "terms")


def test_a_bad_sentiment_names_its_row(tmp_path):
    (tmp_path / "a.csv").write_text(
        "text,sentiment\nGreat flight today,positive\nLate again today,angry\n"
    )
    with pytest.raises(SuggestmineError, match=r"row 2 has 'angry'.*negative, neutral, positive"):
        read_own_file(tmp_path / "a.csv", "sentiment")

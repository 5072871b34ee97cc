import numpy as np
import pandas as pd
import pytest
import torch
from scipy.special import expit

from suggestmine.finetune.cleaning import cleaned
from suggestmine.finetune.metrics import calibration_error
from suggestmine.finetune.recipe import Recipe
from suggestmine.finetune.selftraining import self_train
from suggestmine.finetune.significance import mcnemar, paired_bootstrap, seed_interval
from suggestmine.finetune.targets import Examples, loss
from suggestmine.finetune.thresholds import best_threshold, chances_in_target
from suggestmine.finetune.tritraining import tri_train

LABELLED = Examples.from_table(pd.DataFrame({"text": list("abcd"), "label": [1, 0, 0, 0]}))


def test_a_yes_label_trains_the_sum_of_request_and_tip():
    targets = {name: torch.from_numpy(rows[:1]) for name, rows in LABELLED.targets.items()}
    outputs = {"logits": torch.tensor([[0.3, 0.2, 0.4, 0.1]]).log()}
    assert float(loss(outputs, targets, Recipe())) == pytest.approx(-np.log(0.5))


def test_upsampling_repeats_suggestions_and_class_weights_even_out_the_loss():
    assert LABELLED.balanced(class_weights=False, upsample=3).texts == list("aaabcd")
    assert LABELLED.balanced(class_weights=True, upsample=1).targets["label"].sum(
        0
    ) == pytest.approx([2, 2])


def test_a_suggestion_weight_scales_only_the_suggestion_side():
    weighted = LABELLED.weighted(np.full(4, 0.25)).targets["label"]
    assert weighted[:2].tolist() == [[0, 0.25], [1, 0]]


def test_each_member_learns_what_the_other_two_agree_on_until_validation_stalls():
    trained = []
    answers = [[1, 0, 0], [1, 1, 0], [0, 1, 0]]

    def train(examples, _):
        trained.append(examples)
        return len(trained) - 1

    best, history = tri_train(
        LABELLED,
        list("xyz"),
        train=train,
        predict=lambda member, _: np.array(answers[member % 3]),
        validate=lambda member: [0.5, 0.5, 0.5, 0.6, 0.9, 0.6, 0.6, 0.6, 0.6][member],
        rounds=9,
        seed=0,
    )
    assert (best, history) == (4, [0.5, 0.7, 0.6])
    assert len({tuple(examples.texts) for examples in trained[:3]}) == 3
    assert ["".join(examples.texts) for examples in trained[3:6]] == ["abcdyz", "abcdz", "abcdxz"]
    assert trained[3].targets["label"][4:].argmax(1).tolist() == [1, 0]


@pytest.mark.parametrize("first", [None, np.array([0.04, 0.01, 0.02, 0.03])])
def test_self_training_adds_the_surest_sentences_of_the_latest_ranking(first):
    trained = []

    def train(examples):
        trained.append(examples)
        return len(trained)

    def score(_, texts):
        return np.array([0.001, 0.002, 0.003, 0.004])

    last = self_train(
        LABELLED, list("wxyz"), first, train=train, score=score, shares=(0.25, 0.5), rounds=2
    )
    expected = ["abcd", "abcdwxz", "abcdwxz"] if first is None else ["abcdxyw", "abcdwxz"]
    assert (["".join(examples.texts) for examples in trained], last) == (expected, len(expected))
    assert trained[-1].targets["label"].argmax(1).tolist() == [1, 0, 0, 0, 0, 0, 1]


def test_cleaning_averages_copies_and_asks_a_judge_that_saw_none_of_them():
    table = pd.DataFrame({"text": ["Add it!", "b", "c", "add it"], "label": [1, 1, 0, 0]})
    asked = []

    def judge(examples, texts):
        asked.append((examples.texts, texts))
        return np.full(len(texts), 0.2)

    labels = cleaned(Examples.from_table(table), judge, folds=2).targets["label"]
    assert asked == [(["b"], ["Add it!", "c", "add it"]), (["Add it!", "c", "add it"], ["b"])]
    assert labels == pytest.approx(np.array([[0.65, 0.35], [0.4, 0.6], [0.9, 0.1], [0.65, 0.35]]))


@pytest.mark.parametrize(("prior", "direction"), [(0.1, 1), (0.8, -1)])
def test_the_prior_of_unlabelled_text_is_recovered_and_moves_the_threshold(prior, direction):
    chance = np.random.default_rng(0)

    def sample(share):
        labels = (chance.random(5000) < share).astype(int)
        # Neither centred nor calibrated, as scores are in a new domain.
        return expit(chance.normal(3 * labels - 4)), labels

    (scores, labels), (target, _) = sample(0.5), sample(prior)
    chances = chances_in_target(scores, labels, target)
    assert chances.mean() == pytest.approx(prior, abs=0.02)
    assert (
        np.sign(best_threshold([(target, chances)]) - best_threshold([(scores, labels)]))
        == direction
    )


def test_significance_tests_match_worked_examples():
    true = np.array([1, 0] * 50)
    worse = np.where(np.arange(100) < 10, 1 - true, true)
    assert mcnemar(true, worse, true) == (10, 0, pytest.approx(2 / 2**10))
    difference, (low, high), p_value = paired_bootstrap(true[None], worse[None], true)
    assert 0 < low < difference < high
    assert (difference, p_value < 0.01) == (pytest.approx(0.1), True)
    assert paired_bootstrap(worse[None], worse[None], true)[2] == 1
    assert seed_interval([1, 2, 3, 4, 5]) == pytest.approx(1.963, abs=0.001)


def test_threshold_and_calibration():
    scores, labels = np.array([0.01, 0.02, 0.12, 0.18]), np.array([0, 0, 1, 1])
    assert 0.02 < best_threshold([(scores, labels)]) <= 0.12
    assert calibration_error(scores, labels) == pytest.approx((0.03 + 1.7) / 4)

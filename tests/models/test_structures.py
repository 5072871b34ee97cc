import itertools

import pytest
import torch

from suggestmine.models import RncrfModel
from suggestmine.models.crf import Crf


def test_the_crf_agrees_with_trying_every_path():
    torch.manual_seed(0)
    crf, emissions = Crf(3), torch.randn(1, 6, 3)
    mask = torch.tensor([[1, 1, 1, 1, 0, 0]])
    moves = crf.transitions.weight
    totals = {
        path: emissions[0, range(4), path].sum()
        + sum(moves[step] for step in itertools.pairwise(path))
        for path in itertools.product(range(3), repeat=4)
    }
    assert tuple(crf.best_paths(emissions, mask)[0, :4].argmax(1).tolist()) == max(
        totals, key=totals.get
    )
    expected = torch.stack(list(totals.values())).logsumexp(0) - totals[2, 0, 1, 1]
    torch.testing.assert_close(
        crf.loss(emissions, torch.tensor([[2, 0, 1, 1, 0, 0]]), mask), expected
    )


def test_batching_by_depth_agrees_with_plain_recursion():
    torch.manual_seed(0)
    network = RncrfModel(RncrfModel.config_class(embedding_size=4, hidden_size=4, num_labels=5))
    torch.nn.init.normal_(network.relations.weight)
    words, heads, relations = torch.randn(7, 4), [1, 2, 2, 2, 3, 6, 6], [5, 1, 0, 9, 5, 2, 0]

    def state(at):
        children = [child for child, head in enumerate(heads) if head == at != child]
        matrices = network.relations.weight.view(-1, 4, 4)
        return (words[at] + sum(matrices[relations[c]] @ state(c) for c in children)).tanh()

    found = network._up_the_tree(words, torch.tensor(heads), torch.tensor(relations))
    torch.testing.assert_close(found, torch.stack(list(map(state, range(7)))))


def test_spacy_gives_each_word_its_head():
    pytest.importorskip("en_core_web_sm", reason="needs the parse extra and en_core_web_sm")
    network = RncrfModel(RncrfModel.config_class(embedding_size=4, num_labels=5))
    (tree,) = network.parse([["The", "soup", "was", "cold"]])
    assert [ahead for ahead, *_ in tree] == [1, 1, 0, -1]

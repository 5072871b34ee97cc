"""GloVe (Pennington et al., 2014), which gensim can load but not train."""

import numpy as np
import torch
from scipy.sparse import coo_array

from suggestmine.runtime.model import Array

_WINDOW = 10
_FULL_WEIGHT_COUNT = 10
_BATCH = 4096


def train_glove(sentences: list[list[int]], words: int, size: int, epochs: int = 12) -> Array:
    """Fit ``word · context + biases`` to the log of how often each pair occurs together."""
    pairs = _cooccurrences(sentences, words)
    rows, columns = torch.from_numpy(pairs.row).long(), torch.from_numpy(pairs.col).long() + words
    counts = torch.from_numpy(pairs.data).float()
    weights = (counts / _FULL_WEIGHT_COUNT).clamp(max=1) ** 0.75
    generator = torch.Generator().manual_seed(0)
    # Words, then contexts. The last column is the bias.
    table = (torch.rand(2 * words, size + 1, generator=generator) - 0.5) / size**0.5
    squares = torch.ones(2 * words)
    for _ in range(epochs):
        for batch in torch.randperm(len(counts), generator=generator).split(_BATCH):
            word, context = table[rows[batch]], table[columns[batch]]
            fitted = (word[:, :-1] * context[:, :-1]).sum(1) + word[:, -1] + context[:, -1]
            error = (weights[batch] * (fitted - counts[batch].log())).unsqueeze(1)
            word[:, -1] = context[:, -1] = 1
            for ids, gradient in ((rows[batch], error * context), (columns[batch], error * word)):
                # AdaGrad, with one accumulator a vector.
                squares.index_add_(0, ids, gradient.square().sum(1))
                table.index_add_(0, ids, gradient * (-0.3 / squares[ids].sqrt()).unsqueeze(1))
    return (table[:words, :-1] + table[words:, :-1]).numpy()


def _cooccurrences(sentences: list[list[int]], words: int) -> coo_array:
    tokens = np.array([token for sentence in sentences for token in sentence])
    owners = np.repeat(np.arange(len(sentences)), list(map(len, sentences)))
    total = coo_array((words, words)).tocsr()
    for distance in range(1, _WINDOW + 1):
        together = owners[distance:] == owners[:-distance]
        left, right = tokens[:-distance][together], tokens[distance:][together]
        total += coo_array((np.full(len(left), 1 / distance), (left, right)), (words, words))
    return (total + total.T).tocoo()

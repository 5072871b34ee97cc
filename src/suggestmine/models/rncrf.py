"""RNCRF (Wang et al., 2016): a recursive network over the dependency tree, under a CRF."""

from functools import cache
from typing import Any

import torch
from torch import nn
from transformers import PreTrainedConfig
from transformers.modeling_outputs import TokenClassifierOutput

from .crf import Crf
from .layers import Classifier, with_neighbours

# The labels of spaCy's English pipelines. Number 0 is for any other.
_RELATIONS = """acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp compound conj
csubj dative dep det dobj expl intj mark neg nmod npadvmod nsubj nsubjpass nummod oprd parataxis
pcomp pobj poss preconj predet prep prt punct quantmod relcl xcomp ROOT""".split()
_PARTS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB".split()
_NUMBERS = {name: n for names in (_RELATIONS, _PARTS) for n, name in enumerate(names, 1)}


class RncrfConfig(PreTrainedConfig):
    model_type = "suggestmine-rncrf"

    def __init__(
        self,
        vocab_size: int = 4,
        embedding_size: int = 300,
        hidden_size: int = 96,
        dropout: float = 0.3,
        parser: str = "en_core_web_sm",
        **kwargs: Any,
    ) -> None:
        self.vocab_size = vocab_size
        self.embedding_size = embedding_size
        self.hidden_size = hidden_size
        self.dropout = dropout
        self.parser = parser
        super().__init__(**kwargs)


class RncrfModel(Classifier):
    """A word's state is ``tanh(W x + b + the sum over its children of W_relation h)``."""

    config_class = RncrfConfig

    def __init__(self, config: RncrfConfig) -> None:
        super().__init__(config)
        size = config.hidden_size
        self.embed_tokens = nn.Embedding(config.vocab_size, config.embedding_size)
        self.dropout = nn.Dropout(config.dropout)
        self.word = nn.Linear(config.embedding_size, size)
        self.part = nn.Embedding(len(_PARTS) + 1, size)
        self.role = nn.Embedding(len(_RELATIONS) + 1, size)
        self.relations = nn.Linear(size, size * (len(_RELATIONS) + 1), bias=False)
        self.emissions = nn.Sequential(
            nn.Linear(7 * size, 2 * size), nn.ReLU(), nn.Linear(2 * size, self.classes)
        )
        self.crf = Crf(self.classes)
        self.post_init()

    def parse(self, sentences: list[list[str]]) -> list[list[tuple[int, int, int]]]:
        """For each word: how far ahead its head is, its relation and its part of speech."""
        nlp, make_doc = _spacy(self.config.parser)
        return [
            [(t.head.i - t.i, _NUMBERS.get(t.dep_, 0), _NUMBERS.get(t.pos_, 0)) for t in doc]
            for doc in nlp.pipe(make_doc(nlp.vocab, words) for words in sentences)
        ]

    def forward(
        self,
        input_ids: torch.Tensor,
        parse: torch.Tensor,
        attention_mask: torch.Tensor | None = None,
        labels: torch.Tensor | None = None,
        **kwargs: Any,
    ) -> TokenClassifierOutput:
        """``parse`` is ``[batch, tokens, 3]``, from ``parse()``, with zeros for markers and padding."""
        mask = torch.ones_like(input_ids) if attention_mask is None else attention_mask
        ahead, relations, parts = parse.unbind(-1)
        words = self.word(self.dropout(self.embed_tokens(input_ids))).float()
        words = words + self.part(parts) + self.role(relations)
        # A head beyond the end of a cut sentence leaves its child a root.
        places = torch.arange(mask.shape[1], device=mask.device) + ahead
        ahead = ahead * ((places >= 0) & (places < mask.sum(1, keepdim=True)))
        heads = torch.arange(mask.numel(), device=mask.device) + ahead.flatten()
        states = self._up_the_tree(words.flatten(0, 1), heads, relations.flatten())
        own = torch.cat([states.view_as(words), words.tanh()], dim=-1)
        features = torch.cat([with_neighbours(own, mask), states[heads].view_as(words)], dim=-1)
        emissions = self.emissions(self.dropout(features)).float()
        return TokenClassifierOutput(
            loss=None if labels is None else self.crf.loss(emissions, labels.clamp(min=0), mask),
            logits=emissions if self.training else self.crf.best_paths(emissions, mask),
        )

    def _up_the_tree(
        self, sums: torch.Tensor, heads: torch.Tensor, relations: torch.Tensor
    ) -> torch.Tensor:
        """All the words of a batch that are at one depth go up together, the deepest first."""
        depths = torch.zeros_like(heads)
        ancestors = torch.arange(len(heads), device=heads.device)
        while (climbing := heads[ancestors] != ancestors).any():
            depths, ancestors = depths + climbing, heads[ancestors]
        for depth in range(int(depths.max()), 0, -1):
            (level,) = (depths == depth).nonzero(as_tuple=True)
            each = self.relations(sums[level].tanh()).view(len(level), -1, sums.shape[1])
            sent = each[torch.arange(len(level), device=level.device), relations[level]]
            sums = sums.index_add(0, heads[level], sent.float())
        return sums.tanh()


@cache
def _spacy(name: str) -> tuple[Any, Any]:
    try:
        import spacy

        return spacy.load(name, exclude=["ner", "lemmatizer"]), spacy.tokens.Doc
    except (ImportError, OSError) as error:
        raise ImportError(
            f"RNCRF needs spaCy and its pipeline: pip install spacy && spacy download {name}"
        ) from error

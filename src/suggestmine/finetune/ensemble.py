"""Several trained runs that answer as one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from suggestmine.finetune.thresholds import log_odds
from suggestmine.runtime import Model, Outputs


@dataclass(frozen=True)
class Ensemble:
    """Averages log-odds, so that a member whose scores are all near zero still has its say."""

    members: list[Model]
    threshold: float = 0.5

    def run(self, texts: Sequence[str], *, tag: bool = False) -> Outputs:
        return Outputs(expit(np.mean([log_odds(m.scores(texts)) for m in self.members], axis=0)))

"""A model folder or Hub id in, probabilities out. An exported model needs no torch."""

from suggestmine.runtime.loading import BUNDLED, load_model
from suggestmine.runtime.model import Model, Outputs

__all__ = ["BUNDLED", "Model", "Outputs", "load_model"]

"""The project's own architectures. Importing this registers them with the ``Auto`` classes.

Each module is also copied into saved models as remote code, so it may import only torch,
transformers and, as ``from .sibling import Name``, its siblings.
"""

from transformers import AutoConfig, AutoModelForSequenceClassification

from .multihead import MultiHeadConfig, MultiHeadModel
from .pooling import PoolingConfig, PoolingModel
from .recurrent import RecurrentConfig, RecurrentModel

for _model in (MultiHeadModel, PoolingModel, RecurrentModel):
    _config = _model.config_class
    AutoConfig.register(_config.model_type, _config)
    AutoModelForSequenceClassification.register(_config, _model)
    _config.register_for_auto_class()
    _model.register_for_auto_class("AutoModelForSequenceClassification")

__all__ = [
    "MultiHeadConfig",
    "MultiHeadModel",
    "PoolingConfig",
    "PoolingModel",
    "RecurrentConfig",
    "RecurrentModel",
]

"""The project's own architectures. Importing this registers them with the ``Auto`` classes.

Each module is also copied into saved models as remote code, so it may import only torch,
transformers and, as ``from .sibling import Name``, its siblings.
"""

from transformers import (
    AutoConfig,
    AutoModelForSequenceClassification,
    AutoModelForTokenClassification,
)

from .abae import AbaeModel
from .cmla import CmlaModel
from .multihead import MultiHeadConfig, MultiHeadModel
from .pooling import PoolingModel
from .recurrent import RecurrentModel
from .rncrf import RncrfModel

TAGGERS = (CmlaModel, RncrfModel)

for _model in (AbaeModel, MultiHeadModel, PoolingModel, RecurrentModel, *TAGGERS):
    _auto = (
        AutoModelForTokenClassification if _model in TAGGERS else AutoModelForSequenceClassification
    )
    _config = _model.config_class
    AutoConfig.register(_config.model_type, _config)
    _auto.register(_config, _model)
    _config.register_for_auto_class()
    _model.register_for_auto_class(_auto.__name__)

__all__ = [
    "AbaeModel",
    "CmlaModel",
    "MultiHeadConfig",
    "MultiHeadModel",
    "PoolingModel",
    "RecurrentModel",
    "RncrfModel",
]

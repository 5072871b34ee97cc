import os
import shutil
from pathlib import Path

os.environ.update(
    HF_EVALUATE_OFFLINE="1",
    HF_UPDATE_DOWNLOAD_COUNTS="0",
    HF_HUB_DISABLE_TELEMETRY="1",
    GRADIO_ANALYTICS_ENABLED="False",
)

import pytest
from hypothesis import settings
from support import PROJECT, toy_sentences

from suggestmine import Miner

settings.register_profile("quick", derandomize=True, max_examples=150, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def miner():
    return Miner.from_pretrained()


@pytest.fixture(scope="session")
def example_report(miner):
    return miner.mine(PROJECT / "examples" / "reviews.csv", by="version")


@pytest.fixture(scope="session")
def public_data():
    folder = Path(os.environ.get("SUGGESTMINE_DATA") or PROJECT.parent / "shared" / "data")
    if not (folder / "task9").is_dir():
        pytest.skip("needs the public source files: set SUGGESTMINE_DATA to their folder")
    return folder


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not path:
        pytest.skip("needs Chromium: put it on PATH, or set CHROMIUM to it")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def toy_base(tmp_path_factory):
    """A two-layer BERT with a small vocabulary, standing in for a pretrained encoder."""
    from transformers import BertConfig, BertModel, BertTokenizer, set_seed

    folder = tmp_path_factory.mktemp("base")
    words = sorted({word for text, _ in toy_sentences() for word in text.lower().split()})
    vocabulary = {
        w: i for i, w in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words])
    }
    BertTokenizer(vocab=vocabulary).save_pretrained(folder)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_attention_heads": 2}
    set_seed(0)
    config = BertConfig(
        vocab_size=len(vocabulary), num_hidden_layers=2, initializer_range=0.1, **sizes
    )
    BertModel(config).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def toy_datasets(tmp_path_factory):
    import pandas as pd

    from datasets_scripts.writing import Description, write

    folder = tmp_path_factory.mktemp("datasets")
    table = pd.DataFrame(toy_sentences(), columns=["text", "label"]).sample(frac=1, random_state=0)
    splits = {"train": table[:130], "validation": table[130:160], "test": table[160:]}
    labels = {"label": ("not_suggestion", "suggestion")}
    write(
        Description("toy", "Toy", "cc-by-4.0", "a template", labels, "Made up."),
        {"default": splits},
        folder,
    )
    unlabelled = {"default": {"train": table[:60][["text"]]}}
    write(Description("loose", "Loose", "unknown", "nobody", {}, "Made up."), unlabelled, folder)
    return folder


@pytest.fixture(scope="session")
def train_toy(toy_datasets, tmp_path_factory):
    """Train a recipe on the toy data. Returns the run folder and the results."""
    from support import Workbench

    return Workbench(toy_datasets, tmp_path_factory.mktemp("work"))

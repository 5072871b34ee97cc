import re
import shutil
import socket
import subprocess
import sys

import pytest
from fake_hub import TOKEN, FakeHub
from huggingface_hub import HfApi, ModelCard
from support import PROJECT, TOY_GRU, Workbench

from datasets_scripts import airline, lap14, rest14, reviews, task9, triplets, writing
from hub.publish import Publisher
from hub.stage import stage
from suggestmine import SuggestmineError


@pytest.fixture(scope="module")
def staged(toy_datasets, tmp_path_factory):
    import pandas as pd

    root = tmp_path_factory.mktemp("staging")
    bench = Workbench(shutil.copytree(toy_datasets, root / "datasets"), root)
    bench("gru-small", description="A toy.", **TOY_GRU)
    for script in (task9, reviews, airline, rest14, lap14, triplets):
        writing.write(
            script.DESCRIPTION,
            {"default": {"train": pd.DataFrame({"text": ["a"]})}},
            bench.datasets,
        )
    for name in ("default", "paper-bert"):
        shutil.copy(PROJECT / "training" / "results" / f"{name}.json", root / "results")
    lines = list(stage(bench.datasets, root / "runs", root / "results", root / "hub"))
    assert next(line for line in lines if "left out" in line).startswith("model paper-bert")
    return root / "hub"


@pytest.fixture
def hub():
    with FakeHub() as server:
        yield server
        server.shutdown()


def publish(hub, staged, **options):
    return list(Publisher(HfApi(endpoint=hub.url, token=TOKEN), "acme", **options).publish(staged))


def test_cards_carry_the_figures_licence_and_credit(staged):
    card = ModelCard.load(staged / "models" / "suggestmine-default" / "README.md")
    assert card.data.license == "cc-by-nc-sa-4.0"
    assert ("task9_a/test", "f1") in {
        (r.dataset_name, r.metric_type) for r in card.data.eval_results
    }
    assert "labelled by a language model" in card.text
    assert "LABEL_0" not in card.content
    assert (
        ModelCard.load(staged / "models" / "suggestmine-gru-small" / "README.md").data.license
        == "cc-by-4.0"
    )


def test_a_clean_process_loads_everything_by_id_and_runs_the_cards_snippets(hub, staged, tmp_path):
    options = {"env": hub.environment(tmp_path), "text": True, "timeout": 200}
    subprocess.run(
        [sys.executable, "-m", "hub.publish", "acme", "--staged", staged],
        cwd=PROJECT,
        check=True,
        **options,
    )
    cards = [
        hub.repositories["model", f"acme/suggestmine-{name}"]["README.md"]
        for name in ("default", "gru-small")
    ]
    snippets = [re.findall(r"```python\n(.*?)```", card.decode(), re.DOTALL) for card in cards]
    program = [
        "import datasets; datasets.config.USE_PARQUET_EXPORT = False",
        "print(datasets.load_dataset('acme/suggestmine-toy')['test'].num_rows)",
        *(pair[0] for pair in snippets),
        *(pair[1] for pair in snippets),
        "from suggestmine.web.shelf import Shelf; print(list(Shelf('acme').load()[0]))",
    ]
    lines = subprocess.check_output(
        [sys.executable, "-c", "\n".join(program)], cwd=tmp_path, **options
    ).splitlines()
    assert lines[0] == "40"
    assert "'label': 'request'" in lines[1]
    assert "suggestion'" in lines[2]
    assert "kind='request'" in lines[3]
    assert "Prediction(" in lines[4]
    assert lines[5] == "['Default', 'GRU']"


def test_only_changes_are_uploaded_and_a_dry_run_uploads_nothing(hub, staged, tmp_path):
    copy = shutil.copytree(staged / "datasets", tmp_path / "datasets").parent
    assert all("would upload" in line for line in publish(hub, copy, dry_run=True))
    assert hub.repositories == {}
    publish(hub, copy)
    assert hub.private == {
        ("dataset", f"acme/suggestmine-{name}")
        for name in ("loose", "reviews", "airline", "rest14", "lap14", "triplets")
    }
    hub.uploads.clear()
    assert all(line.endswith("up to date") for line in publish(hub, copy))
    old = next(copy.glob("datasets/suggestmine-toy/default/test-*"))
    old.rename(old.with_name("new.parquet"))
    publish(hub, copy)
    assert hub.uploads == [("acme/suggestmine-toy", "default/new.parquet")]
    assert f"default/{old.name}" not in hub.repositories["dataset", "acme/suggestmine-toy"]


def test_unlicensed_data_does_not_go_into_a_public_repository(hub, staged):
    hub.repositories["dataset", "acme/suggestmine-airline"] = {}
    with pytest.raises(SuggestmineError, match="--public-unlicensed"):
        publish(hub, staged)
    assert hub.uploads == []


@pytest.mark.parametrize(
    ("status", "advice"),
    [(401, "hf auth login"), (402, "paid plan"), (403, "write token"), (429, "Wait")],
)
def test_a_refusal_says_what_to_do_and_never_shows_the_token(hub, staged, status, advice):
    hub.refusal = status
    with pytest.raises(SuggestmineError, match=advice) as raised:
        publish(hub, staged)
    assert TOKEN not in str(raised.value)


def test_a_broken_connection_says_what_to_do(staged):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        api = HfApi(endpoint=f"http://127.0.0.1:{unanswered.getsockname()[1]}", token=TOKEN)
        with pytest.raises(SuggestmineError, match="connection to the Hub failed"):
            list(Publisher(api, "acme").publish(staged))


def test_a_missing_token_says_how_to_log_in(hub, tmp_path):
    command, environment = (
        [sys.executable, "-m", "hub.publish", "acme"],
        hub.environment(tmp_path) | {"HF_TOKEN": ""},
    )
    result = subprocess.run(
        command, cwd=PROJECT, env=environment, capture_output=True, text=True, check=False
    )
    assert (result.returncode, "hf auth login" in result.stderr) == (1, True)


def test_the_staged_space_runs_from_its_own_copy_of_the_package(staged):
    from gradio_client import Client

    folder = staged / "spaces" / "suggestmine"
    program = "import runpy, suggestmine; print(suggestmine.__file__); runpy.run_path('app.py')"
    with subprocess.Popen(
        [sys.executable, "-Buc", program], cwd=folder, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            assert server.stdout.readline().startswith(str(folder))
            url = server.stdout.readline().split()[-1]
            assert url.startswith("http://127.0.0.1:")
            assert (
                Client(url).predict("Please add tabs.", api_name="/classify")[0]["kind"]
                == "request"
            )
        finally:
            server.terminate()

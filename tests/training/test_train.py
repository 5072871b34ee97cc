import json
import os
import re
import subprocess
import sys
import time

import pytest
from safetensors.numpy import load_file
from support import PROJECT, TOY_GRU

from hub.cards import model_card
from suggestmine import Miner, SuggestmineError
from suggestmine.finetune.data import Datasets
from suggestmine.finetune.recipe import Recipe, load_recipe
from suggestmine.finetune.results import changed_keys
from training import tables
from training.compare import compare
from training.train import main

SCRIPT = str(PROJECT / "training" / "train.py")


def f1(results):
    return results["runs"][0]["scores"]["toy/test"]["f1"]


def test_an_encoder_trains_exports_and_teaches_a_student(train_toy, toy_base):
    folder, results = train_toy(
        "teacher", base=toy_base, int8=True, seeds=[1, 2], threshold="validation"
    )
    assert f1(results) == 1
    assert [run["seed"] for run in results["runs"]] == [1, 2]
    assert len(results["runs"][0]["predictions"]["toy/test"]) == 40
    assert set(results["data"]) == {"toy/train", "toy/validation", "toy/test"}
    # A yes-or-no model borrows its kinds from the bundled one.
    assert [p.kind for p in Miner.from_pretrained(folder).predict(["please add a map"])] == [
        "request"
    ]

    keys = {
        "teachers": ["teacher/seed-1"],
        "unlabelled": ["loose/train"],
        "sentence_encoder": toy_base,
        "neighbour_weight": 0.1,
    }
    _, student = train_toy(
        "student", architecture="multihead", base=toy_base, invented_sentences=9, **keys
    )
    assert (f1(student), student["runs"][0]["examples"]) == (1, 130 + 60 + 9)

    keys |= {
        "start_from": "student/seed-1",
        "unlabelled_share": 0,
        "epochs": 0.1,
        "learning_rate": 0,
    }
    _, resumed = train_toy("resumed", architecture="multihead", base=toy_base, **keys)
    assert (f1(resumed), resumed["runs"][0]["examples"]) == (1, 130)

    paths = [train_toy.folder / "results" / f"{name}.json" for name in ("teacher", "student")]
    assert "0 rows right only in the first" in compare(*paths, Datasets(train_toy.datasets))[2]


def test_tri_training_runs_on_a_frozen_encoder(train_toy, toy_base):
    keys = {"config": {"filter_widths": [2], "filters": 16}, "unlabelled": ["loose/train"]}
    keys["threshold"] = "validation"
    _, results = train_toy(
        "tri", architecture="pooling", base=toy_base, tri_training_rounds=1, **keys
    )
    assert (f1(results), len(results["runs"][0]["rounds"])) == (1, 2)


def test_masked_training_cleaning_self_training_and_an_ensemble_build_on_each_other(
    train_toy, toy_base
):
    keys = {"masked_text": ["loose/train"], "masked_epochs": 2, "learning_rate": 0}
    folder, _ = train_toy("only-masked", base=toy_base, epochs=0.1, **keys)
    name = "encoder.layer.0.output.dense.weight"
    before = load_file(f"{toy_base}/model.safetensors")
    assert (load_file(folder / "model.safetensors")[f"bert.{name}"] != before[name]).any()

    _, first = train_toy("cleaned", base=toy_base, cleaning_folds=2)
    folder, second = train_toy(
        "self-trained",
        architecture="pooling",
        base=toy_base,
        keep_layers=[0],
        config={"filter_widths": [2], "filters": 16},
        unlabelled=["loose/train"],
        self_training_rounds=2,
        first_ranking=["cleaned/seed-1"],
    )
    card = model_card("self-trained", second, train_toy.datasets, {"id2label": {}})
    assert "- Loose (licence: unknown), used without labels." in card
    saved = load_file(folder / "model.safetensors")
    assert (saved[f"encoder.{name}"] == before[name]).all()
    assert not any(".layer.1." in key for key in saved)

    members = ["cleaned/seed-1", "self-trained/seed-1"]
    keys = {"threshold": "validation", "prior_from": "toy/test", "train": []}
    _, both = train_toy("both", architecture="ensemble", members=members, **keys)
    assert (f1(first), f1(second), f1(both)) == (1, 1, 1)
    share = Datasets(train_toy.datasets).read("toy/test")["label"].mean()
    assert both["runs"][0]["prior"] == pytest.approx(share, abs=0.05)


def test_running_one_seed_never_loses_or_mixes_the_others(train_toy):
    def seeds(seed, **keys):
        main([*train_toy.arguments("seeds", seeds=[1, 2], **TOY_GRU, **keys), f"--seeds={seed}"])
        return [run["seed"] for run in train_toy.outcome("seeds")[1]["runs"]]

    assert [seeds(2), seeds(1)] == [[2], [1, 2]]
    with pytest.raises(SuggestmineError, match=r"Seed 2 in .* is from another recipe"):
        seeds(1, threshold=0.6)
    assert seeds(2) == [1, 2]
    with pytest.raises(SuggestmineError, match="add 3 to the seeds"):
        seeds(3)


def test_accelerate_launches_two_processes_on_loopback(train_toy):
    launch = [
        sys.executable,
        "-m",
        "accelerate.commands.launch",
        "--multi_gpu",
        "--num_processes=2",
    ]
    command = [
        *launch,
        "--main_process_ip=127.0.0.1",
        SCRIPT,
        *train_toy.arguments("two", unlabelled=["loose/train"], self_training_rounds=1, **TOY_GRU),
    ]
    subprocess.run(command, check=True, env=os.environ | {"GLOO_SOCKET_IFNAME": "lo"}, timeout=200)
    _, results = train_toy.outcome("two")
    assert (results["runs"][0]["processes"], f1(results)) == (2, 1)


def test_a_killed_run_resumes_from_its_checkpoint(train_toy, capsys):
    keys = TOY_GRU | {"epochs": 30}
    arguments = train_toy.arguments("killed", **keys)
    with subprocess.Popen(
        [sys.executable, SCRIPT, *arguments, "--checkpoint-seconds=0"]
    ) as process:
        while process.poll() is None and not list(
            train_toy.folder.glob("runs/killed/*/checkpoint-??0/trainer_state.json")
        ):
            time.sleep(0.01)
        process.kill()
    _, results = train_toy("killed", **keys)
    epochs = [
        float(epoch) for epoch in re.findall(r"'loss'.*'epoch': '(.+?)'", capsys.readouterr().out)
    ]
    assert (epochs[0] > 9, epochs[-1], f1(results)) == (True, 30, 1)
    assert [path.name for path in train_toy.folder.glob("runs/killed/*")] == ["seed-1"]


def test_pooled_training_data_loses_the_scored_sentences(toy_datasets):
    datasets = Datasets(toy_datasets)
    recipe = Recipe(train=("toy/train", "toy/test"), test=("toy/test",))
    assert len(datasets.pooled(recipe.train, recipe)) == 130
    first, second = (
        set(datasets.read(f"toy/train{part}")["text"]) for part in ("[:70%]", "[70%:]")
    )
    assert (len(first | second), first & second) == (130, set())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("epoch: 3", "epoch: not a recipe key"),
        ("epochs: many", "epochs: "),
        ("train: [a/b]", "needs base"),
        ("architecture: ensemble", "needs members"),
        ("{architecture: ensemble, members: [a], seeds: [1, 2]}", "is one run"),
        ("{architecture: tfidf, train: [a/b], threshold: 0.3}", "takes no threshold"),
        ("{train: [a/b], base: c, members: [d]}", "nothing else has members"),
        ("{train: [a/b], base: c, prior_from: a/d}", "needs threshold: validation"),
        ("{train: [a/b], base: c, self_training_rounds: 1}", "needs unlabelled"),
        ("{train: [a/b], base: c, self_training_shares: [0.6, 0.6]}", "add up to 1"),
        ("{train: [a/b], base: c, cleaning_folds: 1}", "at least 2"),
    ],
)
def test_a_mistake_in_a_recipe_is_named(tmp_path, text, cause):
    (tmp_path / "recipe.yaml").write_text(text)
    with pytest.raises(SuggestmineError, match=cause):
        load_recipe(tmp_path / "recipe.yaml")


@pytest.mark.parametrize(
    "path", sorted((PROJECT / "training" / "recipes").glob("*.yaml")), ids=lambda p: p.stem
)
def test_each_recipe_is_valid_and_matches_its_results(path):
    recipe = load_recipe(path)
    assert recipe.description
    results = PROJECT / "training" / "results" / f"{path.stem}.json"
    if results.exists():
        assert not changed_keys(json.loads(results.read_text())["recipe"], recipe)


def test_the_results_page_is_up_to_date():
    assert tables.PAGE.read_text(encoding="utf-8") == tables.page()

import pickle
import shutil
import sys

import pandas as pd
import pytest
from datasets import Dataset
from support import PROJECT

from suggestmine import Miner, SuggestmineError
from suggestmine.batch import Annotator

TABLE = pd.read_csv(PROJECT / "examples" / "reviews.csv", dtype=str, na_filter=False)
ANNOTATOR = Annotator("review")


@pytest.fixture(scope="module")
def expected():
    return ANNOTATOR(TABLE.to_dict("list"))["suggestmine"].to_pylist()


def findings(report):
    content = report.to_dict()
    return [
        (t["id"], t["name"], t["reviews"], [m["text"] for m in t["mentions"]])
        for t in content["themes"]
    ], [(a["name"], a["reviews"]) for a in content["aspects"]]


def test_only_the_settings_are_pickled(expected):
    assert len(pickle.dumps(ANNOTATOR)) < 200


def test_datasets_map_in_two_processes_gives_the_same_answers(expected):
    mapped = Dataset.from_pandas(TABLE).map(ANNOTATOR, batched=True, batch_size=50, num_proc=2)
    assert list(mapped["suggestmine"]) == expected


def test_empty_and_foreign_rows_keep_their_place():
    texts = [None, "Das Zimmer war leider viel zu klein und sehr laut.", "Please add tabs."]
    empty, foreign, (request,) = Annotator()({"text": texts})["suggestmine"].to_pylist()
    assert (empty, foreign, request["kind"]) == ([], None, "request")
    with pytest.raises(SuggestmineError, match="Pass one of these as text_column: body"):
        Annotator()({"body": texts})


def test_parquet_output_gives_the_report_without_the_model(miner, tmp_path, monkeypatch):
    Dataset.from_pandas(TABLE).map(ANNOTATOR, batched=True).to_parquet(tmp_path / "out.parquet")
    idle = Miner.from_pretrained()
    run = type(idle._model).run
    direct = findings(miner.mine(TABLE))
    monkeypatch.setattr(
        type(idle._model), "run", lambda m, texts, **k: run(m, texts, **k) if not texts else 1 / 0
    )
    assert findings(idle.mine(tmp_path / "out.parquet")) == direct


def test_spark_gives_the_same_answers(expected, miner, tmp_path, monkeypatch):
    sql = pytest.importorskip("pyspark.sql", reason="needs the spark extra")
    if not shutil.which("java"):
        pytest.skip("needs Java")
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    settings = {"spark.ui.enabled": "false", "spark.driver.host": "127.0.0.1"}
    with sql.SparkSession.builder.master("local[2]").config(map=settings).getOrCreate() as spark:
        reviews = spark.createDataFrame(TABLE)
        analysed = reviews.mapInArrow(ANNOTATOR, ANNOTATOR.spark_schema(reviews.schema))
        analysed.write.parquet(str(tmp_path / "analysed"))
    assert (
        list(Dataset.from_parquet(str(tmp_path / "analysed" / "*.parquet"))["suggestmine"])
        == expected
    )
    assert findings(miner.mine(tmp_path / "analysed")) == findings(miner.mine(TABLE))


def test_parts_may_differ_in_their_columns_and_have_other_files_beside_them(miner, tmp_path):
    for country, extra in (("de", {}), ("uk", {"rating": [4]})):
        (tmp_path / f"country={country}").mkdir()
        part = tmp_path / f"country={country}" / "part.parquet"
        pd.DataFrame({"review": ["Please add some tabs."]} | extra).to_parquet(part)
    shutil.copytree(part.parent, tmp_path / "_temporary")
    (tmp_path / "README.md").write_text("Our reviews")
    reviews = miner.mine(tmp_path, by="country").reading.reviews
    assert [(r.group, r.rating) for r in reviews] == [("de", None), ("uk", 4)]

import csv

import pytest
import yaml
from support import PROJECT

from suggestmine import SuggestmineError
from suggestmine.cli import main
from suggestmine.themes.saved import read_theme_file

EXAMPLES = PROJECT / "examples" / "reviews.csv"
with EXAMPLES.open(encoding="utf-8") as file:
    ROWS = list(csv.DictReader(file))


def named(themes, word):
    def words(theme):
        return str(theme["examples"] if isinstance(theme, dict) else theme.name).lower()

    return max(themes, key=lambda theme: words(theme).count(word))


def test_a_run_with_its_own_theme_file_changes_nothing(miner, example_report, tmp_path):
    example_report.save(tmp_path)
    again = miner.mine(EXAMPLES, by="version", themes=tmp_path / "themes.yaml")
    assert again.to_dict() == example_report.to_dict()
    assert again.findings.theme_file == example_report.findings.theme_file


def test_ids_and_edits_carry_over_to_other_reviews(miner, tmp_path):
    first = miner.mine(ROWS[:130])
    document = yaml.safe_load(first.findings.theme_file)
    dark, ads, metric, offline = (
        named(document["themes"], w) for w in ("dark", "ads", "metric", "offline")
    )
    dark.update(name="No: 2.10 night theme", status="shipped")
    ads.update(status="hidden")
    metric.update(merge_into=offline["id"])
    document["themes"].append(
        {"name": "Voice", "examples": ["Add voice control", "Let me control it by voice"]}
    )
    edited = "# my own comment\n" + yaml.safe_dump(document, sort_keys=False)
    (tmp_path / "themes.yaml").write_text(edited, encoding="utf-8")

    extra = [
        "Please add voice control.",
        "Please add a calorie counter.",
        "It needs a calorie counter.",
    ]
    second = miner.mine(
        ROWS[130:] + [{"review": text} for text in extra], themes=tmp_path / "themes.yaml"
    )
    themes = {theme.id: theme for theme in second.themes}
    assert (themes[dark["id"]].name, themes[dark["id"]].status) == (
        "No: 2.10 night theme",
        "shipped",
    )
    assert not themes[dark["id"]].new
    assert [theme.id for theme in second.findings.hidden] == [ads["id"]]
    assert metric["id"] not in themes
    assert any("metric" in mention.text.lower() for mention in themes[offline["id"]].mentions)
    assert extra[0] in [mention.text for mention in named(second.themes, "voice").mentions]
    assert named(second.themes, "calorie").new
    assert second.findings.theme_file.startswith(edited)


def test_edits_in_the_output_folder_are_used_and_never_overwritten(miner, tmp_path):
    command = ["mine", str(EXAMPLES), "-o", str(tmp_path)]
    main(command)
    path = tmp_path / "themes.yaml"
    edited = path.read_text(encoding="utf-8").replace("name: ", "name: Mine ", 1)
    path.write_text(edited, encoding="utf-8")
    main(command)
    assert '"Mine ' in (tmp_path / "report.json").read_text(encoding="utf-8")
    miner.mine(["Please add tabs."] * 2).save(tmp_path)
    assert path.read_text(encoding="utf-8") == edited
    assert "tabs" in (tmp_path / "themes-1.yaml").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("themes", "cause"),
    [
        ("- name: a: b", "line 3: not valid YAML"),
        ("- {name: Tabs, examples: [Add tabs], status: hidden, status: open}", "repeats a key"),
        ("- name: Tabs", "needs a list of example sentences"),
        ("- {name: Tabs, examples: [Add tabs], stauts: open}", "has the key stauts"),
        ("- {name: Tabs, examples: [Add tabs], status: done}", "status must be one of"),
        ("- {name: Tabs, examples: [Add tabs], merge_into: r-1}", "unknown id, r-1"),
        ("- {id: a, name: Tabs, examples: [Add tabs], merge_into: a}", "merged into itself"),
        (
            "- {id: a, name: A, examples: [b]}\n- {id: a, name: C, examples: [d]}",
            "repeats the id a",
        ),
    ],
)
def test_a_mistake_in_the_theme_file_is_named(tmp_path, themes, cause):
    (tmp_path / "themes.yaml").write_text(f"format_version: 1\nthemes:\n{themes}\n")
    with pytest.raises(SuggestmineError, match=cause):
        read_theme_file(tmp_path / "themes.yaml")


def test_a_newer_format_is_refused(tmp_path):
    (tmp_path / "themes.yaml").write_text("format_version: 2\nthemes: []\n")
    with pytest.raises(SuggestmineError, match="format_version is 2"):
        read_theme_file(tmp_path / "themes.yaml")


def test_edits_that_a_run_took_up_survive_a_run_with_last_weeks_file(miner, tmp_path):
    miner.mine(ROWS[:60]).save(tmp_path / "old")
    old, path = tmp_path / "old" / "themes.yaml", tmp_path / "themes.yaml"
    miner.mine(ROWS, themes=old).save(tmp_path)
    with path.open("a", encoding="utf-8") as file:
        file.write("- {name: My own, examples: [Add voice control]}\n")
    for themes in (path, old):
        miner.mine(ROWS, themes=themes).save(tmp_path)
    assert "My own" in path.read_text(encoding="utf-8")


def test_a_theme_moved_to_another_kind_keeps_its_reviews(miner, example_report, tmp_path):
    document = yaml.safe_load(example_report.findings.theme_file)
    named(document["themes"], "ads").update(kind="request")
    (tmp_path / "themes.yaml").write_text(yaml.safe_dump(document), encoding="utf-8")
    before = named(example_report.themes, "ads")
    after = named(miner.mine(ROWS, themes=tmp_path / "themes.yaml").themes, "ads")
    assert (before.kind, after.kind, after.id) == ("problem", "request", before.id)
    assert {m.text for m in before.mentions} <= {m.text for m in after.mentions}

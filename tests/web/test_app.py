import html
import json
from pathlib import Path

import pytest
from gradio_client import Client, handle_file
from gradio_client.exceptions import AppError
from playwright.sync_api import expect
from support import PROJECT, TOY_GRU, car_reviews

from suggestmine.web import serve, uploads

EXAMPLES = PROJECT / "examples" / "reviews.csv"
MARKUP = 'Please allow <img src=x onerror="alert(1)">, ${1+1} and {{value}} in notes'


@pytest.fixture(scope="module")
def app(miner, train_toy):
    train_toy("gru-small", **TOY_GRU)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(uploads, "MAX_UPLOAD_MB", 1)
        app = serve(miner, str(train_toy.folder / "runs"))
    yield app
    app.close()


@pytest.fixture
def client(app, tmp_path):
    return Client(app.local_url, download_files=tmp_path)


def test_classify_returns_each_sentence_with_its_offsets(client):
    text = "Nice app. Please add tabs."
    answers = client.predict(text, api_name="/classify")
    assert [(text[a["start"] : a["end"]], a["kind"]) for a in answers] == [
        ("Nice app.", "other"),
        ("Please add tabs.", "request"),
    ]


def test_mining_through_the_api_gives_the_same_report(client, example_report):
    files, _ = client.predict([handle_file(EXAMPLES)], by="version", api_name="/mine")
    paths = {Path(path).name: Path(path) for path in files["value"]}
    assert json.loads(paths["report.json"].read_text(encoding="utf-8")) == example_report.to_dict()


def test_scenarios_through_the_api_give_the_same_pairs(client, miner, tmp_path):
    path = tmp_path / "cars.txt"
    path.write_text("\n".join(car_reviews()), encoding="utf-8")
    files, page = client.predict([handle_file(path)], api_name="/scenarios")
    (found,) = (Path(file) for file in files["value"] if file.endswith("scenarios.json"))
    assert json.loads(found.read_text(encoding="utf-8")) == miner.scenarios(path).to_dict()
    assert json.dumps("超车").strip('"') in html.unescape(page)


def test_the_server_enforces_its_limits(app, client, tmp_path):
    assert app.local_url.startswith("http://127.0.0.1:")
    with pytest.raises(AppError, match="over 10,000 characters"):
        client.predict("a" * 10_001, api_name="/classify")
    (tmp_path / "large.csv").write_text("Please add tabs.\n" * 100_000)
    client.config["max_file_size"] = None
    with pytest.raises(Exception, match="413"):
        client.predict([handle_file(tmp_path / "large.csv")], api_name="/mine")


def test_a_visitor_cannot_name_a_file_on_the_server(client):
    with pytest.raises(AppError):
        client.predict([{"path": str(EXAMPLES)}], api_name="/mine")


def test_a_visitor_pastes_uploads_downloads_and_compares(app, browser, example_report):
    page, other = browser.new_page(), browser.new_page()
    outside = []
    page.on(
        "request",
        lambda r: r.url.startswith((app.local_url, "data:", "blob:")) or outside.append(r.url),
    )
    for each in (page, other):
        each.goto(app.local_url)
    expect.set_options(timeout=30_000)

    page.get_by_label("Review").fill(MARKUP)
    page.get_by_role("button", name="Analyse").click()
    expect(page.locator(".sm-mark.sm-request")).to_have_text(MARKUP)
    assert page.locator("#sentences img").count() == 0

    page.get_by_role("tab", name="Mine a file").click()
    page.locator("#exports input[type=file]").set_input_files(EXAMPLES)
    expect(page.locator("#preview")).to_contain_text("Text: review")
    page.get_by_role("button", name="Mine", exact=True).click()
    top = next(theme for theme in example_report.themes if theme.kind == "request")
    report = page.frame_locator("#report iframe")
    report.locator(".leader").first.click()
    expect(report.locator("details[open] mark").first).to_have_text(top.mentions[0].text)
    with page.expect_download() as download:
        page.locator("#report-files a[download='report.json']").click()
    assert (
        json.loads(Path(download.value.path()).read_text(encoding="utf-8"))["rows"]["read"] == 260
    )

    page.get_by_role("tab", name="Compare models").click()
    page.get_by_role("button", name="Compare", exact=True).click()
    expect(page.locator("#comparison th")).to_have_text(["Sentence", "Default", "GRU"])
    expect(page.locator("#comparison")).to_contain_text("make small-models")

    other.get_by_role("tab", name="Mine a file").click()
    assert other.locator(".sm-mark, #report iframe, #preview table").count() == 0
    assert outside == []

import pytest
from playwright.sync_api import expect


@pytest.fixture
def show(browser, tmp_path):
    page = browser.new_page()
    faults = []
    page.on("pageerror", faults.append)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on(
        "request", lambda request: request.url.startswith("file:") or faults.append(request.url)
    )

    def show(report):
        page.goto(report.save(tmp_path).as_uri())
        return page

    yield show
    page.close()
    assert faults == []


def test_a_top_theme_opens_to_its_quotes(show, example_report):
    page = show(example_report)
    top = next(theme for theme in example_report.themes if theme.kind == "problem")
    page.locator(".problem .leader").first.click()
    opened = page.locator("details[open]")
    expect(opened.locator(".name").first).to_have_text(top.name)
    expect(opened.locator("mark").first).to_have_text(top.mentions[0].text)
    expect(opened).to_contain_text("By version")


def test_search_and_filters_narrow_the_quotes(show, example_report):
    page = show(example_report)
    page.fill("#search", "METRIC")
    expect(page.locator("#themes")).to_contain_text("etric")
    expect(page.locator("#themes")).not_to_contain_text("ffline")
    page.fill("#search", "")
    page.select_option("#group", "3.10")
    page.locator("summary").first.click()
    details = page.locator("details[open] blockquote small")
    expect(details.first).to_be_visible()
    assert all("· 3.10 ·" in text for text in details.all_inner_texts())


def test_text_stays_text_and_is_marked_exactly(show, miner):
    ask = 'Please allow </script><img src=x onerror="alert(1)"> and $style in notes'
    page = show(miner.mine([f"Love it 😍😍\n{ask}"]))
    expect(page.locator("#one-offs mark")).to_have_text(ask)
    assert page.locator("img").count() == 0


def test_a_report_with_no_findings_says_so(show, miner):
    expect(show(miner.mine(["Lovely, thanks."])).locator("#leaders")).to_contain_text("None found.")

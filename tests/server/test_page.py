import json

import pytest
from reading import pdf

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=30_000)

MARKUP = '<img src=x onerror="window.ran=1"></div><script>window.ran=1</script>'
TEXT = f"😀 {MARKUP} The heart rate (HR) rose. The HR fell in the QXZ."


@pytest.fixture
def page(browser, server):
    """A tab that must log no error, run no injected script and load nothing from elsewhere."""
    page = browser.new_page()
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda line: "status of 422" in line.text or faults.append(line.text))
    page.on("request", lambda sent: sent.url.startswith((server, "file:")) or faults.append(sent))
    yield page
    assert page.evaluate("window.ran") is None
    assert faults == []
    page.close()


def downloaded(page, label):
    with page.expect_download() as download:
        page.get_by_role("link", name=label, exact=True).click()
    return download.value.path().read_text("utf-8")


def check_view(page):
    expect(page.locator(".text")).to_have_text(TEXT)
    expect(page.locator(".text mark")).to_have_text(["heart rate"])
    mentions = page.locator(".text abbr")
    expect(mentions).to_have_text(["HR", "HR", "QXZ"])
    mentions.nth(1).hover()
    expect(page.get_by_role("tooltip")).to_have_text("heart rate")
    expect(page.locator(".senses .lit td")).to_have_text(["heart rate", "1×"])
    mentions.nth(2).focus()
    expect(page.get_by_role("tooltip")).to_have_text("Not defined in this document")
    page.keyboard.press("Escape")
    expect(page.get_by_role("tooltip")).to_be_hidden()
    page.locator(".findings a").click()
    expect(page.locator(":target")).to_have_text("QXZ")
    assert downloaded(page, "CSV") == "Abbreviation,Meaning\nHR,heart rate\n"
    assert "The heart rate fell" in downloaded(page, "Spelt out")
    assert json.loads(downloaded(page, "JSON"))["text"] == TEXT


def test_pasted_text_is_marked_and_stays_text(page, server):
    page.goto(server)
    page.get_by_label("Find acronyms").fill(TEXT)
    check_view(page)
    page.get_by_label("Find acronyms").fill("")
    expect(page.locator(".view")).to_have_count(0)


def test_the_standalone_file_is_the_same_view(page, command, tmp_path):
    (tmp_path / "in.jsonl").write_text(json.dumps({"id": MARKUP, "text": TEXT}))
    command("find", "--format", "html", tmp_path / "in.jsonl", "-o", tmp_path / "out.html")
    page.goto((tmp_path / "out.html").as_uri())
    expect(page.locator("article h2")).to_have_text(MARKUP)
    check_view(page)


def test_markup_in_a_long_form_stays_text(page, server):
    page.goto(server)
    long = '"><img src=x onerror=window.ran=1>'
    source = f"<p>The <abbr title='{long}'>ABC</abbr> rose.</p>"
    file = {"name": "a.html", "mimeType": "text/html", "buffer": source.encode()}
    page.locator("#file").set_input_files(file)
    page.locator(".text .body abbr").hover()
    expect(page.get_by_role("tooltip")).to_have_text(long)
    expect(page.locator(".view img")).to_have_count(0)


def test_a_dropped_file_is_read_or_refused(page, server):
    def drop(data):
        page.evaluate(
            """bytes => {
                const dataTransfer = new DataTransfer();
                dataTransfer.items.add(new File([new Uint8Array(bytes)], "paper.pdf"));
                document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
            }""",
            list(data),
        )

    page.goto(server)
    drop(pdf([(50, 700, "The heart rate (HR) rose.")]))
    expect(page.locator(".senses th")).to_have_text(["HR"])
    expect(page.locator(".findings small")).to_have_text("unused · page 1")
    drop(b"%PDF-1.4")
    expect(page.locator("#status")).to_have_text("paper.pdf: the PDF is truncated")
    expect(page.locator(".view")).to_have_count(0)


def test_acronyms_are_generated_while_typing(page, server):
    page.goto(server)
    page.get_by_label("Make an acronym").press_sequentially("😀 heart rate variability")
    best = page.locator("#candidates tr").first
    expect(best.locator(".letters")).to_have_text("😀 heart rate variability")
    expect(best.locator("th")).to_have_text("HRV")
    expect(best.locator("mark")).to_have_text(["h", "r", "v"])
    expect(best.locator(".probability")).to_contain_text("%")
    page.get_by_label("Make an acronym").fill("<>")
    expect(page.locator("#phrase-status")).to_contain_text("'<>' has no letter or digit")

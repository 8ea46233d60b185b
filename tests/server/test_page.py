import json
import re

import pytest
from asking import THESIS, unzipped, wait_until_pending, zipped
from reading import pdf

import acronymist

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=30_000)

MARKUP = '<img src=x onerror="window.ran=1"></noscript></script><script>window.ran=1</script>'
TEXT = (
    f"😀 {MARKUP} The mean flow rate (MFR) matters. A low MFR is bad. "
    "A mean flow rate (MFR) of two is safe. Each pump has a QZX. We read the QZX daily."
)
TWICE, UNDEFINED = "MFR is already defined", "QZX is not defined"
PHONE = {"width": 390, "height": 800}


@pytest.fixture(scope="module")
def watched(browser, server):
    """One tab for all, since a new one is slow to open, and what it has done wrong."""
    page = browser.new_page()
    faults, own = [], (server, "file:", "blob:")
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda line: "status of 422" in line.text or faults.append(line.text))
    page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent))
    return page, faults


@pytest.fixture
def tab(watched, server):
    """A tab that must log no error, run no injected script and load nothing from elsewhere."""
    page, faults = watched
    faults.clear()
    page.set_viewport_size({"width": 1280, "height": 900})
    yield page
    assert page.evaluate("window.ran") is None
    assert faults == []


@pytest.fixture
def page(tab, server):
    kept = {"origin": server, "storageTypes": "indexeddb"}
    tab.goto("about:blank")
    tab.context.new_cdp_session(tab).send("Storage.clearDataForOrigin", kept)
    tab.goto(server)
    return tab


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def turn_to(page, tab):
    page.locator(f"[data-tab={tab}]").click()


def paste(page, text):
    page.locator("#draft").fill(text)
    expect(page.locator("#view")).to_be_visible()


def choose_file(page, name, data):
    data = data.encode() if isinstance(data, str) else data
    page.locator("#file").set_input_files({"name": name, "mimeType": "", "buffer": data})


def expect_on_show(page, title):
    expect(page.locator("#shelf [aria-current=true]")).to_have_text(title)
    expect(page.locator("#view")).to_be_visible()


def open_file(page, name, data):
    choose_file(page, name, data)
    expect_on_show(page, name)


def finding(page, words):
    return page.locator("#findings .head", has_text=words)


def downloaded(page, label):
    turn_to(page, "downloads")
    with page.expect_download() as download:
        press(page, label)
    return download.value.suggested_filename, download.value.path().read_bytes()


def assert_accessible(page, **options):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()
    violations = axe.run(page, options={"resultTypes": ["violations"], **options}).response[
        "violations"
    ]
    assert [(each["id"], each["nodes"][0]["html"]) for each in violations] == []


def test_a_text_is_reviewed_mended_and_reviewed_again(page, tmp_path):
    paste(page, TEXT)
    expect(page.locator("#text p")).to_have_text(TEXT)
    page.locator("#text abbr", has_text="MFR").nth(1).hover()
    expect(page.get_by_role("tooltip")).to_have_text("mean flow rate")

    finding(page, TWICE).click()
    expect(page.locator("#text .current")).to_have_text("MFR")
    expect(page.locator(".open del")).to_have_text("A mean flow rate (MFR)")
    expect(page.locator(".open ins")).to_have_text("An MFR")
    press(page, "Ignore")
    expect(page.locator("#text .fault")).to_have_text(["QZX"])
    press(page, "Undo")
    press(page, "Accept")

    page.locator("#text abbr", has_text="QZX").last.click()
    expect(finding(page, UNDEFINED)).to_be_focused()
    page.get_by_label("QZX stands for").fill("echo <b>box")
    expect(page.locator(".open ins")).to_have_text("an echo <b>box (QZX)")
    press(page, "Accept")
    expect(page.locator("#text ins")).to_have_text(["An MFR", "an echo <b>box (QZX)"])
    expect(page.locator("[data-tab=findings]")).to_have_text("Findings 0")

    mended = TEXT.replace("A mean flow rate (MFR)", "An MFR")
    mended = mended.replace("a QZX", "an echo <b>box (QZX)")
    assert downloaded(page, "Mended files") == ("Your text.txt", mended.encode())
    assert downloaded(page, "CSV")[1].endswith(b"MFR,mean flow rate\nQZX,echo <b>box\n")
    assert downloaded(page, "Spreadsheet")[1].count(b",accepted\n") == 2
    (tmp_path / "report.html").write_bytes(downloaded(page, "Report")[1])
    press(page, "Review the mended version")
    expect(page.locator("#draft")).to_have_value(mended)
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.locator("#text ins")).to_have_text(["An MFR", "an echo <b>box (QZX)"])


def test_a_meaning_is_picked_from_those_ranked_for_the_use_that_was_clicked(page):
    clinic = "Patients with relapsing MS had more lesions in the brain, and more disability."
    laboratory = "Peptides were separated by liquid chromatography, ionised and identified by MS."
    paste(page, f"{clinic}\n\n{laboratory}")
    for number, context in enumerate([clinic, laboratory]):
        page.locator("#text abbr").nth(number).click()
        ranked = [each.long for each in acronymist.lookup("MS", context)[:5]]
        expect(page.locator(".open:visible .guesses span")).to_have_text(ranked)
    # Typing that changes nothing leaves the choice as it is, once the page has acted on it.
    page.locator("#draft").dispatch_event("input")
    page.wait_for_timeout(1000)
    expect(page.locator(".open:visible .guesses span")).to_have_text(ranked)
    page.locator(".open:visible .guesses button").nth(1).click()
    press(page, "Accept")
    expect(page.locator("#text ins")).to_have_text(f"{ranked[1]} (MS)")
    turn_to(page, "glossary")
    expect(page.locator("#glossary li")).to_contain_text([ranked[1]])


def test_notes_and_the_way_a_text_is_read_are_chosen(page):
    paste(page, "Send the \\emph{PDF} by Friday. % The QZX.")
    expect(page.locator("#format :checked")).to_have_text("LaTeX (detected)")
    expect(page.locator("#language :checked")).to_have_text("English (detected)")
    expect(page.locator("#findings")).to_have_text("No warnings.")
    page.get_by_role("switch", name="Show 1 note").check()
    expect(finding(page, "PDF is not defined")).to_contain_text("Note")
    page.get_by_label("Format").select_option("Plain text")
    expect(page.locator("#text")).to_contain_text("% The QZX.")


def test_fixes_that_clash_are_not_both_accepted(page):
    paste(page, "The pump wear index (PWI) is low. Later the pump wear index (PWI) is high.")
    for words in ("PWI is already defined", "PWI is defined but never used"):
        finding(page, words).click()
        press(page, "Accept")
    expect(page.locator(".open .trouble")).to_contain_text("clashes with a fix that you accepted")
    expect(page.locator("#text ins")).to_have_text(["PWI"])


def test_nothing_is_lost(page):
    paste(page, TEXT)
    finding(page, TWICE).click()
    press(page, "Accept")
    press(page, "Try an example")
    expect_on_show(page, "Example")
    page.go_back()
    expect(page.locator("#draft")).to_have_value(TEXT)
    page.locator("#draft").fill("")
    expect(page.locator("#view")).to_be_hidden()
    paste(page, TEXT)
    page.locator("#draft").fill(f"A new start.\n\n{TEXT}")
    expect(page.locator("#text")).to_contain_text("A new start.")
    page.reload()
    expect(page.locator("#draft")).to_have_value(f"A new start.\n\n{TEXT}")
    expect(page.locator("#text ins")).to_have_text("An MFR")

    open_file(page, "paper.pdf", pdf([(50, 700, "The heart rate (HR) rose.")]))
    for name, data, cause in [("b.pdf", b"%PDF-1.4", "truncated"), ("c.md", b"", "is empty")]:
        choose_file(page, name, data)
        expect(page.locator("#status")).to_contain_text(re.compile(f"{name}: .*{cause}"))
    page.keyboard.type("x")
    page.reload()
    expect(finding(page, "HR is defined but never used")).to_contain_text("page 1")

    press(page, "Forget paper.pdf")
    press(page, "Undo")
    expect_on_show(page, "paper.pdf")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Forget all that this browser keeps")
    expect(page.locator("#view")).to_be_hidden()
    page.reload()
    expect(page.locator("#draft")).to_be_editable()
    expect(page.locator("#shelf button")).to_have_count(0)


def test_an_older_tab_does_not_undo_what_a_newer_one_wrote(page):
    paste(page, TEXT)
    page.evaluate(
        """async () => {
            const store = new (await import("./static/page/store.js")).Store();
            const [record] = await store.all("works");
            const newer = { ...record, text: "Newer.", kept: Date.now() + 1000 };
            await store.put("works", record.id, newer);
            dispatchEvent(new Event("focus"));
        }"""
    )
    expect(page.locator("#text p")).to_have_text("Newer.")


def test_a_folder_is_dropped_and_finished_by_keyboard(page, tmp_path):
    open_file(page, "main.tex", THESIS["main.tex"])
    expect(page.locator("#notices")).to_contain_text("2 parts could not be read")
    for name, text in {**THESIS, ".git/notes.md": "The ABC.", "plot.png": ""}.items():
        (tmp_path / "thesis" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "thesis" / name).write_text(text)
    dragged = {"items": [], "files": [str(tmp_path / "thesis")], "dragOperationsMask": 1}
    pointer = page.context.new_cdp_session(page)
    for kind in ("dragEnter", "dragOver", "drop"):
        pointer.send("Input.dispatchDragEvent", {"type": kind, "x": 99, "y": 99, "data": dragged})
    expect_on_show(page, "thesis")
    expect(page.locator("#notices")).to_be_hidden()
    expect(page.locator("[data-tab=findings]")).to_be_focused()
    page.keyboard.type("nnp")
    expect(finding(page, TWICE)).to_be_focused()
    page.keyboard.type("iua")
    expect(page.get_by_role("button", name="Undo")).to_be_focused()
    for key in ["n", "Tab", *"quiz box", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#done")).to_be_visible()
    mended = unzipped(downloaded(page, "Mended files")[1])
    assert mended.keys() == {f"thesis/{name}" for name in THESIS}
    assert mended["thesis/chapters/wear.tex"].startswith(
        "An MFR of two is safe. % kept\n\nEach pump has a quiz box (QZX)."
    )


def test_the_real_thesis_on_a_phone(page, shared_data):
    folder = shared_data / "documents/wierstorf-thesis"
    expected = list(acronymist.check_all(acronymist.read_works(folder), notes=True))
    page.set_viewport_size(PHONE)
    page.locator("#folder").set_input_files(folder)
    expect_on_show(page, "wierstorf-thesis")
    warnings = sum(each.level == "warning" for each in expected)
    expect(page.locator("[data-tab=findings]")).to_have_text(f"Findings {warnings}")
    expect(page.locator("[data-tab=findings]")).to_be_in_viewport()
    assert page.evaluate("scrollY") == 0
    turn_to(page, "findings")
    page.get_by_role("switch").check()
    expect(page.locator("#findings .head")).to_have_count(len(expected))
    press(page, "Previous")
    mark, sheet = page.locator("#text .current").first, page.locator("#panel")
    expect(mark).to_be_in_viewport()
    assert mark.bounding_box()["y"] < sheet.bounding_box()["y"]
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert_accessible(page)


def test_a_real_word_file_comes_back_reviewed(page, shared_data):
    file = shared_data / "documents/fedramp-significant-change.docx"
    open_file(page, file.name, file.read_bytes())
    page.get_by_role("switch").check()
    count = page.locator("#findings .head").count()
    page.locator("#findings .head").first.click()
    press(page, "Ignore")
    name, data = downloaded(page, "Reviewed Word copy")
    assert name == "fedramp-significant-change-reviewed.docx"
    assert unzipped(data, "word/comments.xml").popitem()[1].count("<w:comment ") == count - 1 > 0


def test_many_records_have_pages_and_one_glossary(page):
    texts = ["The heart rate (HR) rose. HR fell."] * 60 + ["The pump wear index (PWI) is low."]
    lines = (json.dumps({"id": f"r{n}", "text": text}) for n, text in enumerate(texts, 1))
    open_file(page, "a.jsonl", "\n".join(lines))
    expect(page.locator("#pages span")).to_have_text("1–50 of 61 documents")
    finding(page, "PWI is defined but never used").click()
    expect(page.locator("#pages span")).to_have_text("51–61 of 61 documents")
    expect(page.locator("#text .current")).to_be_in_viewport()
    press(page, "Previous page")
    expect(page.locator("#text h2").first).to_have_text("r1")
    turn_to(page, "glossary")
    expect(page.locator("#glossary li")).to_have_text(["HRheart rate60×", "PWIpump wear index0×"])


def test_of_a_long_text_only_what_is_near_the_view_is_drawn(page):
    open_file(page, "a.txt", "The pump ran all day long. " * 12_000 + "😀 It then stood still.")
    expect(page.locator("#text p").first).to_be_visible()
    assert len(page.locator("#text").text_content()) < 30_000
    page.get_by_role("searchbox").fill("STOOD still")
    page.keyboard.press("Enter")
    expect(page.locator("#hits")).to_have_text("1 of 1")
    expect(page.locator("#text .current")).to_have_text("stood still")
    expect(page.locator("#text .current")).to_be_in_viewport()
    expect(page.locator(".piece").first).to_be_empty()


def test_axe_finds_nothing(page):
    press(page, "Try an example")
    page.locator("#findings .head").first.click()
    press(page, "Accept")
    page.locator("#text abbr", has_text="OSA").first.click()
    expect(page.locator(".open:visible ins")).to_be_visible()
    assert_accessible(page)
    page.emulate_media(color_scheme="dark")
    assert_accessible(page, runOnly=["color-contrast"])


def test_the_report_is_the_same_view(tab, command, tmp_path):
    text = f"{TEXT} Patients with OSA snore and wake at night, so OSA harms sleep."
    (tmp_path / "in.jsonl").write_text(json.dumps({"id": MARKUP, "text": text}))
    command("find", "--format", "html", tmp_path / "in.jsonl", "-o", tmp_path / "out.html")
    tab.goto((tmp_path / "out.html").as_uri())
    assert tab.title() == MARKUP
    expect(tab.locator("#text p")).to_have_text(text)
    tab.locator("#text abbr", has_text="OSA").last.click()
    expect(tab.locator(".open:visible .guesses li").first).to_contain_text("obstructive sleep apn")
    expect(tab.get_by_role("button", name="Accept")).to_have_count(0)
    assert_accessible(tab)
    turn_to(tab, "undefined")
    tab.get_by_role("searchbox").fill("qzx")
    expect(tab.locator("#undefined .head b")).to_have_text(["QZX"])
    expect(tab.locator("#text .hit")).to_have_count(2)
    assert downloaded(tab, "CSV")[1] == b"Abbreviation,Meaning\nMFR,mean flow rate\n"
    assert b"A low mean flow rate is" in downloaded(tab, "Spelt out")[1]
    assert json.loads(downloaded(tab, "JSON")[1])["text"] == text

    (tmp_path / "in.txt").write_text(text)
    command("check", "--format", "html", "in.txt", "-o", "out.html", cwd=tmp_path, status=1)
    tab.reload()
    finding(tab, TWICE).click()
    expect(tab.locator(".open ins").last).to_have_text("MFR")
    assert tab.title() == "in.txt"


def test_acronyms_are_generated_while_typing(page):
    page.locator("#phrase").fill("😀 heart rate variability")
    best = page.locator("#candidates tr").first
    expect(best.locator(".letters")).to_have_text("😀 heart rate variability")
    expect(best.locator("th")).to_have_text("HRV")
    expect(best.locator("mark")).to_have_text(["h", "r", "v"])
    expect(best.locator(".probability")).to_contain_text("%")
    page.locator("#phrase").fill("<>")
    expect(page.locator("#phrase-status")).to_contain_text("'<>' has no letter or digit")


def test_large_input_is_cancelled_or_refused(page, server):
    paste(page, TEXT)
    choose_file(page, "a.zip", zipped({"a.txt": "The mean flow rate (MFR) fell. " * 1_500_000}))
    expect(page.get_by_role("progressbar")).to_be_visible()
    wait_until_pending(server, 1)
    press(page, "Cancel")
    wait_until_pending(server, 0)
    page.evaluate(
        """() => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", "a".repeat(21e6));
            const paste = new ClipboardEvent("paste", { clipboardData });
            document.querySelector("#draft").dispatchEvent(paste);
        }"""
    )
    expect(page.locator("#status")).to_contain_text("Pasted text is 21 MB, over the limit of 20 MB")
    expect(page.locator("#text p")).to_have_text(TEXT)


def test_the_field_that_holds_the_text_is_asked_for(page):
    choose_file(page, "export.csv", "Title,Abstract\nPumps,The mean flow rate (MFR) fell.\n")
    press(page, "Abstract")
    expect_on_show(page, "export.csv")
    assert b"MFR,mean flow rate" in downloaded(page, "CSV")[1]

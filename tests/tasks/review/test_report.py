import io
import json
import re

import pytest
from asking import THESIS
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html

import acronymist


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "private-folder"
    for name, text in THESIS.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text.replace(r"\end{d", r"\input{absent} \end{d"))
    return folder


def report_of(*texts):
    stream = io.StringIO()
    acronymist.write_analyses(acronymist.analyse(texts), stream, "html")
    return stream.getvalue()


def findings_in(page):
    content = json.loads(re.search(r'id="content">(.*?)</script>', page)[1])
    return [(each["rule"], each["short"]) for each in content["review"]["findings"]]


@pytest.mark.parametrize(("verb", "status"), [("find", 0), ("check", 1)])
def test_a_report_names_files_and_no_folder_of_its_author(invoke, folder, verb, status):
    page = invoke(verb, folder / "main.tex", "--format", "html", status=status).out
    assert "MFR is already defined in pumps.tex:1:21" in page
    assert re.search("<title>(main|wear).tex", page)
    assert "private-folder" not in page


def test_pages_of_one_name_are_told_apart_and_use_each_others_definitions(tmp_path):
    (tmp_path / "care").mkdir()
    (tmp_path / "index.md").write_text("The heat recovery unit (HRU) has a pump wear index (PWI).")
    (tmp_path / "care/index.md").write_text("Clean the HRU twice a year.")
    page = report_of(*acronymist.read_works(tmp_path))
    assert re.findall("<noscript><h2>(.*?)</h2>", page) == ["index.md", "care/index.md"]
    assert findings_in(page) == [("unused", "PWI")]


def test_without_scripts_it_shows_the_text_and_the_likely_meanings():
    page = report_of("Patients with OSA snore and wake at night, so OSA harms their sleep.")
    shown = " ".join(each.text_content() for each in html.fromstring(page).iter("noscript"))
    assert "OSA perhaps obstructive sleep apn" in shown
    assert "so OSA harms their sleep." in shown


@settings(max_examples=25)
@given(
    st.lists(
        st.sampled_from(
            [
                "heart rate (HR)",
                " HR",
                "\r\n",
                "\n\n",
                "\t",
                "😀",
                "<b>&amp;",
                " word" * 1_000,
                "\0",
            ]
        ),
        min_size=1,
    ).map("".join)
)
def test_each_character_is_shown_once_at_its_own_offset(text):
    def visible(words):
        return re.sub(r"\s", " ", words).replace("\0", "\ufffd")

    shown = [" "] * len(text)
    for run in html.fromstring(report_of(text)).xpath("//noscript//*[@data-start]"):
        for offset, character in enumerate(visible(run.text_content()), int(run.get("data-start"))):
            assert shown[offset] == " "
            shown[offset] = character
    assert "".join(shown) == visible(text)

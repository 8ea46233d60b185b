import csv
import io
import json
import zipfile
from http.client import HTTPConnection

import pytest
from asking import FORM, THESIS, form, send, unzipped, wait_until_pending, zipped
from reading import docx, pdf

import acronymist

TWICE = "MFR is already defined"


def ask(server, files, route="review", **fields):
    return send(f"{server}/v1/{route}", form("files", files, **fields), FORM)


def review(server, files, **fields):
    from acronymist.server import schemas

    status, content = ask(server, files, **fields)
    assert status == 200, content
    schemas.Reviewed.model_validate(content)
    return content


def download(server, files, name, decisions=None, **fields):
    decisions = json.dumps(decisions or {})
    status, file = ask(server, files, "review/download", name=name, decisions=decisions, **fields)
    assert status == 200, file
    return file


def id_of(reviewed, words):
    [key] = [each["id"] for each in reviewed["findings"] if words in each["message"]]
    return key


def mending(reviewed, long_form="input & output unit"):
    return {
        id_of(reviewed, TWICE): {"verdict": "accepted"},
        id_of(reviewed, "QZX is not"): {"verdict": "accepted", "long_form": long_form},
    }


def text_of(reviewed):
    return "".join(piece["html"] for each in reviewed["documents"] for piece in each["pieces"])


@pytest.mark.parametrize(
    "files",
    [
        {"thesis.zip": zipped(THESIS)},
        {f"thesis/{name}": text for name, text in THESIS.items()},
        {name.rpartition("/")[2]: text for name, text in THESIS.items()},
    ],
    ids=["zip", "folder", "loose files"],
)
def test_a_work_is_read_whole_and_mended_in_its_own_files(server, files):
    reviewed = review(server, files)
    assert [(each["message"], each["at"]["label"]) for each in reviewed["findings"]] == [
        (f"{TWICE} in pumps.tex:1:21", "wear.tex, line 1"),
        ("QZX is not defined", "wear.tex, line 3"),
    ]
    assert reviewed["notices"] == []
    _, data = download(server, files, "mended", mending(reviewed))
    mended = unzipped(data)
    assert list(mended) == list(THESIS if len(files) == 1 else files)
    assert list(mended.values()) == [
        THESIS["main.tex"],
        THESIS["chapters/pumps.tex"],
        "An MFR of two is safe. % kept\n\nEach pump has an input \\& output unit (QZX). "
        "We read the QZX daily, and a QZX that fails is replaced.\n",
    ]


def test_the_real_thesis_has_the_commands_findings(server, shared_data):
    folder = shared_data / "documents/wierstorf-thesis"
    files = {each.name: each.read_bytes() for each in folder.rglob("*.tex")}
    expected = acronymist.check_all(acronymist.read_works(folder), notes=True)
    found = review(server, files)["findings"]
    assert [(each["rule"], each["short"], each["level"]) for each in found] == [
        (each.rule, each.short, each.level) for each in expected
    ]


def test_what_was_not_read_is_told(server):
    alone = review(server, {"main.tex": THESIS["main.tex"]})
    assert [each["short"] for each in alone["findings"]] == ["chapters/pumps", "chapters/wear"]
    files = {"a.md": "Some text.", "b.md": "", "c.docx": b"PK\3\4", "d.bib": "@book{a,}"}
    assert review(server, files)["notices"] == [
        "b.md: the file is empty, or has no text to read",
        "c.docx: the Word document is truncated or damaged",
        "not read as documents: d.bib",
    ]
    overleaf = zipped({**THESIS, "figures/plot.pdf": pdf([(50, 700, "RMSE")]), "a.png": b"\x89PNG"})
    notices = review(server, {"a.zip": overleaf})["notices"]
    assert notices == ["not read, as LaTeX's figures or output: plot.pdf"]


@pytest.mark.parametrize(
    ("files", "fields", "cause"),
    [
        ({"a.md": " \n"}, {}, "a.md: the file is empty"),
        ({"a.zip": b"PK\3\4"}, {}, "a.zip: the zip is truncated or damaged"),
        ({"a.zip": zipped({})}, {}, "a.zip: the zip is empty"),
        ({"a.zip": zipped({"a.png": b"\x89PNG"})}, {}, "a.zip: no documents"),
        ({"a.zip": zipped({"../a.md": "Text."})}, {}, "../a.md: a file's name may not lead out"),
        ({"../a.md": "Text."}, {}, "../a.md: a file's name may not lead out"),
        ({"a": "Text.", "a/b.md": "Text."}, {}, "a/b.md: two files have this name"),
        ({"a.md": "Text."}, {"audience": "cats"}, 'there is no audience "cats"'),
        ({"a.md": "Text."}, {"language": "?"}, "'?' is no language code"),
        ({"a.md": "A.", "b.md": "B."}, {"format": "text"}, "a format is chosen for one file"),
        ({"a.md": "A.", "acronymist.toml": "oops"}, {}, "acronymist.toml: not valid TOML"),
    ],
)
def test_a_bad_upload_is_told_the_cause(server, files, fields, cause):
    status, problem = ask(server, files, **fields)
    assert (status, problem["detail"][: len(cause)]) == (422, cause)


@pytest.mark.parametrize(
    ("name", "decisions", "cause"),
    [
        ("mended", '{"x": {"verdict": "accepted"}}', 'nothing in these files has the id "x"'),
        ("mended", '{"x": {"verdict": "maybe"}}', "decisions.x.verdict: input should be"),
        ("reviewed", "{}", "only a Word document has a reviewed copy"),
    ],
)
def test_a_bad_download_is_told_the_cause(server, name, decisions, cause):
    status, problem = ask(server, {"a.md": "A."}, "review/download", name=name, decisions=decisions)
    assert (status, problem["detail"][: len(cause)]) == (422, cause)


def test_nothing_outside_the_upload_is_read_or_told_of(server, server_folder, tmp_path):
    (tmp_path / "secret.md").write_text("The secret word list (SWL).")
    (tmp_path / "secret.tex").write_text("secret words")
    (tmp_path / "secret.csv").write_text("SWL,secret word list")
    link = zipfile.ZipInfo("link.md")
    link.external_attr = 0o120777 << 16
    files = {
        "a.tex": rf"Text. \input{{{tmp_path}/secret}} \input{{{tmp_path}/absent}}",
        "mkdocs.yml": f"docs_dir: {tmp_path}",
        "index.md": "The SWL is long.",
        link: f"{tmp_path}/secret.md",
    }
    reviewed = review(server, {"a.zip": zipped(files)})
    assert "secret word" not in json.dumps(reviewed)
    causes = [e["message"].split(": ")[-1] for e in reviewed["findings"] if e["rule"] == "unread"]
    assert causes == ["there is no such file"] * 2
    settings = {"a.md": "The SWL.", "acronymist.toml": f"glossary = '{tmp_path}/secret.csv'"}
    assert "not among the files" in ask(server, settings)[1]["detail"]
    assert list(server_folder.glob("acronymist-*")) == []


def test_the_projects_settings_hold(server):
    settings = {"acronymist.toml": "allow = ['MFR']\nglossary = 'a.csv'", "a.csv": "QZX,quiz box"}
    reviewed = review(server, {"a.zip": zipped(THESIS | settings)})
    assert [each["level"] for each in reviewed["findings"]] == ["note"]
    assert [each["long_form"] for each in reviewed["glossary"]] == ["mean flow rate", "quiz box"]


def test_more_files_than_a_form_takes_by_default(server):
    files = {f"site/{number}.css": "" for number in range(1_001)} | {"site/a.md": "Text."}
    assert review(server, files)["title"] == "site"


@pytest.mark.parametrize(
    ("text", "form"),
    [("The \\emph{QZX} ran.", "latex"), ("The `QZX` ran.", "markdown"), ("C:\\a{b} ran.", "text")],
)
def test_the_format_of_a_fragment_is_detected_or_chosen(server, text, form):
    assert review(server, {"pasted": text})["documents"][0]["format"] == form
    chosen = review(server, {"pasted": text}, format="text", language="de", audience="medicine")
    assert f">{text[:4]}" in text_of(chosen)
    [document] = chosen["documents"]
    assert (document["format"], document["language"]) == ("text", "de")
    assert chosen["audience"] == "medicine"


def test_a_meaning_is_defined_in_the_abstract_and_in_the_body_but_in_no_heading(server):
    text = "# Abstract\n\nWe use a QZX.\n\n# QZX methods\n\nThe `QZX` tool reads two QZXs daily.\n"
    [term] = review(server, {"a.md": text})["terms"]
    decisions = {term["id"]: {"verdict": "accepted", "long_form": "echo box"}}
    assert download(server, {"a.md": text}, "mended", decisions)[1].decode() == (
        text.replace("a QZX", "an echo box (QZX)").replace("QZXs", "echo boxes (QZXs)")
    )
    assert b"QZX,echo box" in download(server, {"a.md": text}, "glossary.csv", decisions)[1]


def test_in_another_language_a_meaning_goes_in_brackets_after_the_short_form(server):
    files = {"a.txt": "Die Daten kommen an QZX vorbei und werden dort jeden Tag geprüft."}
    [term] = review(server, files)["terms"]
    [opening] = (
        {k: v for k, v in e.items() if k not in ("document", "offset")} for e in term["openings"]
    )
    [change] = send(f"{server}/v1/define", opening | {"long_form": "Quizbox"})[1]["changes"]
    assert change["before"].endswith("an QZ")
    assert (change["old"], change["new"]) == ("X", "X (Quizbox)")
    decisions = {term["id"]: {"verdict": "accepted", "long_form": "Quizbox"}}
    assert b"kommen an QZX (Quizbox) vorbei" in download(server, files, "mended", decisions)[1]


def test_the_findings_come_with_what_was_decided(server):
    files = {"thesis.zip": zipped(THESIS)}
    decisions = {id_of(review(server, files), TWICE): {"verdict": "ignored"}}
    _, data = download(server, files, "findings.csv", decisions)
    rows = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    assert [(row["file"], row["place"], row["short"], row["decision"]) for row in rows] == [
        ("wear.tex", "line 1", "MFR", "ignored"),
        ("wear.tex", "line 3", "QZX", ""),
    ]


def test_word_has_the_decisions_as_tracked_changes(server):
    paragraphs = " ".join(list(THESIS.values())[1:]).replace("% kept", "").split("\n\n")
    files = {"a.docx": docx("".join(f"<w:p><w:r><w:t>{p}</w:t></w:r></w:p>" for p in paragraphs))}
    reviewed = review(server, files)
    decisions = mending(reviewed, "quiz box") | {id_of(reviewed, TWICE): {"verdict": "ignored"}}
    name, data = download(server, files, "reviewed", decisions)
    [copy] = acronymist.read(data, name=name)
    assert name == "a-reviewed.docx"
    assert "A mean flow rate (MFR) of two" in copy.text
    assert "a quiz box (QZX)" in copy.text
    assert "MFR" not in unzipped(data)["word/comments.xml"]
    assert TWICE in unzipped(download(server, files, "reviewed")[1])["word/comments.xml"]
    only = {id_of(reviewed, TWICE): {"verdict": "accepted"}}
    [mended] = acronymist.read(download(server, files, "mended", only)[1], name="a.docx")
    assert ("An MFR of two" in mended.text, "(QZX)" in mended.text) == (True, False)


def test_work_whose_client_has_left_is_stopped(server, server_folder):
    slow = form(
        "files", {"a.zip": zipped({"a.txt": "The mean flow rate (MFR) fell. " * 1_500_000})}
    )
    clients = [HTTPConnection(server.removeprefix("http://")) for _ in range(2)]
    for client in clients:
        client.request("POST", "/v1/review", slow, FORM)
    wait_until_pending(server, 2)
    for client in clients:
        client.close()
    wait_until_pending(server, 0)
    assert review(server, {"a.md": "Text."})["title"] == "a.md"
    assert list(server_folder.glob("acronymist-*")) == []


def zipped_as(encoding, files):
    """Pack as macOS and Windows do, which leave the encoding of the names untold."""
    stand_ins = {
        name: str(n).ljust(len(name.encode(encoding)), "#") for n, name in enumerate(files)
    }
    data = zipped({stand_ins[name]: text for name, text in files.items()})
    for name, stand_in in stand_ins.items():
        data = data.replace(stand_in.encode(), name.encode(encoding))
    return data


def root_of(chapter):
    return rf"\documentclass{{article}}\begin{{document}}\input{{{chapter}}}\end{{document}}"


CHAPTER = (
    "The mean flow rate (MFR) matters. A low MFR is bad. A mean flow rate (MFR) of two is safe."
)


@pytest.mark.parametrize(
    ("encoding", "written", "stored"),
    [
        ("utf-8", "Einführung", "Einfu\u0308hrung"),
        ("cp850", "Højde", "Højde"),
        ("cp866", "Введение", "Введение"),
        ("gb18030", "第一章绪论", "第一章绪论"),
    ],
)
def test_a_zips_names_are_read_and_given_back_in_any_encoding(server, encoding, written, stored):
    files = {"a.zip": zipped_as(encoding, {"main.tex": root_of(written), f"{stored}.tex": CHAPTER})}
    reviewed = review(server, files)
    assert [each["rule"] for each in reviewed["findings"]] == ["defined-twice"]
    _, data = download(server, files, "mended", {id_of(reviewed, TWICE): {"verdict": "accepted"}})
    with zipfile.ZipFile(io.BytesIO(data), metadata_encoding=encoding) as archive:
        assert b"An MFR of two" in archive.read(f"{stored}.tex")


def test_folders_may_end_in_a_backslash(server):
    files = {"parts\\": "", "parts\\one.tex": CHAPTER, "main.tex": root_of("parts/one")}
    assert id_of(review(server, {"a.zip": zipped(files)}), TWICE)


def test_a_zip_comes_back_with_its_modes_links_dates_and_empty_folders(server):
    def entry(name, mode):
        member = zipfile.ZipInfo(name, (2020, 1, 2, 3, 4, 6))
        member.external_attr = mode << 16
        return member

    def listed(data):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            return {e.filename: (e.external_attr, e.date_time, archive.read(e)) for e in members}

    data = zipped(
        {
            entry("site/index.md", 0o100644): CHAPTER,
            entry("site/acronymist.toml", 0o100644): "ignore = ['defined-twice']",
            entry("site/build.sh", 0o100755): "make",
            entry("site/README.md", 0o120777): "index.md",
            entry("site/out/", 0o40755): "",
            entry("site/old.zip", 0o100644): zipped({"a.md": CHAPTER}),
            entry("__MACOSX/site/._index.md", 0o100644): b"\0\5",
        }
    )
    reviewed = review(server, {"site.zip": data})
    assert reviewed["findings"] == []
    assert reviewed["notices"] == [
        "not unpacked, so open each by itself: old.zip",
        "links are not followed: README.md",
    ]
    assert listed(download(server, {"site.zip": data}, "mended")[1]) == listed(data)

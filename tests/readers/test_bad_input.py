import gc
import gzip
import json
import random

import pytest
from reading import PICTURE, docx, pdf

import acronymist
from acronymist.readers.paths import input_files

PAGE = [(50, 700, "Some text on a page")]
WORD = docx("<w:p><w:r><w:t>Some text on a page</w:t></w:r></w:p>")
PASSWORD = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>/ID[<00><00>]"
STAMP = "This copy is for the use of the committee only, and must not be passed on"
UNREADABLE = {
    "scan.pdf": (pdf([]), "scanned"),
    "stamped.pdf": (pdf(*[[PICTURE, (50, 400, STAMP), (300, 20, n)] for n in "123"]), "scanned"),
    "dense.docx": (docx("<w:p/>" * 5_000_000), "more markup than can be parsed in 650 MB"),
    "locked.pdf": (pdf(PAGE, trailer=PASSWORD), "encrypted"),
    "cut.pdf": (pdf(PAGE)[:300], "truncated"),
    "junk.pdf": (b"%PDF-1.4\n%%EOF", "damaged"),
    "empty.pdf": (b"", "empty"),
    "cut.docx": (WORD[:100], "truncated"),
    "locked.docx": (b"\xd0\xcf\x11\xe0" + bytes(100), "encrypted"),
    "cut.txt.gz": (gzip.compress(b"text" * 100)[:-10], "truncated"),
    "noise.txt": (random.Random(0).randbytes(2000), "binary"),
    "pom.xml": (b"<project></project>", "<project> is not JATS"),
    "deep.tex": (b"\\footnote{" * 400 + b"}" * 400, "nested too deeply"),
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_an_unreadable_file_is_named_with_the_cause(write, name):
    content, cause = UNREADABLE[name]
    path = write(name, content)
    with pytest.raises(acronymist.ReadError) as caught:
        list(acronymist.read(path))
    assert cause in str(caught.value).removeprefix(f"{path}: ")
    assert str(caught.value).startswith(str(path))


@pytest.mark.parametrize(
    ("name", "content"),
    {
        **dict.fromkeys(["a.txt", "a.md", "a.html", "a.tex"], "Some text on a page"),
        "a.jsonl": '{"text": "Some text on a page"}',
        "a.csv": "text\nSome text on a page",
        "a.pdf": pdf(PAGE),
        "a.docx": WORD,
    }.items(),
    ids=lambda value: value if len(value) < 9 else "",
)
def test_the_limit_on_characters_is_exact(document_of, name, content):
    assert document_of(name, content, max_characters=19).text == "Some text on a page"
    with pytest.raises(acronymist.ReadError, match="limit of 18 characters; raise --max-char"):
        document_of(name, content, max_characters=18)


@pytest.mark.parametrize("name", ["a.docx", "a.md.gz"])
def test_the_limit_on_unpacked_bytes(document_of, name):
    content = WORD if name == "a.docx" else gzip.compress(b"text " * 100)
    with pytest.raises(acronymist.ReadError, match="limit of 50 bytes; raise --max-member-bytes"):
        document_of(name, content, max_member_bytes=50)


def test_walking_finds_documents_only(write, tmp_path):
    wanted = [write(name, "id,text\n") for name in ("a.csv", "b.md", "sub/c.TXT.gz")]
    for name in (".git/x.md", "node_modules/x.md", "~$x.docx", "x.png", "x.csv", "x.xml"):
        write(name, "<a>1,2</a>")
    write("package.json", '{"name": "x"}')
    (tmp_path / "sub/loop").symlink_to(tmp_path)
    assert list(input_files([tmp_path, wanted[0]])) == wanted


def test_the_command_goes_on_after_an_unreadable_input(command, write, tmp_path):
    (tmp_path / "empty").mkdir()
    paths = [write("cut.pdf", b"%PDF-1.4"), tmp_path / "absent", tmp_path / "empty", "-"]
    done = command(
        "find", "--fast", "--format", "jsonl", *paths, stdin="The heart rate (HR) rose.", status=2
    )
    assert json.loads(done.stdout)["definitions"][0]["long_form"] == "heart rate"
    assert sorted(line.rpartition(": ")[2] for line in done.stderr.splitlines()) == [
        "no documents in this folder",
        "no such file or directory",
        "the PDF is truncated",
    ]


def test_scanned_pages_among_others_are_unread(document_of):
    scan = [PICTURE, (50, 20, "Downloaded from the library of the university on 3 May 2021")]
    over_a_picture = [PICTURE, (50, 400, STAMP)]
    document = document_of("a.pdf", pdf(PAGE, scan, scan, over_a_picture, [], [PICTURE]))
    found = [(each.short, each.location.page) for each in acronymist.check(document)]
    assert found == [("pages 2-3", 2), ("page 6", 6)]


def test_reading_leaves_the_cycle_collector_running(document_of):
    with pytest.raises(acronymist.ReadError):
        document_of("a.ipynb", "{")
    assert gc.isenabled()

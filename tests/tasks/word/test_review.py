import random
import shutil
import subprocess
import zipfile
from itertools import pairwise

import pytest
from lxml import etree
from reading import docx

import acronymist

RULES = "--select", "defined-twice,used-before-definition,undefined"
THEIRS = 'w:author="Ann" w:date="2020-01-01T00:00:00Z"'
DEFINED = "The mean flow rate (MFR) was low. The MFR fell."
AGAIN = "Then the mean flow rate (MFR) rose."
MENDED = "Then the MFR rose."


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs):
    return f"<w:p>{''.join(runs)}</w:p>"


def field(instruction, result):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{separate}{run(result)}{end}"


@pytest.fixture
def review(invoke, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def mark_up(file):
        if file:
            (tmp_path / "a.docx").write_bytes(file)
        findings = acronymist.check(
            next(acronymist.read("a.docx")),
            select=RULES[1].split(","),
            finder=acronymist.Finder(fast=True),
        )
        status = int(any(each.level == "warning" for each in findings))
        arguments = "check", "a.docx", "--fast", *RULES, "--format", "docx", "-o", "b.docx"
        invoke(*arguments, status=status)
        return findings

    return mark_up


def part(name, file="b.docx"):
    with zipfile.ZipFile(file) as archive:
        return etree.fromstring(archive.read(f"word/{name}.xml"))


def value(element, name):
    return element.get(f"{{{element.nsmap['w']}}}{name}")


def rejected(root):
    """Return each character with its looks, as they are without our changes."""
    for each in root.iter("{*}t", "{*}delText", "{*}instrText"):
        authors = [value(change, "author") for change in each.iterancestors("{*}ins")]
        if not any(author.startswith("acronymist") for author in authors):
            looks = [look.tag for look in each.getparent().iterfind("{*}rPr/*")]
            yield from ((character, looks, authors) for character in each.text)


def commented(root):
    """Return the words in the range of each comment."""
    ranges, open_ones = {}, set()
    for each in root.iter("{*}commentRangeStart", "{*}commentRangeEnd", "{*}t", "{*}delText"):
        open_ones ^= {value(each, "id")} - {None}
        for number in open_ones:
            ranges[number] = ranges.get(number, "") + (each.text or "")
    return list(ranges.values())


def accepted():
    return next(acronymist.read("b.docx")).text


@pytest.mark.parametrize("seed", range(8))
def test_a_fix_is_tracked_however_the_runs_are_cut(review, seed):
    chance = random.Random(seed)
    cuts = [0, *sorted(chance.sample(range(1, len(AGAIN)), 3 * seed)), len(AGAIN)]
    runs = []
    for start, end in pairwise(cuts):
        piece = run(AGAIN[start:end], chance.choice(["", "<w:i/>"]))
        runs.append(chance.choice([piece, f'<w:ins w:id="{start}" {THEIRS}>{piece}</w:ins>']))
    [finding] = review(docx(paragraph(run(DEFINED)) + paragraph(*runs)))
    assert accepted().endswith(MENDED)
    assert list(rejected(part("document"))) == list(rejected(part("document", "a.docx")))
    assert commented(part("document")) == [finding.span.text]
    assert finding.message in "".join(part("comments").itertext())
    ids = [value(each, "id") for each in part("document").iter("{*}ins", "{*}del")]
    assert len(ids) == len(set(ids))


def test_notes_and_tables_are_marked_too(review):
    cells = "".join(f"<w:tc>{paragraph(run(each))}</w:tc>" for each in ("A ZQX broke.", "Yes"))
    note = '<w:r><w:t>It fell.</w:t></w:r><w:r><w:footnoteReference w:id="2"/></w:r>'
    review(
        docx(
            paragraph(run(f"{DEFINED} "), note) + f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>",
            footnotes=f'<w:footnote w:id="2">{paragraph(run("The QZW broke."))}</w:footnote>',
        )
    )
    assert commented(part("document")) == ["", "ZQX"]
    assert part("document").find(".//{*}commentRangeStart").getnext()[-1].tag.endswith("Reference")
    assert "In the note: “The QZW broke." in "".join(part("comments").itertext())
    assert commented(part("footnotes")) == []


def test_the_authors_comments_and_fields_stay(review):
    theirs = '<w:commentRangeStart w:id="0"/>' + run(DEFINED) + '<w:commentRangeEnd w:id="0"/>'
    body = paragraph(theirs) + paragraph(run("See the "), field("DOCPROPERTY x", "ZQX pump"))
    comment = f'<w:comment w:id="0" {THEIRS}>{paragraph(run("Really?"))}</w:comment>'
    review(docx(body, comments=comment))
    assert commented(part("document")) == [DEFINED, "ZQX pump"]
    assert [value(each, "author") for each in part("comments")] == ["Ann", "acronymist"]
    assert list(rejected(part("document"))) == list(rejected(part("document", "a.docx")))


def test_what_was_not_read_gets_a_comment(invoke, tmp_path):
    (tmp_path / "a.docx").write_bytes(docx("<w:altChunk/>"))
    copy = tmp_path / "b.docx"
    invoke("check", "--fast", tmp_path / "a.docx", "--format", "docx", "-o", copy, status=1)
    assert "is not read" in "".join(part("comments", copy).itertext())
    assert part("document", copy).find(".//{*}p/{*}r/{*}commentReference") is not None


@pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc")
def test_pandoc_accepts_and_rejects_the_changes(review):
    def plain(name, changes):
        arguments = ["pandoc", name, "-t", "markdown", "--wrap=none", f"--track-changes={changes}"]
        return subprocess.check_output(arguments, text=True)

    text = f"The MFR matters.\n\n{DEFINED}[^1]\n\n[^1]: A [link](https://example.org).\n"
    subprocess.run(["pandoc", "-o", "a.docx"], input=text, text=True, check=True)
    review(None)
    assert plain("b.docx", "reject") == plain("a.docx", "reject")
    assert plain("b.docx", "accept").startswith("The mean flow rate (MFR) matters.\n\nThe MFR was")
    assert "used-before-definition" in plain("b.docx", "all")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("a.docx -o a.docx", "read by this run"),
        ("a.docx", "name it with -o"),
        ("a.docx -o b.txt", "end its name with .docx"),
        ("a.docx --fix -o b.docx", "goes with no --fix"),
        ("a.md -o b.docx", "one Word document"),
        ("a.docx a.md -o b.docx", "one Word document"),
    ],
)
def test_a_wrong_request_writes_nothing(invoke, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    files = {"a.docx": docx(paragraph(run(f"{DEFINED} {AGAIN}"))), "a.md": DEFINED.encode()}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    assert cause in invoke("check", "--fast", "--format", "docx", *arguments.split(), status=2).err
    assert {each.name: each.read_bytes() for each in tmp_path.iterdir()} == files

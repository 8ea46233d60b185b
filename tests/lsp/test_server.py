import json

import pytest
from lsprotocol import types

import acronymist

pytestmark = pytest.mark.asyncio(loop_scope="module")

# A rule that is selected reports whatever its score, so no test here leans on the model.
SETTINGS = 'select = ["undefined", "defined-twice"]\n'
DEFINES = "We fitted a heat recovery unit (HRU) in the loft.\n"
USES = "The HRU hums at night, and so the HRU was moved.\n"
UNDEFINED = [("undefined", "HRU")]
THESIS = "\\documentclass{book}\n\\begin{document}\n\\input{parts/one}\n\n\\input{parts/two}\n"
THESIS += "\\end{document}\n"
WORKS = {
    "latex": ({"main.tex": THESIS}, "parts/one.tex", "parts/two.tex"),
    "asciidoc": (
        {"main.adoc": "= Book\n\ninclude::one.adoc[]\n\ninclude::two.adoc[]\n"},
        "one.adoc",
        "two.adoc",
    ),
    "site": ({"mkdocs.yml": "nav: [z.md, a.md]\n"}, "docs/z.md", "docs/a.md"),
    "folder": ({}, "1.rst", "more/2.md"),
}


@pytest.fixture(autouse=True)
def _settings(editor):
    editor.write({"acronymist.toml": SETTINGS})


async def test_diagnostics_follow_a_buffer_that_was_never_saved(editor):
    editor.open("new note é.md", USES)
    [found] = await editor.diagnostics("new note é.md")
    assert (found.source, found.code) == ("acronymist", "undefined")
    assert "HRU is not defined" in found.message
    assert [each.location.range.start.character for each in found.related_information] == [34]
    editor.change("new note é.md", DEFINES + USES)
    assert await editor.marks("new note é.md") == []


async def test_a_buffer_without_a_file_is_read_by_its_language(editor):
    editor.open("untitled:Untitled-1", "`QZX` is code.\n\n" + USES, "markdown")
    assert await editor.marks("untitled:Untitled-1") == UNDEFINED


@pytest.mark.parametrize("name", ["code.py", "style.sty", "book.ipynb"])
async def test_what_is_not_prose_is_left_alone(editor, name):
    editor.open(name, USES, "tex")
    assert await editor.marks(name) == []
    assert await editor.hover(name, "HRU") is None


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("suffix", ["md", "tex", "txt"])
async def test_positions_are_in_utf_16_whatever_ends_a_line(editor, end, suffix):
    name = f"page.{suffix}"
    text = "A first line\u2028goes on.\n\n😀 𝒳 We fitted a heat recovery unit (HRU) here.\n\n"
    text += "😀😀 The HRU and 𠮷 the QZX hum, and the QZX is loud.\n"
    editor.open(name, text.replace("\n", end))
    assert await editor.marks(name) == [("undefined", "QZX")]
    hover = await editor.hover(name, "HRU")
    assert hover.contents.value.startswith("HRU: heat recovery unit")
    assert hover.range == types.Range(types.Position(4, 9), types.Position(4, 12))
    _, where = await editor.definition(name, "HRU")
    assert editor.text_at(name, where) == "heat recovery unit"
    assert await editor.hover(name, types.Position(4, 12)) == hover
    assert await editor.hover(name, types.Position(4, 8)) is None
    assert await editor.hover(name, types.Position(40, 80)) is None


async def test_a_byte_order_mark_in_the_buffer_counts_as_a_unit(editor):
    editor.open("page.md", "\ufeff" + USES)
    assert await editor.marks("page.md") == UNDEFINED


@pytest.mark.parametrize("kind", WORKS)
async def test_the_files_of_a_work_explain_each_other_before_they_are_saved(editor, kind):
    project, first, second = WORKS[kind]
    editor.write({**project, first: "Nothing yet.\n", second: USES})
    editor.open(first)
    assert await editor.marks(second) == UNDEFINED
    editor.change(first, DEFINES)
    assert await editor.marks(second) == []
    editor.open(second)
    assert f"Defined in {first}:1:13" in (await editor.hover(second, "HRU")).contents.value
    file, where = await editor.definition(second, "HRU")
    assert (file, editor.text_at(file, where)) == (first, "heat recovery unit")
    editor.close(first)
    assert await editor.marks(second) == UNDEFINED


@pytest.mark.parametrize("kind", ["latex", "asciidoc", "site"])
async def test_a_new_file_joins_its_work_before_it_is_saved(editor, kind):
    project, first, second = WORKS[kind]
    editor.write({**project, first: DEFINES})
    editor.open(second, USES)
    assert await editor.marks(second) == []
    assert (await editor.definition(second, "HRU"))[0] == first


async def test_a_chapter_leaves_and_joins_as_its_root_is_edited(editor):
    editor.write({"main.tex": THESIS, "parts/one.tex": DEFINES, "parts/two.tex": USES})
    editor.open("parts/two.tex")
    editor.open("main.tex")
    assert await editor.marks("parts/two.tex") == []
    editor.change("main.tex", THESIS.replace("\\input{parts/two}", ""))
    assert await editor.marks("parts/two.tex") == UNDEFINED
    editor.change("main.tex", THESIS)
    assert await editor.marks("parts/two.tex") == []


@pytest.mark.parametrize("opened", ["main.adoc", "two.adoc"])
async def test_a_book_is_apart_from_the_pages_beside_it(editor, opened):
    book = {**WORKS["asciidoc"][0], "one.adoc": "Words.\n", "two.adoc": USES}
    editor.write({**book, "README.md": DEFINES})
    editor.open(opened)
    assert await editor.marks("two.adoc") == UNDEFINED


async def test_an_included_file_gives_way_to_the_one_that_includes_it(editor):
    editor.write({"main.rst": DEFINES + "\n.. include:: part.txt\n", "part.txt": USES})
    editor.open("part.txt")
    assert await editor.marks("part.txt") == UNDEFINED
    editor.open("main.rst")
    assert await editor.marks("part.txt") == []


async def test_a_macro_has_the_meaning_that_is_declared_for_it(editor):
    text = "\\documentclass{book}\n\\input{terms}\n\\begin{document}\nThe \\gls{hru} hums.\n"
    editor.write({"terms.tex": "% Terms\n\\newacronym{hru}{HRU}{heat recovery unit}\n"})
    editor.open("main.tex", text + "\\end{document}\n")
    assert "heat recovery unit" in (await editor.hover("main.tex", "hru")).contents.value
    file, where = await editor.definition("main.tex", "hru")
    assert (file, where.start.line) == ("terms.tex", 1)


async def test_a_project_file_is_read_from_its_buffer(editor):
    editor.write({"myst.yml": "version: 1\n", "page.md": USES})
    editor.open("page.md")
    assert await editor.marks("page.md") == UNDEFINED
    editor.open("myst.yml", "project:\n  abbreviations:\n    HRU: heat recovery unit\n")
    assert await editor.marks("page.md") == []


async def test_changes_on_the_disk_are_seen(editor):
    editor.write({"1.md": "Nothing yet.\n", "3.md": USES})
    editor.open("3.md")
    assert await editor.marks("3.md") == UNDEFINED
    editor.write({"1.md": DEFINES})
    editor.change("3.md", USES + "\n")
    assert await editor.marks("3.md") == []
    editor.write({"2.md": "The QZX hums.\n"})
    editor.save("3.md")
    assert await editor.marks("2.md") == [("undefined", "QZX")]


async def test_closing_a_work_clears_its_diagnostics(editor):
    editor.write({"1.md": "Nothing yet.\n", "2.md": USES})
    editor.open("1.md")
    editor.open("other.py", "")
    assert await editor.marks("2.md") == UNDEFINED
    editor.close("1.md")
    assert await editor.marks("2.md") == []


async def test_after_many_edits_the_answers_are_those_of_check(editor):
    pages = {"1.md": DEFINES, "2.md": USES, "3.md": "The QZX hums.\n"}
    editor.write(pages)
    for name in pages:
        editor.open(name)
    typed = "Some words.\n\n" + DEFINES + "A VBN is here.\n"
    for length in range(len(typed) + 1):
        editor.change("3.md", typed[:length] + pages["3.md"])
        if length % 25 == 0:
            await editor.diagnostics("3.md")
    editor.change("1.md", "<!-- moved -->\n\n" + DEFINES)
    shown = [
        (name, each.range.start.line + 1, each.range.start.character + 1, each.code)
        for name in pages
        for each in await editor.diagnostics(name)
    ]
    editor.write(editor.texts)
    settings = acronymist.Settings.nearest([editor.folder])
    found = acronymist.check_all(acronymist.read_works(editor.folder), settings)
    assert shown == [("3.md", f.location.line, f.location.column, f.rule) for f in found] != []


async def test_the_glossary_explains_and_is_where_the_definition_is(editor):
    glossary = "short,long\nQZX,quiet zone exchanger\nHRU,heat recovery unit\n"
    editor.write({"acronymist.toml": 'glossary = "terms.csv"\n', "terms.csv": glossary})
    editor.open("page.md", USES)
    assert await editor.marks("page.md") == []
    hover = await editor.hover("page.md", "HRU")
    assert hover.contents.value == "HRU: heat recovery unit\n\nFrom the glossary."
    file, where = await editor.definition("page.md", "HRU")
    assert (file, where.start.line) == ("terms.csv", 2)
    editor.open("terms.csv", glossary.replace("heat", "home"))
    assert "home recovery unit" in (await editor.hover("page.md", "HRU")).contents.value


async def test_a_guess_says_that_it_is_one(editor):
    editor.open("page.md", "The patient had an MRI scan of the brain.\n")
    shown = (await editor.hover("page.md", "MRI")).contents.value
    assert "magnetic resonance imaging" in shown and "guess" in shown
    assert await editor.definition("page.md", "MRI") is None


async def test_settings_and_the_baseline_hold(editor):
    known = {"path": "page.md", "rule": "undefined", "short": "QZX", "count": 1}
    editor.write({"known.json": json.dumps({"version": 1, "findings": [known]})})
    editor.open("page.md", USES + "The QZX and the VBN hum.\n")
    assert len(await editor.marks("page.md")) == 3
    editor.write({"acronymist.toml": SETTINGS + 'allow = ["VBN"]\nbaseline = "known.json"\n'})
    editor.save("page.md")
    assert await editor.marks("page.md") == UNDEFINED


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("select = [", "not valid TOML"),
        ('select = ["nonsense"]', 'no rule "nonsense"'),
        ('glossary = "none.csv"', "none.csv: no such file"),
        ('baseline = "none.json"', "no such baseline"),
    ],
)
async def test_bad_settings_give_one_message_and_the_server_goes_on(editor, settings, cause):
    editor.write({"acronymist.toml": settings})
    editor.open("page.md", "Words.\n")
    await editor.diagnostics("page.md")
    editor.change("page.md", USES)
    [found] = await editor.diagnostics("page.md")
    [message] = editor.client.messages
    assert found.severity == types.DiagnosticSeverity.Error
    assert cause in found.message and cause in message.message
    editor.write({"acronymist.toml": SETTINGS})
    editor.save("page.md")
    assert await editor.marks("page.md") == UNDEFINED


async def test_an_unreadable_buffer_gives_a_message_and_the_server_goes_on(editor):
    editor.open("page.txt", '<?xml version="1.0"?>\n<recipe>HRU</recipe>\n')
    [found] = await editor.diagnostics("page.txt")
    assert "not checked" in found.message and "<recipe>" in editor.client.messages[0].message
    for text in ("", "\0\1\2 words", "half a pair \ud83d"):
        editor.change("page.txt", text)
        await editor.diagnostics("page.txt")
    editor.change("page.txt", USES)
    assert await editor.marks("page.txt") == UNDEFINED


async def test_what_was_not_read_is_said(editor):
    editor.write({"acronymist.toml": "", "1.md": "Words.\n", "2.md": b"%!PS-Adobe"})
    editor.open("1.md")
    editor.open("book/main.tex", THESIS)
    assert {rule for rule, _ in await editor.marks("book/main.tex")} == {"unread"}
    [message] = editor.client.messages
    assert "2.md: PostScript is not read" in message.message


@pytest.mark.parametrize("end", ["\n", "\r\n"])
async def test_a_quick_fix_mends_its_finding(editor, end):
    text = DEFINES + USES + "\n😀 Then the heat recovery\nunit (HRU) broke. The HRU went.\n"
    editor.open("page.md", text.replace("\n", end))
    [found] = await editor.diagnostics("page.md")
    [action] = await editor.actions("page.md", found.range)
    assert action.kind == types.CodeActionKind.QuickFix and action.diagnostics[0].code == found.code
    assert await editor.actions("page.md", found.range, [types.CodeActionKind.Refactor]) == []
    start = types.Position(0, 0)
    assert await editor.actions("page.md", types.Range(start, start)) == []
    [change] = action.edit.document_changes
    assert change.text_document.version == 1
    editor.change("page.md", editor.edited("page.md", change.edits))
    mended = DEFINES + USES + "\n😀 Then the HRU broke. The HRU went.\n"
    assert editor.texts["page.md"] == mended.replace("\n", end)
    assert await editor.marks("page.md") == []

import random
import textwrap

import pytest
from reading import assert_mapped, assert_read_once, blocks, declared, place, traits, written

import acronymist
from acronymist._document import markup_of


def page(text):
    (document,) = acronymist.read(textwrap.dedent(text).encode(), name="a.rst")
    assert_mapped(document)
    return document


def unread(document):
    return [(each.location.line, each.message) for each in markup_of(document).unread]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("An *HRU*, **two** and ``code``.", "An HRU, two and …."),
        ("2 * 3 * 4, a*b*c, '*' and (*) or x_y_z", "2 * 3 * 4, a*b*c, '*' and (*) or x_y_z"),
        (r"H\ :sub:`2`\ O and \*stars\*", "H2O and *stars*"),
        (r"The HRU\ :sup:`1,2` has 3 m\ :sup:`2`.", "The HRU has 3 m2."),
        (r"TNF-:math:`\alpha` and :math:`a + b`", "TNF-α and …"),
        (
            "See `the\nsite <https://a.org/HRU>`__, Python_ and `<a.html>`_.",
            "See the site, Python and ….",
        ),
        ("At https://a.org/x_ now", "At https://a.org/x_ now"),
        ("See :ref:`hru`, :doc:`care </care>` and :rfc:`2119#x`.", "See …, care and RFC 2119."),
        (
            "Use :py:func:`HRU`, :file:`HRU`, :samp:`a <HRU>`, `HRU`:code:.",
            "Use …" + ", …" * 3 + ".",
        ),
        ("Read `Pump Care` or `x.y()`.", "Read Pump Care or …."),
        ("Noted [#a]_ twice [1]_.", "Noted twice."),
        ("An _`inline target` and :index:`pump <single: HRU>`", "An inline target and pump"),
        ("Never *closed and ``open", "Never *closed and ``open"),
        ("Run::\n\n    HRU\n\nor ::\n\n  HRU\n\n::\n\n> HRU\n> HRU\n\nEnd", "Run:\n\nor\n\nEnd"),
        (">>> HRU\nHRU\n\n----\n\nEnd", "End"),
        ("- one\n  two\n\n  * three\n#. four\n(b) five", "one two\n\nthree\n\nfour\n\nfive"),
        ("A. Einstein was\nclever.", "A. Einstein was clever."),
        ("| one\n|   two\n  three", "one\n\ntwo three"),
        ("HRU\n\tA unit.\n\n\tMore.", "HRU\tA unit.\n\nMore."),
        ("-a, --all=X  Every HRU.", "Every HRU."),
        (":orphan:\n:Author: HRU\n\nText\n\n:Date: Soon", "Text\n\nDate\tSoon"),
        (".. py:function:: f(HRU)\n\n   :param HRU: A unit.\n   :type HRU: int", "A unit."),
        (".. _HRU: https://a.org\n.. HRU\n   HRU\n__ HRU\n\n..\n\n   Text", "Text"),
        (".. NOTE:: One\n   two.\n\n   Three.", "One two.\n\nThree."),
        (".. note::\n   :class: HRU\n\n   Text", "Text"),
        (".. versionadded:: 1.0 The pump.", "The pump."),
        (".. only:: HRU and a and b or c\n\n   Text", "Text"),
        (".. novel:: HRU\n   :key: HRU\n\n   Some words.", "Some words."),
        (".. novel::\n   Some words.", "Some words."),
        (".. novel::\n\n   a = HRU\n   run(a)", ""),
        (".. math:: HRU\n.. raw:: html\n\n   HRU\n.. image:: a\n   :alt: HRU", ""),
        (".. role:: py(code)\n.. role:: red\n\nA :py:`HRU` :red:`B-2.`", "A … B-2."),
        (".. default-role:: math\n\nA `HRU`", "A …"),
        ('{"text": "HRU"}\n\n::\n\n  \\documentclass{a}', '{"text": "HRU"}'),
        ("<html> is a tag", "<html> is a tag"),
    ],
)
def test_only_prose_is_read(source, text):
    document = page(source)
    assert (document.text, unread(document)) == (text, [])


def test_levels_follow_the_order_of_the_adornments():
    document = page("=====\n One\n=====\n\nTwo\n===\n\nThree\n----\n\nFour\n====\n")
    assert {kind for kind, _ in blocks(document)} == {"heading"}
    assert list(markup_of(document).levels.values()) == [1, 2, 3, 2]


def test_kinds_of_block():
    document = page("""
        .. topic:: Abstract

           In short.

        Text.

        .. figure:: a.png
           :alt: HRU

           A pump.

        .. code-block:: sh
           :caption: A command

           HRU

        .. glossary::
           :sorted:

           HRU : key
           HRV
              Heat recovery unit.

           .. a comment

           PLC
              A controller.

        .. [#] A note.
        .. [Doe20] A book.
        """)
    assert blocks(document) == [
        ("abstract", "In short."),
        ("body", "Text."),
        ("caption", "A pump."),
        ("caption", "A command"),
        ("glossary", "HRU\nHRV\tHeat recovery unit."),
        ("glossary", "PLC\tA controller."),
        ("footnote", "A note."),
        ("references", "A book."),
    ]


def test_traits():
    document = page("""
        A :term:`HRU`, :ref:`its care <x>`, BERT [Doe20]_, GPT :cite:p:`a`, :guilabel:`OK`, ``x``.

           Merely indented.

        He said:

           Be brief.

           -- Anon
        """)
    assert traits(document) == [
        ("link", "HRU"),
        ("link", "its care"),
        ("cited", "BERT"),
        ("cited", "GPT"),
        ("literal", "OK"),
        ("literal", "…"),
        ("quotation", "Be brief."),
        ("quotation", "Anon"),
    ]


def test_abbr_declares_and_marks():
    document = page("Clean the :abbr:`HRU (heat\nrecovery unit)` and the :abbr:`PLC`.")
    assert blocks(document)[-1] == ("body", "Clean the HRU and the PLC.")
    assert declared(document) == [("HRU", "heat recovery unit")]
    assert [span.text for span in markup_of(document).marked_mentions] == ["HRU", "PLC"]


@pytest.mark.parametrize(
    "table",
    [
        """
        +-----+------+------+
        | 名前| Both of     |
        +=====+======+======+
        | HRU | heat | unit |
        |     | pump +------+
        |     |      | - c  |
        +-----+------+------+
        """,
        """
        ====  ====  ====
        名前  Both of
        ----  ----------
        HRU   heat  unit

              pump
        c
        ================
        """,
        """
        .. csv-table::
           :header: "名前", Both of

           HRU, "heat
           pump", unit
           c
        """,
    ],
)
def test_tables_that_an_edit_would_break_are_located_but_not_editable(table):
    document = page(table)
    assert blocks(document) == [("table", "名前\tBoth of\nHRU\theat pump\tunit\nc")]
    at = place(document, "pump")
    assert textwrap.dedent(table).split("\n")[at.line - 1][at.column - 1 :].startswith("pump")
    assert written(document, "pump") is None


def test_list_table():
    document = page(".. list-table:: Units\n\n   * - HRU\n     - a\n\n       b\n   * - PLC\n")
    assert blocks(document) == [("caption", "Units"), ("table", "HRU\ta b\nPLC")]
    assert written(document, "PLC") == "PLC"


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        ("+---+\n| HRU |\n+---+", 2, "do not line up"),
        ("+---+\n| a |", 1, "do not line up"),
        ("==  ==\nabcdef\n==  ==", 2, "do not line up"),
        ("==  ==\na   b", 1, "no bottom border"),
        ("- " * 500 + "HRU", 1, "nested too deeply"),
        ("A |a|\n\n.. |a| replace:: b |a|", 1, "repeats without end"),
        ("A\n\n.. include:: b.rst", 3, "only this one file"),
    ],
)
def test_what_cannot_be_read_is_reported_with_its_place(source, line, cause):
    document = page(f"{source}\n\nThe end.")
    ((at, message),) = unread(document)
    assert at == line
    assert cause in message
    assert document.text.endswith("The end.")


def test_substitutions_are_generated_at_their_reference(write, document_of):
    write("names.txt", ".. |Unit| replace:: *big* :abbr:`HRU (heat recovery unit)`")
    text = """A |unit|_ |c| |logo| |mdash| |nothing|.

.. include:: names.txt
.. include:: <isopub.txt>
.. |c| unicode:: U+A9 .. a sign
.. |logo| image:: a.png"""
    document = document_of("a.rst", text)
    assert blocks(document)[-1] == ("body", "A big HRU © — ….")
    assert declared(document) == [("HRU", "heat recovery unit")]
    assert written(document, "big") is None
    start = document.text.index("big")
    assert [each.text for each in markup_of(document).source_map.sources(start, start + 3)] == [
        "|unit|_"
    ]


def test_configuration_is_read_but_never_run(write, document_of, tmp_path):
    write(
        "conf.py",
        f"""open({str(tmp_path / "ran")!r}, "w")
name = "HRU"
release = "2.0"
default_role = "code"
rst_prolog = f".. |a| replace:: the {{name}} {{run()}}\\n\\nOn every page.\\n"
rst_epilog = ""
rst_epilog += ".. |b| replace:: PLC"
""",
    )
    document = document_of("part/a.rst", "Use |a|, |b| |release| `word`", root=tmp_path)
    assert document.text == "Use the HRU …, PLC 2.0 …"
    assert not (tmp_path / "ran").exists()


def test_a_broken_configuration_with_substitutions_is_reported(write, document_of):
    write("conf.py", "rst_epilog = (")
    ((_, message),) = unread(document_of("a.rst", "Text"))
    assert "conf.py are left out" in message


@pytest.mark.parametrize(
    ("options", "text", "cause"),
    [
        ("", "one two three", ""),
        (":start-line: 1", "two three", ""),
        (":end-line: -1", "one two", ""),
        (":start-after: one\n   :end-before: three", "two", ""),
        (":literal:", "", ""),
        (":start-after: four", "", '"four", its start-after, is not in it'),
        (":parser: xml", "", "is not known"),
        (":start-line: x", "", "is not a number"),
    ],
)
def test_include_options(write, document_of, options, text, cause):
    write("b.txt", "one\ntwo\nthree\n")
    document = document_of("a.rst", f".. include:: b.txt\n   {options}\n")
    assert_mapped(document)
    assert document.text == text
    assert [cause in message for _, message in unread(document)] == [True] * bool(cause)


@pytest.mark.parametrize(
    "directive", [".. include:: b.md\n   :parser: myst_parser.sphinx_", ".. mdinclude:: b.md"]
)
def test_markdown_may_be_included(write, document_of, directive):
    write("b.md", "# Care\n\nThe [HRU](a.html).\n\n```\nPLC\n```")
    document = document_of("a.rst", f"One\n\n{directive}\n\nTwo")
    assert_mapped(document)
    assert document.text == "One\n\nCare\n\nThe HRU.\n\nTwo"


def test_includes_keep_their_places_and_their_bounds(write, document_of, tmp_path):
    write("docs/conf.py", "")
    write("secret.rst", "Secret")
    shared = write("docs/shared.rst", "\nThe HRU.\n\n.. include:: /shared.rst")
    text = ".. include:: /shared.rst\n.. include:: ../../secret.rst\n.. include:: none.rst"
    document = document_of("docs/part/a.rst", text, root=tmp_path / "docs")
    assert document.text == "The HRU."
    assert str(place(document, "HRU")) == f"{shared}:2:5"
    causes = ["includes itself", "outside the project", "no such file"]
    assert all(
        cause in message for cause, (_, message) in zip(causes, unread(document), strict=True)
    )


def test_toctree_names_real_pages_in_order(write, document_of, tmp_path):
    for name in "conf.py z.rst b.md p/a.rst p/a-b.rst p/a.png p/q/c.rst r/1.rst r/2.rst".split():
        write(name, "")
    document = document_of(
        "index.rst",
        """
.. toctree::
   :glob:
   :caption: HRU

   self
   A title <z>
   Site <https://a.org>
   /b.md
   missing
   p/**
   *

.. toctree::
   :glob:
   :reversed:

   r/*
""",
    )
    names = "z.rst b.md p/a.rst p/a-b.rst p/q/c.rst r/2.rst r/1.rst".split()
    assert markup_of(document).contents == tuple(str(tmp_path.resolve() / name) for name in names)
    assert document.text == ""


def test_a_comment_silences_the_next_line_with_text():
    document = page(".. acronymist: ignore-next-line\n\nThe HRU.\n\nThe PLC.")
    (silence,) = markup_of(document).silences
    assert silence.covers(place(document, "HRU"))
    assert not silence.covers(place(document, "PLC"))


def test_escapes_are_edited_whole():
    assert written(page(r"The A\*B unit"), "A*B") == r"A\*B"


INLINE = ["{}", "*{}*", "**{}**", "`{} <CODE>`_", ":term:`{}`", "é😀 {} ``CODE``", "{}\n\\* [1]_"]
CONTAINERS = ["- ", "#. ", ":field: ", ".. note:: ", ".. [1] ", "term\n  ", ".. novel::\n\n   "]
SCRAPS = [
    *INLINE,
    *CONTAINERS,
    *'\n|\n\n|\n  |\t| |`|``|*|_|\\|::|====|== ==|+--+|é|名|.. |:abbr:`|(|)|<|>|"|,'.split("|"),
    *["|", "| a|", "|a|", ".. |a| replace:: ", "\n.. csv-table::\n\n  ", "\n.. glossary::\n\n  "],
    *["\n.. list-table::\n\n  ", "\n.. toctree::\n  ", "\n.. role:: ", "\n.. deprecated:: "],
]


@pytest.mark.parametrize("seed", range(10))
def test_every_word_of_nested_markup_is_read_once_from_its_place(seed):
    chance, words = random.Random(seed), []

    def body(depth):
        words.append(f"w{len(words)}x")
        text = chance.choice(INLINE).format(words[-1]) + chance.choice(["", "::\n\n  CODE\n\nEnd"])
        for marker in chance.choices(CONTAINERS, k=chance.randrange(3) if depth else 0):
            margin = " " * len(marker.split("\n")[-1])
            text += f"\n\n{marker}{textwrap.indent(body(depth - 1), margin).lstrip()}"
        return text

    source = "\n\n".join(body(3) for _ in range(5))
    document = page(source)
    assert "CODE" not in document.text
    assert_read_once(document, source, words)


@pytest.mark.parametrize("seed", range(10))
def test_broken_markup_is_mapped_exactly(seed):
    chance = random.Random(seed)
    for _ in range(20):
        assert_mapped(page("".join(chance.choices(SCRAPS, k=40))))


def test_the_configuration_counts_from_any_folder_and_is_no_include(write, document_of):
    write("site/conf.py", "rst_epilog = '.. |unit| replace:: heat unit'")
    document = document_of("site/guide/a.rst", "A |unit|.")
    assert (document.text, markup_of(document).includes) == ("A heat unit.", {})

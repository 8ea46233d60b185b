import random

import pytest
from reading import assert_mapped, assert_read_once, blocks, place, traits, written

import acronymist
from acronymist._document import markup_of


def page(text):
    (document,) = acronymist.read(text.encode(), name="a.adoc")
    assert_mapped(document)
    return document


def unread(document):
    return [(each.location.line, each.message) for each in markup_of(document).unread]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("An *HRU*, _two_, **t**hree, [.red]#four# and `code`.", "An HRU, two, three, four and …."),
        ("2 * 3 * 4, a_b_c, C++ and C#, x^2 + y^2", "2 * 3 * 4, a_b_c, C++ and C#, x^2 + y^2"),
        ("A *star, and **bold** or **`HRU**` text", "A *star, and bold or … text"),
        ("H~2~O, 3 m^2^ and the HRU^1,2^", "H2O, 3 m2 and the HRU"),
        ('"`Quoted`", it`\'s R&amp;D(TM) \\*a*', "“Quoted”, it’s R&D™ *a*"),
        ("one +\ntwo {cpp}{nbsp}\\{x} {unknown}", "one two C++ {x} …"),
        (
            "See https://a.org/_HRU_[the *site*^], link:HRU[it,role=HRU], link:HRU[].",
            "See the site, it, ….",
        ),
        ("At https://a.org/_x_ now", "At https://a.org/_x_ now"),
        ("See <<HRU>>, <<HRU, care>> and xref:HRU.adoc#a[more].", "See …, care and more."),
        ("A [[HRU]]b anchor:HRU[]c image:HRU 1.png[HRU] icon:HRU[]d", "A b c d"),
        ("Press kbd:[HRU], btn:[Go], menu:HRU unit[HRU]", "Press …, Go, …"),
        ("TNF-stem:[\\alpha] and latexmath:[a[1] + HRU]", "TNF-α and …"),
        ("A +*b*+ pass:[<u>c</u>] +++<hr>+++ and ++HRU/{x}++", "A *b* c and …"),
        ("A ((pump))(((HRU, x))) indexterm:[HRU]indexterm2:[valve]", "A pump valve"),
        ("one\n// HRU\ntwo\n\n////\nHRU\ninclude::x[]\n////\n[comment]\nHRU", "one two"),
        ("----\nHRU\n\ninclude::x[]\n----\n....\nHRU\n....\n++++\nHRU\n++++\n```c\nHRU\n```", ""),
        ("[source,c]\nHRU\n\n HRU\n\n[stem]\n--\nHRU\n--\n[normal]\n Text", "Text"),
        ("[NOTE]\n====\nOne\n\n****\nTwo\n****\n====\nTIP: Three", "One\n\nTwo\n\nThree"),
        (
            "* [x] one\n  two\n  ** three\n+\nfour\n. five\n<1> six",
            "one two\n\nthree\n\nfour\n\nfive\n\nsix",
        ),
        (
            "HRU:: A unit\nPLC::\nCPU;;\n\n  A chip\n\nUse a::b",
            "HRU\tA unit\n\nPLC\nCPU\tA chip\n\nUse a::b",
        ),
        ("Run::\n+\n----\nHRU\n----\n:LevelOffset: x\n== Next", "Run\n\nNext"),
        ("image::HRU.png[HRU]\n\ntoc::[]\n\n'''\n\n<<<\n\n* * *", ""),
        ("= Title\nA. HRU <a@b.org>\nv1.0, HRU\n:toc:\n\nText", "Title\n\nText"),
        ("= Title\nClean the HRU.", "Title\n\nClean the HRU."),
        ("Text\n\n= Part\nMore", "Text\n\nPart\n\nMore"),
        ("---\nlayout: HRU\n---\nText", "Text"),
        (":a: one \\\n two\n:b: {a} https://a.org\n\n{B}[three] +{a}+", "one two three …"),
        (":a: x\n:a!:\n\nA {a}", "A …"),
        (
            ":a:\nifdef::a,b[]\none\nifdef::a+b[]\nHRU\nendif::[]\nendif::[]\nifndef::b[two]",
            "one two",
        ),
        (
            ':n: 10\nifeval::[{n} > 9]\none\nendif::[]\nifeval::["{n}" == "x"]\nHRU\nendif::[]',
            "one",
        ),
        ("<html> is a tag\n\n----\n\\documentclass{a}\n----", "<html> is a tag"),
    ],
)
def test_only_prose_is_read(source, text):
    document = page(source)
    assert (document.text, unread(document)) == (text, [])


def test_kinds_of_block():
    document = page("""
[abstract]
In short.

Old style
---------

Text footnote:[A https://a.org[note].] here.

.A pump
image::a.png[]

[glossary]
HRU:: A unit.
+
NOTE: More.
PLC:: A controller.

Text.

[bibliography]
== Sources ==

=== Books

* [[[doe,1]]] A book.

== After

Text.
""")
    assert blocks(document) == [
        ("abstract", "In short."),
        ("heading", "Old style"),
        ("body", "Text here."),
        ("footnote", "A note."),
        ("caption", "A pump"),
        ("glossary", "HRU\tA unit."),
        ("glossary", "More."),
        ("glossary", "PLC\tA controller."),
        ("body", "Text."),
        ("heading", "Sources"),
        ("heading", "Books"),
        ("references", "A book."),
        ("heading", "After"),
        ("body", "Text."),
    ]
    assert list(markup_of(document).levels.values()) == [2, 2, 3, 2]


def test_traits():
    document = page("""
See <<care,the HRU>>, BERT <<doe>>, GPT cite:[a] and `x`.

[quote, Anon]
____
Be brief.
____

[appendix]
== More

* [[[doe]]] A book.
""")
    assert traits(document)[:-1] == [
        ("link", "the HRU"),
        ("cited", "BERT"),
        ("cited", "GPT"),
        ("literal", "…"),
        ("quotation", "Be brief."),
    ]
    restart = document.text.index("More")
    assert markup_of(document).traits[-1] == ("restart", restart, restart)


@pytest.mark.parametrize(
    ("table", "text"),
    [
        ("|===\n|a |b\n\n|c\n|d \\| e\nf\n// HRU\n|===", "a\tb\nc\td | e f"),
        ("[cols=3]\n|===\n2+|a .2+^|b\n|c |d\n|e |f |g\n|===", "a\tb\nc\td\ne\tf\tg"),
        ('[%header,cols="1,2m"]\n|===\n|a |b\n|c |HRU\n|===', "a\tb\nc\t…"),
        ("|===\n|a a|\n* b\n\n----\nHRU\n----\n!===\n!c\n!===\n|===", "a\tb\nc"),
        (',===\na,"b, c"\nd,e\n,===', "a\tb, c\nd\te"),
        ("[separator=¦]\n|===\n¦a|b ¦c\n|===", "a|b\tc"),
    ],
)
def test_tables(table, text):
    assert blocks(page(table)) == [("table", text)]


def test_attributes_are_generated_and_escapes_are_edited_whole():
    document = page(":unit: big HRU\n\nThe {unit} of R&amp;D\nworks.")
    start = document.text.index("HRU")
    assert [each.text for each in markup_of(document).source_map.sources(start, start + 3)] == [
        "{unit}"
    ]
    assert written(document, "HRU") is None
    assert written(document, "R&D works") == "R&amp;D\nworks"


@pytest.mark.parametrize(
    ("options", "text"),
    [
        ("", "one two three four"),
        ("tag=a", "two three"),
        ("tags=a;!b", "two"),
        ("tags=!b", "one two four"),
        ("tags=*", "two three"),
        ("tags=**;!*", "one four"),
        ("lines=1;5..-1", "one three four"),
        ('lines="1,3..3"', "one two"),
    ],
)
def test_include_options(write, document_of, options, text):
    write("b.adoc", "one\n// tag::a[]\ntwo\n// tag::b[]\nthree\n// end::b[]\n// end::a[]\nfour\n")
    assert document_of("a.adoc", f"include::b.adoc[{options}]").text == text


def test_includes_keep_their_places_and_shift_their_levels(write, document_of):
    write("parts/b.adoc", "= Care\n\ninclude::c.adoc[]\ninclude::{top}/d.adoc[]")
    inner = write("parts/c.adoc", "\nThe HRU")
    write("d.adoc", "is here.")
    text = ":top: {docdir}\n:dir: parts\n= Book\n\ninclude::{dir}/b.adoc[leveloffset=+1]\n\n= Part"
    document = document_of("a.adoc", text)
    assert_mapped(document)
    assert document.text == "Book\n\nCare\n\nThe HRU is here.\n\nPart"
    assert str(place(document, "HRU")) == f"{inner}:2:5"
    assert list(markup_of(document).levels.values()) == [1, 2, 1]
    assert len(markup_of(document).includes) == 3


def test_antora_partials(write, document_of, tmp_path):
    write("modules/ROOT/partials/b.adoc", "one")
    write("modules/x/partials/b.adoc", "two")
    text = "include::ROOT:partial$b.adoc[]\ninclude::partial$b.adoc[]"
    assert document_of("modules/x/pages/a.adoc", text, root=tmp_path).text == "one two"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("include::none.adoc[]\ninclude::none.adoc[opts=optional]", "no such file"),
        ("include::a.adoc[]", "includes itself"),
        ("include::../secret.adoc[]", "outside the project"),
        ("include::b.adoc[tag=x]", "has no tag x"),
        ("----\nHRU", "never closed"),
        ("////\nHRU", "never closed"),
        ("|===\n|HRU", "never closed"),
        ("====\nHRU", "never closed"),
        ("ifdef::x[]\nHRU", "no endif, so all that follows is left out"),
        ("footnote:[" * 500 + "]" * 500, "nested too deeply"),
    ],
)
def test_what_cannot_be_read_is_reported_with_its_place(write, document_of, source, cause):
    write("secret.adoc", "Secret")
    write("docs/b.adoc", "Text")
    ((line, message),) = unread(document_of("docs/a.adoc", f"Text\n\n{source}"))
    assert line == 3
    assert cause in message


def test_a_block_left_open_ends_with_the_one_around_it():
    document = page("====\n----\nHRU\n====\nText")
    assert (document.text, [line for line, _ in unread(document)]) == ("Text", [2])


def test_attributes_that_multiply_are_refused():
    with pytest.raises(acronymist.ReadError, match=r"a\.adoc:\d+:1: the attributes repeat"):
        page(":a: HRU\n" + ":a: {a}{a}\n" * 60)


def test_a_comment_silences_the_next_line():
    document = page("* One\n// acronymist: ignore-next-line\n* The HRU.\n* The PLC.")
    (silence,) = markup_of(document).silences
    assert silence.covers(place(document, "HRU"))
    assert not silence.covers(place(document, "PLC"))


INLINE = ["{}", "*{}*", "__{}__", "link:CODE[{}]", "<<CODE,{}>>", "é😀 {} `CODE`", "a\n{{a}} {}"]
BLOCKS = [
    *["{}", "* {}", "term:: {}", "NOTE: {}", "a footnote:[{}]", "====\n{}\n===="],
    *["|===\n|a 2+|{}\n|===", "|===\na|\n. {}\n|===", "{}\n\n----\nCODE\n----"],
]
SCRAPS = [
    *INLINE,
    *BLOCKS,
    *"""\n \n\n \t * _ ` + ^ \\ [ ] << >> (( )) {a} :: | a| , " &amp; footnote:[ pass:[
    \n----\n \n|===\n \n,===\n \n--\n \n== \n. \n:a: \nifdef::a[] \nendif::[]\n""".split(" "),
    " ",
]


@pytest.mark.parametrize("seed", range(10))
def test_every_word_is_read_once_from_its_place(seed):
    chance, words = random.Random(seed), [f"w{number}x" for number in range(30)]
    parts = (chance.choice(BLOCKS).format(chance.choice(INLINE).format(word)) for word in words)
    source = "\n\n".join([":a: a value", *parts])
    document = page(source)
    assert "CODE" not in document.text
    assert_read_once(document, source, words)


@pytest.mark.parametrize("seed", range(10))
def test_broken_markup_is_mapped_exactly(seed):
    chance = random.Random(seed)
    for _ in range(20):
        assert_mapped(page("".join(chance.choices(SCRAPS, k=40))))

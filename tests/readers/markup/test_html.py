import pytest
from reading import assert_mapped, blocks, declared, traits, written

from acronymist._document import markup_of

HTML = """<!DOCTYPE html><html class="menu"><head><title>T</title><style>P{}</style>
<script>if (A<B) "</p>"</script><body><nav><ul><li>HOME</ul></nav>
<h1>Title</h1><div class="affiliation">MIT</div><div class=abstract><p>Short.</div>
<p id="a > b">The <abbr title="World Health &amp; Org">WHO</abbr>   met<sup><a href=#1>1</a></sup>
at <code>X</code>.<p hidden>SECRET<p>R&D &lt; 3 < 4<pre>CODE</pre>
<table><caption>Cap</caption><tr><td><p>a<td>b<tr><td>c<td>d</table>
<h2>Abbreviations</h2><dl><dt>HR<dd>heart rate<dt>BP<dd>blood pressure</dl>
<footer>LEGAL</footer>"""


def test_html_gives_prose_only(document_of):
    document = document_of("page", HTML)
    assert blocks(document) == [
        ("heading", "T"),
        ("heading", "Title"),
        ("abstract", "Short."),
        ("glossary", "WHO\tWorld Health & Org"),
        ("body", "The WHO met at …."),
        ("body", "R&D < 3 < 4"),
        ("caption", "Cap"),
        ("table", "a\tb\nc\td"),
        ("heading", "Abbreviations"),
        ("glossary", "HR\theart rate\nBP\tblood pressure"),
    ]
    assert declared(document) == [("WHO", "World Health & Org")]
    assert [span.text for span in markup_of(document).marked_mentions] == ["WHO"]


def test_a_tip_on_a_date_or_a_sign_declares_nothing(document_of):
    tips = {"Jan 1": "2020-01-01T10:00Z", "today": "May 4, 2021", "*": "required", "kg": "kilogram"}
    page = " ".join(f'<abbr title="{title}">{shown}</abbr>' for shown, title in tips.items())
    document = document_of("a.html", page)
    assert declared(document) == [("kg", "kilogram")]
    assert [span.text for span in markup_of(document).marked_mentions] == ["kg"]


def test_a_page_with_nothing_but_preformatted_text_is_read(document_of):
    page = "<title>Memo</title><PRE>A routing\nprotocol (RP).</PRE><pre><code>CODE</code></pre>"
    assert document_of("a.html", page).text == "Memo\n\nA routing protocol (RP)."


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ('<script src="a.js"/><title/><p>Kept.</p>', "Kept."),
        ("<p>A <![CDATA[<b> & c]]></p>", "A <b> & c"),
        ("<p>An <m:math><m:mtext>RMSE</m:mtext></m:math> of</p>", "An RMSE of"),
        ("TNF-<math><mi>&alpha;</mi><annotation>\\alpha</annotation></math>", "TNF-α"),
        ("Is <math><mfrac><mi>a</mi><mn>2</mn></mfrac></math>", "Is …"),
        ("Is <math><mi>A</mi><mi>B</mi></math>", "Is …"),
        ('CO<span class="math">\\(_2\\)</span>', "CO2"),
        ("IL-6<sup>3</sup> and HRV<sup>1,2</sup> rose", "IL-6 and HRV rose"),
        ("5 km<sup>2</sup> of Ca<sup>2+</sup>, <sup>13</sup>C", "5 km2 of Ca2+, 13C"),
        ("<p>Use <nav> here.<p>Kept.", "Use\n\nhere.\n\nKept."),
    ],
)
def test_what_is_read(document_of, written, text):
    document = document_of("a.xhtml", written)
    assert document.text == text
    assert_mapped(document)


def test_traits_levels_and_ranges(document_of):
    page = """<h3>T</h3><p>R&amp;D <a href=u>a link</a> <q>said</q> <kbd>Esc</kbd>
    HRV<sup><a href=#1>1</a></sup><blockquote><p>Quoted</blockquote>Own"""
    document = document_of("a.html", page)
    assert traits(document) == [
        ("link", "a link"),
        ("quotation", "said"),
        ("literal", "…"),
        ("cited", "HRV"),
        ("quotation", "Quoted"),
    ]
    assert markup_of(document).levels == {0: 3}
    assert written(document, "R&D") == "R&amp;D"
    omitted = document.text.index("…")
    assert markup_of(document).source_map.sources(omitted, omitted + 1)[0].text == "<kbd>Esc</kbd>"


@pytest.mark.parametrize("opening", ["<!--", "<script>", "<div hidden><div></div>"])
def test_what_swallows_the_rest_is_reported(document_of, opening):
    document = document_of("a.html", f"<p>Kept.</p>\n{opening} Lost.")
    assert document.text == "Kept."
    assert [each.location.line for each in markup_of(document).unread] == [2]


@pytest.mark.parametrize("head", ["", "<thead>"])
def test_a_caption_needs_no_end_tag(document_of, head):
    document = document_of("a.html", f"<table><caption>Units{head}<tr><td>a<td>b</table>")
    assert document.text == "Units\n\na\tb"
    assert [block.kind for block in document.blocks] == ["caption", "table"]


def test_deleted_text_is_left_out(document_of):
    assert document_of("a.html", "<p>The <del>CT</del><ins>MRI</ins> scan").text == "The MRI scan"

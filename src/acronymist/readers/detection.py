"""Recognising a file's format, by its content before its extension."""

import json
import re
from importlib.util import find_spec

from acronymist.readers.records.csv import table_layout
from acronymist.readers.records.fields import field_named, text_fields
from acronymist.readers.records.parquet import has_text_column
from acronymist.readers.source import Source, suffix_of

FORMAT_OF_SUFFIX = {
    suffix: form
    for form, suffixes in {
        "text": ".txt .text",
        "markdown": ".md .markdown .mdown .mkd .mdx .qmd .rmd",
        "rst": ".rst .rest",
        "asciidoc": ".adoc .asciidoc",
        "notebook": ".ipynb",
        "html": ".html .htm .xhtml",
        "latex": ".tex .ltx",
        "pdf": ".pdf",
        "docx": ".docx",
        "xml": ".xml .nxml",
        "medline": ".nbib .medline",
        "json": ".json",
        "json_lines": ".jsonl .ndjson",
        "csv": ".csv .tsv",
        "parquet": ".parquet",
    }.items()
    for suffix in suffixes.split()
}

_NOT_READ = {
    b"\xd0\xcf\x11\xe0": "an encrypted or old (.doc) Word file; save it as .docx with no password",
    b"{\\rtf": "RTF is not read; save it as .docx",
    b"%!PS": "PostScript is not read; convert it to PDF",
}
_FORMAT_OF_ROOT = {
    root: form
    for form, roots in {
        "html": "html head body",
        "jats": "article pmc-articleset book book-part-wrapper",
        "pubmed": "pubmedarticleset pubmedarticle pubmedbookarticleset medlinecitationset "
        "medlinecitation pubmedbookarticle bookdocumentset bookdocument",
        "bioc_xml": "collection",
    }.items()
    for root in roots.split()
}
_ROOT = re.compile(
    r"(?:\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*(?:\[.*?\]\s*)?>)*+<(?:\w+:)?([\w-]+)[\s>/]",
    re.DOTALL | re.IGNORECASE,
)
_JATS_PARTS = re.compile(r"<(?:front|body|book-meta|book-part|processing-meta)[\s>]")
_HTML_TAGS = re.compile(r"</(?:p|div|h[1-6]|li|td)>", re.IGNORECASE)
_LATEX = re.compile(r"^[ \t]*\\(?:documentclass|begin\{document\})", re.MULTILINE)
_LATEX_PART = re.compile(r"^\\(?:chapter|(?:sub)*section|acrodef|newacronym)\*?[{\[]", re.MULTILINE)
_LATEX_LINE = re.compile(r"^.*?\\[A-Za-z]+\*?[{\[]", re.MULTILINE)
_LATEX_FIRST = re.compile(r"(?:\s|%.*)*+\\")
_MARKDOWN_HEADING = re.compile(r"^#{1,6} \S", re.MULTILINE)
_MARKDOWN_SIGN = re.compile(r"^```|\]\([^\s()]+\)|^\|? ?:?-{3,}:? ?\||\*\*\w|`\w+`", re.MULTILINE)
# The magic number alone might open a text, so the first byte of the Thrift after it counts too.
_PARQUET = re.compile(rb"PAR1[\x15-\x19]")
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:')
_NOTEBOOK = re.compile(
    r"""\s*\{\s*(?="(?:cells|metadata|nbformat\w*)"\s*:)
    .{0,5000}?"cells"\s*:\s*\[\s*\{.{0,5000}?"cell_type"\s*:""",
    re.VERBOSE | re.DOTALL,
)
# The object ends a line, and what follows is no more JSON.
_JSON_FRONT_MATTER = re.compile(r'(?:\{[^\n]*|\{.*?\n)\} *\n\s*+(?!\{\s*")\S', re.DOTALL)
_ROWS_OF_A_SPACED_TABLE = 10


def detect_format(source: Source) -> str:
    """Name the format."""
    named = FORMAT_OF_SUFFIX.get(suffix_of(source.name))
    if source.head.startswith(b"%PDF-") or (named == "pdf" and b"%PDF-" in source.head[:1024]):
        return "pdf"
    if source.head.startswith(b"PK\x03\x04"):
        return "docx"
    if _PARQUET.match(source.head):
        return "parquet"
    for magic, cause in _NOT_READ.items():
        if source.head.startswith(magic):
            raise source.error(cause)
    if not source.head and named in ("pdf", "docx", "xml", "parquet"):
        raise source.error("the file is empty")
    # These may quote any other format, even on their first line.
    form = named if named in ("rst", "asciidoc") else _by_signature(source, named)
    if form:
        return form
    if named in (None, "text", "pdf", "docx", "xml", "medline"):
        return _by_looks(source, named)
    return named


def holds_documents(source: Source) -> bool:
    """Tell XML, JSON, CSV or Parquet that has texts in it from settings and data."""
    if _PARQUET.match(source.head):
        return find_spec("pyarrow") is not None and has_text_column(source)
    opening = source.opening
    if root := _ROOT.match(opening):
        return root[1].lower() in _FORMAT_OF_ROOT
    if not opening.lstrip().startswith(("{", "[")):
        return table_layout(source).header is not None
    fields = re.findall(r'"([^"\\]*)"\s*:', opening) if _JSON.match(opening) else []
    return "passages" in fields or bool(text_fields(source, dict.fromkeys(fields)))


def _by_signature(source: Source, named: str | None) -> str | None:
    opening = source.opening
    if named == "notebook" or _NOTEBOOK.match(opening):
        return "notebook"
    if _JSON.match(opening):
        if named == "markdown" and _JSON_FRONT_MATTER.match(opening):
            return named
        return "json_lines" if _is_json_lines(opening, named) else "json"
    if re.match(r"\s*PMID- ?\d", opening):
        return "medline"
    # Markdown may start with a tag, and may quote LaTeX.
    root = _ROOT.match(opening)
    form = _FORMAT_OF_ROOT.get(root[1].lower()) if root else None
    if root and named == "markdown" and root[1].lower() == "head":
        return named
    if form == "jats" and (named == "html" or not _JATS_PARTS.search(opening)):
        form = "jats" if named == "xml" else None
    if form or re.match(r"\s*<!doctype html", opening, re.IGNORECASE):
        return form or "html"
    if root and named != "html" and (named == "xml" or opening.startswith("<?xml")):
        raise source.error(f"XML with the root <{root[1]}> is not JATS, PubMed, BioC or XHTML")
    return "latex" if _LATEX.search(opening) and _is_latex(opening, named) else None


def _is_latex(opening: str, named: str | None) -> bool:
    """Say whether a text that has a line of LaTeX is LaTeX, and does not merely quote it."""
    if named == "text" and len(_LATEX_LINE.findall(opening)) < 2:
        return False
    # What stands before a quoted preamble would be lost.
    may_quote = named in ("text", "markdown", "html", "csv") and _LATEX.search(opening)
    return "```" not in opening and (not may_quote or bool(_LATEX_FIRST.match(opening)))


def _is_json_lines(opening: str, named: str | None) -> bool:
    first, line_feed, _ = opening.lstrip().partition("\n")
    if first.startswith("[") or re.search(r'"(?:documents|passages|PubTator3)"\s*:\s*\[', first):
        return False
    if named == "json_lines" and first.strip() != "{":
        return True
    try:
        json.loads(first)
    except (ValueError, RecursionError):
        return False
    return bool(line_feed)


def _by_looks(source: Source, named: str | None) -> str:
    opening = source.opening
    if _MARKDOWN_HEADING.search(opening) and _MARKDOWN_SIGN.search(opening):
        return "markdown"
    if _ROOT.match(opening) and _HTML_TAGS.search(opening):
        return "html"
    if _LATEX_PART.search(opening) and _is_latex(opening, named):
        return "latex"
    if _is_a_table(source):
        return "csv"
    if named in ("pdf", "docx") and source.head.startswith((b"%P", b"PK")):
        raise source.error("the file is truncated")
    return "text"


def _is_a_table(source: Source) -> bool:
    """Say whether the first line is a header with the text field, and the rows bear it out."""
    if not re.match(r".*[,\t;]", source.opening):
        return False
    delimiter, header, rows = table_layout(source)
    if header is None or header.line > 1 or any(len(name.split()) > 2 for name in header.cells):
        return False
    fitting = sum(len(row.cells) == len(header.cells) for row in rows[1:])
    # A sentence has commas too, with a space after each.
    is_spaced = f"{delimiter} " in source.opening.partition("\n")[0]
    has_ids = field_named(source.options.id_field, header.cells)
    enough = 1 if has_ids else _ROWS_OF_A_SPACED_TABLE if is_spaced else 2
    return len(header.cells) > 1 and fitting >= enough and fitting > 0.75 * (len(rows) - 1)

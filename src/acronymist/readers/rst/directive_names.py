"""What the directives of docutils and Sphinx hold. MyST has the same ones."""

import re

from acronymist.readers.building.source_lines import Line
from acronymist.readers.rst.syntax import margin_of

NOT_PROSE = re.compile(
    r"""autosummary|bibliography|codeauthor|contents|currentmodule|(?:di)?graph|doctest|footer
    |header|highlight|image|index|literalinclude|math|meta|moduleauthor|parsed-literal
    |productionlist|prompt|raw|sectionauthor|sectnum|tabularcolumns|test(?:setup|cleanup|output)
    |tikz|title|wavedrom|(?:source|test)code|(?:plant)?uml|.*diag(?:ram)?
    |(?:.*[-:_])?(?:code|console|graphviz|ipython|jupyter|mermaid|plot)(?:[-:_].*)?""",
    re.VERBOSE,
)
# These have no argument: their text may start on the directive's own line.
ADMONITIONS = frozenset(
    """acks attention caution centered compound danger error hint hlist important note seealso tip
    todo warning""".split()
)
TITLED = frozenset(
    """admonition card collapse dropdown grid-item-card group-tab sidebar tab tab-item table
    topic""".split()
)
VERSIONED = frozenset("deprecated versionadded versionchanged versionremoved".split())
QUOTATIONS = frozenset("epigraph highlights pull-quote".split())

_CODE_LINE = re.compile(r"[{};]$|^[$#{<]|^[\w.\[\]]+ ?= ?\S|^[\w.]+\(.*\)$|^(?:import|def) | --?> ")


def looks_like_code(lines: list[Line]) -> bool:
    """Judge the body of a directive that is not known."""
    margin = margin_of(lines)
    outer = [line.text for line in lines if line.text and line.indent == margin]
    return 2 * sum(bool(_CODE_LINE.search(text)) for text in outer) > len(outer)

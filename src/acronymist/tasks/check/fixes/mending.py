"""From a reported fault to its fix."""

from collections.abc import Callable, Sequence

from acronymist._results import Location
from acronymist.lang.language import ENGLISH
from acronymist.tasks.check.findings import Problem
from acronymist.tasks.check.manuscript import Manuscript
from acronymist.tasks.editing.fixes import Fix
from acronymist.tasks.editing.placing import Rewrite, placed


def fix_of(
    manuscript: Manuscript,
    rule: str,
    problems: Sequence[Problem],
    is_reported: Callable[[Location], bool],
) -> Fix | None:
    """Return what mends the problems that are one finding, at those places that it can."""
    problem = problems[0]
    if rule != "defined-twice" or not is_reported(manuscript.locate(problem.spans[0])):
        return None
    stated = next(
        each
        for each in manuscript.terms[problem.form].definitions
        if each.definition.short == problem.spans[0]
    )
    short, long = stated.definition.short, stated.definition.long
    if manuscript.text[long.end : short.end + 1] != f" ({short.text})":
        return None
    number, own = manuscript.on_its_page(long)
    page = manuscript.pages[number]
    rewrites = [Rewrite(own.start, own.end + len(short.text) + 3, short.text)]
    for article in ENGLISH.grammar.indefinite_articles:
        needed = ENGLISH.grammar.article_for(short.text, article)
        if page.text.endswith(f" {article} ", 0, own.start) and needed != article:
            rewrites.insert(0, Rewrite(own.start - len(article) - 1, own.start - 1, needed))
    edits = [edit for each in rewrites if (edit := placed(page, each))]
    is_whole = len(edits) == len(rewrites)
    return Fix(f"Write {short.text} alone", False, tuple(edits)) if is_whole else None

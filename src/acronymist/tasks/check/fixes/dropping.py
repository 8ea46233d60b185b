"""Taking away a short form that is never used."""

import re
from collections.abc import Iterator

from acronymist._document import markup_of
from acronymist.identify.core.token_alignment import spelling_fit
from acronymist.tasks.check.findings import Problem
from acronymist.tasks.check.fixes.shortening import bracketed
from acronymist.tasks.check.fixes.sites import Mend, Sites, is_a_name
from acronymist.tasks.check.manuscript import Stated, Term
from acronymist.tasks.editing.placing import Rewrite

_BEYOND_DOUBT = 0.9
# In this many of the documents that the model was fitted on.
_FAMILIAR = 20
_LAST_WORD = re.compile(r"\S+\Z")


def drop(sites: Sites, problem: Problem) -> Iterator[Mend]:
    """Leave the long form without its brackets, unless a use would then be unexplained."""
    term = sites.manuscript.terms[problem.form]
    for stated in term.definitions if not (term.uses or term.outside) else ():
        short, long = stated.definition.short, stated.definition.long
        whole = bracketed(sites, stated)
        if short not in problem.spans or short.start < long.start or whole is None:
            continue
        if not sites.is_open(whole):
            continue
        last = _LAST_WORD.search(long.text)
        # With the word before it, the bracket also takes along a line break that parts them.
        edits = last and sites.edits([Rewrite(long.start + last.start(), whole.end, last[0])])
        edits = edits or sites.edits([Rewrite(long.end, whole.end, "")])
        # Which short forms readers know things by is known only of English.
        is_safe = sites.is_english(whole) and sites.is_in_a_sentence(whole)
        is_safe = is_safe and _is_of_no_use(sites, term, stated)
        yield Mend(f"Drop ({short.text})", edits, is_safe)


def _is_of_no_use(sites: Sites, term: Term, stated: Stated) -> bool:
    """Say whether nothing that we cannot see may need it, and no reader knows the thing by it."""
    manuscript, definition, form = sites.manuscript, stated.definition, term.form
    used, _ = manuscript.model.usage(form)
    is_known = any(form in each for each in manuscript.model.known.values())
    is_familiar = is_known or sum(used.values()) >= _FAMILIAR
    spellings = {form, form + "s", form.lower(), form.upper()}
    written = sum(manuscript.words[s] + manuscript.words_outside_prose[s] for s in spellings)
    return (
        # The page of a site may be searched for by it.
        len(manuscript.pages) == 1
        and written == len(term.definitions) == 1
        and definition.score >= _BEYOND_DOUBT
        and spelling_fit(form, definition.long_form) >= _BEYOND_DOUBT
        and not (is_a_name(definition.long_form) or is_familiar)
        and not any(markup_of(page).unread for page in manuscript.pages)
    )

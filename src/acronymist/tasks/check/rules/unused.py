"""The rule `unused`."""

import re
from collections import Counter
from collections.abc import Iterator
from string import ascii_lowercase, digits

from acronymist.identify.mentions.known import form_of
from acronymist.tasks.check import signals
from acronymist.tasks.check.findings import Problem
from acronymist.tasks.check.manuscript import Manuscript, Stated, Term
from acronymist.tasks.check.rules.spelling import respellings
from acronymist.tasks.check.signals import scaled
from acronymist.tasks.passages import Role
from acronymist.text.folding import fold
from acronymist.text.shapes import UNIT

# A list with this many unused entries is kept for other documents as well.
_SHARED_LIST_ENTRIES = 10
_SHARED_LIST_SHARE = 1 / 3
_METRIC = re.compile("(?i:kilo|mega|giga|tera|peta|milli|micro|nano)")
_VALUE_AFTER = re.compile(r"[)\]] ?[,:=] ?[-−]?\d")


def unused(manuscript: Manuscript) -> Iterator[Problem]:
    """A short form is defined and never used, or used too seldom to be worth having."""
    terms, needed = manuscript.terms.values(), manuscript.settings.min_uses
    uses = _uses(manuscript)
    idle = [term for term in terms if term.definitions and uses[fold(term.form)] < needed]
    entries, idle_entries = (
        sum(any(stated.is_entry for stated in term.definitions) for term in some)
        for some in (terms, idle)
    )
    is_all_list = all(each.role in (Role.LIST, Role.HEADING) for each in manuscript.passages)
    is_shared = is_all_list or idle_entries >= max(
        _SHARED_LIST_ENTRIES, _SHARED_LIST_SHARE * entries
    )
    crowds = Counter(term.definitions[0].passage.start for term in idle)
    for term in idle:
        # What a heading defines is no more than its title.
        faulty = [s for s in term.definitions if s.is_sure and s.passage.role is not Role.HEADING]
        faulty.sort(key=lambda stated: not stated.is_introduction)
        if not faulty or (is_shared and faulty[0].is_entry):
            continue
        count = uses[fold(term.form)]
        found = {
            "house_style": count > 0,
            "crowded": scaled(crowds[term.definitions[0].passage.start] - 1, 6)
            * (not faulty[0].is_entry),
            "idle_share": len(idle) / (len(terms) + 10),
            **_signals(manuscript, term, faulty[0]),
        }
        how = f"used only {'once' if count == 1 else f'{count} times'}" if count else "never used"
        spans = [stated.definition.short for stated in faulty]
        yield Problem(term.form, spans, f"{term.form} is defined but {how}", found)


def _uses(manuscript: Manuscript) -> Counter[str]:
    """Count uses. One in another spelling, in a compound, or with a prefix or a number counts."""
    uses: Counter[str] = Counter()
    for form, term in manuscript.terms.items():
        parts = (form, form.strip(digits + ascii_lowercase), *re.split("[-/ ]", form))
        uses.update(dict.fromkeys({fold(form_of(part)) for part in parts}, len(term.uses)))
        uses[fold(form)] += sum(_is_a_use(manuscript, stated) for stated in term.definitions)
    for problem in respellings(manuscript):
        uses[fold(problem.form)] += len(problem.spans) * (problem.form not in manuscript.terms)
    return uses


def _is_a_use(manuscript: Manuscript, stated: Stated) -> bool:
    """`over DNS (Domain Name System)` and `odds ratio [OR], 1.2` use their short forms."""
    short, long = stated.definition.short, stated.definition.long
    return stated.is_introduction and (
        short.start < long.start or bool(_VALUE_AFTER.match(manuscript.text, short.end))
    )


def _signals(manuscript: Manuscript, term: Term, stated: Stated) -> dict[str, float]:
    found = {
        "unprinted": not any(each.is_printed for each in term.definitions),
        "only_listed": stated.is_entry,
        "in_glossary_prose": stated.is_entry and stated.definition.source not in ("list", "markup"),
        "listed_too": not stated.is_entry and any(each.is_entry for each in term.definitions),
        "defined_again": len(term.definitions) > 1,
        "in_a_heading": any(each.passage.role is Role.HEADING for each in term.definitions),
        "written_elsewhere": manuscript.words[term.form] > len(term.definitions) + len(term.uses),
        **signals.of_form(manuscript, term.form),
        **signals.of_definition(manuscript, stated),
    }
    # A unit that is being taught need measure nothing.
    is_taught = UNIT.fullmatch(term.form) and _METRIC.match(stated.definition.long_form)
    return found | {"formula_or_unit": 1} if is_taught else found

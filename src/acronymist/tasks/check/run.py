"""The ways into `check`: for one text or work, and for many as the command has them."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import chain

from acronymist._document import Document, as_document, markup_of
from acronymist._results import Analysis, Location
from acronymist.errors import InputError
from acronymist.identify.defaults import default_finder
from acronymist.identify.finder import Finder, chosen_language
from acronymist.inventory.inventory import Inventory, default_inventory
from acronymist.readers.markup.plain import plain_document
from acronymist.readers.works import Work
from acronymist.tasks.analysing import Texts, analysed_works, works_in
from acronymist.tasks.check.baseline import Baseline
from acronymist.tasks.check.checker import Checker
from acronymist.tasks.check.findings import Finding
from acronymist.tasks.check.model import default_model
from acronymist.tasks.check.settings import Settings
from acronymist.tasks.glossary.user_files import read_glossary

_Checked = tuple[Work, list[Finding]]


def check(
    text: str | Document | Work | Iterable[Document],
    *,
    select: Collection[str] | None = None,
    ignore: Collection[str] = (),
    allow: Collection[str] = (),
    finder: Finder | None = None,
    inventory: Inventory | None = None,
    notes: bool = False,
    audience: str | None = None,
    settings: Settings | None = None,
    analysis: Analysis | None = None,
    language: str | None = None,
) -> list[Finding]:
    """Return the faults in the use of short forms that an editor would act on, in reading order.

    Args:
        text: A string, which is read as a plain text file would be; a document; or a work, or the
            documents that are to be one.
        select: The rules to run, with their notes; by default all, without.
        ignore: The rules to leave out.
        allow: The short forms that no rule reports.
        finder: Use this finder, and so its glossary, in place of the default.
        inventory: Suggest long forms from this inventory, in place of the one in the package.
        notes: Also return the findings that an editor would likely pass over.
        audience: "general", "software", "science", "medicine" or "government"; else inferred.
        settings: Further choices, which the arguments above add to.
        analysis: The analysis of the string or document, if you have it already.
        language: The text's language, as a code such as "de"; else declared or detected.
    """
    settings = (settings or Settings()).adding(select, ignore, allow, audience)
    settings = _with_language(settings, language, finder)
    if isinstance(text, str):
        text = _with_structure(as_document(text))
    if not isinstance(text, Work):
        pages = text if isinstance(text, Iterable) and not isinstance(text, bytes) else [text]
        text = Work(tuple(map(as_document, pages)))
    if analysis is None:
        return list(check_all(text, settings, finder=finder, inventory=inventory, notes=notes))
    if len(text.documents) != 1:
        raise InputError("an analysis is of one document; leave it out to check several")
    checker = Checker(settings, default_model(), inventory or default_inventory(), notes)
    findings = checker.findings(text, [analysis])
    return list(Baseline(settings.baseline).new(findings)) if settings.baseline else findings


def check_all(
    works: Texts,
    settings: Settings | None = None,
    *,
    finder: Finder | None = None,
    inventory: Inventory | None = None,
    notes: bool = False,
    jobs: int = 1,
    write_baseline: bool = False,
    language: str | None = None,
) -> Iterator[Finding]:
    """Yield the findings of each work or document in turn, but for those in the baseline.

    Args:
        works: What `read_works` yields; a document or a string is a work of its own.
        settings: The rules, the audience, the glossary and so on.
        finder: Use this finder, and so its glossary, in place of that of the settings.
        inventory: Suggest long forms from this inventory, in place of the one in the package.
        notes: Also yield the findings that an editor would likely pass over.
        jobs: Worker processes.
        write_baseline: Store all the findings in the settings' baseline, and yield those.
        language: The works' language, in place of that of the settings.
    """
    settings = _with_language(settings or Settings(), language, finder)
    if write_baseline and not settings.baseline:
        raise InputError("--write-baseline needs a file to write; name it with --baseline")
    baseline = settings.baseline and Baseline(settings.baseline, may_be_new=write_baseline)
    if finder is None:
        own = settings.glossary
        finder = Finder(glossary=read_glossary(own)) if own else default_finder()
    checker = Checker(settings, default_model(), inventory or default_inventory(), notes)
    analysed = analysed_works(works_in(settings.language, works), finder, jobs, whole=True)
    checked = _each_once((work, checker.findings(work, analyses)) for work, analyses in analysed)
    if baseline and write_baseline:
        return iter(baseline.write(checked))
    findings = chain.from_iterable(found for _, found in checked)
    return baseline.new(findings) if baseline else findings


def _each_once(checked: Iterable[_Checked]) -> Iterator[_Checked]:
    """Several roots may include one chapter, whose faults are then the first's."""
    seen: set[tuple[str, str, Location]] = set()
    for work, findings in checked:
        if any(markup_of(page).includes for page in work.documents):
            findings = [f for f in findings if (f.rule, f.short, f.location) not in seen]
            seen.update((f.rule, f.short, f.location) for f in findings)
        yield work, findings


def _with_language(settings: Settings, language: str | None, finder: Finder | None) -> Settings:
    """The rules must read a text in the language in which the finder does."""
    chosen = (finder and chosen_language(finder)) or language or settings.language
    return replace(settings, language=chosen)


def _with_structure(bare: Document) -> Document:
    """Find the headings, abstract and lines of a string, if its offsets can be kept."""
    read = plain_document(bare.id, bare.text.replace("\r\n", " \n").replace("\r", "\n"))
    return replace(read, text=bare.text) if len(read.text) == len(bare.text) else bare

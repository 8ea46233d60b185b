"""The work behind the page's routes: from uploaded files to their review, and to downloads."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from acronymist._document import markup_of
from acronymist.errors import InputError
from acronymist.identify.finder import Finder, chosen_language, varied
from acronymist.readers.detection import FORMAT_OF_SUFFIX
from acronymist.readers.source import Options
from acronymist.server.archives import Member, packed
from acronymist.server.reading import UploadReader, settings_of
from acronymist.server.service import Answer, Service
from acronymist.server.uploads import File, Upload
from acronymist.tasks.analysing import analysed_works
from acronymist.tasks.glossary.user_files import read_glossary
from acronymist.tasks.output.reports import SCHEMA
from acronymist.tasks.review.decisions import Decisions, decided, glossary_with
from acronymist.tasks.review.exports import exports
from acronymist.tasks.review.mending import mended_files, reviewed_copies
from acronymist.tasks.review.report import report
from acronymist.tasks.review.reviewer import Reviewed, review_works
from acronymist.tasks.word.table import word_table

_NOTICES_SHOWN = 100


@dataclass(frozen=True, slots=True)
class Submission:
    """Files, and how they are to be read. What is None is detected."""

    files: Sequence[File]
    format: str | None
    language: str | None
    audience: str | None
    together: bool | None
    text_field: str
    id_field: str


class _Opened(NamedTuple):
    upload: Upload
    options: Options
    finder: Finder
    reviewed: Reviewed


def review(submission: Submission, scratch: str, service: Service) -> Answer:
    """Answer with the review. The files are laid out in the folder `scratch`."""
    with _opened(submission, scratch, service) as opened:
        return {"schema": SCHEMA, **opened.reviewed.review.to_dict()}


def download(
    submission: Submission,
    name: str,
    decisions: Decisions,
    notes: bool,
    scratch: str,
    service: Service,
) -> File:
    """Answer with a file. Nothing was kept of the review, so it is made again."""
    with _opened(submission, scratch, service) as (upload, options, finder, reviewed):
        findings, documents = decided(reviewed, decisions), reviewed.documents
        match name:
            case "mended":
                files = upload.with_contents(mended_files(documents, findings, options))
                return _as_sent(list(files), upload, markup_of(documents[0]).format, "")
            case "reviewed":
                copies = reviewed_copies(documents, findings, notes, options)
                if not copies:
                    raise InputError("only a Word document has a reviewed copy; try the report")
                files = (Member(upload.names[Path(path)], data) for path, data in copies.items())
                return _as_sent(list(files), upload, "docx", "-reviewed")
            case "glossary.docx":
                return File(name, word_table(glossary_with(reviewed, decisions)))
            case "report.html":
                text = "".join(report(reviewed, decisions, finder, notes=notes))
            case _:
                text = exports(reviewed, decisions, finder)[name]()
        # Without the mark, Excel takes a table for one in its own code page.
        encoding = "utf-8-sig" if name == "findings.csv" else "utf-8"
        return File(name, text.encode(encoding, "replace"))


@contextmanager
def _opened(submission: Submission, scratch: str, service: Service) -> Iterator[_Opened]:
    upload = Upload(submission.files, scratch, service.max_member_bytes)
    limits = service.max_characters, service.max_member_bytes
    options = Options(submission.text_field, submission.id_field, *limits, format=submission.format)
    try:
        settings = settings_of(upload).adding(None, (), (), submission.audience)
        finder = service.finder_for(submission.language or settings.language)
        if settings.glossary:
            own = read_glossary(settings.glossary, max_member_bytes=service.max_member_bytes)
            finder = varied(finder, glossary={**finder.glossary, **own})
        reader = UploadReader(upload, replace(options, language=chosen_language(finder)))
        together = settings.together if submission.together is None else submission.together
        works = analysed_works(reader.all_works(together), finder, 1, whole=True)
        reviewed = review_works(works, finder, service.inventory, settings)
        title, notices = upload.title or reviewed.review.title, _brief(reader.notices)
        reviewed = replace(reviewed, review=replace(reviewed.review, title=title, notices=notices))
        yield _Opened(upload, options, finder, reviewed)
    except InputError as error:
        raise InputError(upload.without_root(error)) from None


def _brief(notices: list[str]) -> tuple[str, ...]:
    more = len(notices) - _NOTICES_SHOWN
    return (*notices[:_NOTICES_SHOWN], *[f"and {more:,} more"] * (more > 0))


def _as_sent(files: list[Member], upload: Upload, form: str, ending: str) -> File:
    """Return one file by itself, with a suffix if it has none, and several as a zip."""
    if len(files) > 1 or not (upload.loose or ending):
        stem = PurePosixPath(upload.title).stem or "files"
        return File(f"{stem}{ending or '-mended'}.zip", packed(files))
    name = PurePosixPath(files[0].name)
    usual = next((suffix for suffix, each in FORMAT_OF_SUFFIX.items() if each == form), "")
    return File(f"{name.stem}{ending}{name.suffix or usual}", files[0].data)

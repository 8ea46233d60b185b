"""Keeping a list of abbreviations inside the author's own file."""

import os
import re
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from acronymist._document import Document, markup_of
from acronymist.errors import InputError
from acronymist.identify.mentions.known import Forms, form_of
from acronymist.lang.catalogue import main_language
from acronymist.readers.detection import FORMAT_OF_SUFFIX
from acronymist.readers.source import suffix_of
from acronymist.readers.works import Work, files_of
from acronymist.system.files import replacing, standing_in
from acronymist.tasks.editing.drafts import contents_of, declared_encoding
from acronymist.tasks.editing.escaping import ESCAPES
from acronymist.tasks.editing.written import WrittenFile
from acronymist.tasks.glossary.entries import GlossaryEntry
from acronymist.tasks.glossary.list_forms import LIST_FORMS
from acronymist.tasks.glossary.markers import Markers, Region
from acronymist.tasks.glossary.refreshing import Uses, items_in, refreshed

_PACKAGES = ("glossaries", "acronym")
_LATEX_COMMENT = re.compile(r"(?<!\\)%.*")
_LOADED = re.compile(r"\\(?:usepackage|RequirePackage)\s*(?:\[[^\]]*\])?\s*\{([^{}]*)\}")
_IN_THE_BODY = re.compile(r"\\(?:begin\{document\}|chapter\b|section\b)")
_LABEL = r"\*?(?:\[[^\]\n]*\])?\{([^{}]*)\}"
_DECLARED = re.compile(rf"\\(?:new(?:acro|abbrev|glossaryentry)\w*|acro(?:def)?){_LABEL}")
_CITED = re.compile(rf"\\[A-Za-z]+{_LABEL}")


class Insertion:
    """A file that has the markers. `choice` is the format that the user asked for, if any."""

    def __init__(self, path: Path, encoding: str | None, choice: str | None) -> None:
        suffix = suffix_of(path.name)
        self._format = FORMAT_OF_SUFFIX.get(suffix, "") if suffix else "text"
        if self._format not in ESCAPES:
            raise InputError(
                f"{path}: a list is not inserted into a {suffix} file; write it to a file of its "
                "own with -o, such as list.docx for Word"
            )
        self._forms = {"latex": [*_PACKAGES, "description"], "notebook": ["markdown"]}.get(
            self._format, [self._format]
        )
        if choice and choice not in self._forms:
            raise InputError(
                f"{path} cannot hold a list in the format {choice}; leave out --format"
            )
        self._path, self._choice, self._encoding = path, choice, encoding
        self._file = WrittenFile(str(path), contents_of(str(path)), encoding)
        self._markers = Markers(self._file, self._format)

    def without_its_list(self) -> AbstractContextManager[None]:
        """Within this block the file is read without its list, which would else confirm itself."""
        emptied = self._markers.around(Region("", frozenset()))
        return standing_in({os.path.realpath(self._path): emptied.data})

    def refresh(self, entries: Sequence[GlossaryEntry], works: Sequence[Work]) -> str:
        """Write the entries of works that were read without the list, and say what changed."""
        documents = [each for work in works for each in work.documents]
        hosts = [each for each in documents if os.path.realpath(self._path) in files_of(each)]
        if declared_as := next(filter(None, map(declared_encoding, hosts)), None):
            self._file = WrittenFile(self._file.name, self._file.data, self._encoding, declared_as)
            self._markers = Markers(self._file, self._format)
        latex = self._latex_around(hosts) if self._format == "latex" else ""
        name = self._form(latex)
        if name in _PACKAGES:
            # A second declaration is an error.
            declared = {form_of(d.short.text) for h in hosts for d in markup_of(h).declarations}
            entries = [each for each in entries if form_of(each.short) not in declared]
        old, form = self._markers.region, LIST_FORMS[name]
        items = list(items_in(old.text, form))
        listed = Forms(each.form for each in items)
        uses = Uses(
            {short for each in documents for _, _, short in listed.occurrences(each.text)},
            set(_CITED.findall(latex)) & {each.label for each in items if each.label},
            set(_DECLARED.findall(latex)),
        )
        if not (entries or uses.forms or uses.cited):
            return "no definitions found, so it is left as it is; name the files that have them"
        new = refreshed(old, form, entries, uses, self._markers.indent, main_language(documents))
        if new.region != old:
            self._save(self._markers.around(new.region))
        return f"{new.added} added, {new.removed} removed, {new.own} of your own kept"

    def _save(self, edited: WrittenFile) -> None:
        with replacing(self._path, rewrites=True) as scratch:
            scratch.write_bytes(edited.data)
            if self._path.read_bytes() != self._file.data:
                raise InputError(
                    f"{self._path} has changed since it was read, so it is left as it is"
                )

    def _latex_around(self, hosts: list[Document]) -> str:
        """Return the LaTeX, but for the list, of the documents that the file is a part of."""
        others = {file for each in hosts for file in files_of(each)}
        others.discard(os.path.realpath(self._path))
        texts = [contents_of(each).decode("latin-1") for each in filter(os.path.isfile, others)]
        return _LATEX_COMMENT.sub(
            "", "\n".join([self._markers.before, self._markers.after, *texts])
        )

    def _form(self, latex: str) -> str:
        """Name the form of the list: the one that it has, else one that will compile there."""
        text = self._markers.region.text
        present = next((n for n in self._forms if any(items_in(text, LIST_FORMS[n]))), None)
        if present and self._choice not in (None, present):
            raise InputError(f"{self._path} has a list in another format; delete its lines first")
        if name := present or self._choice or (self._format != "latex" and self._forms[0]):
            return name
        loaded = {each.strip() for names in _LOADED.findall(latex) for each in names.split(",")}
        is_in_body = _IN_THE_BODY.search(_LATEX_COMMENT.sub("", self._markers.before))
        if loaded & {"glossaries", "glossaries-extra"} and not is_in_body:
            return "glossaries"
        if r"\begin{document}" in _LATEX_COMMENT.sub("", self._markers.after):
            raise InputError(
                f"{self._path}: a list in the preamble needs the glossaries package; "
                "load it, or move the markers to where the list is printed"
            )
        return "acronym" if "acronym" in loaded else "description"

"""Counting how often each field's writers use a short form, and how often they define it."""

import gzip
import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from acronymist.identify.defaults import find_definitions
from acronymist.identify.mentions.known import form_of
from acronymist.inventory.vectors import words_of
from acronymist.system.files import write_text

_CAPITALISED = re.compile(
    r"(?<![\w-])(?=[a-z\d]{0,3}[A-Z][a-z\d&-]{0,3}[A-Z\d])\w[\w&]*(?:-[A-Z\d]\w*)*"
)
_DOCUMENTS_FOR_TOPIC = 2_000


def counts_of(file: Path, cache: Path) -> dict[str, Any]:
    """Return how many documents use and define each form, and hold each word.

    A document's passages lie together in the file, under one `document` or `id`.
    """
    saved = cache / f"{file.name}.json"
    if not saved.exists():
        used: Counter[str] = Counter()
        defined: Counter[str] = Counter()
        words: Counter[str] = Counter()
        documents = 0
        for documents, text in enumerate(_documents(file), 1):
            given = {form_of(each.short.text) for each in find_definitions(text)}
            used.update(given | set(map(form_of, _CAPITALISED.findall(text))))
            defined.update(given)
            words.update(set(words_of(text[:3000])) if documents <= _DOCUMENTS_FOR_TOPIC else ())
        counts = {"documents": documents, "used": used, "defined": defined, "words": words}
        write_text(saved, json.dumps(counts))
    return dict(json.loads(saved.read_bytes()))


def _documents(file: Path) -> Iterator[str]:
    with gzip.open(file) as lines:
        rows = map(json.loads, lines)
        for _, passages in groupby(rows, lambda row: row.get("document") or row["id"]):
            yield "\n\n".join(row["text"] for row in passages)

"""Reading tokenised sentences: the shared task's JSON, JSON Lines, or CoNLL columns."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from acronymist.errors import InputError
from acronymist.system.encoding import read_text
from acronymist.tagging.labels import LABELS

_JSON_START = re.compile(r'\s*(\[\s*(\{|\]\s*\Z)|\{\s*")')
_CONLL_ID = re.compile(r"#\s*(?:sent_)?id\s*=\s*(.+)")


@dataclass(frozen=True, slots=True)
class Sentence:
    """A row of a data file. `labels` is None where the file has none."""

    id: str | int
    tokens: list[str]
    labels: list[str] | None = None


def read_sentences(path: Path, *, labelled: bool = False) -> list[Sentence]:
    """Read a data file; with `labelled`, every row must have labels."""
    text = read_text(path)
    rows = json_rows(text, path) if _JSON_START.match(text) else list(_conll_rows(text))
    sentences = []
    for number, row in enumerate(rows, 1):
        row_id = row.get("id", number)
        where = f"{path}: row {row_id}"
        tokens, labels = row.get("tokens"), row.get("labels")
        if not isinstance(tokens, list) or not all(isinstance(token, str) for token in tokens):
            raise InputError(f'{where}: "tokens" must be a list of strings')
        if labels is not None:
            check_labels(labels, where, len(tokens))
        elif labelled:
            raise InputError(f"{where} has no labels")
        sentences.append(Sentence(row_id, tokens, labels))
    return sentences


def check_labels(labels: object, where: str, token_count: int | None = None) -> None:
    """Refuse anything but a list of known labels, one for each token."""
    if not isinstance(labels, list):
        raise InputError(f"{where}: the labels must be a list")
    if token_count is not None and len(labels) != token_count:
        raise InputError(f"{where} has {token_count} tokens but {len(labels)} labels")
    for label in labels:
        if label not in LABELS:
            raise InputError(f"{where} has the unknown label {label!r}; use {', '.join(LABELS)}")


def json_rows(text: str, path: Path) -> list[dict[str, Any]]:
    """Parse a JSON array of objects, or one object a line."""
    rows: list[Any] = []
    is_array = text.lstrip().startswith("[")
    for before, part in enumerate([text] if is_array else text.split("\n")):
        try:
            if part.strip():
                rows += json.loads(part) if is_array else [json.loads(part)]
        except json.JSONDecodeError as error:
            line = before + error.lineno
            raise InputError(f"{path}: line {line} is not valid JSON ({error.msg})") from None
    for number, row in enumerate(rows, 1):
        if not isinstance(row, dict) or not isinstance(row.get("id", number), str | int):
            raise InputError(f'{path}: row {number} must be an object with a text or number "id"')
    return rows


def _conll_rows(text: str) -> Iterator[dict[str, Any]]:
    """Yield a row for each paragraph: the token is the first column and the label the last."""
    row: dict[str, Any] = {}
    for number, line in enumerate([*text.split("\n"), ""], 1):
        columns = line.strip(" \t").split("\t") if "\t" in line.strip() else line.split()
        if not columns or columns[0] == "-DOCSTART-":
            if "tokens" in row:
                yield row
            row = {}
        elif "tokens" not in row and (named := _CONLL_ID.fullmatch(line.strip())):
            row["id"] = named[1]
        elif "tokens" in row or not (line.startswith("# ") and columns[-1] not in LABELS):
            row.setdefault("id", f"line-{number}")
            row.setdefault("tokens", []).append(columns[0])
            if len(columns) > 1:
                row.setdefault("labels", []).append(columns[-1].strip())

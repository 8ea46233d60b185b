"""Recognising a file's format, by its content before its extension."""

from acronymist.readers._source import Source, suffix_of


def detect_format(source: Source) -> str:
    """Name the format, which is also the name of its reader's module."""
    if suffix_of(source.name) in {".jsonl", ".ndjson"} or source.opening.startswith('{"'):
        return "json_lines"
    return "text"

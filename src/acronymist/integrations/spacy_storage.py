"""How a spaCy `Doc` keeps its short forms, and the extensions that read and write them.

Each has an entry in `user_data` under its character offset, in the form of key that spaCy itself
shifts when it cuts a Doc or joins several. Offsets survive merging tokens too.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span

from acronymist.errors import InputError

_NAME = "acronymist"

# The list that an entry is in.
DEFINED, DESCRIBED, UNDEFINED, UNLISTED = "spans", "dictionaries", "undefined", ""


class Entry(NamedTuple):
    """A short form of `length` characters.

    Attributes:
        long_text: Its long form.
        long_offset: Where that is written, counted from the short form; None if it is not.
    """

    length: int
    listed_in: str
    long_text: str | None = None
    long_offset: int | None = None


def set_extensions() -> None:
    """Give Docs and Spans their attributes."""
    Doc.set_extension("abbreviations", getter=_Abbreviations, setter=_list_only, force=True)
    Doc.set_extension("undefined_abbreviations", getter=_undefined, force=True)
    Span.set_extension("long_form", getter=_long_form, setter=_set_long_form, force=True)


def replace_entries(doc: Doc, entries: Iterable[tuple[int, Entry]]) -> None:
    """Make these the Doc's entries, each at its offset."""
    for start, _ in _entries(doc):
        del doc.user_data[_key(start)]
    for start, entry in entries:
        _store(doc, start, entry)


def tokens_at(doc: Doc, start: int, end: int) -> Span | None:
    """Return the tokens that hold these characters, if the Doc has them all."""
    is_inside = len(doc) and 0 <= start < end <= doc[-1].idx + len(doc[-1].text_with_ws)
    return doc.char_span(start, end, alignment_mode="expand") if is_inside else None


def long_form_at(doc: Doc, start: int, entry: Entry) -> Span | None:
    """Return the long form of the entry at an offset."""
    if entry.long_text is None:
        return None
    if entry.long_offset is not None:
        first = start + entry.long_offset
        long = tokens_at(doc, first, first + len(entry.long_text))
        if long and entry.long_text in long.text:
            return long
    # It is the glossary's, or was left behind when this Doc was cut from another.
    words = entry.long_text.split()
    spaces = [index < len(words) - 1 for index in range(len(words))]
    return Doc(doc.vocab, words, spaces)[:]


def _key(start: int) -> Any:
    return "._.", _NAME, start, None


def _store(doc: Doc, start: int, entry: Entry) -> None:
    doc.user_data[_key(start)] = tuple(entry)


def _upgrade(doc: Doc) -> None:
    """Turn the one record that the first release stored into entries."""
    if (stored := doc.user_data.get(_NAME)) is None:
        return
    if stored["version"] != 1:
        raise InputError(f"this Doc is of format {stored['version']}; upgrade acronymist")
    text, listed_in = doc.text, DESCRIBED if stored.get("as_dictionaries") else DEFINED
    for start, end, first, last in doc.user_data.pop(_NAME)["offsets"]:
        _store(doc, start, Entry(end - start, listed_in, text[first:last], first - start))


def _entries(doc: Doc) -> list[tuple[int, Entry]]:
    _upgrade(doc)
    stored: dict[Any, Any] = doc.user_data
    return sorted(
        (key[2], Entry(*value))
        for key, value in stored.items()
        if isinstance(key, tuple) and key[:2] == ("._.", _NAME)
    )


def _entries_of(span: Span) -> Iterator[tuple[int, Entry]]:
    """Yield the entries that grow to just these tokens."""
    _upgrade(span.doc)
    for start in range(span.start_char, span[0].idx + len(span[0])) if len(span) else ():
        if value := span.doc.user_data.get(_key(start)):
            short = tokens_at(span.doc, start, start + value[0])
            if short and (short.start, short.end) == (span.start, span.end):
                yield start, Entry(*value)


def _listed(doc: Doc, *lists: str) -> list[tuple[Span, str]]:
    # Two mentions may grow to the same token, which is listed once.
    found: dict[tuple[int, int], tuple[Span, str]] = {}
    for start, entry in _entries(doc):
        if entry.listed_in in lists and (short := tokens_at(doc, start, start + entry.length)):
            found.setdefault((short.start, short.end), (short, entry.listed_in))
    return list(found.values())


def _undefined(doc: Doc) -> list[Span]:
    return [short for short, _ in _listed(doc, UNDEFINED)]


def _writing_back(change: Callable[..., Any]) -> Callable[..., Any]:
    def changed(self: "_Abbreviations", *arguments: Any) -> Any:
        result = change(self, *arguments)
        _list_only(self.doc, self)
        return result

    return changed


class _Abbreviations(list[Span | dict[str, Any]]):
    """The value of `doc._.abbreviations`. A change to it is a change to the Doc."""

    def __init__(self, doc: Doc) -> None:
        listed = _listed(doc, DEFINED, DESCRIBED)
        super().__init__(_described(short) if way == DESCRIBED else short for short, way in listed)
        self.doc = doc

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)

    append = _writing_back(list.append)
    extend = _writing_back(list.extend)
    insert = _writing_back(list.insert)
    remove = _writing_back(list.remove)
    pop = _writing_back(list.pop)
    clear = _writing_back(list.clear)
    __setitem__ = _writing_back(list.__setitem__)
    __delitem__ = _writing_back(list.__delitem__)


def _described(short: Span) -> dict[str, Any]:
    long = _long_form(short)
    is_written = long is not None and long.doc is short.doc
    return {
        "short_text": short.text,
        "short_start": short.start,
        "short_end": short.end,
        "long_text": long.text if long else None,
        "long_start": long.start if long and is_written else None,
        "long_end": long.end if long and is_written else None,
    }


def _list_only(doc: Doc, abbreviations: Iterable[Span | dict[str, Any]]) -> None:
    given = [(_span_of(doc, each), each) for each in abbreviations]
    for start, entry in _entries(doc):
        if entry.listed_in != UNDEFINED:
            _store(doc, start, entry._replace(listed_in=UNLISTED))
    for short, each in given:
        if isinstance(each, dict):
            first, last = each.get("long_start"), each.get("long_end")
            _set_long_form(short, each.get("long_text") if first is None else doc[first:last])
        start, entry = _entry_for(short)
        _store(doc, start, entry._replace(listed_in=DEFINED if each is short else DESCRIBED))


def _span_of(doc: Doc, given: object) -> Span:
    if isinstance(given, dict) and {"short_start", "short_end"} <= given.keys():
        given = doc[given["short_start"] : given["short_end"]]
    if not (isinstance(given, Span) and given.doc is doc and len(given)):
        raise InputError(
            f"an abbreviation is a Span of this Doc, or a dictionary with its short_start and "
            f"short_end, not {given!r}"
        )
    return given


def _entry_for(span: Span) -> tuple[int, Entry]:
    """Return the span's entry, one with a long form if there is any, or else a new one."""
    entries = sorted(_entries_of(span), key=lambda each: each[1].long_text is None)
    return entries[0] if entries else (span.start_char, Entry(len(span.text), UNLISTED))


def _long_form(span: Span) -> Span | None:
    return long_form_at(span.doc, *_entry_for(span))


def _set_long_form(span: Span, long: Span | str | None) -> None:
    start, entry = _entry_for(span)
    text = None if long is None else str(long)
    offset = long.start_char - start if isinstance(long, Span) and long.doc is span.doc else None
    _store(span.doc, start, entry._replace(long_text=text, long_offset=offset))

"""Making results quickly: the `__init__` of a frozen dataclass takes twice as long."""

from acronymist._results import Analysis, Definition, Meaning, Mention, Span

_new = object.__new__
_set_text, _set_start, _set_end = (vars(Span)[name].__set__ for name in Span.__slots__)
_set_short, _set_long, _set_long_form, _set_score, _set_source = (
    vars(Definition)[name].__set__ for name in Definition.__slots__
)
_set_meant, _set_origin = (vars(Meaning)[name].__set__ for name in Meaning.__slots__)
_set_span, _set_definition, _set_meaning = (
    vars(Mention)[name].__set__ for name in Mention.__slots__
)
_set_definitions, _set_mentions = (vars(Analysis)[name].__set__ for name in Analysis.__slots__)


def make_span(text: str, start: int, end: int) -> Span:
    """Return the span of `text[start:end]`."""
    span = _new(Span)
    _set_text(span, text[start:end])
    _set_start(span, start)
    _set_end(span, end)
    return span


def make_definition(
    short_span: Span, long_span: Span, long_form: str, score: float, source: str
) -> Definition:
    """Return a definition."""
    definition = _new(Definition)
    _set_short(definition, short_span)
    _set_long(definition, long_span)
    _set_long_form(definition, long_form)
    _set_score(definition, score)
    _set_source(definition, source)
    return definition


def make_meaning(long_form: str, origin: str) -> Meaning:
    """Return a meaning."""
    meaning = _new(Meaning)
    _set_meant(meaning, long_form)
    _set_origin(meaning, origin)
    return meaning


def make_mention(span: Span, definition: Definition | None, meaning: Meaning | None) -> Mention:
    """Return a mention."""
    mention = _new(Mention)
    _set_span(mention, span)
    _set_definition(mention, definition)
    _set_meaning(mention, meaning)
    return mention


def make_analysis(definitions: list[Definition], mentions: list[Mention]) -> Analysis:
    """Return an analysis."""
    analysis = _new(Analysis)
    _set_definitions(analysis, tuple(definitions))
    _set_mentions(analysis, tuple(mentions))
    return analysis

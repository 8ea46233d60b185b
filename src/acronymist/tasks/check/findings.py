"""What a rule yields, and what `check` makes of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from acronymist._results import Location, Span, _Result
from acronymist.tasks.editing.fixes import Fix

Signals = Mapping[str, float]
"""What speaks for or against a fault, by name. The model has a weight for each."""


class Problem(NamedTuple):
    """A fault that a rule suspects. Its spans index the whole manuscript.

    Of a rule's problems with one `form` and `variant`, the likeliest is reported: once, at its
    first span that is not silenced. The place of `other` is added to the message. Without `signals`
    it is certain, and with a `question` other weights judge it than the rule's own.
    One that `is_note` is no fault, so naming its rule does not show it; only asking for notes does.
    A `suggestion` is the words that its fix is to write.
    """

    form: str
    spans: list[Span]
    message: str
    signals: Signals | None
    other: Span | None = None
    variant: str = ""
    question: str = ""
    suggestion: str = ""
    is_note: bool = False


@dataclass(frozen=True, slots=True)
class Finding(_Result):
    """A fault in the use of a short form.

    Attributes:
        rule: The name of the rule, such as "undefined".
        short: The short form, without a plural ending; for "unread", the part that is missing.
        message: One line for the author.
        location: Where in its file the fault is.
        span: Where in its document's text it is.
        level: "warning" if an editor would act on it, else "note".
        score: The probability that an editor would.
        excerpt: The words around it.
        heading: The heading above it.
        count: How many places in the work have the fault, this one included.
        others: The next few of them.
        fix: What mends it, if that is known and its file can be edited.
    """

    rule: str
    short: str
    message: str
    location: Location
    span: Span
    level: Literal["warning", "note"] = "warning"
    score: float = 1.0
    excerpt: str = ""
    heading: str = ""
    count: int = 1
    others: tuple[Location, ...] = ()
    fix: Fix | None = None

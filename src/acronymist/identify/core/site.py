"""A site: a place where a pattern thinks that a short form may be defined."""

# The ways of writing a definition. The linker learns how far to trust each.
SHORT_IN_BRACKETS = 0  # heart rate (HR)
LONG_IN_BRACKETS = 1  # HR (heart rate)
COORDINATED = 2  # heart rate and blood pressure (HR and BP)
SHARED_WORDS = 3  # systolic (SBP) and diastolic blood pressure (DBP)
CUE_BEFORE_SHORT = 4  # heart rate, abbreviated as HR
CUE_AFTER_SHORT = 5  # HR stands for heart rate
ENTRY = 6  # HR: heart rate
APPOSITION = 7  # heart rate, HR
TAGGED = 8  # a tagger marked both forms in one sentence

SOURCES = ("brackets", "brackets", "brackets", "brackets", "cue", "cue", "list", "cue", "tagger")

# How plainly the words or marks between the two forms announce a definition.
NO_CUE = 0
COMMA_CUE = 1  # a comma, "or", a bare space
MARK_CUE = 2  # a colon, dash, equals sign or tab; "called", "means"
NAMING_CUE = 3  # "hereinafter", "known as"; quotes inside brackets
ABBREVIATING_CUE = 4  # "stands for", "abbreviated as"

NO_EXTRA_WORDS = 0  # (HR)
WORDS_AFTER = 1  # (HR monitor)
WORDS_BEFORE = 2  # (resting HR)

NO_HEADING = 0
GLOSSARY_HEADING = 1  # the list may hold other terms too
ABBREVIATIONS_HEADING = 2

# Where a long form that follows its short form may stop.
AT_WORD = 0
AT_PHRASE = 1  # before a function word or a mark
AT_MARK = 2  # before a mark that opens a remark


class Site:
    """The extent of a short form, and of the stretch of text that may hold its long form.

    Attributes:
        is_announced: Whether enough speaks for a definition that a loose spelling is worth a
            score. If not, the long form must spell the short form cleanly, from its first letter.
        is_plain: Whether this is the commonest way to define, where a good spelling settles it.
        is_given: Whether the stretch is worth a score from its first word, whatever it spells.
        lead_in: How many words may precede a long form that follows its short form.
        ending: Where such a long form may stop.
        cue: One of the cue strengths above.
        items_before: How many items of its bracket come before the short form. Without a bracket,
            1 if it seems to stand inside a series, and not at the edge of a line.
        other_items: How many other items its bracket, or other entries its list, has.
        extra_words: Where other words stand in the short form's own item.
        heading: What the heading of its list announces.
        spelled_entries: What percentage of the other entries start with the right letter, or -1.
        words_between: How many words of a clause or an aside part the stretch from the bracket.
        is_trade: Whether a trade mark's sign or a company's suffix stands at the bracket.
        joined_start: With `joined_end`, words elsewhere that complete the long form.
        owns_joined: Whether those words, and not the stretch, are the long form's own.
    """

    def __init__(
        self, pattern: int, short_start: int, short_end: int, start: int, end: int
    ) -> None:
        self._fill(pattern, short_start, short_end, start, end)

    def _fill(self, pattern: int, short_start: int, short_end: int, start: int, end: int) -> None:
        self.pattern = pattern
        self.short_start = short_start
        self.short_end = short_end
        self.start = start
        self.end = end
        self.is_announced = False
        self.is_plain = False
        self.is_given = False
        self.lead_in = 0
        self.items_before = 0
        self.other_items = 0
        self.spelled_entries = -1
        self.words_between = 0
        self.is_trade = False
        self.joined_start = 0
        self.joined_end = 0
        self.owns_joined = False
        # Each series of codes starts with its default, and a name would cost a look-up.
        self.ending = self.cue = self.extra_words = self.heading = 0

    def long_form_follows(self) -> bool:
        """Say whether the long form comes after the short form, so that its end is in doubt."""
        return self.start >= self.short_end


def make_site(pattern: int, short_start: int, short_end: int, start: int, end: int) -> Site:
    """Like `Site`, but compiled code need not turn the numbers into objects to call it."""
    site = Site.__new__(Site)
    site._fill(pattern, short_start, short_end, start, end)
    return site

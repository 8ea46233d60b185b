"""A PDF's pages as lines of words, with their positions."""

import ctypes
import math
import re
import threading
import unicodedata
from collections import Counter
from contextlib import closing
from functools import lru_cache
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from acronymist.readers.building.raised import is_mark
from acronymist.readers.pdf.visibility import Box, Visibility, address_of, quarter_turns
from acronymist.readers.source import Source
from acronymist.text.folding import LIGATURES

# pdfium may only be used by one thread at a time.
_LOCK = threading.Lock()
# pdfium gives a hyphen that ends a line as U+FFFE or U+0002, and no line break after it.
_WORD = re.compile(r"[^\s\x00-\x1f\ufffe]+[\ufffe\x02]?")
_AS_WRITTEN = LIGATURES | {0xFFFE: "-", 0x02: "-"}
_MAYBE_MARK = re.compile(r"(?:[\d*∗†‡]|(?<=[A-Z\d),])[a-z])(?=[.,;:)]{0,2}$)")
_ACCENTS = {"´": "\u0301", "¨": "\u0308", "ˆ": "\u0302", "˜": "\u0303", "ˇ": "\u030c"}
# An acute accent is also typed for an apostrophe, as in "it´s".
_ACCENTED = re.compile(r"(´(?=[aeiouAEIOU])|[¨ˆ˜ˇ])([A-Za-z])")
_LONGEST_MARK = 30
_TAIL_BYTES = 4096
_SHARE_OF_A_SCAN = 0.5
_MARGIN = 0.08
_MOST_WORDS_IN_STAMPS = 80
_FEWEST_LETTERS_OF_TEXT = 40


class Word(NamedTuple):
    """A word. Its coordinates are in points, along and up from its own line of writing.

    `cited` says how far from its end a raised citation stood, if one did.
    """

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: str
    is_turned: bool = False
    cited: int | None = None


def read_pages(source: Source) -> tuple[list[list[Word]], dict[int, float]]:
    """Return each page's words in the order of drawing, and the pages that seem to be scans.

    With the number of such a page comes the share of it that images cover.
    """
    data = source.whole_bytes()
    if b"%%EOF" not in data.rstrip(b"\0 \r\n")[-_TAIL_BYTES:]:
        raise source.error("the PDF is truncated")
    pages = []
    pictures, shares = {}, {}
    characters = 0
    try:
        with _LOCK, closing(pdfium.PdfDocument(data)) as document:
            for page in document:
                visibility = Visibility(page)
                with closing(page), closing(page.get_textpage()) as text:
                    characters += text.count_chars()
                    if characters > 2 * source.options.max_characters + 10_000:
                        raise source.too_long()
                    pages.append(_Page(text, visibility).words())
                    share = _pictured(page) if len(pages[-1]) <= _MOST_WORDS_IN_STAMPS else 0
                    if share > _SHARE_OF_A_SCAN:
                        shares[len(pages)] = share
                        pictures[len(pages)] = _clear_of_the_margins(page, text)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise source.error("the PDF is encrypted; save a copy without its password") from None
        raise source.error("the PDF is damaged") from None
    scans = {number: shares[number] for number in _without_text(pictures)}
    if not any(words for number, words in enumerate(pages, 1) if number not in scans):
        raise source.error("the PDF has no text; if it is scanned, run OCR on it first")
    return pages, scans


def _pictured(page: Any) -> float:
    """Return the share of a page that images cover."""
    area = 0.0
    for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
        # An image is a unit square, scaled by its own matrix and by those of the forms around it.
        size = 1.0
        while image is not None:
            matrix = image.get_matrix()
            size *= abs(matrix.a * matrix.d - matrix.b * matrix.c)
            image = image.container
        area += size
    return float(area / (page.get_width() * page.get_height() or 1))


def _clear_of_the_margins(page: Any, text: Any) -> list[str]:
    """Return the words of a page but for those at its edges, where stamps and numbers go."""
    left, bottom, right, top = page.get_bbox()
    across, up = _MARGIN * (right - left), _MARGIN * (top - bottom)
    inside = text.get_text_bounded(left + across, bottom + up, right - across, top - up)
    return re.findall(r"[^\W\d_]{2,}", inside)


def _without_text(pictures: dict[int, list[str]]) -> list[int]:
    """Return the pages that have next to no words, or only those of a stamp that most bear."""
    bearing = Counter(map(tuple, pictures.values()))
    most = max(1, len(pictures) / 2)
    return [
        number
        for number, words in pictures.items()
        if sum(map(len, words)) < _FEWEST_LETTERS_OF_TEXT or bearing[tuple(words)] > most
    ]


@lru_cache(maxsize=256)
def _font_name(stored: bytes) -> str:
    """Drop the prefix that marks a subset of a font."""
    return stored.decode("latin-1").split("+", 1)[-1]


def _with_accents(text: str) -> str:
    """Put accents that are drawn by themselves, as TeX draws them, on their letters."""
    return _ACCENTED.sub(lambda m: unicodedata.normalize("NFC", m[2] + _ACCENTS[m[1]]), text)


def _outer_letters(text: str, first: int) -> tuple[int, int]:
    if text.isalpha():
        return first, first + len(text) - 1
    letters = [index for index, character in enumerate(text) if character.isalpha()] or [0]
    return first + letters[0], first + letters[-1]


class _Page:
    def __init__(self, text: Any, visibility: Visibility) -> None:
        self._visibility = visibility
        self._text = text
        self._handle = text.raw
        self._matrix = raw.FS_MATRIX()
        self._point = ctypes.c_double(), ctypes.c_double()
        self._box = raw.FS_RECTF()
        # These are passed for every word, and ctypes is slow to make references itself.
        self._to_matrix, self._to_box = ctypes.byref(self._matrix), ctypes.byref(self._box)
        self._to_x, self._to_y = map(ctypes.byref, self._point)
        self._font = ctypes.create_string_buffer(256)

    def words(self) -> list[Word]:
        count = self._text.count_chars()
        text = self._text.get_text_range()
        if len(text) != count:
            # Some characters were left out or merged, so the indices no longer agree.
            codes = (raw.FPDFText_GetUnicode(self._handle, index) for index in range(count))
            text = "".join(chr(code) if code < 0x110000 else " " for code in codes)
        matches = _WORD.finditer(text)
        if self._visibility.windows:
            matches = (match for match in matches if self._is_seen(match.start()))
        return [self._word(match) for match in matches]

    def _is_seen(self, index: int) -> bool:
        windows = self._visibility.windows
        window = windows.get(address_of(raw.FPDFText_GetTextObject(self._handle, index)))
        return window is None or window.meets(Box(*self._text.get_charbox(index)))

    def _word(self, match: re.Match[str]) -> Word:
        first, text = match.start(), match[0]
        # A word may start with a raised mark, or with a letter of maths as "kNN" does.
        letter, last_letter = _outer_letters(text[:40], first)
        raw.FPDFText_GetMatrix(self._handle, letter, self._to_matrix)
        scale = math.hypot(self._matrix.c, self._matrix.d)
        size = abs(raw.FPDFText_GetFontSize(self._handle, letter)) * scale or 1
        angle = math.atan2(self._matrix.b, self._matrix.a)
        left, baseline = self._origin(first, angle)
        if letter != first:
            _, baseline = self._origin(letter, angle)
        cited = None
        if not (text.isalpha() and text.islower()):
            text, cited = self._without_mark(text, first, angle, baseline + size / 5)
        raw.FPDFText_GetFontInfo(self._handle, last_letter, self._font, len(self._font), None)
        if not text.isascii() or text.endswith("\x02"):
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            text = _with_accents(text.translate(_AS_WRITTEN))
        font = _font_name(self._font.value)
        right = self._right(match.end() - 1, angle)
        is_turned = (quarter_turns(angle) if angle else 0) != self._visibility.turn
        return Word(text, left, right, baseline, size, font, is_turned, cited)

    def _without_mark(
        self, text: str, first: int, angle: float, raised: float
    ) -> tuple[str, int | None]:
        """Take a note's mark off the end of a word, and say where it stood if it is a citation."""
        last = _MAYBE_MARK.search(text, max(len(text) - 3, 1))
        if last is None:
            return text, None
        start = end = last.end()
        while start > max(end - _LONGEST_MARK, 1):
            if self._origin(first + start - 1, angle)[1] <= raised:
                break
            start -= 1
        if start == end or not is_mark(text[:start], text[start:end], ""):
            return text, None
        is_citation = any(map(str.isdecimal, text[start:end]))
        return text[:start] + text[end:], len(text) - end if is_citation else None

    def _origin(self, index: int, angle: float) -> tuple[float, float]:
        x, y = self._point
        raw.FPDFText_GetCharOrigin(self._handle, index, self._to_x, self._to_y)
        if not angle:
            return x.value, y.value
        cos, sin = math.cos(angle), math.sin(angle)
        return x.value * cos + y.value * sin, y.value * cos - x.value * sin

    def _right(self, index: int, angle: float) -> float:
        box = self._box
        raw.FPDFText_GetLooseCharBox(self._handle, index, self._to_box)
        if not angle:
            return float(box.right)
        cos, sin = math.cos(angle), math.sin(angle)
        return float(max(box.left * cos, box.right * cos) + max(box.top * sin, box.bottom * sin))

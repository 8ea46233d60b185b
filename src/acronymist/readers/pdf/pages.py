"""A PDF's pages as lines of words, with their positions."""

import ctypes
import math
import re
import sys
import threading
from collections import Counter
from contextlib import closing
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from acronymist.readers.source import Source
from acronymist.text.folding import LIGATURES

# pdfium may only be used by one thread at a time.
_LOCK = threading.Lock()
# pdfium gives a hyphen that ends a line as U+FFFE or U+0002, and no line break after it.
_WORD = re.compile(r"[^\s\x00-\x1f\ufffe]+[\ufffe\x02]?")
_AS_WRITTEN = LIGATURES | {0xFFFE: "-", 0x02: "-"}
_NOTE_MARK = re.compile(r"(?:[^\W\d]{3}|[^\W\d][.,;)]{1,2})(\d{1,3}(?:[,–-]\d{1,3})*)[.,;]?$")
_TAIL_BYTES = 4096
_SHARE_OF_A_SCAN = 0.5
_MARGIN = 0.08
_MOST_WORDS_IN_STAMPS = 80
_FEWEST_LETTERS_OF_TEXT = 40


class Word(NamedTuple):
    """A word. Its coordinates are in points, along and up from its own line of writing."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: str


def read_pages(source: Source) -> tuple[list[list[Word]], list[int]]:
    """Return each page's words in the order of drawing, and the numbers of the scanned pages."""
    data = source.whole_bytes()
    if b"%%EOF" not in data.rstrip(b"\0 \r\n")[-_TAIL_BYTES:]:
        raise source.error("the PDF is truncated")
    pages = []
    pictures = {}
    characters = 0
    try:
        with _LOCK, closing(pdfium.PdfDocument(data)) as document:
            for page in document:
                with closing(page), closing(page.get_textpage()) as text:
                    characters += text.count_chars()
                    if characters > 2 * source.options.max_characters + 10_000:
                        raise source.too_long()
                    pages.append(_Page(text).words())
                    if len(pages[-1]) <= _MOST_WORDS_IN_STAMPS and _is_a_picture(page):
                        pictures[len(pages)] = _clear_of_the_margins(page, text)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise source.error("the PDF is encrypted; save a copy without its password") from None
        raise source.error("the PDF is damaged") from None
    scans = _without_text(pictures)
    if not any(words for number, words in enumerate(pages, 1) if number not in scans):
        raise source.error("the PDF has no text; if it is scanned, run OCR on it first")
    return pages, scans


def _is_a_picture(page: Any) -> bool:
    """Say whether images cover most of a page."""
    area = 0.0
    for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
        # An image is a unit square, scaled by its own matrix and by those of the forms around it.
        size = 1.0
        while image is not None:
            matrix = image.get_matrix()
            size *= abs(matrix.a * matrix.d - matrix.b * matrix.c)
            image = image.container
        area += size
    return bool(area > _SHARE_OF_A_SCAN * page.get_width() * page.get_height())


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


class _Page:
    def __init__(self, text: Any) -> None:
        self._text = text
        self._handle = text.raw
        self._matrix = raw.FS_MATRIX()
        self._box = raw.FS_RECTF()
        self._font = ctypes.create_string_buffer(256)

    def words(self) -> list[Word]:
        count = self._text.count_chars()
        text = self._text.get_text_range()
        if len(text) != count:
            # Some characters were left out or merged, so the indices no longer agree.
            codes = (raw.FPDFText_GetUnicode(self._handle, index) for index in range(count))
            text = "".join(chr(code) if code < 0x110000 else " " for code in codes)
        return [self._word(match) for match in _WORD.finditer(text)]

    def _word(self, match: re.Match[str]) -> Word:
        first, text = match.start(), match[0]
        # A word may start with a raised mark, or with a letter of maths as "kNN" does.
        letters = [first + i for i, character in enumerate(text[:40]) if character.isalpha()]
        letter, last_letter = (letters[0], letters[-1]) if letters else (first, first)
        raw.FPDFText_GetMatrix(self._handle, letter, self._matrix)
        scale = math.hypot(self._matrix.c, self._matrix.d)
        size = abs(raw.FPDFText_GetFontSize(self._handle, letter)) * scale or 1
        angle = math.atan2(self._matrix.b, self._matrix.a)
        left, _ = self._origin(first, angle)
        _, baseline = self._origin(letter, angle)
        mark = _NOTE_MARK.search(text[-40:])
        if mark:
            start, end = (max(len(text) - 40, 0) + index for index in mark.span(1))
            if self._origin(first + start, angle)[1] > baseline + size / 5:
                text = text[:start] + text[end:]
        raw.FPDFText_GetFontInfo(self._handle, last_letter, self._font, len(self._font), None)
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        font = sys.intern(self._font.value.decode("latin-1").split("+", 1)[-1])
        right = self._right(match.end() - 1, angle)
        return Word(text.translate(_AS_WRITTEN), left, right, baseline, size, font)

    def _origin(self, index: int, angle: float) -> tuple[float, float]:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self._handle, index, x, y)
        cos, sin = math.cos(angle), math.sin(angle)
        return x.value * cos + y.value * sin, y.value * cos - x.value * sin

    def _right(self, index: int, angle: float) -> float:
        box = self._box
        raw.FPDFText_GetLooseCharBox(self._handle, index, box)
        cos, sin = math.cos(angle), math.sin(angle)
        return float(max(box.left * cos, box.right * cos) + max(box.top * sin, box.bottom * sin))

"""Which of a page's text is seen. The rest is switched off before pdfium makes lines of it."""

import ctypes
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

_WHITE = 250
# Glyphs may overhang a clip by this many points, and their text still counts as inside.
_OVERHANG = 3
_SEGMENTS_OF_A_SIMPLE_CLIP = 64
_OBJECTS_SAMPLED = 16
# A page of more objects than this draws a letter or a word at a time, so that text which is hidden
# takes several in a row, and a look at every few says whether there is any.
_OBJECTS_SCREENED = 100
_LONGEST_STRIDE = 6
# On a page that is busier than this, text is taken to have a ground.
_MOST_COMPARISONS = 100_000


class Box(NamedTuple):
    """A rectangle of the page."""

    left: float
    bottom: float
    right: float
    top: float

    def within(self, other: "Box") -> "Box":
        """Return the part that lies in another box. If there is none, its edges are crossed."""
        lower = map(max, self[:2], other[:2])
        return Box(*lower, *map(min, self[2:], other[2:]))

    def meets(self, other: "Box") -> bool:
        """Say whether the boxes have a point in common."""
        is_across = self.left <= other.right and other.left <= self.right
        is_level = self.bottom <= other.top and other.bottom <= self.top
        return is_across and is_level and self.left <= self.right and self.bottom <= self.top

    def holds(self, other: "Box") -> bool:
        """Say whether another box is inside, or nearly so."""
        return (
            self.left - _OVERHANG <= other.left <= other.right <= self.right + _OVERHANG
            and self.bottom - _OVERHANG <= other.bottom <= other.top <= self.top + _OVERHANG
        )


class _Drawn(NamedTuple):
    """An object, the matrix of the forms around it, the window that they leave it, and its turn."""

    handle: Any
    kind: int
    matrix: Any
    window: Box
    order: int


class Visibility:
    """Hides the text that is clipped, off the page, or without ink, and turns the page upright.

    Attributes:
        turn: How many quarter turns most of the text is written at, anticlockwise.
        windows: For text that is cut off in part, the box in which it is seen, by its address.
    """

    def __init__(self, page: Any) -> None:
        self.windows: dict[int | None, Box] = {}
        self._edges = [ctypes.c_float() for _ in range(4)]
        self._colour = [ctypes.c_uint() for _ in range(4)]
        self._to_edges = list(map(ctypes.byref, self._edges))
        self._to_colour = list(map(ctypes.byref, self._colour))
        self._page, self._box = page.raw, Box(*page.get_bbox())
        count = raw.FPDFPage_CountObjects(page.raw)
        stride = min(count // _OBJECTS_SCREENED + 1, _LONGEST_STRIDE)
        texts = _texts(self._drawn(range(0, count, stride)))
        if self._any_is_hidden(texts, count):
            texts = self._hide(list(self._drawn(range(count))))
        self.turn = self._usual_turn(texts)
        # pdfium puts lines in order as the page is displayed, which is right only if upright.
        if page.get_rotation() != 90 * self.turn:
            page.set_rotation(90 * self.turn)

    def _drawn(self, indices: Iterable[int]) -> Iterator[_Drawn]:
        for index in indices:
            handle = raw.FPDFPage_GetObject(self._page, index)
            drawn = _Drawn(handle, raw.FPDFPageObj_GetType(handle), None, self._box, index)
            if drawn.kind == raw.FPDF_PAGEOBJ_FORM:
                yield from self._inside(drawn)
            else:
                yield drawn

    def _any_is_hidden(self, texts: list[_Drawn], count: int) -> bool:
        if not all(self._clipped(text).holds(self._bounds(text)) for text in texts):
            return True
        inkless = [text for text in texts if self._is_inkless(text.handle)]
        return bool(inkless and any(self._on_bare_paper(inkless, self._drawn(range(count)))))

    def _hide(self, drawn: list[_Drawn]) -> list[_Drawn]:
        """Switch off the text that is not seen, and return that which is on the page."""
        seen = [text for text in _texts(drawn) if self._shows(text)]
        inkless = [text for text in seen if self._is_inkless(text.handle)]
        # Where no text has ink, it stands for what the page shows as outlines or as a scan.
        if 0 < len(inkless) < len(seen):
            for text in self._on_bare_paper(inkless, drawn):
                raw.FPDFPageObj_SetIsActive(text.handle, False)
        return seen

    def _inside(self, form: _Drawn) -> Iterator[_Drawn]:
        matrix, window = _matrix(form), self._clipped(form)
        for index in range(raw.FPDFFormObj_CountObjects(form.handle)):
            handle = raw.FPDFFormObj_GetObject(form.handle, index)
            drawn = _Drawn(handle, raw.FPDFPageObj_GetType(handle), matrix, window, form.order)
            yield from self._inside(drawn) if drawn.kind == raw.FPDF_PAGEOBJ_FORM else [drawn]

    def _shows(self, text: _Drawn) -> bool:
        window, bounds = self._clipped(text), self._bounds(text)
        if window.holds(bounds):
            return True
        if window.meets(bounds):
            self.windows[address_of(text.handle)] = window
            return True
        raw.FPDFPageObj_SetIsActive(text.handle, False)
        return False

    def _is_inkless(self, text: Any) -> bool:
        mode = raw.FPDFTextObj_GetTextRenderMode(text)
        if mode != raw.FPDF_TEXTRENDERMODE_FILL:
            return bool(mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE)
        red, green, blue, opacity = self._colour
        if not raw.FPDFPageObj_GetFillColor(text, *self._to_colour):
            return False
        return min(red.value, green.value, blue.value) >= _WHITE or not opacity.value

    def _on_bare_paper(self, inkless: list[_Drawn], drawn: Iterable[_Drawn]) -> Iterator[_Drawn]:
        """White text is seen on a ground, and OCR lays invisible text over or under its scan."""
        others = [each for each in drawn if each.kind != raw.FPDF_PAGEOBJ_TEXT]
        if len(others) * len(inkless) > _MOST_COMPARISONS:
            others = [each for each in others if each.kind == raw.FPDF_PAGEOBJ_IMAGE]
            inkless = [text for text in inkless if _is_invisible(text)]
        if len(others) * len(inkless) > _MOST_COMPARISONS:
            return
        grounds = [(each, self._bounds(each)) for each in others]
        images = [box for each, box in grounds if each.kind == raw.FPDF_PAGEOBJ_IMAGE]
        for text in inkless:
            bounds = self._bounds(text)
            earlier = (box for each, box in grounds if each.order <= text.order)
            beneath = images if _is_invisible(text) else earlier
            if not any(_shares_half(bounds, box) for box in beneath):
                yield text

    def _usual_turn(self, texts: list[_Drawn]) -> int:
        lengths: Counter[int] = Counter()
        for text in texts[:: len(texts) // _OBJECTS_SAMPLED + 1]:
            matrix, (left, bottom, right, top) = _matrix(text), self._bounds(text)
            turn = quarter_turns(math.atan2(matrix.b, matrix.a))
            lengths[turn] += round(max(right - left, top - bottom))
        return max(lengths, key=lengths.__getitem__, default=0)

    def _bounds(self, drawn: _Drawn) -> Box:
        left, bottom, right, top = self._edges
        raw.FPDFPageObj_GetBounds(drawn.handle, *self._to_edges)
        return _on_page(Box(left.value, bottom.value, right.value, top.value), drawn)

    def _clipped(self, drawn: _Drawn) -> Box:
        """Return an object's window, narrowed to the box around each path that clips it."""
        window = drawn.window
        clip = raw.FPDFPageObj_GetClipPath(drawn.handle)
        x, y = self._edges[0], self._edges[1]
        for path in range(raw.FPDFClipPath_CountPaths(clip)):
            count = raw.FPDFClipPath_CountPathSegments(clip, path)
            if 0 < count <= _SEGMENTS_OF_A_SIMPLE_CLIP:
                points = []
                for index in range(count):
                    segment = raw.FPDFClipPath_GetPathSegment(clip, path, index)
                    raw.FPDFPathSegment_GetPoint(segment, x, y)
                    points.append((x.value, y.value))
                xs, ys = zip(*points, strict=True)
                window = window.within(_on_page(Box(min(xs), min(ys), max(xs), max(ys)), drawn))
        return window


def quarter_turns(angle: float) -> int:
    """Return the nearest of the four directions to an angle in radians."""
    return round(angle / (math.pi / 2)) % 4


def address_of(handle: Any) -> int | None:
    """Return what tells one of pdfium's objects from the others."""
    return ctypes.addressof(handle.contents) if handle else None


def _texts(drawn: Iterable[_Drawn]) -> list[_Drawn]:
    return [each for each in drawn if each.kind == raw.FPDF_PAGEOBJ_TEXT]


def _is_invisible(text: _Drawn) -> bool:
    return bool(raw.FPDFTextObj_GetTextRenderMode(text.handle) == raw.FPDF_TEXTRENDERMODE_INVISIBLE)


def _shares_half(text: Box, ground: Box) -> bool:
    if not text.meets(ground):
        return False
    shared = text.within(ground)
    return 2 * (shared.top - shared.bottom) >= text.top - text.bottom


def _matrix(drawn: _Drawn) -> Any:
    """Return the matrix from an object's own space to the page."""
    own = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(drawn.handle, own)
    matrix = pdfium.PdfMatrix.from_raw(own)
    return matrix if drawn.matrix is None else matrix.multiply(drawn.matrix)


def _on_page(box: Box, drawn: _Drawn) -> Box:
    return box if drawn.matrix is None else Box(*drawn.matrix.on_rect(*box))

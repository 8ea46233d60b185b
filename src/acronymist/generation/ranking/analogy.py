# cython: boundscheck=False, wraparound=False
"""Abbreviating a phrase as another is: `IL-8R` for `interleukin 8 receptor` suggests `IL-6R`."""

from array import array

_AT_START, _RUNS_ON, _INSIDE = 6, 3, 2


def align(acronym: str, phrase: str) -> list[int]:
    """Return the index in the phrase of each character of the acronym, or else -1.

    Unlike the paper's aligner it always answers, since a known short form may hold anything.
    """
    letters, phrase = _lower(acronym), _lower(phrase)
    width = len(phrase) + 1
    best = array("i", bytes(4 * width * (len(letters) + 1)))
    for row in range(1, len(letters) + 1):
        for at in range(1, width):
            cell = row * width + at
            best[cell] = max(best[cell - 1], best[cell - width])
            if letters[row - 1] == phrase[at - 1] and letters[row - 1].isalnum():
                merit = _INSIDE
                if at == 1 or not phrase[at - 2].isalnum():
                    merit = _AT_START
                elif row > 1 and letters[row - 2] == phrase[at - 2]:
                    merit = _RUNS_ON
                best[cell] = max(best[cell], best[cell - width - 1] + merit)
    positions = [-1] * len(letters)
    row, at = len(letters), width - 1
    while row and at:
        cell = row * width + at
        if best[cell] == best[cell - 1]:
            at -= 1
        elif best[cell] == best[cell - width]:
            row -= 1
        else:
            row, at = row - 1, at - 1
            positions[row] = at
    return positions


def _lower(text: str) -> str:
    """Return a text in small letters, one for each of its own."""
    return text.replace("İ", "I").lower()


class Pieces:
    """A short form, cut into what each word of its long form gave.

    Attributes:
        pieces: The characters of each word.
        joints: The marks before each word's piece.
    """

    def __init__(
        self, short: str, positions: list[int], stems: list[str], starts: list[int]
    ) -> None:
        self.stems = stems
        self.pieces = [""] * len(stems)
        self.joints = [""] * len(stems)
        word, marks = 0, ""
        for at in range(len(short)):
            if short[at] in " -/":
                marks += short[at]
                continue
            position = positions[at]
            if position >= 0:
                word = 0
                while word + 1 < len(starts) and starts[word + 1] <= position:
                    word += 1
            if self.pieces[word]:
                self.pieces[word] += marks + short[at]
            else:
                self.pieces[word], self.joints[word] = short[at], marks
            marks = ""

    def after(self, model: "Pieces") -> str:
        """Return the short form with the model's pieces for the words that both have."""
        text, previous = "", -1
        for word in range(len(self.stems)):
            stem, piece, joint = self.stems[word], self.pieces[word], self.joints[word]
            twin = model.stems.index(stem) if stem in model.stems else -1
            if twin >= 0:
                piece = model.pieces[twin]
                joint = model.joints[twin] if twin else joint
            elif 0 <= previous < len(model.stems) - 1 and model.pieces[previous + 1]:
                # The word stands where the model has another.
                joint = model.joints[previous + 1]
            if piece:
                text += joint + piece if text else piece
            previous = twin
        return text


def pieces_of(short: str, stems: list[str]) -> Pieces:
    """Cut a known short form by the stems of its long form."""
    starts, start = [], 0
    for stem in stems:
        starts.append(start)
        start += len(stem) + 1
    return Pieces(short, align(short, " ".join(stems)), stems, starts)

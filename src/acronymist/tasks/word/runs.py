"""Cutting a part's runs where a comment or a change starts, and marking up what lies between."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from copy import deepcopy
from itertools import pairwise
from typing import NamedTuple

from acronymist.readers.markup.xml import Element, name_of
from acronymist.readers.word.archive import attribute
from acronymist.tasks.word.package import made, tag, text_element

_PENDING = ("ins", "moveTo")
# Word takes no comment inside some of these, and other programs lose it there.
_WHOLE = ("hyperlink", "fldSimple", "sdt", "sdtContent", "smartTag", "ruby", "rubyBase", "r")
# What makes the "2" of "CO2" small and low must not spread to the words after it.
_NOT_INHERITED = ("vertAlign", "position", "rPrChange", "ins", "del")


class Point(NamedTuple):
    """An offset in one of a part's `w:t`, which count from 0."""

    text: int
    offset: int


class Runs:
    """The runs of a part. Every point that will be used is first given to `cut`."""

    def __init__(self, root: Element, ids: Iterator[int]) -> None:
        self._root, self._ids = root, ids
        self._texts = list(root.iter(tag(root, "t")))
        self._words: list[str] = [each.text or "" for each in self._texts]
        references = root.iter("{*}footnoteReference", "{*}endnoteReference")
        self._references = {(name_of(each), attribute(each, "id")): each for each in references}
        self._pieces: dict[int, list[tuple[int, int, Element]]] = {}

    def has(self, number: int, words: str) -> bool:
        """Say whether a `w:t` holds just these words."""
        return self._words[number : number + 1] == [words]

    def written(self, start: Point, end: Point) -> str:
        """Return the text between two points."""
        words = "".join(self._words[start.text : end.text + 1])
        return words[start.offset : len(words) - len(self._words[end.text]) + end.offset]

    def share_a_paragraph(self, start: Point, end: Point) -> bool:
        """Say whether all the text between two points is of one paragraph."""
        texts = self._texts[start.text : end.text + 1]
        return len({next(each.iterancestors("{*}p"), None) for each in texts}) == 1

    def cut(self, ranges: Iterable[tuple[Point, Point]]) -> None:
        """Give the text of each range runs of its own."""
        offsets: defaultdict[int, set[int]] = defaultdict(set)
        for start, end in ranges:
            for number in range(start.text, end.text + 1):
                offsets[number] |= {0, len(self._words[number])}
            offsets[start.text].add(start.offset)
            offsets[end.text].add(end.offset)
        for number, cuts in offsets.items():
            run = self._alone(self._texts[number])
            run.remove(self._texts[number])
            self._pieces[number] = []
            for first, last in pairwise(sorted(cuts)):
                piece = self._shell(run)
                piece.append(text_element(run, self._words[number][first:last]))
                run.addprevious(piece)
                self._pieces[number].append((first, last, piece))
            run.getparent().remove(run)

    def between(self, start: Point, end: Point) -> list[Element]:
        """Return the runs between two points."""
        return [
            run
            for number in range(start.text, end.text + 1)
            for first, last, run in self._pieces[number]
            if start <= (number, first) and (number, last) <= end
        ]

    def delete(self, run: Element, **change: str) -> None:
        """Mark a run as deleted."""
        deletion = made(run, "del", id=str(next(self._ids)), **change)
        run.addprevious(deletion)
        deletion.append(run)
        run[-1].tag = tag(run, "delText")

    def insert(self, words: str, beside: Element, *, is_after: bool, **change: str) -> None:
        """Mark words as inserted beside a run, whose looks they take."""
        run = made(beside, "r")
        if (properties := beside.find("{*}rPr")) is not None:
            kept = (deepcopy(each) for each in properties if name_of(each) not in _NOT_INHERITED)
            run.append(made(beside, "rPr", *kept))
        run.append(text_element(beside, words))
        insertion = made(beside, "ins", run, id=str(next(self._ids)), **change)
        edge = self._outside_changes(beside, is_after)
        (edge.addnext if is_after else edge.addprevious)(insertion)

    def comment(self, first: Element, last: Element, number: str) -> None:
        """Anchor a comment from one run to another."""
        first, last = self._edge(first, is_after=False), self._edge(last, is_after=True)
        first.addprevious(made(first, "commentRangeStart", id=number))
        last.addnext(made(last, "r", made(last, "commentReference", id=number)))
        last.addnext(made(last, "commentRangeEnd", id=number))

    def note_around(self, run: Element) -> tuple[str, str]:
        """Return the name and id of the reference to the note that a run is in."""
        note = next(run.iterancestors("{*}footnote", "{*}endnote"))
        return f"{name_of(note)}Reference", attribute(note, "id")

    def reference(self, note: tuple[str, str]) -> Element:
        """Return the run that refers to a note."""
        return self._references[note].getparent() if note in self._references else self.opening()

    def opening(self) -> Element:
        """Return an empty run at the start, for a comment that has no words to go with."""
        body = self._root.find("{*}body")
        if (paragraph := body.find(".//{*}p")) is None:
            body.insert(0, paragraph := made(body, "p"))
        paragraph.insert(len(paragraph.findall("{*}pPr")), run := made(body, "r"))
        return run

    def _edge(self, run: Element, *, is_after: bool) -> Element:
        """Return what a comment's mark goes beside: outside any box, link, field or change."""
        run = [run, *run.iterancestors(tag(run, "r"))][-1]
        run = self._outside_changes(run, is_after)
        while name_of(run.getparent()) in _WHOLE:
            run = self._outside_changes(run.getparent(), is_after)
        return self._outside_changes(_outside_fields(run, is_after), is_after)

    def _outside_changes(self, element: Element, is_after: bool) -> Element:
        """Split someone's insertion at an element, so that what goes beside it is not theirs."""
        if name_of(element.getparent()) == "del":
            element = element.getparent()
        while name_of(wrapper := element.getparent()) in _PENDING:
            self._split(element, is_after)
            element = wrapper
        return element

    def _alone(self, text: Element) -> Element:
        """Move all else out of a text's run, such as tabs and the references to notes."""
        self._split(text, is_after=False)
        self._split(text, is_after=True)
        return text.getparent()

    def _split(self, child: Element, is_after: bool) -> None:
        """Move the siblings on one side of a child into a twin of their parent."""
        parent = child.getparent()
        moved = [each for each in child.itersiblings(preceding=not is_after) if not _is_look(each)]
        if moved:
            twin = self._shell(parent)
            twin.extend(moved if is_after else moved[::-1])
            (parent.addnext if is_after else parent.addprevious)(twin)

    def _shell(self, element: Element) -> Element:
        """Return a copy that has only an element's properties. No two changes share an id."""
        shell = element.makeelement(element.tag, element.attrib)
        shell.extend(map(deepcopy, filter(_is_look, element[:1])))
        for each in shell.iter("*"):
            if tag(shell, "id") in each.attrib:
                each.set(tag(shell, "id"), str(next(self._ids)))
        return shell


def _is_look(element: Element) -> bool:
    return name_of(element) == "rPr"


def _outside_fields(run: Element, is_after: bool) -> Element:
    """Return the end of the fields that a run is in, whose text an update replaces."""
    entering, leaving = ("begin", "end") if is_after else ("end", "begin")
    edge, depth = run, 0
    for sibling in run.itersiblings(preceding=not is_after):
        kinds = [attribute(each, "fldCharType") for each in sibling.iter("{*}fldChar")]
        depth += kinds.count(entering) - kinds.count(leaving)
        if depth < 0:
            edge, depth = sibling, 0
    return edge

"""All the patterns. A new way of writing a definition is a new function here."""

from collections.abc import Sequence

from acronymist.identify.core.compiled import note_work
from acronymist.identify.core.scan import scan
from acronymist.identify.core.site import Site
from acronymist.identify.patterns.brackets import propose_brackets
from acronymist.identify.patterns.cues import propose_cues
from acronymist.identify.patterns.detached import propose_notes
from acronymist.identify.patterns.lists import propose_lists
from acronymist.identify.patterns.wording import wording_of
from acronymist.lang.language import ENGLISH, Language


def propose(
    text: str, language: Language = ENGLISH, notes: Sequence[tuple[int, int]] = ()
) -> list[Site]:
    """Return every site at which the text may define a short form. `notes` are footnotes."""
    note_work(len(text))
    sites: list[Site] = []
    wording = wording_of(language)
    brackets, anchors, keywords = scan(text, wording.keywords)
    propose_brackets(text, brackets, wording.brackets, sites)
    propose_cues(text, anchors, keywords, wording.cues, sites)
    propose_lists(text, anchors, keywords, wording.lists, sites)
    if wording.unspaced is not None:
        wording.unspaced.propose(text, anchors, sites)
    if notes:
        propose_notes(text, anchors, list(notes), sites)
    return sites

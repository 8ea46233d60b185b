"""All the patterns. A new way of writing a definition is a new function here."""

from acronymist.identify.core.compiled import note_work
from acronymist.identify.core.scan import scan
from acronymist.identify.core.site import Site
from acronymist.identify.patterns.brackets import propose_brackets
from acronymist.identify.patterns.cues import propose_cues
from acronymist.identify.patterns.lists import propose_lists


def propose(text: str) -> list[Site]:
    """Return every site at which the text may define a short form."""
    note_work(len(text))
    sites: list[Site] = []
    brackets, anchors, keywords = scan(text)
    propose_brackets(text, brackets, sites)
    propose_cues(text, anchors, keywords, sites)
    propose_lists(text, anchors, keywords, sites)
    return sites

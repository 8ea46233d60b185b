"""All the patterns. A new way of writing a definition is a new function here."""

from acronymist.identify._brackets import propose_brackets
from acronymist.identify._cues import propose_cues
from acronymist.identify._lists import propose_lists
from acronymist.identify._scan import scan
from acronymist.identify._site import Site


def propose(text: str) -> list[Site]:
    """Return every site at which the text may define a short form."""
    sites: list[Site] = []
    brackets, anchors, keywords = scan(text)
    propose_brackets(text, brackets, sites)
    propose_cues(text, anchors, keywords, sites)
    propose_lists(text, anchors, keywords, sites)
    return sites

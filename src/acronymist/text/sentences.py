"""Where sentences start and end."""

import re

_END_OF_TEXT = re.compile(r"""[.!?:。！？]["'”’)\]]*$""")


def ends_sentence(text: str) -> bool:
    """Say whether the text stops at the end of a sentence."""
    return bool(_END_OF_TEXT.search(text[-20:].rstrip()))

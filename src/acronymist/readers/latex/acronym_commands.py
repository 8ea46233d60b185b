"""The names of the commands of acronym, acro, glossaries, glossaries-extra and nomencl."""

import re
from functools import lru_cache
from typing import NamedTuple

OF_ACRONYM = ("acro", "acrodef", "newacro")
OF_GLOSSARIES = ("newacronym", "newabbreviation", "newabbr", "oldacronym")
OF_TERMS = tuple(
    """newglossaryentry provideglossaryentry longnewglossaryentry longprovideglossaryentry
    newentry""".split()
)
OF_SYMBOLS = ("glsxtrnewsymbol", "glsxtrnewnumber", "newsym", "newnum", "newterm")
DECLARING = (*OF_ACRONYM, *OF_GLOSSARIES, *OF_TERMS, *OF_SYMBOLS, "DeclareAcronym", "nomenclature")
PLURALS = ("acroplural", "acrodefplural", "newacroplural")

_FORMS = {"s": "short", "l": "long", "f": "full", "a": "alt", "b": "", "t": "text", "": ""}
_BRIEF = re.compile(r"(?P<article>i)?ac(?P<form>[slfa]|fi|[sl]u)?(?P<plural>p)?")
_SHORTCUT = re.compile(r"a(?P<form>[bslf])(?P<plural>p)?|glsp(?P<field>[st])")
_NAMED = re.compile(
    r"""(?:[cprd]?gls(?:xtr|xtrtitle|xtrhead|entry|fmt|access)?|acr(?=[slf])|glossentry(?=[nds]))
    (?P<form>short|long|full|first|text|name|desc|symbol|user[iv]{1,3}|disp|link|hyperlink|)
    (?P<plural>pl|plural)?""",
    re.VERBOSE,
)


class Use(NamedTuple):
    r"""What a command prints of an entry.

    Attributes:
        form: A field, such as "short" or "desc"; "full"; or "", which is full at the first use.
        is_shortcut: The name is so short that other packages have it too, as they do `\ab`.
        takes_insert: An option after the key is text, as in `\gls{key}['s]`.
    """

    form: str
    is_plural: bool
    has_article: bool = False
    is_shortcut: bool = False
    takes_insert: bool = False


@lru_cache(maxsize=4096)
def use_of(command: str) -> Use | None:
    """Return what a command prints, if it is one that uses an entry."""
    name = command.lower()
    if use := _BRIEF.fullmatch(name):
        form = _FORMS[(use["form"] or "")[:1]]
        return Use(form, bool(use["plural"]), bool(use["article"]))
    if use := _SHORTCUT.fullmatch(name):
        return Use(_FORMS[use["form"] or use["field"]], bool(use["plural"]), is_shortcut=True)
    if name.endswith("glsxtrfmt"):
        return Use("link", False)
    if use := _NAMED.fullmatch(name):
        takes_insert = not re.search("entry|fmt|access|title|head|disp|link", name)
        return Use(use["form"], bool(use["plural"]), takes_insert=takes_insert)
    return None


def is_of_acronyms(command: str) -> bool:
    """Say whether a name belongs to the packages, and is not one that authors choose as well."""
    use = None if command.isupper() else use_of(command)
    return command in DECLARING or (use is not None and not use.is_shortcut)

"""The finders that acronymist is compared with, each as a function from a text to its pairs.

pip install pyab3p==0.1.1 abbreviation-extractor==0.2.0 acronymkit==0.3.0 abbreviations==0.2.5
"""

from collections.abc import Callable

PairFinder = Callable[[str], list[tuple[str, str]]]


def _pyab3p() -> PairFinder:
    from pyab3p import Ab3p

    find = Ab3p().get_abbrs
    return lambda text: [(each.short_form, each.long_form) for each in find(text)]


def _abbreviation_extractor() -> PairFinder:
    from abbreviation_extractor import extract_abbreviation_definition_pairs as find

    return lambda text: [(each.abbreviation, each.definition) for each in find(text)]


def _acronymkit() -> PairFinder:
    from acronymkit import AcronymEngine

    find = AcronymEngine().extract_definitions
    return lambda text: [(each.short_form, each.long_form) for each in find(text)]


def _abbreviations() -> PairFinder:
    from abbreviations.schwartz_hearst import extract_abbreviation_definition_pairs as find

    return lambda text: list(find(doc_text=text).items())


PEERS = {
    "pyab3p": _pyab3p,
    "abbreviation-extractor": _abbreviation_extractor,
    "acronymkit": _acronymkit,
    "abbreviations": _abbreviations,
}

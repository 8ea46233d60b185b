"""The capitals that no editor asks to have spelt out."""

import re

from acronymist._results import Span

# Better known than their long forms to any reader of a newspaper.
_HOUSEHOLD = frozenset(
    """US USA UK EU UN USSR UAE NATO UNESCO UNICEF NASA FBI CIA BBC CNN IBM MIT NHS
    AM PM AD BC BCE CE GMT UTC USD EUR GBP JPY CHF VAT GDP CEO CV PhD MSc BSc MBA MD
    AG GmbH LLC LLP PLC OK ID IQ TV DVD CD-ROM FM GPS SMS PIN ATM FAQ ASAP FYI DIY PS NB QED NA N/A
    DNA RNA mRNA cDNA HIV AIDS COVID COVID-19 SARS-CoV-2 pH UV LED LCD SI 1D 2D 3D 4D
    AI IT PC CPU GPU RAM ROM USB HDMI WiFi Wi-Fi I/O API URL WWW HTTP HTTPS IP TCP/IP
    HTML CSS XML JSON YAML TOML CSV SQL PDF JPEG JPG PNG GIF SVG TIFF MP3 ASCII UTF RGB
    ISO IEEE ANSI ISBN ISSN DOI ORCID PMID MEDLINE UNIX""".split()
)
_ELEMENTS = """H He Li Be B C N O F Ne Na Mg Al Si P S Cl Ar K Ca Ti V Cr Mn Fe Co Ni Cu Zn Ga Ge As
    Se Br Rb Sr Zr Mo Ru Pd Ag Cd In Sn Sb Te I Xe Cs Ba La Ce Gd W Os Pt Au Hg Pb Bi""".split()
_FORMULA = re.compile(rf"(?=.*[a-z\d])(?:(?:{'|'.join(_ELEMENTS)})\d*)+|KOH|HCN")
_STATES = frozenset(
    """AL AK AZ AR CA CO CT DC DE FL GA HI ID IL IN IA KS KY LA ME MD MA MI MN MS MO MT NE NV NH NJ
    NM NY NC ND OH OK OR PA RI SC SD TN TX UT VT VA WA WV WI WY ON QC NSW""".split()
)

_REACH = 60
_PARTS = re.compile(r"[-/]")
# Genes, strains, versions and labels: "FOXP3", "C57BL/6", "SHA-256", "S1A".
_SYMBOL = re.compile(r".*\d[a-z]?\Z|[A-Z]?\d+[A-Z]?\Z|.*\d\d|.*\d\D+\d")
# Products and people: "PubMed", "McLeod", "LaTeX".
_CAMEL_CASE = re.compile(r"[A-Z][a-z]{2}.*[A-Z]|[A-Z].*[A-Z][a-z]{2}")
_AFTER_NAME = re.compile(
    r"""[®™] | \s(?:Inc|Ltd|Corp|Co|GmbH|LLC|et\ al|software|[Vv]ersion|v\d)\b
    | \s\d{3,}(?![.,]\d|\s?%) | \.[a-z]{2,4}\b | \(\)""",
    re.VERBOSE,
)
_TOWN_BEFORE = re.compile(r"[A-Z][a-z]+,\s+\Z")
_ADDRESS_GOES_ON = re.compile(r"[,;.)]|\s\d{5}|\s*\Z|\n")
_CITATION_BEFORE = re.compile(r"\[(?:[A-Z][\w.-]*,\s+)*\Z")
_CITATION_AFTER = re.compile(r"(?:,\s+[A-Z][\w.-]*)*\]")


def is_household(form: str) -> bool:
    """Say whether everyone knows the short form."""
    return form.replace(".", "") in _HOUSEHOLD


def parts_of(form: str) -> list[str]:
    """Return the parts of a compound such as `LC-MS`."""
    return _PARTS.split(form)


def is_symbol_or_name(form: str) -> bool:
    """Say whether a word's shape shows that it has no long form worth giving."""
    if sum(map(str.isupper, form)) < 2:
        return True
    return bool(_SYMBOL.match(form) or _FORMULA.fullmatch(form) or _CAMEL_CASE.match(form))


def is_named_here(text: str, span: Span) -> bool:
    """Say whether the capitals are a maker, a numbered standard, a state or a citation's key."""
    start, end = span.start, span.end
    before = max(0, start - _REACH)
    if _AFTER_NAME.match(text, end, end + _REACH):
        return True
    if span.text in _STATES and _TOWN_BEFORE.search(text, before, start):
        return bool(_ADDRESS_GOES_ON.match(text, end, end + _REACH))
    return bool(
        _CITATION_AFTER.match(text, end, end + _REACH)
        and _CITATION_BEFORE.search(text, before, start)
    )

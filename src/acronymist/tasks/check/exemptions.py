"""The short forms that no editor asks to have spelt out, wherever they stand."""

import re

from acronymist.text.lexicon import frequency
from acronymist.text.shapes import count_capitals

# Better known than their long forms: to anyone, to users of a computer, or in a laboratory.
_HOUSEHOLD = frozenset(
    """US USA UK EU UN USSR UAE WHO NATO UNESCO UNICEF NASA FBI CIA BBC CNN IBM MIT NHS
    AM PM AD BC BCE CE GMT UTC USD EUR GBP JPY CHF VAT GDP CEO CV PhD MSc BSc MBA MD
    AG GmbH LLC LLP PLC OK ID IQ TV DVD CD-ROM FM GPS SMS PIN ATM FAQ ASAP FYI DIY PS NB QED NA N/A
    R&D Q&A HIV AIDS COVID COVID-19 SARS-CoV-2 UV LED LCD 1D 2D 3D 4D
    AI IT PC CPU GPU RAM ROM USB HDMI WiFi Wi-Fi I/O API URL WWW HTTP HTTPS IP TCP/IP
    HTML CSS XML JSON YAML TOML CSV SQL PDF ASCII UTF RGB
    JPEG JPG PNG GIF SVG TIF TIFF MP3 WAV AVI MOV MPEG DOC DOCX XLS XLSX ZIP
    ISO IEEE ANSI ISBN ISSN DOI ORCID PMID MEDLINE EMBASE UNIX MATLAB SPSS SAS STATA
    SI SD DNA RNA mRNA tRNA rRNA cDNA ATP ADP GTP cAMP NAD NADH NADP NADPH
    EDTA EGTA HEPES""".split()
)
_ELEMENTS = """H He Li Be B C N O F Ne Na Mg Al Si P S Cl Ar K Ca Ti V Cr Mn Fe Co Ni Cu Zn Ga Ge As
    Se Br Rb Sr Zr Mo Ru Pd Ag Cd In Sn Sb Te I Xe Cs Ba La Ce Gd W Os Pt Au Hg Pb Bi""".split()
_FORMULA = re.compile(rf"(?=.*[a-z\d])(?:(?:{'|'.join(_ELEMENTS)})\d*)+|KOH|HCN")
# "IF" and "NO" are more often shouted than left undefined.
_EVERYDAY_WORD = 1_000

_PLAIN = re.compile(r"[A-Z]{2,5}(?:[-&][A-Z]{1,5})?")
_PARTS = re.compile(r"[-/]")
# Genes, strains, versions and labels: "FOXP3", "C57BL/6", "SHA-256", "S1A", "IIB".
_SYMBOL = re.compile(r".*\d[a-z]?\Z|[A-Z]?\d+[A-Z]?\Z|.*\d\d|.*\d\D+\d|I+[A-C]\Z")
# Products, trials and people: "PubMed", "LaTeX", "RECOVERY", "McLeod".
_NAME = re.compile(r"[A-Z]{7}|.*[A-Z][a-z]{2}.*[A-Z]|[A-Z].*[A-Z][a-z]{2}")


def is_household(form: str) -> bool:
    """Say whether everyone knows the short form."""
    return form.replace(".", "") in _HOUSEHOLD


def parts_of(form: str) -> list[str]:
    """Return the parts of a compound such as `LC-MS`."""
    return _PARTS.split(form)


def is_plain(form: str) -> bool:
    """Say whether the word is a few capitals and no more, as a newly coined acronym is."""
    return bool(_PLAIN.fullmatch(form))


def is_symbol_or_name(form: str) -> bool:
    """Say whether a word's shape shows that it has no long form worth giving."""
    if count_capitals(form) < 2 or (len(form) == 2 and frequency(form) >= _EVERYDAY_WORD):
        return True
    return bool(_SYMBOL.match(form) or _FORMULA.fullmatch(form) or _NAME.match(form))

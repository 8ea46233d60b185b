import gzip

import pytest

from acronymist import InputError, read_glossary

ENTRIES = {"ÉNS": "École normale supérieure", "FDA": "Food, and Drug Administration"}
FDA = "Food, and Drug Administration"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (f'ÉNS,École normale supérieure\nFDA,"{FDA}"', "utf-8"),
        (f'short,long\r\nÉNS,École normale supérieure\r\nFDA,"{FDA}"\r\n', "utf-8-sig"),
        (f"Our terms;\n;\nAcronym;Meaning\nÉNS;École normale supérieure\n;\nFDA;{FDA}\n", "cp1252"),
        (f"ÉNS\tÉcole normale supérieure\r\nFDA\t{FDA}\r\n", "utf-16"),
        (f"sep=;\nÉcole normale supérieure;ÉNS\n{FDA};FDA\n", "utf-8"),
        (f";1;ÉNS;École normale supérieure\n;2;FDA;{FDA}\n;3;TBD;\n", "utf-8"),
        (
            f'Notes;Long form;Short form\nx;"École\nnormale supérieure";="ÉNS"\n; {FDA} ;FDA',
            "utf-8",
        ),
        (f"Term;Abbreviation\nÉcole normale supérieure;ÉNS\n{FDA};FDA\n{FDA};FDA\n", "utf-8"),
    ],
)
def test_csv_is_read_however_a_spreadsheet_saved_it(tmp_path, text, encoding):
    (tmp_path / "own.csv").write_bytes(text.encode(encoding))
    assert read_glossary(tmp_path / "own.csv") == ENTRIES


def test_latex_declarations_are_read(tmp_path):
    (tmp_path / "own.tex").write_text(
        "% \\acrodef{OLD}{commented out}\n"
        "\\newacronym{ens}{\\'ENS}{\\'Ecole normale sup\\'erieure}\n"
        f"\\acro{{FDA}}{{{FDA}}}\n"
    )
    assert read_glossary(tmp_path / "own.tex") == ENTRIES


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("own.csv", "DC,dendritic cell\nDC,direct current\n", r"own.csv:2: DC is .* on line 1"),
        ("own.csv", "DC\nMRI\n", "no glossary entries"),
        ("own.csv", 'HR,heart rate\nDC,"direct\nAC,"alternating"\n', "own.csv:2: a quote is not"),
        ("own.tsv", 'HR\theart rate\nDC\t"direct\nAC\talternating\n', "own.tsv:2: a quote is not"),
        ("own.tex", "Only prose.", "no glossary entries"),
        ("own.xlsx", "PK", "save this sheet as CSV"),
    ],
)
def test_a_bad_glossary_is_refused_with_the_cause(tmp_path, name, text, complaint):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=complaint):
        read_glossary(tmp_path / name)


@pytest.mark.parametrize(
    ("text", "is_in_doubt"),
    [
        ("Category,Abbreviations,Full text\nCardiology,ECG,{}\nHospital,ICU,{}", False),
        ("Cardiology,{},ECG\nHospital,{},ICU", False),
        ("Fach;Kürzel;Bedeutung\nKardiologie;ECG;{}\nKlinik;ICU;{}", False),
        ("Acronym,Name,In words\nECG,Jo Smith,{}\nICU,Al Brown,{}", True),
        ("ECG,{},electrocardiograms\nICU,{},intensive care units", True),
    ],
)
def test_the_column_that_spells_the_short_forms_is_chosen(tmp_path, caplog, text, is_in_doubt):
    wanted = {"ECG": "electrocardiogram", "ICU": "intensive care unit"}
    (tmp_path / "own.csv").write_text(text.format(*wanted.values()))
    assert read_glossary(tmp_path / "own.csv") == wanted
    assert ("took the short forms from" in caplog.text) == is_in_doubt


def test_columns_that_do_not_spell_are_named_in_a_warning(tmp_path, caplog):
    (tmp_path / "own.csv").write_text("DNS,sistema de nombres\nWHO,Organización Mundial\n")
    assert read_glossary(tmp_path / "own.csv")["DNS"] == "sistema de nombres"
    assert 'from "column 1" and the long forms from "column 2"' in caplog.text


def test_a_gzipped_glossary_has_a_limit(tmp_path):
    (tmp_path / "own.csv.gz").write_bytes(gzip.compress(b"HR,heart rate\n" * 100))
    assert read_glossary(tmp_path / "own.csv.gz") == {"HR": "heart rate"}
    with pytest.raises(InputError, match="limit of 1,000 bytes"):
        read_glossary(tmp_path / "own.csv.gz", max_member_bytes=1000)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("own.md", "*[HR]: heart rate\n*[BP]: blood pressure\n"),
        ("own.txt", "*[HR]: heart rate\n*[BP]: blood pressure\n"),
        (
            "own.md",
            "| Meaning | Acronym |\n|--|--|\n| heart rate | **HR** |\n| blood pressure | BP |",
        ),
        ("own.yml", "abbreviations:\n  HR: heart rate\n  BP: blood pressure\n"),
        ("own.yml", "HR: heart rate\nBP: blood pressure\n"),
        (
            "own.yml",
            "acronyms:\n  keys:\n  - {shortname: HR, longname: heart rate}\n"
            "  - {shortname: BP, longname: blood pressure}",
        ),
        ("own.yaml", "hr: {short: HR, long: heart rate}\nbp: {short: BP, long: blood pressure}\n"),
    ],
)
def test_markdown_and_yaml_are_read(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert read_glossary(tmp_path / name) == {"HR": "heart rate", "BP": "blood pressure"}

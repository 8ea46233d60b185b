import pytest

from acronymist import InputError
from acronymist.tasks._user_glossary import read_glossary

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
        ("own.tex", "Only prose.", "no glossary entries"),
        ("own.xlsx", "PK", "save this sheet as CSV"),
    ],
)
def test_a_bad_glossary_is_refused_with_the_cause(tmp_path, name, text, complaint):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=complaint):
        read_glossary(tmp_path / name)

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from toy_corpus import NERVES, PEPTIDES, inventory_of

import acronymist
from acronymist import Inventory

LUCENE = [
    jar
    for part in ("core", "analyzers-common", "queryparser")
    for jar in Path("/usr/share/java").glob(f"lucene-{part}-8*.jar")
]
ODD = 'a "b" => c\\d [e]* #f'


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return inventory_of(
        tmp_path_factory.mktemp("search") / "inventory.sqlite",
        ("JNK", "c-Jun N-terminal kinase", 5),
        ("JNKs", "c-jun N terminal kinases", 2),
        ("MS", "multiple sclerosis", 6, NERVES),
        ("MS", "mass spectrometry", 5, PEPTIDES),
        ("MS", "mobile station", 1),
        ("TCDD", "2,3,7,8-tetrachlorodibenzodioxin", 2),
        ("ABCDEF", ODD, 1),
        ("WHO", "World Health Organization", 50),
        ("OR", "odds ratio", 9),
        ("AS", "autonomous system", 3),
        ("NO", "nitric oxide", 3),
        ("T", "temperature", 3),
    )


@pytest.fixture(scope="module")
def query(command, file):
    return lambda *asked: command("query", *asked, "--inventory", file).stdout.strip()


@pytest.fixture(scope="module")
def synonyms(command, file):
    return command("synonyms", "--inventory", file).stdout


def test_a_long_form_is_widened_to_its_spellings_and_short_forms(query):
    assert query("c-Jun N-terminal kinase", "-n", 0) == (
        '("c-Jun N-terminal kinase"[tiab] OR "c-jun N terminal kinases"[tiab] '
        'OR "JNK"[tiab] OR "JNKs"[tiab])'
    )


def test_a_short_form_is_widened_to_one_sense(query):
    asked = ["MS", "--context", PEPTIDES, "--format", "lucene", "--field", "body", "-n", 0]
    assert query(*asked) == 'body:("MS" OR "mass spectrometry")'


def test_a_word_is_not_taken_for_the_short_form_that_it_spells(query):
    assert query("who", "-n", 0) == '("who"[tiab])'


def test_an_unknown_phrase_gets_generated_short_forms(query):
    terms = json.loads(query("quantum vortex lattice", "--format", "json"))["terms"]
    assert [(term["text"], term["origin"]) for term in terms[:2]] == [
        ("quantum vortex lattice", "given"),
        ("QVL", "generated"),
    ]


def test_a_query_leaves_out_ordinary_words_even_if_generated(query):
    terms = json.loads(query("World Health Organization", "--format", "json"))["terms"]
    assert "who" not in [term["text"].lower() for term in terms]


def test_the_text_cannot_break_out_of_its_phrase(query):
    assert query(ODD, "-n", 0) == '("a b => c\\d e #f"[tiab] OR "ABCDEF"[tiab])'
    assert query(ODD, "-n", 0, "--format", "lucene") == r'("a \"b\" => c\\d [e]* #f" OR "ABCDEF")'


@pytest.mark.parametrize(
    ("asked", "cause"), [(["--", "?!"], "no letter"), (["--field", "a] OR b", "x"], "field")]
)
def test_a_bad_query_is_refused(command, file, asked, cause):
    assert cause in command("query", "--inventory", file, "-n", 0, *asked, status=2).stderr


def test_synonyms_escape_keep_senses_apart_and_avoid_ordinary_words(synonyms):
    assert synonyms.splitlines()[1:] == [
        r'a "b" \=> c\\d [e]* \#f, ABCDEF',
        "c-Jun N-terminal kinase, c-jun N terminal kinases, JNK, JNKs",
        "mass spectrometry => mass spectrometry, MS",
        "multiple sclerosis => multiple sclerosis, MS",
        r"2\,3\,7\,8-tetrachlorodibenzodioxin, TCDD",
    ]


def test_an_analyser_that_keeps_case_can_have_the_ordinary_words(command, file):
    asked = ["synonyms", "--inventory", file, "--case-sensitive", "--min-count", 9]
    assert command(*asked).stdout.splitlines()[1:] == [
        "odds ratio, OR",
        "World Health Organization, WHO",
    ]


@pytest.mark.skipif(len(LUCENE) < 3 or not shutil.which("javac"), reason="needs liblucene8-java")
def test_lucene_reads_the_synonyms_and_the_query(synonyms, query, tmp_path):
    (tmp_path / "synonyms.txt").write_text(synonyms, encoding="utf-8")
    program = Path(__file__).with_name("Lucene.java")
    texts = ["tcdd", "ms", "mass spectrometry", "who", "abcdef"]
    command = ["java", "-cp", ":".join(map(str, LUCENE)), program, tmp_path / "synonyms.txt"]
    whole = query('TCDD) AND id:* "b\\ multiple sclerosis', "-n", "0", "--format", "lucene")
    command += [query(ODD, "-n", "0", "--format", "lucene"), whole, *texts]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    assert [re.sub(r"\^[\d.]+", "^W", line) for line in lines] == [
        'text:"a b c d e f" text:abcdef',
        '(text:tcdd ((text:"2,3,7,8 tetrachlorodibenzodioxin")^W -text:tcdd)) '
        "text:and text:id text:b "
        "((text:ms)^W ((text:multiple text:sclerosis) -text:ms))",
        "[2,3,7,8, tcdd, tetrachlorodibenzodioxin]",
        "[ms]",
        "[mass, ms, spectrometry]",
        "[who]",
        "[a, abcdef, b, c, d, e, f]",
    ]


def rules_of(folder, *senses, **options):
    return acronymist.synonyms(Inventory(inventory_of(folder / "own.sqlite", *senses)), **options)


@pytest.mark.parametrize(
    "sense",
    [
        ("HIV+", "HIV positive"),
        ("HIV-", "HIV negative"),
        ("ER−", "estrogen receptor negative"),
        ("FM%", "fat mass percentage"),
        ("T-2", "T-2 toxin"),
        ("RNA", "radionuclide angiography"),
    ],
)
def test_no_rule_for_a_short_form_that_means_something_else_once_analysed(tmp_path, sense):
    assert rules_of(tmp_path, (*sense, 3), ("IL-6", "interleukin 6", 1)) == ["interleukin 6, IL-6"]


def test_a_familiar_short_form_keeps_its_usual_sense_and_a_corpus_its_jargon(tmp_path):
    senses = [
        ("CSI", "Container Storage Interface", 1),
        ("DNA", "Digital Network Architecture", 10),
        ("RNA", "ribonucleic acid", 1),
    ]
    assert rules_of(tmp_path, *senses) == [f"{long}, {short}" for short, long, _ in senses]


def test_a_plural_that_spells_another_short_form_is_left_out(tmp_path):
    senses = [
        ("CN", "core network", 5),
        ("CNs", "core networks", 1),
        ("CNS", "central nervous system", 20),
    ]
    assert rules_of(tmp_path, *senses) == [
        "core network, core networks, CN",
        "central nervous system, CNS",
    ]
    assert rules_of(tmp_path, *senses, case_sensitive=True)[0].endswith("CN, CNs")

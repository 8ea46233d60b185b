import json
import pickle
import re

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from toy_corpus import NERVES, PEPTIDES, inventory_of

import acronymist

FORMS = ["multiple sclerosis MS", "multiple sclerosis x", "MS x y"]
PIECES = ["MRI", "multiple sclerosis", "AND", "OR", "NOT", "id:x", "é", "\n", "\ud800", " "]
TEXTS = st.lists(st.sampled_from([*PIECES, *'"\\()[]{}*?~^:/+-!&|<>=“']), max_size=12).map("".join)


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return inventory_of(
        tmp_path_factory.mktemp("rewriting") / "inventory.sqlite",
        ("MRI", "magnetic resonance imaging", 20),
        ("MR", "magnetic resonance", 20),
        ("MS", "multiple sclerosis", 12, NERVES),
        ("MS", "mass spectrometry", 10, PEPTIDES),
        ("TNF", "tumor necrosis factor", 5),
        ("TNF", "tumour necrosis factor", 5),
        ("WHO", "World Health Organization", 50),
        ("OR", "odds ratio", 9),
        ("OTH", "other", 1),
        ("RNA", "radionuclide angiography", 2),
        ("CSI", "Container Storage Interface", 1),
    )


@pytest.fixture(scope="module")
def rewrite(file):
    inventory = acronymist.Inventory(file)
    return lambda text, n=0, **options: acronymist.rewrite_query(text, inventory, n=n, **options)


def concepts(query):
    return {c.span.text: sorted(v.text for v in c.variants) for c in query.concepts}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "MRI for multiple sclerosis",
            {"MRI": ["magnetic resonance imaging"], "multiple sclerosis": ["MS"]},
        ),
        ("is Magnetic-Resonance Imaging safe?", {"Magnetic-Resonance Imaging": ["MRI"]}),
        ("magnetic, resonance imaging", {}),
        ("csi drivers", {"csi": ["Container Storage Interface"]}),
        ("anti-TNF's use", {"TNF": ["tumor necrosis factor", "tumour necrosis factor"]}),
        ("MS of ionised peptides", {"MS": ["mass spectrometry"]}),
        ("MS lesions of the spinal cord", {"MS": ["multiple sclerosis"]}),
        ("WHO advice", {"WHO": ["World Health Organization"]}),
        ("who waits 5 ms OR asks the other World Health Organization", {}),
        ("RNA in radionuclide angiography", {}),
        ("see https://example.org/MRI and MRI_PATH", {}),
        (
            "multiple sclerosis (MS) drugs",
            {"multiple sclerosis (MS)": ["MS", "multiple sclerosis"]},
        ),
        ("magnetic resonance imaging, the MRI", {}),
    ],
)
def test_concepts(rewrite, text, expected):
    assert concepts(rewrite(text)) == expected


def test_more_context_chooses_the_sense(rewrite):
    assert concepts(rewrite("MS results", context=PEPTIDES)) == {"MS": ["mass spectrometry"]}


def test_a_weight_makes_up_for_length_and_falls_with_doubt(rewrite):
    def weight(text):
        return rewrite(text).concepts[0].variants[0].weight

    assert 0 < weight("MRI") < 1 < weight("magnetic resonance imaging") <= 2
    assert weight("Container Storage Interface") < weight("magnetic resonance imaging")


def test_an_unknown_term_gets_a_generated_variant_which_pubmed_is_spared(rewrite):
    query = rewrite("MRI of quantum vortex lattice", n=2)
    assert ("QVL", "generated") in [(v.text, v.origin) for v in query.concepts[1].variants]
    assert query.to_pubmed() == (
        '("MRI"[tiab] OR "magnetic resonance imaging"[tiab]) '
        'AND ("quantum"[tiab]) AND ("vortex"[tiab]) AND ("lattice"[tiab])'
    )


def test_elasticsearch_takes_the_best_variant(rewrite):
    query = rewrite("is an MRI safe?")
    long = {"query": "magnetic resonance imaging", "boost": query.concepts[0].variants[0].weight}
    choices = [{"match": {"body": {"query": "MRI"}}}, {"match_phrase": {"body": long}}]
    assert query.to_elasticsearch("body")["bool"]["should"] == [
        {"dis_max": {"queries": choices}},
        {"match": {"body": {"query": "is an safe"}}},
    ]
    anywhere = query.to_elasticsearch()["bool"]["should"][0]["dis_max"]["queries"]
    assert anywhere[1] == {"multi_match": {**long, "type": "phrase"}}


def test_a_query_can_be_stored(rewrite):
    query = rewrite("MRI for multiple sclerosis")
    assert pickle.loads(pickle.dumps(query)) == query
    assert json.loads(json.dumps(query.to_dict()))["concepts"][1]["span"]["start"] == 8


def test_bad_input_is_refused(rewrite):
    with pytest.raises(acronymist.InputError, match="no letter"):
        rewrite(" ?! ")
    for render in ("to_pubmed", "to_lucene", "to_elasticsearch"):
        with pytest.raises(acronymist.InputError, match="field"):
            getattr(rewrite("an MRI"), render)("a] OR b")


@pytest.fixture(scope="module")
def index():
    tantivy = pytest.importorskip("tantivy")
    index = tantivy.Index(tantivy.SchemaBuilder().add_text_field("text", stored=True).build())
    writer = index.writer(num_threads=1)
    for text in [*FORMS, *["x y z"] * 5]:
        writer.add_document(tantivy.Document(text=text))
    writer.commit()
    index.reload()
    return index


def test_in_an_engine_both_forms_score_no_more_than_one(rewrite, index):
    searcher = index.searcher()
    query = index.parse_query(rewrite("multiple sclerosis").to_lucene(), ["text"])
    scores = {searcher.doc(at)["text"][0]: score for score, at in searcher.search(query).hits}
    both, *alone = (scores[each] for each in FORMS)
    assert 0 < min(alone) <= both <= max(alone)


@settings(max_examples=150)
@given(TEXTS)
def test_any_text_stays_text(rewrite, index, text):
    assume(any(map(str.isalnum, text)))
    query = rewrite(text)
    assert all(text[c.span.start : c.span.end] == c.span.text for c in query.concepts)
    index.parse_query(query.to_lucene(), ["text"])
    assert re.fullmatch(
        r"(?:[() -]|OR|\^[\d.]+)*", re.sub(r'"(?:[^"\\]|\\.)*"', "", query.to_lucene())
    )
    assert re.fullmatch(
        r"(?:[() ]|OR|AND)*", re.sub(r'"[^"*\[\]]+"\[tiab\]', "", query.to_pubmed())
    )
    json.dumps(query.to_elasticsearch(), ensure_ascii=False).encode()


@pytest.mark.parametrize(
    ("asked", "is_whole"),
    [
        (["magnetic resonance imaging"], False),
        (["quantum vortex lattice"], False),
        (["quantum vortex lattice", "--whole"], True),
        (["MRI safety"], True),
        (["MRI safety", "--term"], False),
        (["multiple sclerosis treatment"], True),
        (["how do cats sleep"], True),
    ],
)
def test_the_command_tells_a_term_from_a_query(invoke, file, asked, is_whole):
    record = json.loads(invoke("query", *asked, "--inventory", file, "--format", "json").out)
    assert ("concepts" in record) == is_whole
    assert record["terms"][0] == {
        "text": asked[0],
        "origin": "given",
        "count": None,
        "probability": None,
    }


def test_the_command_prints_what_python_gives(invoke):
    text = "MRI for multiple sclerosis"
    query = acronymist.rewrite_query(text, n=5)
    assert "MS" in concepts(query)["multiple sclerosis"]
    assert invoke("query", text).out == query.to_pubmed() + "\n"
    assert invoke("query", text, "--format", "lucene").out == query.to_lucene() + "\n"
    body = json.loads(invoke("query", text, "--format", "elasticsearch", "--field", "a").out)
    assert body == {"query": query.to_elasticsearch("a")}


def test_a_concepts_possessive_is_no_word_to_search_for():
    query = acronymist.rewrite_query("MRI’s role in care")
    assert query.concepts
    assert "’s" not in query.to_pubmed() + query.to_lucene()

import pytest

spacy = pytest.importorskip("spacy")

TEXT = "We grew dendritic cells (DCs) here. One DC met an XYZ. The DCs died."
FOUND = [
    ("DCs", 5, "dendritic cells"),
    ("DC", 10, "dendritic cells"),
    ("DCs", 16, "dendritic cells"),
]


def pipeline(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("acronymist", config=config)
    return nlp


def found(doc):
    return [
        (each["short_text"], each["short_start"], each["long_text"])
        if isinstance(each, dict)
        else (each.text, each.start, each._.long_form.text)
        for each in doc._.abbreviations
    ]


def test_every_occurrence_is_a_span_with_its_long_form():
    doc = pipeline()(TEXT)
    assert found(doc) == FOUND
    assert doc._.abbreviations[0]._.long_form == doc[2:4]
    assert doc[0:1]._.long_form is None
    assert doc[5:7]._.long_form is None


def test_make_serializable_gives_dictionaries():
    assert pipeline(make_serializable=True)(TEXT)._.abbreviations[1] == {
        "short_text": "DC",
        "short_start": 10,
        "short_end": 11,
        "long_text": "dendritic cells",
        "long_start": 2,
        "long_end": 4,
    }


def test_a_span_that_ends_inside_a_token_grows_to_it():
    nlp = pipeline()
    words = ["A", "dendritic", "cell", "(DC)", "and", "DC-based", "kits"]
    doc = nlp(spacy.tokens.Doc(nlp.vocab, words))
    assert found(doc) == [("(DC)", 3, "dendritic cell"), ("DC-based", 5, "dendritic cell")]


def test_merging_tokens_afterwards_keeps_the_spans_right():
    doc = pipeline()(TEXT)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[2:4])
    assert found(doc) == [(short, start - 1, long) for short, start, long in FOUND]


@pytest.mark.parametrize("make_serializable", [False, True])
def test_it_survives_processes_and_the_disk(tmp_path, make_serializable):
    pipeline(make_serializable=make_serializable, fast=True).to_disk(tmp_path / "nlp")
    nlp = spacy.load(tmp_path / "nlp")
    docs = list(nlp.pipe([TEXT, "", TEXT], n_process=2, batch_size=1))
    assert list(map(found, docs)) == [FOUND, [], FOUND]
    docs[0].to_disk(tmp_path / "doc")
    restored = spacy.tokens.Doc(nlp.vocab).from_disk(tmp_path / "doc")
    assert found(restored) == FOUND
    packed = spacy.tokens.DocBin(docs=docs, store_user_data=True).to_bytes()
    assert found(next(spacy.tokens.DocBin().from_bytes(packed).get_docs(nlp.vocab))) == FOUND
    assert isinstance(restored._.abbreviations[0], dict) == make_serializable

import pytest

import acronymist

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


def test_find_gives_a_long_form_and_its_uses():
    detector = pipeline().get_pipe("acronymist")
    doc = spacy.blank("en")(TEXT)
    for asked in (doc[5:6], doc[10:11], doc[2:4]):
        assert detector.find(asked, doc) == (doc[2:4], {doc[5:6], doc[10:11], doc[16:17]})
    assert detector.find(doc[13:14], doc) == (doc[13:14], set())
    assert doc._.abbreviations == []


@pytest.mark.parametrize("make_serializable", [False, True])
def test_what_is_assigned_is_kept(make_serializable):
    doc = pipeline(make_serializable=make_serializable)(TEXT)
    first, *rest = doc._.abbreviations
    doc._.abbreviations = rest
    assert found(doc) == FOUND[1:]
    doc._.abbreviations.append(first)
    assert found(doc) == FOUND
    del doc._.abbreviations[1:]
    added = doc[13:14]
    added._.long_form = doc[0:2]
    doc._.abbreviations += [added]
    restored = spacy.tokens.Doc(doc.vocab).from_bytes(doc.to_bytes())
    assert found(restored) == [FOUND[0], ("XYZ", 13, "We grew")]
    assert restored._.undefined_abbreviations == []
    with pytest.raises(acronymist.InputError, match="a Span of this Doc"):
        doc._.abbreviations = ["DC"]
    assert found(doc) == found(restored)


def test_a_part_of_a_doc_keeps_its_own_spans():
    doc = pipeline()(TEXT)
    head, tail = (part.as_doc(copy_user_data=True) for part in (doc[1:9], doc[9:]))
    assert found(head) == [("DCs", 4, "dendritic cells")]
    assert head._.abbreviations[0]._.long_form == head[1:3]
    assert found(tail) == [("DC", 1, "dendritic cells"), ("DCs", 7, "dendritic cells")]
    assert [each.text for each in tail._.undefined_abbreviations] == ["XYZ"]


def test_joined_docs_keep_their_spans():
    nlp = pipeline()
    joined = spacy.tokens.Doc.from_docs([nlp("Read on."), nlp(TEXT)])
    assert found(joined) == [(short, start + 3, long) for short, start, long in FOUND]


def test_a_glossary_explains_what_the_doc_does_not(tmp_path):
    (tmp_path / "terms.csv").write_text("short,long\nXYZ,three axes\n")
    for glossary in (str(tmp_path / "terms.csv"), {"XYZ": "three axes", "U.S.": "United States"}):
        pipeline(glossary=glossary).to_disk(tmp_path / "nlp")
        doc = spacy.load(tmp_path / "nlp")(TEXT)
        assert found(doc) == [*FOUND[:2], ("XYZ", 13, "three axes"), FOUND[2]]
        assert doc._.undefined_abbreviations == []


def test_a_doc_that_the_first_release_stored_opens():
    doc = pipeline().make_doc(TEXT)
    doc.user_data["acronymist"] = {"version": 1, "offsets": [(25, 28, 8, 23), (40, 42, 8, 23)]}
    assert found(doc) == FOUND[:2]

import json
import math
import pickle
import re
import shutil
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import acronymist
from acronymist import Generator, InputError, ModelError
from acronymist.evaluation.generation import score_generator
from acronymist.evaluation.pair_table import read_pairs
from acronymist.generation.generator import log_probabilities
from acronymist.system.model_folder import BUNDLED

PHRASES = ["magnetic resonance imaging", "interleukin 6", "β cell", "x", "Point-to-Point Protocol"]


def texts(candidates):
    return [candidate.text for candidate in candidates]


@pytest.mark.parametrize(
    "phrase",
    ["regional cerebral metabolism", "5-HT(1A) receptor gene", "kinase (PGK1) gene promoter"],
)
def test_no_short_form_has_half_a_pair_of_brackets(phrase):
    for text in texts(acronymist.generate(phrase, 30)):
        assert re.fullmatch(r"(?:[^()]|\([^()]*\))*", text)


def test_plain_initials_come_first():
    best = acronymist.generate("traumatic brain injury")[0]
    assert (best.text, best.positions) == ("TBI", (0, 10, 16))


@pytest.fixture(scope="module")
def bundled():
    return Generator()


@pytest.mark.parametrize(
    ("phrase", "short", "n"),
    [
        ("c-Jun N-terminal kinase", "JNK", 5),
        ("RNA polymerase", "RNAP", 5),
        ("messenger RNA", "mRNA", 5),
        ("interleukin 6", "IL-6", 5),
        ("electrocardiogram", "ECG", 5),
        # The paper's five actions can spell none of these.
        ("tumor necrosis factor alpha", "TNF-α", 10),
        ("peer to peer", "P2P", 5),
        ("two-dimensional", "2D", 5),
        ("research and development", "R&D", 5),
        ("maximum temperature", "Tmax", 10),
    ],
)
def test_real_short_forms_are_near_the_top(bundled, phrase, short, n):
    assert short in texts(bundled.generate(phrase, n))


@pytest.mark.parametrize(
    ("phrase", "short"),
    [
        ("Российская академия наук", "РАН"),
        ("Ελληνική Δημοκρατία", "ΕΔ"),
        ("École Normale Supérieure", "ÉNS"),
        ("École Normale Supérieure", "ENS"),
        ("中国 人民 银行", "中人银"),
        ("צבא הגנה לישראל", "צהל"),
    ],
)
def test_other_scripts_and_accents(bundled, phrase, short):
    assert short in texts(bundled.generate(phrase, 5))


def test_positions_index_the_phrase_as_it_was_given(bundled):
    plain = "élevé fibre index"
    written = "  " + unicodedata.normalize("NFD", "élevé") + "\n\t\u200bﬁbre  index "
    assert texts(bundled.generate(written)) == texts(bundled.generate(plain))
    found = {candidate.text: candidate for candidate in bundled.generate(written)}
    assert [written[index] for index in found["ÉFI"].positions] == ["e", "ﬁ", "i"]


@pytest.mark.parametrize("phrase", PHRASES)
def test_candidates_are_distinct_ranked_and_agree_with_probability(bundled, phrase):
    candidates = bundled.generate(phrase, 40)
    probabilities = [candidate.probability for candidate in candidates]
    assert len(set(texts(candidates))) == 40
    assert probabilities == sorted(probabilities, reverse=True)
    assert sum(probabilities) <= 1
    scored = [bundled.probability(candidate.text, phrase) for candidate in candidates[::8]]
    assert scored == pytest.approx(probabilities[::8], rel=1e-3)


def test_the_right_long_form_is_the_likeliest(bundled):
    longs = ["heart rate variability", "measured heart rate variability", "rate variability"]
    right, too_long, too_short = (bundled.probability("HRV", long) for long in longs)
    assert right > 3 * too_long
    assert right > 100 * too_short
    assert bundled.probability("Ж", "heart rate") < 1e-20


def test_batches_give_what_single_calls_give(bundled):
    for phrase, batched in zip(PHRASES, bundled.generate_all(iter(PHRASES), 5), strict=True):
        alone = bundled.generate(phrase, 5)
        assert [(c.text, c.positions) for c in batched] == [(c.text, c.positions) for c in alone]
    pairs = list(zip(["MRI", "IL-6", "βC", "X", "PPProt"], PHRASES, strict=True))
    alone = [log_probabilities(bundled, [pair])[0] for pair in pairs]
    assert log_probabilities(bundled, pairs) == pytest.approx(alone, abs=1e-3)
    assert len(log_probabilities(bundled, [])) == 0


@settings(max_examples=60)
@given(st.text(max_size=30), st.text(max_size=6))
def test_any_text(bundled, phrase, short):
    assert -math.inf < log_probabilities(bundled, [(short, phrase)])[0] <= 1e-5
    if any(map(str.isalnum, phrase)):
        candidates = bundled.generate(phrase, 3)
        assert len(candidates) == 3
        for candidate in candidates:
            assert 0 < candidate.probability <= 1
            assert len(candidate.positions) == len(candidate.text)
            assert all(0 <= index < len(phrase) for index in candidate.positions)


@pytest.mark.parametrize(
    ("phrase", "cause"),
    [("", "empty"), (" \n", "empty"), ("-- ?!", "no letter or digit"), ("a" * 501, "limit is 500")],
)
def test_bad_phrases_are_refused(bundled, phrase, cause):
    with pytest.raises(InputError, match=cause):
        bundled.generate(phrase)
    with pytest.raises(InputError, match=f"long form.*{cause}"):
        bundled.probability("AB", phrase)


def test_bad_arguments_are_refused(bundled):
    with pytest.raises(InputError, match="at least 1"):
        bundled.generate("heart rate", 0)
    with pytest.raises(TypeError, match="must be a str"):
        bundled.generate(b"heart rate")
    with pytest.raises(TypeError, match="call generate"):
        list(bundled.generate_all("heart rate"))


@pytest.mark.parametrize("phrase", ["heart rate " * 50, "a" * 550, "A1-" * 183])
def test_the_limit_can_be_raised(bundled, phrase):
    assert len(bundled.generate(phrase, max_characters=550)) == 10


def test_threads_and_pickles(bundled):
    expected = [bundled.generate(phrase) for phrase in PHRASES]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(Generator().generate, PHRASES * 3)) == expected * 3
    assert pickle.loads(pickle.dumps(bundled)).generate(PHRASES[0]) == expected[0]


def test_a_damaged_or_foreign_model_is_refused(tmp_path):
    with pytest.raises(ModelError, match="'lexicon'"):
        Generator(BUNDLED / "lexicon")
    folder = shutil.copytree(BUNDLED / "generator", tmp_path / "model")
    (folder / "weights.npz").write_bytes(b"cut short")
    with pytest.raises(ModelError, match="damaged"):
        Generator(folder)


def test_the_bundled_model_is_small_and_never_saw_the_test_set():
    folder = BUNDLED / "generator"
    assert sum(file.stat().st_size for file in folder.iterdir()) < 3_500_000
    assert "pairs/Ab3P_bioc_gold.xml" in json.loads((folder / "model.json").read_text())["excluded"]


def test_coverage_on_ab3p(bundled, shared_data):
    pairs = read_pairs(shared_data / "pairs" / "Ab3P_bioc_gold.xml")
    everything, spellable = score_generator(bundled.generate_all, pairs).values()
    assert (everything.pairs, everything.initials, spellable.pairs) == (1113, 37.8, 968)
    for scored, floors in ((everything, (58, 74, 77.5)), (spellable, (55.2, 75.4, 82.2))):
        assert all(top > floor for top, floor in zip(scored.headline, floors, strict=True))

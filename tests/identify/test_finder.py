import json
import os
import pickle
import runpy
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import FrozenInstanceError
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import acronymist

PACKAGE = Path(acronymist.__file__).parent
TEXT = "Heart rate variability (HRV) fell. We compared the HRV with the ECG."
PIECES = [
    *"()[]（）\"'*,;:=-–/&.\t\n\r|+ \u00a0\u00ad\u0301\ud800\x00İßﬁβ患🚀",
    *["heart ", "rate ", "HR", "HRs", "H.R.", "and ", "or ", "2", "(HR)", " (hr) ", "BP", "-\n"],
    *["Abbreviations: ", " stands for ", ", for short", "blood pressure ", "\n\n", "the "],
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join)


def assert_offsets_hold(text, analysis):
    spans = [mention.span for mention in analysis.mentions]
    spans += [span for each in analysis.definitions for span in (each.short, each.long)]
    for span in spans:
        assert 0 <= span.start < span.end <= len(text)
        assert text[span.start : span.end] == span.text


@pytest.fixture(scope="module")
def credulous():
    return acronymist.Finder(min_score=0)


@settings(max_examples=500)
@given(texts)
def test_spans_index_the_text_that_was_given(credulous, text):
    analysis = credulous.find(text)
    assert_offsets_hold(text, analysis)
    starts = [mention.span.start for mention in analysis.mentions]
    assert starts == sorted(set(starts))


def test_awkward_texts_are_read_to_their_end(shared_cases):
    for name, make in runpy.run_path(str(shared_cases / "awkward_inputs.py"))["CASES"].items():
        text = make(60_000)
        analysis = acronymist.find(text)
        last = analysis.definitions[-1]
        assert (last.short.text, last.long_form) == ("HRV", "heart rate variability"), name
        assert_offsets_hold(text, analysis)


def test_results_are_frozen_and_can_be_stored():
    analysis = acronymist.find(TEXT)
    assert pickle.loads(pickle.dumps(analysis)) == analysis
    stored = json.loads(json.dumps(analysis.to_dict()))
    assert stored["definitions"][0]["short"] == {"text": "HRV", "start": 24, "end": 27}
    with pytest.raises(FrozenInstanceError):
        analysis.definitions[0].score = 0


def test_a_string_of_numpy_is_a_text():
    assert acronymist.find(np.array([TEXT])[0]) == acronymist.find(TEXT)


def test_threads_share_a_finder():
    many = [f"{'Then ' * (number % 9)}{TEXT}" for number in range(200)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(acronymist.find, many)) == [acronymist.find(text) for text in many]


def test_processes_keep_the_order():
    finder = acronymist.Finder(fast=True)
    many = [f"{'word ' * (number * 37 % 1000)}{TEXT}" for number in range(150)]
    assert list(finder.find_all(iter(many), jobs=2)) == [finder.find(text) for text in many]


def test_find_all_streams():
    def endless():
        while True:
            yield TEXT

    assert next(acronymist.Finder(fast=True).find_all(endless())).definitions


def test_misuse_is_named():
    with pytest.raises(TypeError, match="not bytes"):
        acronymist.find(b"text")
    with pytest.raises(TypeError, match="many texts"):
        acronymist.Finder().find_all(TEXT)
    with pytest.raises(acronymist.InputError, match="between 0 and 1"):
        acronymist.Finder(min_score=90)
    with pytest.raises(acronymist.InputError, match="limit of 10"):
        acronymist.Finder(max_characters=10).find_definitions(TEXT)


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        ("forest.npz", lambda data: data[:-1], "forest.npz does not match its checksum"),
        ("model.json", lambda data: data[:40], "not a JSON object"),
        ("model.json", lambda data: data.replace(b'"format": 1', b'"format": 9'), "format 9"),
        ("model.json", lambda data: data.replace(b'"pattern"', b'"other"'), "features"),
    ],
)
def test_a_damaged_linker_is_refused_by_name(tmp_path, name, damage, cause):
    folder = shutil.copytree(PACKAGE / "_models" / "linker", tmp_path / "mine")
    (folder / name).write_bytes(damage((folder / name).read_bytes()))
    with pytest.raises(acronymist.ModelError, match=f"mine: .*{cause}"):
        acronymist.Finder(linker=folder)


def test_the_fast_path_loads_no_neural_model():
    program = f"import sys, acronymist; acronymist.find_definitions({TEXT!r}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"onnxruntime", "torch", "lxml"} & set(loaded)


def test_compiled_and_plain_source_agree(tmp_path):
    compiled = [f"*{suffix}" for suffix in EXTENSION_SUFFIXES]
    if not any(any(PACKAGE.rglob(pattern)) for pattern in compiled):
        pytest.skip("the package was installed without a C compiler")
    shutil.copytree(PACKAGE, tmp_path / "acronymist", ignore=shutil.ignore_patterns(*compiled))
    samples = (Path(__file__).parent / "patterns/definitions.txt").read_text("utf-8").split("\n")
    samples = [sample.replace("\\n", "\n").replace("\\t", "\t") for sample in samples]

    @settings(max_examples=600)
    @given(texts)
    def collect(text):
        samples.append(text)

    collect()
    program = """if True:
        import pickle, sys, acronymist
        finder = acronymist.Finder(fast=True, min_score=0)
        assert sys.modules["acronymist.identify.core.scan"].__file__.endswith(".py")
        pickle.dump(list(map(finder.find, pickle.load(sys.stdin.buffer))), sys.stdout.buffer)
    """
    plain = subprocess.check_output(
        [sys.executable, "-c", program],
        input=pickle.dumps(samples),
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
    )
    finder = acronymist.Finder(fast=True, min_score=0)
    assert pickle.loads(plain) == [finder.find(text) for text in samples]

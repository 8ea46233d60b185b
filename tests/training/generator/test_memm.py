import itertools
import json
import math
from collections import Counter

import numpy as np
import pytest

from acronymist import Generator, InputError
from acronymist.generation.actions import Action, actions_at, align, outputs
from acronymist.generation.memm import GROUPS, features

pytest.importorskip("scipy")

MEMM = ('kind = "memm"', 'pairs = ["pairs.tsv"]')


def manifest(folder):
    return json.loads((folder / "model.json").read_text())


def varied(*words):
    return "".join(word[0].upper() if len(word) > 4 else "-" + word[0] for word in words)


@pytest.mark.parametrize(
    ("long", "short", "positions"),
    [
        ("intestinal metaplasia", "IM", (1, 12)),
        ("lactate dehydrogenase", "LDH", (1, 9, 11)),
        ("cytokeratin", "CK", (1, 5)),
        ("cytokeratins", "CKs", (1, 5, 12)),
        ("Epstein-Barr virus", "EBV", (1, 9, 14)),
        ("30-base pairs", "bp", (4, 9)),
        ("in-situ hybridization", "ISH", (1, 4, 9)),
        ("Duck interferon gamma", "DuIFN-gamma", (1, 2, 6, 11, 15, 16, 17, 18, 19, 20, 21)),
    ],
)
def test_the_aligner_finds_the_positions_in_the_paper(long, short, positions):
    assert tuple(index + 1 for index in align(short, long)) == positions


def test_what_the_actions_cannot_spell_is_not_aligned():
    assert align("Tmax", "maximum temperature") is None
    assert align("2D", "two-dimensional") is None
    assert actions_at("LDH", "lactate dehydrogenase", (0, 8, 9)) is None


def test_each_of_the_five_actions():
    assert actions_at("A b-", "axBc_", (0, 1, 2, 4)) == [
        Action.UPPER, Action.SPACE, Action.LOWER, Action.SKIP, Action.HYPHEN,
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("group", "values"),
    [
        ("UNI", ["r", "f", "e"]),
        ("BI", ["er", "rf", "fe", "er"]),
        ("TRI", ["ter", "erf", "rfe", "fer", "ero"]),
        ("ORT", ["False"]),
        ("LEN", ["3"]),
        ("SEQ", ["interf", "feron", "interferon"]),
        ("DIS", ["6", "5"]),
    ],
)
def test_the_features_are_those_of_the_example_in_the_paper(group, values):
    _bias, *found = features("Duck interferon gamma", [group])[10]
    assert [name.partition(":")[2] for name in found] == values
    assert len(set(found)) == len(found)


def test_probabilities_are_the_sums_over_all_action_sequences(write_table, train):
    write_table(varied)
    generator, phrase = Generator(train(*MEMM)), "ab a1"
    local = generator._model.log_probabilities(phrase)
    sums, paths = Counter(), Counter()
    for actions in itertools.product(Action, repeat=len(phrase)):
        text = "".join(outputs(c)[a - 1] for c, a in zip(phrase, actions, strict=True) if a)
        steps = zip(range(len(phrase)), (len(Action), *actions), actions, strict=False)
        sums[text] += math.exp(sum(local[step] for step in steps))
        paths[text] += 1
    assert sum(sums.values()) == pytest.approx(1)
    best = [t for t, _ in sums.most_common() if any(map(str.isalnum, t)) and t == t.strip()][:10]
    candidates = generator.generate(phrase)
    # Some are tied, so their order is left to rounding.
    assert [sums[each.text] for each in candidates] == pytest.approx([sums[text] for text in best])
    assert max(paths[text] for text in best) > 1
    for candidate in candidates:
        assert candidate.probability == pytest.approx(sums[candidate.text], rel=1e-4)
        assert generator.probability(candidate.text, phrase) == pytest.approx(
            sums[candidate.text], rel=1e-4
        )


def test_the_fit_reaches_the_optimum_of_an_l1_penalty():
    from scipy.sparse import csr_array

    from acronymist.training.generator.maxent import fit_maxent

    chance = np.random.default_rng(0)
    rows = (chance.random((400, 30)) < 0.2).astype(float)
    labels = (rows[:, :3] * 3 + chance.normal(size=(400, 3))).argmax(1)
    weights = fit_maxent(csr_array(rows), labels, 3, 2.0)
    odds = np.exp(rows @ weights)
    misses = rows.T @ (np.eye(3)[labels] - odds / odds.sum(1, keepdims=True))
    # Each constraint holds, and a weight is in use only where its constraint is tight.
    assert np.abs(misses).max() < 2.05
    assert misses[weights != 0] == pytest.approx(2 * np.sign(weights[weights != 0]), abs=0.05)
    assert 0.3 < (weights == 0).mean() < 0.95


def test_groups_switch_off_and_a_wider_constraint_leaves_fewer_features(write_table, train):
    write_table(varied)
    narrow, wide = train(*MEMM), train(*MEMM, "width = 20", name="wide")
    assert manifest(narrow)["features"] == list(GROUPS)
    assert manifest(wide)["active_features"] < manifest(narrow)["active_features"]
    blind = Generator(train(*MEMM, 'features = ["LEN"]', name="blind"))
    assert Generator(narrow).generate("liver motor cell")[0].text == "LM-c"
    assert blind.probability("LM-c", "liver motor cell") < 0.01


def test_given_positions_win_and_unaligned_pairs_are_reported(tmp_path, train, capsys):
    rows = [f"{first}a bob\t{first.upper()}B\t1,6\n" for first in "cdefghijklmnop"]
    rows += ["two-dimensional\t2D\t\n", "lactate dehydrogenase\tLDH\t1,2,3\n"]
    (tmp_path / "pairs.tsv").write_text("".join(rows))
    folder = train(*MEMM)
    assert "2 of 16 pairs cannot be aligned" in capsys.readouterr().err
    assert (manifest(folder)["pairs"], manifest(folder)["unaligned_pairs"]) == (14, 2)
    assert Generator(folder).generate("ca bob")[0].positions == (0, 5)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('features = ["UNO"]', "some of UNI"),
        ("width = 0", "greater than 0"),
        ("sample = 0", "greater than 0"),
    ],
)
def test_bad_settings_are_refused(write_table, train, line, cause):
    write_table(varied)
    with pytest.raises(InputError, match=cause):
        train(*MEMM, line)

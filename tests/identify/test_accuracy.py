"""The shipped linker's accuracy, by the trees in its folder that never saw the corpus."""

import pytest

from acronymist.evaluation.gold import read_gold
from acronymist.evaluation.pairs import candidate_recall, score_pairs
from acronymist.identify.core.forest import Forest
from acronymist.identify.linker.linker import Linker, held_out_forest_file
from acronymist.system.model_folder import BUNDLED, ModelFolder


@pytest.mark.parametrize(
    ("corpus", "least_f1"), [("Ab3P_bioc_gold.xml", 93.0), ("bioadi_bioc_gold.xml", 90.0)]
)
def test_pair_f1_and_what_the_candidates_hold(shared_data, corpus, least_f1):
    path = shared_data / "pairs" / corpus
    shipped, folder = Linker.load(), ModelFolder.open(BUNDLED / "linker", "linker")
    forest = Forest(folder.arrays(held_out_forest_file(path)))
    linker = Linker(forest, shipped.evidence, shipped.threshold)
    gold = read_gold(path)
    found = ([(d.short.text, d.long_form) for d in linker.link(each.text)] for each in gold)
    f1 = score_pairs(gold, found).f1
    assert f1 >= least_f1
    (on_card,) = (
        v for name, v in folder["scores"].items() if name.startswith(f"Pair F1 on {corpus}")
    )
    assert f1 == pytest.approx(on_card, abs=0.15)
    assert candidate_recall(gold, linker) >= 95

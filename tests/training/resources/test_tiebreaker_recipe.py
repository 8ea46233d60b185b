import json
import math

from acronymist.identify.linker.linker import Linker, best_option, long_form_of
from acronymist.identify.linker.rerank import Tiebreaker
from acronymist.identify.patterns.propose import propose

TEXT = "We saw a rapid relay rack (RR) there."


def test_the_generator_moves_odds_between_close_rivals_and_keeps_their_sum():
    [rivals] = Linker.load().options(TEXT, propose(TEXT))
    for option in rivals:
        option.margin = 2.0 + 0.1 * len(long_form_of(TEXT, option).split())
    before = sum(math.exp(option.margin) for option in rivals)
    Tiebreaker(weight=1, floor=-5, close=0.9, least=0.02).settle(TEXT, rivals)
    assert long_form_of(TEXT, best_option(rivals)[0]) == "rapid relay rack"
    Tiebreaker(weight=1, floor=-5, close=0.2, least=0.02).settle(TEXT, rivals)
    assert long_form_of(TEXT, best_option(rivals)[0]) == "relay rack"
    assert math.isclose(sum(math.exp(option.margin) for option in rivals), before, rel_tol=1e-5)


def test_the_recipe_fits_constants_that_do_no_harm(command, repository, shared_data, tmp_path):
    command("train", repository / "recipes/tiebreaker.toml", "--data", shared_data, "-o", tmp_path)
    fitted = Tiebreaker(**json.loads((tmp_path / "model/constants.json").read_bytes()))
    assert 0 < fitted.weight < 1
    assert 0.2 < fitted.close < 0.5
    _, *scores = json.loads((tmp_path / "model/model.json").read_bytes())["scores"].values()
    assert sum(scores[1::2]) > sum(scores[::2]) - 1

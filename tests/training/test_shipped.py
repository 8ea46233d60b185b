import shutil

import pytest

pytest.importorskip("pydantic")

from acronymist.system.model_folder import BUNDLED
from acronymist.training.shipped import changed_inputs
from acronymist.training.trainers import SHIPPED


def test_every_model_is_built_after_those_that_it_needs():
    assert set(SHIPPED) == {folder.name for folder in BUNDLED.iterdir()}
    order = list(SHIPPED)
    assert all(set(SHIPPED[name]) <= set(order[:at]) for at, name in enumerate(order))


@pytest.mark.parametrize("name", SHIPPED)
def test_no_model_is_stale(repository, name):
    changed = changed_inputs(name, repository / "recipes", repository.parent / "shared/data")
    assert list(changed) == [], "run `make stale-models`"


def test_a_changed_setting_or_text_makes_a_model_stale_and_a_comment_does_not(repository, tmp_path):
    recipe = shutil.copy(repository / "recipes/lexicon.toml", tmp_path)
    with open(recipe, "a") as file:  # noqa: PTH123
        print("# A comment.", file=file, flush=True)
        assert list(changed_inputs("lexicon", tmp_path, tmp_path)) == []
        print("another = 1", file=file)
    text = "text/open/us_dfars.jsonl.gz"
    (tmp_path / text).parent.mkdir(parents=True)
    (tmp_path / text).write_bytes(b"other")
    assert list(changed_inputs("lexicon", tmp_path, tmp_path)) == ["lexicon.toml", text]

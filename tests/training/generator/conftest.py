import pytest


@pytest.fixture
def train(tmp_path):
    """Train the recipe with these lines on the files in `tmp_path`, and return its folder."""
    pytest.importorskip("pydantic")
    from acronymist.training.recipe import Run
    from acronymist.training.trainers import train_model

    def run(*lines, name="run"):
        recipe = tmp_path / f"{name}.toml"
        recipe.write_text("\n".join(lines), encoding="utf-8")
        return train_model(Run.of(str(recipe), tmp_path, tmp_path / name))

    return run

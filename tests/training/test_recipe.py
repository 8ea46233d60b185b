import pytest

pytest.importorskip("torch")


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ("", "the setting 'texts' is missing"),
        ("text = ['a']", "unknown setting 'text'; use texts, min_count"),
        ("texts = 'a'", "texts must be a valid array, not 'a'"),
        ("texts = ['a', 1]", "texts.1 must be a valid string, not 1"),
        ("texts = []\nmin_count = '4'", "min_count must be a valid integer, not '4'"),
        ("texts = []\nmin_count = true", "min_count must be a valid integer, not True"),
        ("texts = []\nmin_count = 4.5", "min_count must be a valid integer, not 4.5"),
        ("format = 2", "recipe format 2 is unknown to this release, which reads format 1"),
    ],
)
def test_a_fault_is_named_with_its_recipe(invoke, tmp_path, settings, complaint):
    recipe = tmp_path / "faulty.toml"
    recipe.write_text(f"kind = 'lexicon'\n{settings}")
    printed = invoke("train", recipe, "-o", tmp_path / "run", status=2)
    assert printed.err.endswith(f"{recipe}: {complaint}\n")

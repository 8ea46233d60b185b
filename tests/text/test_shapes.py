import pytest

from acronymist.identify.core.scan import anchors_of
from acronymist.text.shapes import has_inner_capital, looks_like_acronym


@pytest.mark.parametrize(
    ("word", "tests_passed"),
    [
        *[(word, 3) for word in ("GPU", "IoT", "R&D", "LC-MS", "МГУ", "ÉU")],
        *[(word, 2) for word in ("H2", "3D")],
        ("mAb", 1),
        *[(word, 0) for word in ("In", "T", "Москва", "2024")],
    ],
)
def test_each_test_of_shape_takes_in_the_stricter_ones(word, tests_passed):
    answers = [has_inner_capital(word), bool(anchors_of(word)), looks_like_acronym(word)]
    assert answers == [True] * tests_passed + [False] * (3 - tests_passed)

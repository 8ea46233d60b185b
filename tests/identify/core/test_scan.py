import pytest

from acronymist.identify.core.scan import anchors_of


@pytest.mark.parametrize(
    ("text", "anchors"),
    [
        ("Он окончил МГУ и работал в ΟΗΕ.", ["МГУ", "ΟΗΕ"]),
        ("使用GPU和ＣＰＵ训练", ["GPU", "ＣＰＵ"]),
        ("GPU를 쓰는 API는", ["GPU", "API"]),
        ("ระบบGPSของเรา", ["GPS"]),
        ("GPUها و الDNS و ה-API", ["GPU", "DNS", "API"]),
    ],
)
def test_a_word_ends_where_the_script_changes(text, anchors):
    assert [text[start:end] for start, end in anchors_of(text)] == anchors

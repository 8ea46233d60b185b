import re
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from acronymist.tasks.check.tokens import Tokens

WORD = re.compile(r"(?<![\w.])\w+(?:-\w+)?")


@given(st.text("abB.- \n\u00a0", max_size=40))
def test_searching_the_distinct_tokens_is_searching_the_text(text):
    tokens = Tokens(text)
    assert tokens.counts(WORD) == Counter(WORD.findall(text))
    assert [each.span() for each in tokens.matches(WORD, str.islower)] == [
        each.span() for each in WORD.finditer(text) if each[0].islower()
    ]

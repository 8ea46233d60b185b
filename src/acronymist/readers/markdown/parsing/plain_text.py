"""A few words of Markdown, such as a long form in a project's settings, without their markup."""

from functools import lru_cache

from markdown_it.token import Token

from acronymist.readers.building.maths import tex_of, word_part
from acronymist.readers.markdown.parsing.dialect import Dialect
from acronymist.readers.markdown.parsing.parser import inline_tokens


@lru_cache(maxsize=4096)
def plain_text(markdown: str) -> str:
    """Return the text. Code and formulas keep their content, since a name is lost without it."""
    return "".join(_text_of(token, markdown) for token in inline_tokens(markdown, Dialect(), {}))


def _text_of(token: Token, markdown: str) -> str:
    written = markdown[token.map[0] : token.map[1]] if token.map else token.content
    match token.type:
        case "softbreak" | "hardbreak":
            return " "
        case "html_inline" | "unseen" | "comment" | "citation" | "image":
            return ""
        case "code_inline":
            return written.strip("`")
        case "subscript" | "superscript":
            return written[1:-1]
        case "plain_link":
            return written[1:].partition("]")[0]
        case "math_inline" | "formula":
            return word_part(tex_of(written)) or tex_of(written)
    return written

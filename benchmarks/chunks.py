"""How many of a LangChain splitter's pieces lack a long form, without `chunks` and with it.

    python benchmarks/chunks.py DATA/documents/{*.pdf,*.docx,pbio*,nist*,rfc*}

It prints the table of docs/chunks.md.
"""

import argparse
import re
from collections import Counter
from collections.abc import Mapping

from langchain_text_splitters import RecursiveCharacterTextSplitter

import acronymist
from acronymist.lang.language import ENGLISH


def lacks_a_long_form(piece: str, longs: Mapping[str, list[str]]) -> bool:
    """Say whether a piece has a short form as a word, and none of its long forms."""
    key = ENGLISH.long_key(piece)
    return any(
        re.search(rf"(?<![\w-]){re.escape(short)}s?(?![\w-])", piece)
        and not any(ENGLISH.long_key(long) in key for long in senses)
        for short, senses in longs.items()
    )


def main() -> None:
    """Print a row for each way to cut the documents."""
    parser = argparse.ArgumentParser(description="Count the pieces that lack a long form.")
    parser.add_argument("paths", nargs="+", help="documents")
    split = RecursiveCharacterTextSplitter(chunk_size=1000, chunk_overlap=0).split_text
    pieces: Counter[str] = Counter()
    lacking: Counter[str] = Counter()
    for document, analysis in acronymist.analyse(acronymist.read_all(parser.parse_args().paths)):
        longs: dict[str, list[str]] = {}
        for entry in acronymist.glossary([document]):
            longs.setdefault(entry.short, []).append(entry.long)
        around = acronymist.chunks(document, analysis=analysis, splitter=split)
        ways = {
            "`RecursiveCharacterTextSplitter`": split(document.text),
            "`chunks` with that splitter": [each.text for each in around],
            "`chunks`": [each.text for each in acronymist.chunks(document, analysis=analysis)],
        }
        for name, texts in ways.items():
            pieces[name] += len(texts)
            lacking[name] += sum(lacks_a_long_form(text, longs) for text in texts)
    print("| Cut by | Pieces | Lacking a long form |\n|---|---|---|")
    for name, count in pieces.items():
        print(f"| {name} | {count} | {lacking[name]} |")


if __name__ == "__main__":
    main()

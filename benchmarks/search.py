"""What rewritten queries do for BM25 on SciFact, in tantivy.

    python benchmarks/search.py DATA/scifact

It mines the abstracts, never the queries, and prints the tables of docs/research/search.md.
Settings are chosen with `--half development`, which scores nothing else.
"""

import argparse
import gzip
import json
import math
import sys
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import tantivy
from numpy.typing import ArrayLike, NDArray

import acronymist
from acronymist.corpus import mine

FIELD = "text"
TOP = 10
RESAMPLES = 10_000
HALVES = ("development", "held-out")
COLUMNS = (
    "| Count | nDCG@10, plain → rewritten | Gain (95% interval) | Helped | Hurt |\n"
    "|---|---|---|---|---|---|"
)


class Claim(NamedTuple):
    """A query, and the ids of the abstracts that it should find."""

    text: str
    relevant: frozenset[str]

    @property
    def topic(self) -> str:
        """A claim and its negation cite one abstract, so they are split and resampled together."""
        return min(self.relevant)

    @property
    def half(self) -> str:
        """The half of the queries that it belongs to."""
        return HALVES[zlib.crc32(self.topic.encode()) % 2]


class Engine:
    """An index of texts by their ids, in lower case and perhaps stemmed."""

    def __init__(self, texts: dict[str, str], stem: bool) -> None:
        builder = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple())
        builder = builder.filter(tantivy.Filter.lowercase())
        builder = builder.filter(tantivy.Filter.stemmer("english")) if stem else builder
        self.analyser = builder.build()
        fields = tantivy.SchemaBuilder().add_text_field(FIELD, tokenizer_name="ours")
        self.schema = fields.add_text_field("id", stored=True, tokenizer_name="raw").build()
        self.index = tantivy.Index(self.schema)
        self.index.register_tokenizer("ours", self.analyser)
        writer = self.index.writer(num_threads=1)
        for name, text in texts.items():
            writer.add_document(tantivy.Document(id=name, text=text))
        writer.commit()
        self.index.reload()
        self.searcher = self.index.searcher()

    def words(self, text: str) -> tantivy.Query:
        """Return the query for any of the words, as Elasticsearch's `match`."""
        terms = self.analyser.analyze(text)
        return any_of([tantivy.Query.term_query(self.schema, FIELD, term) for term in terms])

    def phrase(self, text: str) -> tantivy.Query:
        """Return the query for the words in a row, as `match_phrase`."""
        terms = self.analyser.analyze(text)
        if len(terms) < 2:
            return self.words(text)
        return tantivy.Query.phrase_query(self.schema, FIELD, terms)

    def structured(self, query: dict) -> tantivy.Query:
        """Return the twin of a query in Elasticsearch's language."""
        [(kind, body)] = query.items()
        if kind == "bool":
            return any_of(list(map(self.structured, body["should"])))
        if kind == "dis_max":
            return tantivy.Query.disjunction_max_query(list(map(self.structured, body["queries"])))
        match = {"match": self.words, "match_phrase": self.phrase}[kind](body[FIELD]["query"])
        return tantivy.Query.boost_query(match, body[FIELD].get("boost", 1.0))

    def best_variants(self, query: acronymist.Query) -> tantivy.Query:
        """Return the query in which each concept scores as its best variant."""
        return self.structured(query.to_elasticsearch(FIELD))

    def parsed(self, query: acronymist.Query) -> tantivy.Query:
        """Return what tantivy's parser makes of the query in Lucene's syntax."""
        return self.index.parse_query(query.to_lucene(), [FIELD])

    def joined_by_or(self, query: acronymist.Query) -> tantivy.Query:
        """Return the query that adds up the words and every variant, with no weights."""
        variants = [each.text for concept in query.concepts for each in concept.variants]
        return any_of([self.words(query.text), *map(self.phrase, variants)])

    def ndcg(self, query: tantivy.Query, claim: Claim) -> float:
        """Return the gain of the best ten, in percent of the most that is possible."""
        hits = self.searcher.search(query, TOP).hits
        found = [self.searcher.doc(address)["id"][0] for _, address in hits]
        gains = [1 / math.log2(rank + 2) for rank in range(TOP)]
        gained = sum(gains[rank] for rank, name in enumerate(found) if name in claim.relevant)
        return 100 * gained / sum(gains[: len(claim.relevant)])

    def analysed(self, text: str) -> str:
        """Return the terms of a text, so that `in` finds one phrase in another."""
        return f" {' '.join(self.analyser.analyze(text))} "


def any_of(queries: Sequence[tantivy.Query]) -> tantivy.Query:
    """Return the query that adds up the scores of others."""
    return tantivy.Query.boolean_query([(tantivy.Occur.Should, each) for each in queries])


def has_only_the_other_form(
    claims: Sequence[Claim], texts: dict[str, str], inventory: acronymist.Inventory, engine: Engine
) -> NDArray[np.bool_]:
    """Say of each claim whether it has one form of a mined pair, and its abstract only the other.

    This asks nothing of the rewriting, so it includes the pairs that the rewriting misses.
    """
    pairs = {
        (engine.analysed(short), engine.analysed(long), short)
        for short, long, _ in inventory.pairs()
        if len(short) > 1 and not short[1:].islower()
    }

    def differs(claim: Claim, abstract: str) -> bool:
        asked, held = engine.analysed(claim.text), engine.analysed(abstract)
        for short, long, written in pairs:
            if short not in asked and long not in asked:
                continue
            in_claim, in_abstract = ((short in each, long in each) for each in (asked, held))
            # The short form must be written as one: "the ACT", not "they act".
            with_short = claim.text if in_claim[0] else abstract
            if {in_claim, in_abstract} == {(True, False), (False, True)} and written in with_short:
                return True
        return False

    return np.array([any(differs(c, texts[name]) for name in c.relevant) for c in claims])


def interval(gains: NDArray[np.float64], topics: NDArray[np.str_]) -> NDArray[np.float64]:
    """Return the 95% interval of the mean gain, by a bootstrap over the topics."""
    _, topic = np.unique(topics, return_inverse=True)
    sums, sizes = np.bincount(topic, gains), np.bincount(topic)
    drawn = np.random.default_rng(0).integers(len(sums), size=(RESAMPLES, len(sums)))
    return np.percentile(sums[drawn].sum(1) / sizes[drawn].sum(1), [2.5, 97.5])


def row(scores: NDArray[np.float64], plain: NDArray[np.float64], topics: NDArray[np.str_]) -> str:
    """Return the cells that compare some scores with those of the plain queries."""
    gains = scores - plain
    low, high = interval(gains, topics)
    return (
        f"{plain.mean():.1f} → {scores.mean():.1f} | {gains.mean():+.1f} "
        f"({low:+.1f} to {high:+.1f}) | {(gains > 0).sum()} | {(gains < 0).sum()}"
    )


def rewritten(claims: Sequence[Claim], inventory: acronymist.Inventory) -> list[acronymist.Query]:
    """Rewrite each claim, and say how long that takes."""
    start = time.process_time()
    queries = [acronymist.rewrite_query(claim.text, inventory) for claim in claims]
    each = 1000 * (time.process_time() - start) / len(claims)
    print(f"{each:.0f} ms of CPU to rewrite a query", file=sys.stderr)
    return queries


def read_rows(file: Path) -> Iterator[dict]:
    """Yield the records of a JSON Lines file."""
    with (gzip.open if file.suffix == ".gz" else open)(file, "rb") as lines:
        yield from map(json.loads, lines)


def main() -> None:
    """Print the gain on each set of queries, then that of other ways to search."""
    parser = argparse.ArgumentParser(description="Score rewritten queries on SciFact.")
    parser.add_argument("folder", type=Path, help="holds corpus.jsonl.gz and queries.train.jsonl")
    parser.add_argument("--half", choices=HALVES, help="score only these queries")
    asked = parser.parse_args()
    corpus = asked.folder / "corpus.jsonl.gz"
    texts = {each["id"]: each["text"] for each in read_rows(corpus)}
    rows = read_rows(asked.folder / "queries.train.jsonl")
    claims = [Claim(each["text"], frozenset(each["relevant"])) for each in rows]
    claims = [claim for claim in claims if asked.half in (None, claim.half)]
    topics = np.array([claim.topic for claim in claims])
    engine, unstemmed = Engine(texts, stem=True), Engine(texts, stem=False)
    with TemporaryDirectory() as folder:
        inventory = mine(corpus, folder)
        other = has_only_the_other_form(claims, texts, inventory, engine)
        mined, packaged = rewritten(claims, inventory), rewritten(claims, acronymist.Inventory())

    def report(
        name: str,
        render: Callable[[Engine, acronymist.Query], tantivy.Query] = Engine.best_variants,
        engine: Engine = engine,
        queries: Sequence[acronymist.Query] = mined,
        among: ArrayLike = True,
    ) -> None:
        chosen = np.flatnonzero(np.broadcast_to(among, len(claims)))
        # The plain query goes the same way, so that only the variants differ.
        scores, plain = (
            np.array([engine.ndcg(render(engine, each[at]), claims[at]) for at in chosen])
            for each in (queries, [acronymist.Query(claim.text, ()) for claim in claims])
        )
        print(f"| {name} | {len(chosen)} | {row(scores, plain, topics[chosen])} |")

    print(f"| Queries {COLUMNS}")
    for name, among in (("", True), (", other form only", other)):
        for half in [asked.half] if asked.half else HALVES:
            in_half = np.array([claim.half == half for claim in claims])
            report(f"{half.capitalize()} half{name}", among=in_half & among)
        if not asked.half:
            report(f"All{name}", among=among)
    print(f"\n| Other ways {COLUMNS}")
    report("In Lucene's syntax", Engine.parsed)
    report("With no stemming", engine=unstemmed)
    report("With the inventory in the package", queries=packaged)
    report("Variants joined by OR, unweighted", Engine.joined_by_or)


if __name__ == "__main__":
    main()

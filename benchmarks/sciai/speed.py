"""Time taggers on the same sentences, on one core, hints included."""

import argparse
import time
from pathlib import Path

import acronymist
from acronymist.tagging.sentences import read_sentences


def main() -> None:
    """Print each tagger's sentences per CPU second, and its ratio to the first tagger's."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="tokenised sentences")
    parser.add_argument("taggers", type=Path, nargs="+", help="model folders")
    parser.add_argument("--sentences", type=int, default=300)
    options = parser.parse_args()
    sentences = [each.tokens for each in read_sentences(options.data)[: options.sentences]]
    speeds = []
    for folder in options.taggers:
        finder = acronymist.Finder(tagger=folder)
        finder.tag([["Loading", "is", "not", "timed"]])
        started = time.process_time()
        finder.tag(sentences)
        speeds.append(len(sentences) / (time.process_time() - started))
        print(f"{folder}: {speeds[-1]:.1f} sentences a second, {speeds[-1] / speeds[0]:.0f} times")


if __name__ == "__main__":
    main()

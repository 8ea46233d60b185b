"""Small corpora with known pairs, and inventories of them."""

import gzip
import json

from acronymist import Definition, Document, Inventory, Span
from acronymist.tasks.counting import counting

NERVES = "Patients with lesions of the brain and spinal cord relapse despite therapy."
PEPTIDES = "Peptides and metabolites were ionised after liquid chromatography."

TEXTS = [
    *[f"We studied multiple sclerosis (MS). {NERVES}"] * 5,
    *[f"We used mass spectrometry (MS). {PEPTIDES}"] * 3,
    *["We trained a convolutional neural network (CNN) on images."] * 4,
    *["We trained convolutional neural networks (CNNs) on images."] * 2,
    "The World Health Organization (WHO) met in Geneva.",
    "Nothing is defined here.",
]


def write_corpus(folder, files=4):
    """Deal the texts out over gzipped JSON Lines files."""
    folder.mkdir(parents=True)
    lines = [json.dumps({"id": f"d{n:02}", "text": text}) + "\n" for n, text in enumerate(TEXTS)]
    for number in range(files):
        data = "".join(lines[number::files]).encode()
        (folder / f"{number}.jsonl.gz").write_bytes(gzip.compress(data))
    return folder


def count_pairs(path, rows, **options):
    """Count rows of (id, short form, long form, text), with no finder to get them wrong."""
    with counting(path, **options) as counter:
        for name, short, long, text in rows:
            definition = Definition(Span(short, 0, 0), Span(long, 0, 0), long, 1.0, "brackets")
            counter.add(Document(name, text), [definition])
    return path


def inventory_of(path, *senses):
    """Write an inventory of (short form, long form, count) or of those and a context."""
    rows = [
        (f"d{number}-{copy}", short, long, " ".join(context))
        for number, (short, long, count, *context) in enumerate(senses)
        for copy in range(count)
    ]
    Inventory.merge([count_pairs(path, rows)], path)
    return path

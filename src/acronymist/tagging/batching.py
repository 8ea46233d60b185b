"""Grouping sequences so that little of a batch is padding."""

from collections.abc import Iterator, Sequence


def batches_of_like_length(lengths: Sequence[int], cells: int) -> Iterator[list[int]]:
    """Yield indices, shortest first, that fill at most `cells` when padded. Empty ones are left."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > cells:
            yield batch
            batch = []
        if lengths[index]:
            batch.append(index)
    if batch:
        yield batch

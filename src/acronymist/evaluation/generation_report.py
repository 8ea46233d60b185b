"""The tables and the plot that `evaluate generation` gives."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from acronymist.errors import InputError
from acronymist.evaluation.generation import HEADLINE_RANKS, RANKS, Coverage
from acronymist.system.extras import require
from acronymist.system.files import replacing

# Tables 6 and 7 of Tsuruoka, Ananiadou and Tsujii (2005).
_PAPER = Coverage(1901, (55.2, 65.8, 70.4, 73.2, 75.4, 76.7, 78.3, 79.8, 81.1, 82.2), 47.3)
_PAPER_ABLATION = (
    (48.2, 66.2, 74.2),
    (50.1, 71.2, 78.3),
    (50.4, 72.3, 80.1),
    (50.6, 73.6, 81.2),
    (51.0, 73.9, 80.9),
    (53.9, 74.6, 81.3),
    (54.4, 75.0, 81.8),
    (55.1, 75.4, 82.2),
)
_TOPS = [f"top {rank}" for rank in HEADLINE_RANKS]
_PLOT_SUFFIXES = (".png", ".svg", ".pdf")

# For each model, the coverage by the number of training pairs.
Curves = Mapping[str, Mapping[int, Coverage]]


class Table(NamedTuple):
    """Rows of figures, each led by a name."""

    title: str
    headings: list[str]
    rows: list[list[str | float]]

    def __str__(self) -> str:
        lines = [self.headings, *([str(cell) for cell in row] for row in self.rows)]
        first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
        padded = ("  ".join([n.ljust(first), *map(str.rjust, rest, widths)]) for n, *rest in lines)
        return "\n".join([self.title, *padded])

    def records(self) -> list[dict[str, str | float]]:
        """Return each row as an object that names its table."""
        return [
            {"table": self.title, **dict(zip(self.headings, row, strict=True))} for row in self.rows
        ]


def coverage_table(columns: Mapping[str, Coverage]) -> Table:
    """Set the coverage at each rank beside the baseline and the paper's figures."""
    scores = [*columns.values(), _PAPER]
    rows: list[list[str | float]] = [
        ["pairs", *(score.pairs for score in scores)],
        ["initials", *(score.initials for score in scores)],
    ]
    rows += [[f"top {rank}", *(score.top[rank - 1] for score in scores)] for rank in RANKS]
    return Table("Coverage (%)", ["measure", *columns, "paper"], rows)


def ablation_table(ablation: Mapping[str, Coverage]) -> Table:
    """Set what each added group of features gives beside what it gave in the paper."""
    rows: list[list[str | float]] = [
        [groups, *score.headline, *published]
        for (groups, score), published in zip(ablation.items(), _PAPER_ABLATION, strict=True)
    ]
    return Table("Feature ablation", ["features", *_TOPS, *(f"paper {t}" for t in _TOPS)], rows)


def curve_table(curves: Curves) -> Table:
    """List the points of the learning curves."""
    rows: list[list[str | float]] = [
        [model, size, *score.headline]
        for model, curve in curves.items()
        for size, score in curve.items()
    ]
    return Table("Learning curve", ["model", "training pairs", *_TOPS], rows)


def check_plot(path: Path) -> None:
    """Refuse a plot that could not be drawn, before the experiments are run."""
    require("train", "matplotlib")
    if path.suffix.lower() not in _PLOT_SUFFIXES or path.is_dir():
        raise InputError(f"{path}: a plot's name must end in {', '.join(_PLOT_SUFFIXES)}")


def plot_curves(curves: Curves, path: Path) -> None:
    """Draw coverage against the number of training pairs."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6.4, 4.2), layout="constrained")
    axes = figure.subplots()
    for (model, curve), style in zip(curves.items(), ("o-", "s--"), strict=False):
        columns: Sequence[Sequence[float]] = [
            *zip(*(s.headline for s in curve.values()), strict=True)
        ]
        for number, (top, column) in enumerate(zip(_TOPS, columns, strict=True)):
            axes.plot(list(curve), column, style, color=f"C{number}", label=f"{model}, {top}")
    sizes = sorted({size for curve in curves.values() for size in curve})
    axes.set(xscale="log", xlabel="Training pairs", ylabel="Coverage (%)")
    axes.set_xticks(sizes, [f"{size:,}" for size in sizes])
    axes.minorticks_off()
    axes.grid(alpha=0.3)
    figure.legend(loc="outside upper center", ncols=3, frameon=False, reverse=True)
    with replacing(path) as scratch:
        figure.savefig(scratch, dpi=120)

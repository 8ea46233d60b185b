"""Recipes of kind "checker": the model that says which findings an editor would act on.

Each question has a logistic regression, drawn towards the recipe's prior weights, since verdicts
are few. Which short forms need a definition is learned without judging too: one whose definition is
hidden is a positive, and one that an author uses and never defines is mostly a negative.
"""

import gzip
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from acronymist._results import Analysis
from acronymist.evaluation.findings import (
    Verdict,
    read_verdicts,
    with_hidden_definitions,
    works_of_split,
)
from acronymist.identify.defaults import default_finder
from acronymist.inventory.inventory import default_inventory
from acronymist.inventory.vectors import default_vectors, unit
from acronymist.readers.works import Work
from acronymist.system.encoding import read_text
from acronymist.system.model_folder import writing_model
from acronymist.system.progress import say
from acronymist.tasks.analysing import analysed_works
from acronymist.tasks.check.checker import RULES
from acronymist.tasks.check.findings import Problem, Signals
from acronymist.tasks.check.manuscript import Manuscript
from acronymist.tasks.check.model import FIELDS_FILE, KIND, MIDDLE, USAGE_FILE, Model
from acronymist.tasks.check.settings import Settings, names_of
from acronymist.training.recipe import Run
from acronymist.training.resources.usage import counts_of

Weights = dict[str, dict[str, float]]


@dataclass(frozen=True)
class CheckerRecipe:
    """The recipe's settings. Its comments explain them."""

    works: str
    judged: str
    labels: str
    familiar: str
    fields: dict[str, list[str]]
    priors: Weights
    threshold: float = 0.5
    spread: float = 1.0
    hidden_weight: float = 0.3
    unjudged_weight: float = 0.3
    sharpness: float = 15.0
    min_documents: int = 3


class Example(NamedTuple):
    """A problem with its label. Its `origin` is "judged", "hidden" or "unjudged"."""

    work: str
    question: str
    form: str
    signals: Signals
    is_right: bool
    origin: str
    weight: float = 1.0


def train(run: Run) -> None:
    """Count the corpus, gather the examples of the `dev` works, and fit the weights."""
    recipe = run.settings(CheckerRecipe)
    write_model(run, recipe, run.work / "priors", recipe.priors)
    model = Model(run.work / "priors")
    examples: list[Example] = []
    for name, work in works_of_split(run.files([recipe.works])[0], "dev"):
        say(f"reading {name}")
        analyses = _analyses(work)
        examples += judged_examples(
            name, _manuscript(work, analyses, model), verdicts_of(run, recipe, name)
        )
        for forms, hidden in with_hidden_definitions(work, analyses):
            examples += hidden_examples(name, _manuscript(hidden, _analyses(hidden), model), forms)
    write_model(run, recipe, run.model, fitted(examples, recipe))


def verdicts_of(run: Run, recipe: CheckerRecipe, work: str) -> list[Verdict]:
    """Return all that judges have said of a work's findings."""
    files = [*run.files([recipe.judged]), run.recipe.parent / recipe.labels]
    return [verdict for file in files for verdict in read_verdicts(file, {work})]


def _analyses(work: Work) -> list[Analysis]:
    return next(analysed_works(work, default_finder(), 1, whole=True))[1]


def _manuscript(work: Work, analyses: Sequence[Analysis], model: Model) -> Manuscript:
    return Manuscript(work, analyses, Settings(), model, default_inventory())


def judged_examples(
    name: str, manuscript: Manuscript, verdicts: list[Verdict]
) -> Iterator[Example]:
    """Yield a work's problems that have verdicts, and the undefined forms that have none."""
    for rule, find_problems in RULES.items():
        rivals = defaultdict(list)
        for problem in filter(lambda each: each.signals, find_problems(manuscript)):
            rivals[problem.form].append(problem)
        for form, problems in rivals.items():
            own = [each for each in verdicts if each.short == form and each.rule in names_of(rule)]
            for verdict in own:
                problem = _meant(manuscript, problems, verdict)
                question, signals = problem.question or rule, problem.signals or {}
                yield Example(
                    name, question, form, signals, verdict.is_right, "judged", 1 / len(own)
                )
            if rule == "undefined" and not (own or problems[0].question):
                yield Example(name, rule, form, problems[0].signals or {}, False, "unjudged")


def _meant(manuscript: Manuscript, problems: list[Problem], verdict: Verdict) -> Problem:
    """Return the problem at the place that was judged, or else the first."""
    for problem in problems if len(problems) > 1 else ():
        place = manuscript.locate(problem.spans[0])
        if place.path.endswith(verdict.file) and place.line == verdict.line:
            return problem
    return problems[0]


def hidden_examples(name: str, manuscript: Manuscript, forms: set[str]) -> Iterator[Example]:
    """Yield the problems of the short forms whose definitions are hidden."""
    for problem in RULES["undefined"](manuscript):
        if problem.form in forms and not problem.question:
            yield Example(name, "undefined", problem.form, problem.signals or {}, True, "hidden")


def fitted(examples: Iterable[Example], recipe: CheckerRecipe) -> Weights:
    """Return each question's likeliest weights."""
    worth = {"judged": 1.0, "hidden": recipe.hidden_weight, "unjudged": recipe.unjudged_weight}
    asked = defaultdict(list)
    for each in examples:
        asked[each.question].append(each._replace(weight=each.weight * worth[each.origin]))
    return {
        question: _regression(asked[question], prior, recipe.spread)
        for question, prior in recipe.priors.items()
    }


def _regression(
    examples: list[Example], prior: Mapping[str, float], spread: float
) -> dict[str, float]:
    names = sorted({*prior, *(name for each in examples for name in each.signals)})
    rows = [[{"bias": 1, **each.signals}.get(name, 0) for name in names] for each in examples]
    table = np.array(rows, float).reshape(-1, len(names))
    labels, worth = (
        np.array([getattr(e, key) for e in examples], float) for key in ("is_right", "weight")
    )
    expected = np.array([prior.get(name, 0.0) for name in names])
    # A signal that the recipe expects nothing of needs more evidence.
    stiffness = np.array([1 if name in prior else 4 for name in names]) / spread**2

    def cost(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds, away = table @ weights, weights - expected
        total = worth @ (np.logaddexp(0, odds) - labels * odds) + stiffness @ away**2 / 2
        return total, table.T @ (worth * (expit(odds) - labels)) + stiffness * away

    best = minimize(cost, expected, jac=True, method="L-BFGS-B").x
    return {name: round(float(weight), 3) for name, weight in zip(names, best, strict=True)}


def write_model(run: Run, recipe: CheckerRecipe, path: Path, weights: Weights) -> None:
    """Write a model folder with these weights."""
    files = {field: run.files(patterns) for field, patterns in recipe.fields.items()}
    counts = {field: [counts_of(file, run.work) for file in own] for field, own in files.items()}
    familiar = tomllib.loads(read_text(run.recipe.parent / recipe.familiar))
    sources = [
        *(file for own in files.values() for file in own),
        *run.files([recipe.works, recipe.judged]),
        *(run.recipe.parent / name for name in (recipe.labels, recipe.familiar)),
    ]
    facts = {
        **run.facts(sources),
        "threshold": recipe.threshold,
        "sharpness": recipe.sharpness,
        "documents": {field: sum(c["documents"] for c in own) for field, own in counts.items()},
        "weights": weights,
        "names": " ".join(familiar["names"].split()),
        "known": {field: " ".join(familiar["known"][field].split()) for field in files},
    }
    with writing_model(path, KIND, facts) as folder:
        table = "".join(_usage_lines(counts, recipe.min_documents))
        (folder / USAGE_FILE).write_bytes(gzip.compress(table.encode(), mtime=0))
        np.savez(folder / FIELDS_FILE, allow_pickle=False, **_topics(counts))


def _usage_lines(counts: Mapping[str, list[dict[str, Any]]], least: int) -> Iterator[str]:
    columns = [
        sum((Counter(each[key]) for each in own), Counter())
        for own in counts.values()
        for key in ("used", "defined")
    ]
    for form, total in sorted(sum(columns[::2], Counter()).items()):
        if total >= least and form.isprintable():
            yield f"{form}\t{' '.join(str(column[form]) for column in columns)}\n"


def _topics(counts: Mapping[str, list[dict[str, Any]]]) -> dict[str, Any]:
    """Return the direction in which each source's words lie from those of all the fields."""
    topic = default_vectors().topic
    own = {field: np.array([topic(c["words"]) for c in some]) for field, some in counts.items()}
    middle = np.mean([rows.mean(axis=0) for rows in own.values()], axis=0)
    directions = {field: np.array(list(map(unit, rows - middle))) for field, rows in own.items()}
    return {**directions, MIDDLE: middle}

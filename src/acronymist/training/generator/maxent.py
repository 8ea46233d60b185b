"""Fitting a maximum-entropy classifier with inequality constraints (Kazama and Tsujii, 2003).

Letting each feature's expected count miss its observed one by at most a width is the dual of an
L1 penalty of that width. scikit-learn's one solver for that, SAGA, converges more slowly here.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Matrix = NDArray[np.float64]

_STEPS_PER_ROUND, _MAX_ROUNDS = 20, 50
_TOLERANCE = 2e-3


def fit_maxent(rows: csr_array, labels: NDArray[np.intp], classes: int, width: float) -> Matrix:
    """Return the weights, by feature and class, that maximise the penalised log-likelihood.

    The method is accelerated proximal descent, with each weight's step scaled to its curvature.
    """
    problem = _Problem(rows, labels, classes, width)
    weights = np.zeros((rows.shape[1], classes))
    objective = np.inf
    for _ in range(_MAX_ROUNDS):
        previous = objective
        weights, objective = problem.descend(weights)
        if abs(previous - objective) < _TOLERANCE * objective:
            break
    return weights


class _Problem:
    def __init__(
        self, rows: csr_array, labels: NDArray[np.intp], classes: int, width: float
    ) -> None:
        self._rows, self._width = rows, width
        self._targets = np.eye(classes)[labels]
        self._step = 1.0

    def _loss(self, scores: Matrix) -> tuple[float, Matrix]:
        """Return the negative log-likelihood, and each row's probabilities."""
        odds = np.exp(scores.clip(max=200))
        totals = odds @ np.ones(odds.shape[1])
        return np.log(totals).sum() - np.vdot(scores, self._targets), odds / totals[:, None]

    def descend(self, weights: Matrix) -> tuple[Matrix, float]:
        """Take a round of steps, and return the weights with their objective."""
        scores = self._rows @ weights
        loss, probabilities = self._loss(scores)
        curvature = self._rows.T @ (probabilities * (1 - probabilities)) + 0.5
        ahead, scores_ahead = weights, scores
        self._step *= 2
        for count in range(_STEPS_PER_ROUND):
            moved, moved_scores, loss = self._move(ahead, scores_ahead, curvature)
            momentum = (count + 1) / (count + 3)
            ahead = moved + momentum * (moved - weights)
            scores_ahead = moved_scores + momentum * (moved_scores - scores)
            weights, scores = moved, moved_scores
        return weights, loss + self._width * np.abs(weights).sum()

    def _move(
        self, weights: Matrix, scores: Matrix, curvature: Matrix
    ) -> tuple[Matrix, Matrix, float]:
        """Take one proximal step, shortened until the loss falls as its model says."""
        loss, probabilities = self._loss(scores)
        gradient = self._rows.T @ (probabilities - self._targets)
        while True:
            pull = weights * curvature / self._step - gradient
            moved = (pull - pull.clip(-self._width, self._width)) * self._step / curvature
            change, moved_scores = moved - weights, self._rows @ moved
            moved_loss, _ = self._loss(moved_scores)
            bound = np.vdot(change, gradient + change * curvature / (2 * self._step))
            if moved_loss <= loss + bound + 1e-6:
                return moved, moved_scores, moved_loss
            self._step /= 1.5

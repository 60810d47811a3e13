"""Fitting the referee's weights to labelled places."""

from collections.abc import Sequence

import numpy as np
from examples import Example

from trainer.judge.evidence import Figures

_UNLISTED_SHARE = 0.125
_MISLABELLED = 0.005


def fit(cases: Sequence[tuple[Example, list[Figures]]], names: Sequence[str]) -> dict[str, float]:
    """Logistic regression in which a place's odds are the sum over its explanations."""
    rows = [(example.mistaken, figures, example.weight) for example, figures in cases]
    # Other players will say words that are in no list, so each mistake also counts without its rivals.
    rows += [
        (True, figures[-1:], _UNLISTED_SHARE * weight)
        for mistaken, figures, weight in rows
        if mistaken and "other" in figures[-1]
    ]
    table = np.array(
        [[each.get(name, 0) for name in names] for _, figures, _ in rows for each in figures], float
    )
    owners = np.repeat(np.arange(len(rows)), [len(figures) for _, figures, _ in rows])
    firsts = np.flatnonzero(np.diff(owners, prepend=-1))
    labels, counts = (np.array([row[column] for row in rows], float) for column in (0, 2))
    slopes = np.array([name.startswith("+") for name in names])
    prior, pull = np.where(slopes, 0.5, -8.0), np.where(slopes, 2.0, 0.05)

    weights = prior.copy()
    for step_number in range(200):
        scores = np.einsum("rn,n->r", table, weights)
        doubt = np.logaddexp.reduceat(scores, firsts)
        chance = 1 / (1 + np.exp(-np.clip(doubt, -40, 40)))
        slope = np.add.reduceat(table * np.exp(scores - doubt[owners])[:, None], firsts)
        # Once the fit is near, a place that flatly contradicts it is probably mislabelled.
        agrees = np.abs(1 - labels - chance)
        trust = counts * (agrees / (agrees + _MISLABELLED) if step_number > 100 else 1)
        gradient = (trust * (chance - labels)) @ slope + pull * (weights - prior)
        curvature = (slope.T * (trust * chance * (1 - chance))) @ slope + np.diag(pull + 0.3)
        free = ~(slopes & (weights <= 0) & (gradient > 0))
        step = np.linalg.solve(curvature[np.ix_(free, free)], gradient[free])
        weights[free] -= 0.3 * step / max(1.0, np.abs(step).max())
        weights[slopes] = np.maximum(weights[slopes], 0)
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}


def fit_both(found: Sequence[Example]) -> tuple[dict[str, float], dict[str, float]]:
    names = sorted({name for example in found for figures in example.by_sound for name in figures})
    by_sound = fit([(example, example.by_sound) for example in found], names)
    return by_sound, fit([(example, example.weighed) for example in found if example.weighed], names)

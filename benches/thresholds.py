"""NumPy baselines for the `thresholds` lab; one JSON line per workload (CPU time).

Data: K equal bins on [0, 1] with midpoints x. Groups have shares 0.8 and 0.2, masses
proportional to exp(-(x - mean)^2 / (2 * 0.15^2)) with means 0.65 and 0.45, and
eta = sigmoid(12 (x - 0.45)). Building these tables is not timed; prefix sums are.

fair_frontier: K = 1000, c = 0.8. Best utility under demographic parity and under equal
    opportunity at 101 slacks from 0 to 0.5.
subsidy_map: K = 1000, prize 1, costs 5 and 10. Accuracy, both burdens and both welfares
    at 101 subsidies of group 1 (0 to 0.8) by 1001 thresholds (0 to 1.5).
"""

import numpy as np
from harness import report
from numpy.typing import NDArray

Array = NDArray[np.float64]
K = 1000
EDGES = np.linspace(0, 1, K + 1)
X = (EDGES[1:] + EDGES[:-1]) / 2
SHARE = (0.8, 0.2)
MASS = np.exp(-0.5 * ((X - np.array([[0.65], [0.45]])) / 0.15) ** 2)
MASS /= MASS.sum(1, keepdims=True)
ETA = 1 / (1 + np.exp(-12 * (X - 0.45)))


def prefix(values: Array) -> Array:
    return np.concatenate(([0.0], np.cumsum(values)))


def fair_frontier() -> Array:
    """With two groups a binding slack fixes the gap, leaving one concave search."""
    slacks = np.linspace(0, 0.5, 101)[:, None]
    value = [prefix((s * m * (ETA - 0.8))[::-1]) for s, m in zip(SHARE, MASS)]
    curves = []
    for weight in (MASS, MASS * ETA):
        level = [prefix(w[::-1] / w.sum()) for w in weight]
        free = level[0][value[0].argmax()] - level[1][value[1].argmax()]
        gap = np.clip(free, -slacks, slacks)
        best = [
            (value[g] + np.interp(level[g] + sign * gap, level[1 - g], value[1 - g], -np.inf, -np.inf)).max(1)
            for g, sign in ((0, -1), (1, 1))
        ]
        curves.append(np.maximum(*best))
    return np.array(curves)


def shortfall(mass: Array, t: Array) -> Array:
    """Integral of max(t - x, 0) against the binned mass."""
    below = prefix(mass)
    area = prefix(below[:-1] + mass / 2) / K
    k = np.clip(t * K, 0, K).astype(np.intp)
    u = np.maximum(t - EDGES[k], 0)
    result: Array = area[k] + u * (below[k] + u * np.append(mass * K / 2, 0)[k])
    return result


def subsidy_map() -> list[Array]:
    t = np.linspace(0, 1.5, 1001)
    prices = (np.array([[5.0]]), 10 * (1 - np.linspace(0, 0.8, 101)[:, None]))
    accuracy, rest = np.zeros((101, 1001)), []
    for share, mass, price in zip(SHARE, MASS, prices):
        pos, cut = mass * ETA, t - 1 / price
        accuracy += np.interp(cut, EDGES, share * (pos.sum() + prefix(mass - 2 * pos)))
        rest.append(price * shortfall(pos / pos.sum(), t))
        rest.append(1 - price * (shortfall(mass, t) - shortfall(mass, cut)))
    return [accuracy, *rest]


if __name__ == "__main__":
    tables = {"edges": EDGES, "shares": SHARE, "masses": MASS, "eta": ETA}
    report(fair_frontier, "2 groups x 1000 bins, 2 constraints x 101 slacks", tables)
    report(subsidy_map, "2 groups x 1000 bins, 101 subsidies x 1001 thresholds", tables)

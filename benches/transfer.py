"""NumPy baselines for the `transfer` lab; one JSON line per workload (CPU time).

Data: the covariate DAG with n = 20000 people, x1 ~ U(-1, 1), four standard normal noises
each, sigma2 = 0.15, sigma3 = 0.1, curve 0.8, up = down = 0.25 and the fixed score
sigmoid(3.8 x1 + 5.2 x2 + 0.2 x3). Drawing the random numbers is not timed.

dag_bounds: score everyone, build the source and all 201 induced histograms on K = 200
    equal score bins, then both error curves and the bounds 3.3.1, 3.3.4, 3.3.5, 3.3.6
    for every threshold and 3.4.2 for the two optima.
credit_rounds: n = 20000 scores q ~ U(0, 1), alpha_d = 0.1, alpha_y = 0.005, 201
    thresholds, 20 rounds. Each round computes both expected error curves, deploys the
    source optimum and updates q with labels taken from pre-drawn uniforms.
"""

import numpy as np
from harness import SEED, report
from numpy.typing import NDArray

Array = NDArray[np.float64]
Index = NDArray[np.intp]
N, K = 20_000, 200
RNG = np.random.default_rng(SEED)
X1, NOISE = RNG.uniform(-1, 1, N), RNG.normal(size=(4, N))
Q0, COINS = RNG.random(N), RNG.random((20, N))


def prefix(values: NDArray[np.floating | np.integer]) -> Array:
    out = np.zeros((*values.shape[:-1], values.shape[-1] + 1))
    np.cumsum(values, -1, out=out[..., 1:])
    return out


def bins(score: Array) -> Index:
    return np.minimum((score * K).astype(np.intp), K - 1)


def observe(x1: Array, noise: Array) -> tuple[Index, Index]:
    x2 = 1.2 * x1 + 0.15 * noise[0]
    k = bins(1 / (1 + np.exp(-3.8 * x1 - 5.2 * x2 - 0.2 * (0.1 * noise[1] - 0.8 * x1 * x1))))
    return k, k + K * (x2 > 0)


def dag_bounds() -> tuple[object, ...]:
    old, cell = observe(X1, NOISE[:2])
    up, down = (observe(X1 + move, NOISE[2:])[1] for move in (0.25, -0.25))
    row, size = (old + 1) * 2 * K, (K + 1) * 2 * K
    change = np.bincount(row + down, minlength=size) - np.bincount(row + up, minlength=size)
    change[: 2 * K] = np.bincount(up, minlength=2 * K)
    induced = change.reshape(K + 1, 2, K).cumsum(0) / N
    source = np.bincount(cell, minlength=2 * K).reshape(2, K) / N
    cs, ci = prefix(source), prefix(induced)
    es = cs[1] - cs[0] + cs[0, -1]
    cross = ci[:, 1] - ci[:, 0] + ci[:, 0, -1:]
    ei, cdf = cross.diagonal(), ci[:, 0] + ci[:, 1]
    s, t, shift = es.argmin(), ei.argmin(), cdf - cs.sum(0)
    tv_y, seen = abs(ci[:, 1, -1] - cs[1, -1]), source > 0
    kept = induced[[s, t]][:, seen]
    sd, rho = np.sqrt((kept**2 / source[seen]).sum(1) - kept.sum(1) ** 2), 1 - kept.sum(1)
    return (
        es,
        ei,
        es + (cross + es).min(1) + np.ptp(shift, axis=1),
        ((cross + cross[t]).min(1) + ei + cross[t]) / 2 + np.ptp(cdf - cdf[t], axis=1),
        (tv_y - abs(shift.diagonal())) / 2,
        (tv_y - abs(np.diff(shift)).sum(1) / 2) / 2,
        np.sqrt(es[t]) * sd.sum() + rho[0] + rho[1] * es[t],
    )


def credit_rounds() -> list[tuple[Array, Array]]:
    """alpha_d > alpha_y, so nobody crosses the threshold: sums per bin are enough."""
    q, curves = Q0, []
    for coins in COINS:
        k = bins(q)
        count, total = prefix(np.bincount(k, minlength=K) * 1.0), prefix(np.bincount(k, q, K))
        good, bad = np.minimum(q * 1.105, 1), np.minimum(q * 1.095, 1)
        rise = prefix(np.bincount(k, bad + q * (good - bad), K))
        fall = prefix(np.bincount(k, q * (0.895 + 0.01 * q), K))
        es = (N - count - total[-1] + 2 * total) / N
        curves.append((es, (N - count - rise[-1] + rise + fall) / N))
        q = np.clip(q * (0.895 + 0.2 * (k >= es.argmin()) + 0.01 * (coins < q)), 1e-6, 1)
    return curves


if __name__ == "__main__":
    report(dag_bounds, "20000 people, 201 thresholds", {"causes": X1, "noise": NOISE})
    report(credit_rounds, "20000 people, 201 thresholds, 20 rounds", {"scores": Q0, "luck": COINS})

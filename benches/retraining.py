"""NumPy baselines for the `retraining` lab; one JSON line per workload (CPU time).

Credit data: n = 18000, d = 10, labels alternate 0 and 1, x = N(0, I) + (y - 1/2) m with
m = linspace(1, 0.1, 10). The first 3 features are strategic, only people with y = 1
respond, eps = 0.8, ridge = 0.01. Drawing the data is not timed. Run with one BLAS thread.

credit_rrm: the initial fit, then 25 exact retrainings (warm-started Newton until every
    gradient entry is below 1e-9; faster here than scikit-learn's solvers).
credit_rgd: 500 gradient steps of size 1 from zero, the data responding before each.
coin_phase_map: 200 rounds of repeated gradient descent on the coin (mu = 0.1, start 0)
    for 256 eps in [-3, 2] by 256 step sizes in [0.01, 1].
"""

import numpy as np
from harness import SEED, report
from numpy.typing import NDArray

Array = NDArray[np.float64]
N, D, EPS = 18_000, 10, 0.8
Y = np.arange(N) % 2.0
FEATURES = np.random.default_rng(SEED).normal(size=(D, N)) + np.outer(np.linspace(1, 0.1, D), Y - 0.5)
X = np.vstack([FEATURES, np.ones(N), Y])  # the last row says who responds
RIDGE = np.append(np.full(D, 0.01), 0)
MASK = (np.arange(D + 1) < 3) * EPS


def gradient(shift: Array, theta: Array) -> tuple[Array, Array]:
    """The response has rank one, so the data is never rewritten."""
    p = 1 / (1 + np.exp(np.append(-theta, shift @ theta) @ X))
    g = X @ (p - Y) / N
    return g[:-1] - shift * g[-1] + RIDGE * theta, p


def credit_rrm() -> Array:
    theta = np.zeros(D + 1)
    for _ in range(26):
        shift = MASK * theta
        lift = np.column_stack([np.eye(D + 1), -shift])
        last = 0.0
        while True:
            g, p = gradient(shift, theta)
            size = abs(g).max()
            if size < 1e-9:
                break
            if size > 0.03 * last:  # keep the Hessian while it still gains a factor 30 a step
                scaled = X * np.sqrt(p * (1 - p) / N)
                hessian = lift @ (scaled @ scaled.T) @ lift.T + np.diag(RIDGE)
            theta, last = theta - np.linalg.solve(hessian, g), size
    return theta


def credit_rgd() -> Array:
    theta = np.zeros(D + 1)
    for _ in range(500):
        theta = theta - gradient(MASK * theta, theta)[0]
    return theta


def coin_phase_map() -> Array:
    eps = np.linspace(-3, 2, 256)
    pull = 2 * np.linspace(0.01, 1, 256)[:, None]
    theta, work = np.zeros((256, 256)), np.empty((256, 256))
    for _ in range(200):
        np.multiply(theta, eps, out=work)
        work += 0.1
        np.clip(work, -0.5, 0.5, out=work)
        work -= theta
        work *= pull
        theta += work
        np.clip(theta, -0.5, 0.5, out=theta)
    return theta


if __name__ == "__main__":
    people = {"features": FEATURES, "defaults": Y}
    # Both sides stop at a gradient of 1e-9, and the least curvature is no less than the ridge.
    report(credit_rrm, "18000 x 10, 25 rounds", people, repeats=11, tolerance=1e-7)
    report(credit_rgd, "18000 x 10, 500 steps", people, repeats=11, tolerance=1e-7)
    report(coin_phase_map, "256 x 256, 200 rounds", {}, repeats=11)

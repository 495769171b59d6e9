"""NumPy timings for the `improvement` lab; run on one thread (OMP_NUM_THREADS=1).

Data: n people, 14 standard normal features (4 improvable, 5 manipulable, 5 immutable),
y = sign(0.5 * sum(improvable) + 0.3 * sum(immutable) + N(0,1)); then 0.3 * y is added to each
manipulable feature. Cost matrix: diagonal 1 (improvable) and 0.2 (manipulable), 0.02 elsewhere.
Budget 1, ridge 0.01, lambda 0.2, smoothing 1e-3, float64; Newton stops at max |gradient| < 1e-8.
respond_and_score: the three best responses (new values of the features each may change) and the
    five metrics, for the fitted static rule.
four_trainers_cv: ST, DF, MP and CA fitted and scored on 5 folds (row number mod 5); each fold
    starts from the answers of the one before.
lambda_sweep: ST from zero, then CA at 25 warm-started log-spaced lambdas in [0.01, 10], each scored.
"""

import numpy as np
from harness import SEED, report
from numpy.typing import NDArray

Array = NDArray[np.float64]
D, BUDGET, RIDGE, LAMBDA, EPS = 14, 1.0, 0.01, 0.2, 1e-3
COST = np.diag([0.98] * 4 + [0.18] * 5) + 0.02
BLOCKS = (slice(0, 4), slice(4, 9), slice(0, 9))  # improving, manipulating, unconstrained
EASE = np.zeros((3, D + 1, D + 1))  # inverse of each cost block, padded with zeros
for ease, block in zip(EASE, BLOCKS):
    ease[block, block] = np.linalg.inv(COST[block, block])
KEPT = np.r_[0:4, 9 : D + 1]


def population(n: int) -> tuple[Array, Array]:
    """Features by row, people by column, with a last row of ones."""
    rng = np.random.default_rng(SEED)
    z = rng.standard_normal((D + 1, n))
    y = np.sign(0.5 * z[:4].sum(0) + 0.3 * z[9:D].sum(0) + z[D])
    z[4:9] += 0.3 * y
    z[D] = 1
    return z, y


def reach(t: Array, eps: float = EPS) -> Array:
    return BUDGET * np.sqrt(EASE @ t @ t + eps**2)


def metrics(s: Array, good: NDArray[np.bool_], t: Array) -> list[float]:
    now, count, n = s >= 0, np.count_nonzero, len(s)
    up, gamed, free = (s >= -r for r in reach(t, 0))
    errors = [count(a != good) / n for a in (now, gamed, free)]
    return [*errors, count(up & ~good) / (n - count(good)), (count(up) - count(now)) / n]


def logistic(margin: Array) -> tuple[float, Array]:
    """Mean of log(1 + exp(-margin)), and sigmoid(-margin); margins here are far from overflow."""
    e = np.exp(-margin)
    total = 1 + e
    return float(np.log(total).mean()), e / total


def newton(z: Array, y: Array, t: Array, lam: float = 0.0) -> Array:
    """Minimises over (w, c), c = b + manipulation reach; lam = 0 is plain logistic regression."""
    ridge, n = np.r_[np.full(len(t) - 1, RIDGE), 0], len(y)

    def evaluate(t: Array) -> tuple[float, Array, Array]:
        m = t @ z
        value, a = logistic(y * m)
        extra, e = logistic(m + np.dot(reach(t), (1, -1, 0))) if lam else (0.0, a)
        return value + lam * extra + ridge @ t**2 / 2, a, e

    value, a, e = evaluate(t)
    for _ in range(200):
        g = ridge * t - z @ (y * a + lam * e if lam else y * a) / n
        if lam:
            norm, pull = reach(t)[:2, None] / BUDGET, lam * e.mean()
            u = EASE[:2] @ t / norm
            v = BUDGET * (u[0] - u[1])
            g -= pull * v
        if abs(g).max() < 1e-8:
            return t
        k = lam * e * (1 - e) if lam else 0.0
        scaled = z * np.sqrt(a * (1 - a) + k)
        h = scaled @ scaled.T / n + np.diag(ridge)
        if lam:
            cross = np.outer(z @ k / n + np.mean(k) / 2 * v, v)
            bend = pull * BUDGET * (EASE[:2] - u[:, :, None] * u[:, None]) / norm[:, None]
            h += cross + cross.T + bend[1]
            if np.linalg.eigvalsh(h - bend[0])[0] > 0:
                h -= bend[0]
        step = np.linalg.solve(h, g)
        while (trial := evaluate(t - step))[0] > value - 1e-4 * g @ step + 1e-15:
            step /= 2
        t, (value, a, e) = t - step, trial
    raise RuntimeError("Newton did not converge")


def shifted(t: Array, response: int) -> Array:
    rule: Array = np.r_[t[:-1], t[-1] - reach(t)[response]]
    return rule


def respond_and_score(z: Array, good: NDArray[np.bool_], t: Array, out: list[Array]) -> object:
    s = t @ z
    for block, u, r, moved in zip(BLOCKS, EASE @ t, reach(t, 0), out):
        np.multiply((u[block] / -(u @ t))[:, None], s * ((s < 0) & (s >= -r)), out=moved)
        moved += z[block]
    return metrics(s, good, t)


def four_trainers_cv(z: Array, y: Array) -> object:
    st, df, ca, rows = np.zeros(D + 1), np.zeros(D + 1), None, []
    for k in range(5):
        train = np.arange(len(y)) % 5 != k
        zt, yt, test, good = z.compress(train, axis=1), y[train], z[:, k::5].copy(), y[k::5] > 0
        st = newton(zt, yt, st)
        df[KEPT] = newton(zt[KEPT], yt, df[KEPT])
        ca = newton(zt, yt, st if ca is None else ca, LAMBDA)
        rows += [metrics(t @ test, good, t) for t in (st, df, shifted(st, 2), shifted(ca, 1))]
    return rows


def lambda_sweep(z: Array, y: Array) -> object:
    t, good, rows = newton(z, y, np.zeros(D + 1)), y > 0, []
    for lam in np.geomspace(0.01, 10, 25):
        t = newton(z, y, t, lam)
        rule = shifted(t, 1)
        rows.append(metrics(rule @ z, good, rule))
    return rows


def inputs(z: Array, y: Array) -> dict[str, object]:
    return {"features": z[:D], "labels": y, "costs": COST}


if __name__ == "__main__":
    z, y = population(100_000)
    static, buffers = newton(z, y, np.zeros(D + 1)), [np.empty_like(z[block]) for block in BLOCKS]
    report(
        respond_and_score,
        "100000 x 14",
        {**inputs(z, y), "rule": static},
        arguments=(z, y > 0, static, buffers),
        repeats=101,
        expected=lambda rates: (rates, buffers),
    )
    for work, people, repeats in ((four_trainers_cv, 48_842, 9), (lambda_sweep, 2_000, 21)):
        z, y = population(people)
        report(work, f"{people} x 14", inputs(z, y), arguments=(z, y), repeats=repeats)

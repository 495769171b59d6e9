"""Times a baseline, and writes down its inputs and results for the Rust workload of the same name."""

import argparse
import json
import statistics
import time
from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

PARSER = argparse.ArgumentParser(description="Prints one JSON line per workload, with its median CPU time.")
PARSER.add_argument("names", nargs="*", help="only the workloads whose lab/name contains one of these")
PARSER.add_argument("--cases", type=Path, help="the folder in which to write inputs and results")
PARSER.add_argument("--seed", type=int, default=0)
OPTIONS = PARSER.parse_args()
LAB = Path(PARSER.prog).stem
SEED: int = OPTIONS.seed


def flat(value: object) -> NDArray[np.float64]:
    """Numbers, arrays, and lists or tuples of these, one after the other and row by row."""
    if isinstance(value, list | tuple):
        return np.concatenate([flat(part) for part in value])
    return np.asarray(value, np.float64).ravel()


def write_case(path: Path, arrays: Mapping[str, object]) -> None:
    """Each array is a line with its name and length, then its little-endian doubles."""
    with path.open("wb") as file:
        for name, value in arrays.items():
            numbers = flat(value).astype("<f8")
            file.write(f"{name} {numbers.size}\n".encode() + numbers.tobytes())


def report(
    work: Callable[..., object],
    size: str,
    inputs: Mapping[str, object],
    *,
    arguments: tuple[object, ...] = (),
    repeats: int = 51,
    expected: Callable[[object], object] = lambda returned: returned,
    tolerance: ArrayLike = 1e-9,
) -> None:
    """Ours must give `expected(work(*arguments))`, within one absolute tolerance or one for each number."""
    if not any(part in f"{LAB}/{work.__name__}" for part in OPTIONS.names or [""]):
        return
    times = []
    for _ in range(repeats + 1):
        start = time.process_time()
        work(*arguments)
        times.append(1e3 * (time.process_time() - start))
    if OPTIONS.cases:
        results = flat(expected(work(*arguments)))
        checks = {"expected": results, "tolerance": np.broadcast_to(flat(tolerance), results.shape)}
        write_case(OPTIONS.cases / f"{LAB}.{work.__name__}", {**inputs, **checks})
    print(json.dumps({"workload": work.__name__, "size": size, "median_ms": round(statistics.median(times[1:]), 4)}))

"""Times the native side of a benchmark, one call a request, so that the two sides can alternate.

Reads lines of JSON, {"job": NAME, "set": PATH_PREFIX, ...options}, and answers
each with {"seconds": ..., ...results}. Loading and preparing are never timed.
"""

import functools
import json
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Timed = Callable[[], dict[str, Any]]


def load(path: str) -> tuple[list[NDArray], NDArray]:
    data = np.load(path)
    return np.split(data["X"].astype(np.float64), np.cumsum(data["lengths"])[:-1]), data["y"]


def ltlda(train: tuple, _: tuple, **options: Any) -> Timed:
    from reference import fit_ltlda

    return lambda: {"objective": fit_ltlda(*train, **options).objective[-1]}


def ltlda_predict(train: tuple, test: tuple, **options: Any) -> Timed:
    from reference import fit_ltlda

    model = fit_ltlda(*train, **options)
    return lambda: {"accuracy": np.mean([model.predict(x) == y for x, y in zip(*test)])}


JOBS = {job.__name__: job for job in (ltlda, ltlda_predict)}


@functools.lru_cache(1)
def prepare(request: str) -> Timed:
    options = json.loads(request)
    job, prefix = options.pop("job"), options.pop("set")
    return JOBS[job](load(f"{prefix}_TRAIN.npz"), load(f"{prefix}_TEST.npz"), **options)


for line in sys.stdin:
    timed = prepare(line)
    begin = time.perf_counter()
    result = timed()
    print(json.dumps({"seconds": time.perf_counter() - begin, **result}), flush=True)

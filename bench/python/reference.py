"""LT-LDA, SDA and AGLDA in NumPy, SciPy and Numba: the numerical oracle and the native speed baseline."""

from dataclasses import dataclass

import numba
import numpy as np
import scipy.linalg
import scipy.sparse
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
MAX_ITERATIONS = 30
TOLERANCE = 1e-4
MIN_RIDGE = 1e-6
MIN_SHARE = 1e-7


@numba.njit
def segment(cost: Floats, warp: float, stage: Ints) -> float:
    """Eq. (1) in O(frames * stages). Fills `stage` and returns the path's cost."""
    frames, stages = cost.shape
    cap = int(np.ceil(warp * frames / stages))
    best = np.full(frames + 1, np.inf)
    best[0] = 0.0
    start = np.empty((stages, frames + 1), np.int64)
    total = np.zeros(frames + 1)
    entry = np.empty(frames + 1)
    window = np.empty(frames + 1, np.int64)
    for j in range(stages):
        for t in range(frames):
            total[t + 1] = total[t] + cost[t, j]
            entry[t] = best[t] - total[t]
        best[0] = np.inf
        head = tail = 0
        for t in range(1, frames + 1):
            while tail > head and entry[window[tail - 1]] >= entry[t - 1]:
                tail -= 1
            window[tail] = t - 1
            tail += 1
            if window[head] < t - cap:
                head += 1
            start[j, t] = window[head]
            best[t] = entry[window[head]] + total[t]
    end = frames
    for j in range(stages - 1, -1, -1):
        stage[start[j, end] : end] = j
        end = start[j, end]
    return best[frames]


@numba.njit
def learn_template(x: Floats, bounds: Ints, stage: Ints, stages: int, warp: float) -> bool:
    """Algorithm 1 for one class, from the alignment in `stage`. True if it moved."""
    for iteration in range(MAX_ITERATIONS):
        template = np.zeros((stages, x.shape[1]))
        count = np.zeros((stages, 1))
        for t in range(len(x)):
            row, frame = template[stage[t]], x[t]
            for i in range(len(frame)):
                row[i] += frame[i]
            count[stage[t], 0] += 1
        template /= count
        cost = (template**2).sum(1) - 2 * (x @ template.T)
        before = stage.copy()
        for n in range(len(bounds) - 1):
            segment(cost[bounds[n] : bounds[n + 1]], warp, stage[bounds[n] : bounds[n + 1]])
        if (before == stage).all():
            return iteration > 0
    return True


def stretch(x: Floats, stages: int) -> Floats:
    return x if len(x) >= stages else x[np.arange(stages) * len(x) // stages]


@dataclass
class Model:
    mean: Floats
    projection: Floats
    eigenvalues: Floats
    templates: Floats
    classes: NDArray
    warp: float
    objective: list[float]

    def transform(self, x: Floats) -> Floats:
        return (x - self.mean) @ self.projection

    def predict(self, x: Floats) -> object:
        """The class whose template aligns to the sequence at least cost."""
        y = self.transform(stretch(x, self.templates.shape[1]))
        stage = np.empty(len(y), np.int64)
        costs = [segment((m**2).sum(1) - 2 * y @ m.T, self.warp, stage) for m in self.templates]
        return self.classes[np.argmin(costs)]


def fit_ltlda(
    sequences: list[Floats],
    labels: NDArray,
    stages: int = 8,
    warp: float = 2.0,
    dims: int = 20,
    ridge: float = 0.003,
    joint: bool = True,
) -> Model:
    if not (warp >= 1 and ridge >= 0 and stages >= 1 and dims >= 1):
        raise ValueError("warp, stages and dims must be at least 1, and ridge at least 0")
    ridge, stages = max(ridge, MIN_RIDGE), min(stages, max(map(len, sequences)))
    classes, label = np.unique(labels, return_inverse=True)
    order = np.argsort(label, kind="stable")
    sequences, label = [stretch(sequences[i], stages) for i in order], label[order]
    lengths = np.array([len(s) for s in sequences])
    bounds = np.concatenate([[0], np.cumsum(lengths)])
    first = np.searchsorted(label, np.arange(len(classes) + 1))
    x = np.ascontiguousarray(np.concatenate(sequences), np.float64)
    frames, channels = x.shape
    origin = x[0].copy()  # Subtracted first, so that a constant channel is exactly 0.
    x -= origin
    shift = x.mean(0)
    x -= shift
    mean = origin + shift
    total = x.T @ x / frames
    spread = np.sqrt(np.diag(total))
    scale = np.divide(1, spread, out=np.zeros(channels), where=spread > 1e-14 * np.abs(mean))
    x *= scale
    root = scipy.linalg.cholesky(total * np.outer(scale, scale) + ridge * np.eye(channels), lower=True)
    subclasses = len(classes) * stages
    dims = min(dims, np.count_nonzero(scale), subclasses - 1)
    stage = np.concatenate([np.arange(n) * stages // n for n in lengths])
    offset = np.repeat(label, lengths) * stages

    def align(space: Floats) -> bool:
        moved = False
        for lo, hi in zip(first, first[1:]):
            rows = slice(bounds[lo], bounds[hi])
            moved |= learn_template(space[rows], bounds[lo : hi + 1] - bounds[lo], stage[rows], stages, warp)
        return moved

    def solve() -> tuple[Floats, Floats, Floats]:
        member = scipy.sparse.csc_matrix((np.ones(frames), offset + stage, np.arange(frames + 1)))
        count = np.bincount(offset + stage)[:, None]
        means = member @ x / count
        b = scipy.linalg.solve_triangular(root, (means * np.sqrt(count / frames)).T, lower=True, check_finite=False)
        wide = channels > subclasses
        share, v = np.linalg.eigh(b.T @ b if wide else b @ b.T)
        kept = min(dims, np.count_nonzero(share > MIN_SHARE))
        if kept == 0:
            raise ValueError("no direction separates the classes or their stages")
        share, v = share[::-1][:kept], v[:, ::-1][:, :kept]
        if wide:
            v = b @ v / np.sqrt(share)
        w = scipy.linalg.solve_triangular(root, v / np.sqrt(1 - share), lower=True, trans="T", check_finite=False)
        return w, share / (1 - share), means

    align(x)
    w, eigenvalues, means = solve()
    objective = [float(np.log1p(eigenvalues).sum())]
    while joint and len(objective) <= MAX_ITERATIONS and align(x @ w):
        w, eigenvalues, means = solve()
        objective.append(float(np.log1p(eigenvalues).sum()))
        if objective[-1] - objective[-2] < TOLERANCE * objective[-1]:
            break
    templates = (means @ w).reshape(len(classes), stages, -1)
    return Model(mean, w * scale[:, None], eigenvalues, templates, classes, warp, objective)


def fit_vectors(
    method: str, x: Floats, labels: NDArray, unlabelled: Floats, gamma: float = 0.03, neighbors: int = 5, ridge: float = 0.5
) -> Floats:
    """The projection of "sda" or "aglda", on the vectors as given."""

    def scatter(v: Floats, weights: Floats | None = None) -> Floats:
        if method == "aglda":
            v = v / np.maximum(np.linalg.norm(v, axis=1, keepdims=True), 1e-300)
        weights = np.ones(len(v)) if weights is None else weights
        return (v.T * weights) @ v / weights.sum()

    _, label, count = np.unique(labels, return_inverse=True, return_counts=True)
    means = np.array([x[label == c].mean(0) for c in range(len(count))])
    every = np.vstack([x, unlabelled])
    distance = cdist(every, every)
    np.fill_diagonal(distance, np.inf)
    nearest = np.argsort(distance, kind="stable")[:, :neighbors]
    edges = np.unique(np.sort(np.c_[np.repeat(np.arange(len(every)), neighbors), nearest.ravel()]), axis=0)
    spread = scatter(means - x.mean(0), count)
    if method == "aglda":
        spread += gamma * scatter(every - every.mean(0))
    noise = scatter(x - means[label]) + gamma * scatter(every[edges[:, 0]] - every[edges[:, 1]])
    noise += ridge * np.trace(noise) / len(noise) * np.eye(len(noise))
    return scipy.linalg.eigh(spread, noise)[1][:, ::-1][:, : len(count) - 1]

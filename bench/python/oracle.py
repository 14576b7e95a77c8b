"""Writes testdata/oracle.json: small simulated inputs, with the answers of NumPy, scikit-learn and tslearn.

    python bench/python/oracle.py > testdata/oracle.json
"""

import json

import numpy as np
import scipy.linalg
from reference import fit_ltlda, fit_vectors
from scipy.spatial.distance import pdist
from sklearn import metrics
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.kernel_approximation import AdditiveChi2Sampler
from sklearn.linear_model import Ridge
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC
from tslearn.metrics import cdist_dtw, dtw_path
from tslearn.utils import to_time_series_dataset

rng = np.random.default_rng(1)
CLASSES, WIDTH, RIDGE = 3, 5, 0.003
shapes, mixing = rng.normal(size=(CLASSES, 3, WIDTH)), rng.normal(size=(WIDTH, WIDTH))


def recordings(count):
    def one(label):
        phase = np.sort(rng.random(rng.integers(6, 18)))
        hidden = np.sin(np.pi * np.outer(phase, [1, 2, 3])) @ shapes[label]
        return np.round((hidden + rng.normal(size=hidden.shape)) @ mixing + 3, 2)

    return [one(i % CLASSES) for i in range(count)], np.arange(count) % CLASSES


(train, labels), (test, truth) = recordings(18), recordings(9)
frames, frame_labels = np.concatenate(train), np.repeat(labels, [len(x) for x in train])
probe = test[0]


def scaled(x, like=frames):
    return (x - like.mean(0)) / like.std(0)


def leads(scores):
    return [[s - np.delete(row, c).max() for c, s in enumerate(row)] for row in np.asarray(scores)]


def fisher(x, groups, ridge, dims):
    means = np.array([x[groups == g].mean(0) for g in groups])
    within = np.cov((x - means).T, bias=True) + ridge * x.var(0).mean() * np.eye(x.shape[1])
    return scipy.linalg.eigh(np.cov(means.T, bias=True), within)[1][:, ::-1][:, :dims]


def ltlda(**options):
    model = fit_ltlda(train, labels, **options)
    predicted = [model.predict(x) for x in test]
    return {"objective": model.objective, "projected": model.transform(probe), "predicted": predicted}


def klda():
    x = scaled(frames)
    gamma = 0.5 / np.median(pdist(x)) ** 2
    kernel = metrics.pairwise.rbf_kernel(x, x, gamma)
    new = metrics.pairwise.rbf_kernel(scaled(probe), x, gamma)
    return (new - kernel.mean(0)) @ fisher(kernel, frame_labels, RIDGE, CLASSES - 1)


def semi_supervised(method):
    """Every third frame keeps its label."""
    x, known = scaled(frames), np.arange(len(frames)) % 3 == 0
    return scaled(probe) @ fit_vectors(method, x[known], frame_labels[known], x[~known])


def lsda():
    """Steps so far apart that no frame's state is in doubt."""
    levels = 30 * rng.normal(size=(CLASSES, 4, WIDTH))
    states = [np.repeat(np.arange(4), rng.integers(3, 5, 4)) for _ in range(9)]
    steps = [np.round(levels[i % CLASSES][s] + rng.normal(size=(len(s), WIDTH)), 2) for i, s in enumerate(states)]
    x = scaled(np.concatenate(steps), np.concatenate(steps))
    groups = np.concatenate([4 * (i % CLASSES) + s for i, s in enumerate(states)])
    means = np.array([x[groups == g].mean(0) for g in range(4 * CLASSES)])
    within = np.cov((x - means[groups]).T, bias=True) + RIDGE * np.eye(WIDTH)
    by_class = means.reshape(CLASSES, 4, WIDTH)
    pairs = [(by_class[a], by_class[b]) for b in range(CLASSES) for a in range(b)]
    gaps = np.array([a[i] - b[j] for a, b in pairs for i, j in dtw_path(a, b)[0]])
    return {"sequences": steps, "eigenvalues": scipy.linalg.eigh(gaps.T @ gaps / CLASSES**2, within)[0][::-1]}


def warping():
    known, new = (to_time_series_dataset([scaled(x) for x in part]) for part in (train, test))
    distances, inner = cdist_dtw(new, known) ** 2 / [[len(x)] for x in test], cdist_dtw(known) ** 2
    members = [np.flatnonzero(labels == c) for c in range(CLASSES)]
    medoids = [m[inner[np.ix_(m, m)].sum(1).argmin()] for m in members]
    return {
        "dtw": leads(-distances[:, medoids]),
        "knn": leads([[-row[m].min() for m in members] for row in distances]),
        "votesOfFive": [np.bincount(labels[np.argsort(row)[:5]], minlength=CLASSES) for row in distances],
    }


def rank_pool():
    def ranker(x):
        means = np.cumsum(x, 0) / np.arange(1, len(x) + 1)[:, None]
        mapped = AdditiveChi2Sampler(sample_steps=3).fit_transform(np.abs(means)) * np.tile(np.sign(means), 5)
        return Ridge(1, fit_intercept=False).fit(normalize(mapped), np.arange(1, len(x) + 1)).coef_

    known, new = (normalize([np.r_[ranker(scaled(x)), ranker(scaled(x)[::-1])] for x in part]) for part in (train, test))
    return {c: leads(LinearSVC(C=c, tol=1e-8).fit(known, labels).decision_function(new)) for c in (0.1, 1, 10, 100)}


def figures():
    truth, scores = rng.integers(0, 4, 40), np.round(rng.normal(size=(40, 5)), 1)
    scores[np.arange(40), truth] += 1
    predicted = scores.argmax(1)
    precision, recall, f_score, _ = metrics.precision_recall_fscore_support(truth, predicted, average="macro", zero_division=0)
    return {
        "truth": truth,
        "predicted": predicted,
        "scores": scores.ravel(),
        "auc": metrics.roc_auc_score(truth == 0, scores[:, 0]),
        "means": {
            "accuracy": metrics.accuracy_score(truth, predicted),
            "balancedAccuracy": metrics.balanced_accuracy_score(truth, predicted),
            "precision": precision,
            "recall": recall,
            "fScore": f_score,
            "meanAveragePrecision": np.mean([metrics.average_precision_score(truth == c, scores[:, c]) for c in range(4)]),
        },
    }


pca = PCA(3).fit(scaled(frames))
answers = {
    "train": {"sequences": train, "labels": labels},
    "test": {"sequences": test, "labels": truth},
    "ltlda": ltlda(dims=3),
    "ltldaOriginal": ltlda(dims=3, joint=False),
    "ltldaManyStages": ltlda(dims=3, stages=11, warp=3.0),
    "pca": pca.transform(scaled(probe)),
    "lda": LinearDiscriminantAnalysis(solver="eigen").fit(scaled(frames), frame_labels).transform(scaled(probe)),
    "ridgeLda": scaled(probe) @ fisher(scaled(frames), frame_labels, 0.3, CLASSES - 1),
    "klda": klda(),
    "sda": semi_supervised("sda"),
    "aglda": semi_supervised("aglda"),
    "lsda": lsda(),
    **warping(),
    "rankpool": rank_pool(),
    "figures": figures(),
}
print(json.dumps(answers, default=lambda array: array.tolist(), separators=(",", ":")))

"""Reads the public data sets with NumPy, SciPy, pandas and aeon, and writes digests.json for the tests.

    SEQLENS_DATA=... python digest.py

A digest is the SHA-256 of every sequence's label, length and float64 values, in order.
"""

import hashlib
import itertools
import json
import os
import re
from pathlib import Path

import numpy as np
import pandas as pd
import scipy.io
import scipy.sparse
from aeon.datasets import load_from_arff_file, load_from_tsfile, load_from_tsv_file
from scipy.io.arff import loadarff

DIGESTS = Path(__file__).resolve().with_name("digests.json")
os.chdir(os.environ["SEQLENS_DATA"])
cases = []


def add(paths, sequences, labels=None, **options):
    digest = hashlib.sha256()
    for x, label in zip(sequences, itertools.repeat("") if labels is None else labels):
        try:
            label = f"{float(label):.6f}"
        except ValueError:
            label = label.strip().lower()
        digest.update(f"{label} {len(x)} ".encode() + np.ascontiguousarray(x, "<f8").tobytes())
    cases.append({"paths": [str(path) for path in np.atleast_1d(paths)], "options": options, "digest": digest.hexdigest()[:16]})


def files(pattern):
    return sorted(Path().glob(pattern))


def field_formats():
    for path in files("**/*.ts"):
        if "TimeStamps" in path.name:  # which aeon does not read
            lines = path.read_text().split("@data")[1].strip().splitlines()
            add(path, [np.array(re.findall(r",([\d.]+)\)", line), float) for line in lines], [line[-1] for line in lines])
        else:
            x, y = load_from_tsfile(str(path))
            add(path, [s.T for s in x], y)
    for path in [*files("uea-*/*.arff"), *files("formats/arff-tsv/aeon/*.arff"), *files("**/*.tsv")]:
        x, y = (load_from_arff_file if path.suffix == ".arff" else load_from_tsv_file)(str(path))
        add(path, [s.T for s in x], y)
    for path in files("formats/arff-tsv/scipy/*.arff"):
        rows = loadarff(path)[0].tolist()
        if path.stem.startswith("test"):
            add(path, [row[0]["attr_number"] for row in rows])
        elif path.stem == "missing":
            add(path, [[row] for row in rows if not np.isnan(row).all()])
        else:
            add(path, [[row[:-1]] for row in rows], [row[-1].decode() for row in rows])


def array_formats():
    for part in ("train", "test"):
        paths = [f"formats/npy/natops-tapnet/{name}_{part}.npy" for name in "Xy"]
        add(paths, np.load(paths[0]), np.load(paths[1]).ravel())
    for path in files("formats/npy/numpy/*python*.npy"):
        add(path, [np.load(path)])
    for path, name in zip(files("formats/npy/scipy/*.npz"), ["A_ub", "B", "A"]):
        add(path, [np.load(path)[name]], variable=name, axes="frames-channels")
    for start, name in {"*_endian": "floats", "testmatrix": "testmatrix", "testmulti": "a", "testsparse": "testsparse", "testbool": "testbools"}.items():
        for path in files(f"formats/mat/{start}*.mat"):
            add(path, [scipy.sparse.coo_matrix(scipy.io.loadmat(path)[name].astype(float)).toarray()])
    for path in files("formats/mat/test3dmatrix*"):
        add(path, scipy.io.loadmat(path)["test3dmatrix"])
    for path in files("formats/mat/teststruct_*"):
        add(path, [scipy.io.loadmat(path, simplify_cells=True)["teststruct"]["doublefield"]])


def studies():
    for path in ("coil20/COIL20.mat", "uci-isolet/Isolet.mat"):
        data = scipy.io.loadmat(path)
        add(path, data["X"][:, None], data["Y"].ravel())
    data = scipy.io.loadmat("uci-character-trajectories/trajectories_train.mat", simplify_cells=True)
    add("uci-character-trajectories", [x.T for x in data["xtrain"]], data["ytrain"])
    paths = files("msr-action3d/real3d/*")
    add("msr-action3d/real3d", [np.loadtxt(path)[:, :3].reshape(-1, 60) for path in paths], [path.name[:3] for path in paths],
        rowsPerFrame=20, channels="1-3", pattern="{label}_{group}_{trial}")
    paths = files("utd-mhad-inertial/Inertial/*")
    add("utd-mhad-inertial", [scipy.io.loadmat(path)["d_iner"] for path in paths], [path.name.split("_")[0] for path in paths],
        pattern="{label}_{group}_{trial}")
    for path in files("uci-spoken-arabic-digits/T*"):
        add(path, [np.array(block.split(), float).reshape(-1, 13) for block in re.split(r"\n\s*\n", path.read_text().strip())])
    tables = [pd.read_csv(path, float_precision="round_trip") for path in files("uci-gesture-phase/raw/*")]
    runs = [run for table in tables for _, run in table.groupby((table.phase != table.phase.shift()).cumsum())]
    add("uci-gesture-phase/raw", [run.iloc[:, :18] for run in runs], [run.phase.iloc[0] for run in runs], label="phase")


field_formats()
array_formats()
studies()
DIGESTS.write_text("[\n" + ",\n".join(map(json.dumps, cases)) + "\n]\n")

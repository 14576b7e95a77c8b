"""Saves the simulated study in ../inputs/clean.csv again with NumPy, SciPy, pandas and openpyxl.

    python make.py

The tests expect every file here to read as that study.
"""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import scipy.io

HERE = Path(__file__).resolve().parent
CHANNELS = ["ax", "ay", "az"]

table = pd.read_csv(HERE / "../inputs/clean.csv", float_precision="round_trip")
trials = list(table.groupby(["subject", "label", "trial"], sort=False))
frames = [rows[CHANNELS].to_numpy() for _, rows in trials]
subjects, labels, _ = (np.array(names) for names in zip(*(key for key, _ in trials)))
lengths = [len(x) for x in frames]


def padded(fill: float) -> np.ndarray:
    return np.array([np.pad(x, ((0, max(lengths) - len(x)), (0, 0)), constant_values=fill) for x in frames])


def cells(items: list) -> np.ndarray:
    array = np.empty(len(items), object)
    array[:] = items
    return array


def workbooks() -> None:
    with pd.ExcelWriter(HERE / "title-and-dates.xlsx") as book:
        dated = table.assign(time=pd.Timestamp("2025-03-04 10:00") + pd.to_timedelta(table.time, unit="s"))
        dated[::-1].to_excel(book, sheet_name="Data", index=False, startrow=3, startcol=1)
        book.sheets["Data"]["A1"] = "Knee study"
        pd.DataFrame({"Notes": ["Simulated"]}).to_excel(book, sheet_name="About", index=False)
    table.set_index(["subject", "label", "trial", "time"]).to_excel(HERE / "merged-cells.xlsx")
    with pd.ExcelWriter(HERE / "sheet-per-trial.xlsx") as book:
        for (subject, label, trial), rows in trials:
            rows[CHANNELS].to_excel(book, sheet_name=f"{label}_{subject}_{trial}", index=False)


def numpy_files() -> None:
    stack = np.concatenate(frames)
    np.savez_compressed(HERE / "stacked.npz", X=stack, lengths=lengths, y=labels, groups=subjects)
    np.savez(HERE / "fortran-big-endian.npz", X=np.asfortranarray(stack.astype(">f8")), lengths=np.array(lengths, ">i2"),
             y=labels.astype("S"), groups=subjects.astype(">U2"))
    np.savez(HERE / "zero-padded.npz", data=padded(0), lengths=lengths, labels=labels, subjects=subjects)
    np.savez(HERE / "id-on-every-frame.npz", X=stack, trial=np.repeat(np.arange(12), lengths), y=np.repeat(labels, lengths),
             subject=np.repeat(subjects, lengths))


def matlab_files() -> None:
    scipy.io.savemat(HERE / "sequences-last.mat", {"X": padded(np.nan).transpose(1, 2, 0), "Y": labels, "subject": cells(list(subjects))},
                     do_compression=True)
    fields = {"signals": cells(frames), "class": cells(list(labels)), "subjects": cells(list(subjects)), "rate": 50}
    scipy.io.savemat(HERE / "nested-struct.mat", {"study": fields}, do_compression=True)
    rows = np.array(list(zip(frames, labels, subjects)), [("acc", "O"), ("movement", "O"), ("subject", "O")])
    scipy.io.savemat(HERE / "struct-array.mat", {"trials": rows}, do_compression=True)
    columns = {name: cells(list(table[name])) if name in ("subject", "label") else table[name].to_numpy() for name in table}
    scipy.io.savemat(HERE / "columns.mat", columns, oned_as="column", do_compression=True)


def json_files() -> None:
    for orient in ("records", "columns", "split", "index"):
        table.to_json(HERE / f"pandas-{orient}.json", orient=orient)
    table.to_json(HERE / "records.jsonl", orient="records", lines=True)
    described = [({"subject": subject, "label": label}, rows[["time", *CHANNELS]]) for (subject, label, _), rows in trials]
    for name, content in {
        "arrays": {"sequences": [x.tolist() for x in frames], "labels": list(labels), "groups": list(subjects)},
        "matrix-per-trial": [{**about, "data": rows[CHANNELS].to_numpy().tolist()} for about, rows in described],
        "trials-by-name": {f"take {i}": {**about, "data": rows[CHANNELS].to_numpy().tolist()} for i, (about, rows) in enumerate(described)},
        "channels-per-trial": [{**about, **rows.to_dict("list")} for about, rows in described],
        "vector-per-frame": [{**about, "trial": i, "t": t, "acc": acc} for i, (about, rows) in enumerate(described)
                             for t, *acc in rows.to_numpy().tolist()],
        "vectors-per-trial": [{**about, "frames": [{"t": t, "acc": acc} for t, *acc in rows.to_numpy().tolist()]} for about, rows in described],
        "frames-per-trial": {"rate": 50, "trials": [{**about, "frames": rows.to_dict("records")} for about, rows in described]},
    }.items():
        (HERE / f"{name}.json").write_text(json.dumps(content))


workbooks()
numpy_files()
matlab_files()
json_files()

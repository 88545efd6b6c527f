"""Usage: overheads.py RUN_DIR...

Prints Spark's own time over fresh recordings of the sleep workload, in milliseconds.
"""
import csv
import json
import statistics
import sys
from collections import defaultdict
from pathlib import Path


def rows(file):
    with open(file, newline="") as text:
        return list(csv.DictReader(text))


def job_spans(folder, run):
    """(batch, job, start, end) of each output operation or trigger."""
    if run["engine"] == "dstream":
        return [(o["batch"], o["job"], float(o["start_s"]), float(o["end_s"]))
                for o in rows(folder / "outputs.csv")]
    return [(b["batch"], run["jobs"][0]["name"], float(b["batch_time_s"]),
             float(b["batch_time_s"]) + float(b["processing_time_s"]))
            for b in rows(folder / "batches.csv")]


def measure(folder, samples):
    run = json.loads((folder / "run.json").read_text())
    stages, jobs = defaultdict(list), defaultdict(list)
    for row in rows(folder / "tasks.csv"):
        if row["status"] == "Success":
            task = float(row["launch_s"]), float(row["finish_s"]), float(row["injected_ms"]) / 1000
            stages[row["batch"], row["job"], row["stage"]].append(task)
            jobs[row["batch"], row["job"]].append(task)

    for tasks in stages.values():
        first_end = min(finish for _, finish, _ in tasks)
        first_wave = []
        for launch, finish, sleep in sorted(tasks):
            # Times are whole milliseconds, and a freed slot is handed on before its task is logged.
            wave = first_wave if launch < first_end - 0.002 else samples["task, after the first wave"]
            wave.append(finish - launch - sleep)
            samples["task, any"].append(finish - launch - sleep)
        if len(first_wave) > 2:
            step = (first_wave[-1] - first_wave[0]) / (len(first_wave) - 1)
            samples["each further task of a first wave"].append(step)

    if len(run["jobs"]) > 1:
        return  # the gaps would include waiting for the other job's slots
    for stage in run["jobs"][0]["stages"]:
        for batch, job in jobs:
            own = stages.get((batch, job, stage["id"]))
            parents = [t for p in stage["parents"] for t in stages.get((batch, job, p), [])]
            if own and parents:
                samples["between stages"].append(min(own)[0] - max(t[1] for t in parents))
    for batch, job, start, end in job_spans(folder, run):
        if tasks := jobs.get((batch, job)):
            outside = min(tasks)[0] - start + end - max(t[1] for t in tasks)
            samples[f"{run['engine']} job, outside its tasks"].append(outside)


def main(folders):
    samples = defaultdict(list)
    for folder in folders:
        measure(Path(folder), samples)
    print(f"{'':36}{'median':>8}{'mean':>8}")
    for name, values in sorted(samples.items()):
        if values:
            print(f"{name:36}{1000 * statistics.median(values):8.1f}{1000 * statistics.mean(values):8.1f}")


if __name__ == "__main__":
    main(sys.argv[1:])

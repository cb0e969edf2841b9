"""Measures Snapgraph beside its peers and prints Markdown tables. scripts/bench runs it."""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from types import ModuleType

import numpy as np

import generate_graph
from harness import BUILD, Server, load_reference


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(row) + " |")
    print(flush=True)


def seconds(run: Callable[[], object]) -> float:
    start = time.perf_counter()
    run()
    return time.perf_counter() - start


def edges_of(data: Path, name: str) -> Path:
    if name != "million":
        return data / "graphs" / name / "edges.tsv.gz"
    path = BUILD / "million.tsv"
    if not path.exists():
        generate_graph.write(1_000_000, 8_000_000, path)
    return path


def embedding_speed(data: Path, _: ModuleType) -> None:
    rows, speedups, overheads = [], [], []
    for name in ["blogcatalog", "dblp-2010", "web-cnr-2000", "million"]:
        with tempfile.TemporaryDirectory() as store:
            command = [str(BUILD / "bin/embed_bench"), str(edges_of(data, name)), store]
            result = json.loads(subprocess.check_output(command))
        speedups.append(result["networkit_us"] / result["store_us"])
        overheads.append(result["store_us"] / result["csr_us"])
        times = [
            f"{result[key]:,.0f}" for key in ["edge_visits", "store_us", "csr_us", "networkit_us"]
        ]
        rows.append([name, *times, f"{speedups[-1]:.1f}", f"{overheads[-1]:.2f}"])
    speedup, overhead = map(statistics.geometric_mean, [speedups, overheads])
    rows.append(["geometric mean", "", "", "", "", f"{speedup:.1f}", f"{overhead:.2f}"])
    header = ["Graph", "Edge visits", "Store, µs", "CSR, µs", "NetworKit, µs"]
    print_table([*header, "NetworKit / store", "Store / CSR"], rows)


def signature_speed(data: Path, reference: ModuleType) -> None:
    path = edges_of(data, "dblp-2010")
    graph = reference.make_graph(reference.read_rows(path))
    ours, theirs = [], []
    with tempfile.TemporaryDirectory() as directory, Server(Path(directory)) as server:
        server.json("import", "g", path)
        for seed in range(5):
            ours.append(seconds(partial(server.json, "describe", "g", "--seed", seed)))
            theirs.append(seconds(partial(reference.published_slaq_heat, graph, seed)))
    our, their = statistics.median(ours), statistics.median(theirs)
    print_table(
        ["Graph", "Snapgraph, s", "SciPy, s", "SciPy / Snapgraph"],
        [["dblp-2010", f"{our:.2f}", f"{their:.2f}", f"{their / our:.1f}"]],
    )


def micro_f1(server: Server, folder: Path, reference: ModuleType) -> float:
    """How well the default vectors of the graph in `folder` predict its labels."""
    server.json("import", folder.name, folder / "edges.tsv.gz", "--replace")
    with tempfile.TemporaryDirectory() as directory:
        server.json("embed", folder.name, "--all", "--out", Path(directory, "x.npy"))
        keys = Path(directory, "x.keys.txt").read_text().splitlines()
        vectors = np.load(Path(directory, "x.npy"))
    return float(reference.micro_f1(keys, vectors, reference.read_rows(folder / "labels.tsv.gz")))


def embedding_quality(data: Path, reference: ModuleType) -> None:
    with tempfile.TemporaryDirectory() as directory, Server(Path(directory)) as server:
        rows = [
            [name, f"{micro_f1(server, data / 'graphs' / name, reference):.2f}"]
            for name in ["blogcatalog", "ppi", "cora"]
        ]
    print_table(["Graph", "Micro-F1, %"], rows)


def main() -> None:
    benchmarks = {
        "embedding-speed": embedding_speed,
        "signature-speed": signature_speed,
        "embedding-quality": embedding_quality,
    }
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the public data sets")
    parser.add_argument("--reference", type=Path, required=True, help="the SciPy reference module")
    parser.add_argument("--only", choices=benchmarks, action="append", help="default: all")
    arguments = parser.parse_args()
    reference = load_reference(arguments.reference)
    for name in arguments.only or benchmarks:
        benchmarks[name](arguments.data, reference)


if __name__ == "__main__":
    main()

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

import generate_graph
import quality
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


def embedding_quality(data: Path, reference: ModuleType) -> None:
    with tempfile.TemporaryDirectory() as directory, Server(Path(directory)) as server:
        rows = [
            [name, f"{quality.micro_f1(server, data / 'graphs' / name, reference):.2f}"]
            for name in ["blogcatalog", "ppi", "cora"]
        ]
    print_table(["Graph", "Micro-F1, %"], rows)


def recommendation_quality(data: Path, reference: ModuleType) -> None:
    rows = []
    with tempfile.TemporaryDirectory() as directory, Server(Path(directory)) as server:
        for name in ["gowalla", "movietweetings"]:
            folder = data / "interactions" / name
            ours = quality.recommendation_scores(server, folder, reference)
            popular = quality.most_popular_scores(folder, reference)
            rows.append([name, *(f"{score:.4f}" for score in [*ours, *popular])])
    print_table(["Data", "Recall@20", "NDCG@20", "Most popular: Recall@20", "NDCG@20"], rows)


def link_quality(data: Path, reference: ModuleType) -> None:
    path = edges_of(data, "blogcatalog")
    with tempfile.TemporaryDirectory() as directory, Server(Path(directory)) as server:
        rows = [
            [
                flags or "defaults",
                f"{quality.link_prediction_auc(server, path, reference, *flags.split()):.2f}",
            ]
            for flags in ["", "--normalize", "--epsilon 1e-6"]
        ]
    print_table(["Options", "ROC AUC, %"], rows)


def write_speed(data: Path, _: ModuleType) -> None:
    with tempfile.TemporaryDirectory() as store:
        command = [str(BUILD / "bin/write_bench"), str(edges_of(data, "million")), store]
        result = json.loads(subprocess.check_output(command))
    steady = f"{result['steady_edges_per_s']:,.0f} edges a second"
    rows = [
        [
            what,
            f"{result[ours]:,.0f}",
            base_name,
            f"{result[base]:,.0f}",
            f"{result[ours] / result[base]:.2f}",
        ]
        for what, ours, base_name, base in [
            (
                "Edges a second, in batches of 1,000",
                "edges_per_s",
                "Bare RocksDB",
                "bare_edges_per_s",
            ),
            (f"Read beside {steady}, µs", "busy_us", "Idle", "idle_us"),
            (
                "Read after a million writes, first pass, µs",
                "first_written_us",
                "Fresh import",
                "first_fresh_us",
            ),
            ("The same, second pass, µs", "warm_written_us", "Fresh import", "warm_fresh_us"),
            (
                "The same, just after a restart, µs",
                "cold_written_us",
                "Fresh import",
                "cold_fresh_us",
            ),
        ]
    ]
    print_table(["Measure", "Figure", "Beside", "Figure", "Ratio"], rows)


def main() -> None:
    benchmarks = {
        "embedding-speed": embedding_speed,
        "signature-speed": signature_speed,
        "embedding-quality": embedding_quality,
        "recommendation-quality": recommendation_quality,
        "link-quality": link_quality,
        "write-speed": write_speed,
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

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
import import_scale
import overload
import quality
import spectral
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


def signature_accuracy(data: Path, reference: ModuleType) -> None:
    rows, gains = [], []
    names = [
        "road-minnesota",
        "cora",
        "ppi",
        "ego-facebook",
        "power-grid",
        "p2p-gnutella08",
        "hep-th",
    ]
    with tempfile.TemporaryDirectory() as directory, Server(Path(directory)) as server:
        for name in names:
            server.json("import", name, edges_of(data, name))
            heat, entropy = (
                spectral.Runs.of(server, name, kind, 200) for kind in ["heat", "entropy"]
            )
            ours = spectral.relative_errors(heat.values[:20], heat.truth)
            gains.append(
                spectral.published_errors(edges_of(data, name), heat.truth, reference) / ours
            )
            entropy_error = np.sqrt(np.mean((entropy.values[:20] / entropy.truth - 1) ** 2))
            widths = heat.widths()
            rows.append(
                [
                    name,
                    f"{ours[0]:.1e}",
                    f"{gains[-1][0]:.1f}",
                    f"{ours[1]:.1e}",
                    f"{gains[-1][1]:.1f}",
                    f"{entropy_error:.1e}",
                    f"{heat.coverage():.0%}; {entropy.coverage():.0%}",
                    f"{widths.min():.1f} to {widths.max():.1f}; {entropy.widths()[0]:.1f}",
                ]
            )
    length, worst = (statistics.geometric_mean(column) for column in np.transpose(gains))
    rows.append(["geometric mean", "", f"{length:.1f}", "", f"{worst:.1f}", "", "", ""])
    print_table(
        ["Graph", "Heat, L2", "Gain", "Heat, worst t", "Gain", "Entropy", "Coverage", "Width"], rows
    )


def classification(data: Path, _: ModuleType) -> None:
    with tempfile.TemporaryDirectory() as directory, Server(Path(directory)) as server:
        rows = [
            [path.name, f"{spectral.collection_accuracy(server, path):.1f}"]
            for path in sorted((data / "collections").iterdir())
        ]
        print_table(["Collection", "Accuracy, %"], rows)
        sizes = [64, 128, 256, 512, 1024]
        rows = [
            [
                f"{inside:.0%}",
                *(f"{spectral.block_model_accuracy(server, n, inside):.1f}" for n in sizes),
            ]
            for inside in [0.25, 0.5]
        ]
        print_table(["Drawn inside", *map(str, sizes)], rows)


def imd_speed(_: Path, reference: ModuleType) -> None:
    random = np.random.default_rng(0)
    clouds = [random.standard_normal((10_000, 512), dtype=np.float32) for _ in range(2)]
    ours, theirs = [], []
    with tempfile.TemporaryDirectory() as directory, Server(Path(directory)) as server:
        paths = [Path(directory, name) for name in ["x.npy", "y.npy"]]
        for path, cloud in zip(paths, clouds, strict=True):
            np.save(path, cloud)
        for _round in range(3):
            ours.append(seconds(partial(server.json, "imd", *paths)))
            theirs.append(
                seconds(lambda: [spectral.baseline_point_trace(x, reference) for x in clouds])
            )
    our, their = statistics.median(ours), statistics.median(theirs)
    print_table(
        ["Snapgraph, s", "Baseline, s", "Baseline / Snapgraph"],
        [[f"{our:.2f}", f"{their:.2f}", f"{their / our:.1f}"]],
    )


def job_isolation(data: Path, _: ModuleType) -> None:
    rows = []
    for name in ["dblp-2010", "million"]:
        with tempfile.TemporaryDirectory() as directory, Server(Path(directory)) as server:
            server.json("import", "g", edges_of(data, name))
            idle, busy = map(
                float,
                subprocess.check_output(
                    [str(BUILD / "bin/isolation_bench"), server.address, "g"]
                ).split(),
            )
        rows.append([name, f"{idle:,.0f}", f"{busy:,.0f}", f"{busy / idle:.2f}"])
    print_table(["Graph", "Idle, µs", "Beside a job, µs", "Ratio"], rows)


def import_scaling(_: Path, __: ModuleType) -> None:
    rows = []
    for millions in [1, 3, 10]:
        path = import_scale.edge_file(millions * 1_000_000)
        rows.append([f"{millions} million"])
        for client in ["command line", "path", "tuples"]:
            took, memory = import_scale.measure(client, path)
            rows[-1].append(f"{took / millions:.2f} µs, {memory:.0f} MiB")
    print_table(["Edges", "Command line", "Python, a path", "Python, tuples"], rows)


def overloaded(_: Path, __: ModuleType) -> None:
    epsilon, seconds, rows = 3e-8, 60, []
    with (
        tempfile.TemporaryDirectory() as directory,
        Server(Path(directory), metrics=True) as server,
    ):
        server.json("import", "g", import_scale.edge_file(10 * overload.NODES))
        threads = int(server.metrics()['snapgraph_pool_threads{pool="query"}'])
        overload.offer(server, epsilon, 10, 2, 0)  # Fills the cache.
        most = overload.capacity(server, epsilon, threads)
        print(f"Capacity: {most:.0f} calls a second, of {1000 * threads / most:.0f} ms each\n")
        for deadline_ms in [1000, 0]:
            ends, memory = overload.offer(server, epsilon, 5 * most, seconds, deadline_ms)
            served, refused = ends.pop("OK"), ends.pop("UNAVAILABLE")
            took = seconds + served["max_ms"] / 1000  # The last to be admitted end this much later.
            rows.append(
                [
                    f"{deadline_ms} ms" if deadline_ms else "None",
                    f"{served['calls'] / took / most:.0%}",
                    f"{served['p99_ms']:,.0f}",
                    f"{refused['calls']:,}",
                    f"{refused['p50_ms']:.1f}; {refused['p99_ms']:.1f}",
                    str(sum(end["calls"] for end in ends.values())),
                    f"{memory[10]:.0f}; {max(memory):.0f}",
                ]
            )
    header = ["Deadline", "Served / capacity", "Their p99, ms", "Refused", "Their p50; p99, ms"]
    print_table([*header, "Other ends", "MiB at 10 s; most"], rows)


def soaked(_: Path, __: ModuleType) -> None:
    path = import_scale.edge_file(10 * overload.NODES)
    with (
        tempfile.TemporaryDirectory() as directory,
        Server(
            Path(directory), "--cache-mb", 32, "--backups", Path(directory, "copies"), metrics=True
        ) as server,
    ):
        server.json("import", "g", path)
        samples, steps = overload.soak(server, path, 600)
    print(f"{steps:,} steps, none of which failed\n")
    rows = [
        [
            name,
            *(
                f"{statistics.median(sample[series] for sample in samples[i : i + 120]) / unit:.0f}"
                for i in range(0, 600, 120)
            ),
        ]
        for name, series, unit in [
            ("Resident MiB", "process_resident_memory_bytes", 2**20),
            ("The same, less what the caches hold", "uncached_bytes", 2**20),
            ("Table MiB", "snapgraph_rocksdb_table_bytes", 2**20),
            ("Snapshots", "snapgraph_rocksdb_snapshots", 1),
            ("Open files", "files", 1),
            ("Threads", "threads", 1),
        ]
    ]
    print_table(["Median in minutes", *(f"{i + 1}-{i + 2}" for i in range(0, 10, 2))], rows)


def main() -> None:
    benchmarks = {
        "embedding-speed": embedding_speed,
        "signature-speed": signature_speed,
        "embedding-quality": embedding_quality,
        "recommendation-quality": recommendation_quality,
        "link-quality": link_quality,
        "write-speed": write_speed,
        "signature-accuracy": signature_accuracy,
        "classification": classification,
        "imd-speed": imd_speed,
        "job-isolation": job_isolation,
        "import-scaling": import_scaling,
        "overload": overloaded,
        "soak": soaked,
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

"""The time of signatures, collections and IMD, beside NumPy and SciPy."""

import itertools
import operator
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from types import ModuleType

import numpy as np
from numpy.typing import NDArray

import snapgraph
import spectral
from common import Inputs, medians_in_turn, print_table, scratch_server, seconds
from harness import BUILD


def memory_bandwidth() -> float:
    """Bytes a second, as two threads each add one array far larger than the caches to another."""
    sums, terms = np.ones((2, 2, 2**25))
    with ThreadPoolExecutor(2) as pool:
        best = min(seconds(lambda: list(pool.map(operator.iadd, sums, terms))) for _ in range(5))
    return float(3 * sums.nbytes / best)


def signature_speed(inputs: Inputs) -> None:
    path, reference = inputs.edges("dblp-2010"), inputs.reference
    graph = reference.make_graph(reference.read_rows(path))
    with scratch_server() as server, snapgraph.Client(server.address) as client:
        stored = client.load("g", path)
        ours, theirs = medians_in_turn(
            5,
            partial(stored.describe, recompute=True),
            partial(reference.published_slaq_heat, graph, 0),
        )
        signature, info = stored.describe(), stored.info()
    # A step reads and writes three blocks' rows of 64 bytes in each of its two passes, and reads
    # the offsets and entries. The rows that it gathers count as cached.
    rows = signature.sampled_nodes
    step = rows * (6 * 64 + 8) + 8 * 2 * info.edges * rows / info.nodes
    used, most = signature.probes / 16 * signature.steps * step / ours, memory_bandwidth()
    print_table(
        [
            "Graph",
            "Snapgraph, s",
            "SciPy, s",
            "SciPy / Snapgraph",
            "GB/s",
            "Measured bandwidth",
            "Share",
        ],
        [
            [
                "dblp-2010",
                f"{ours:.2f}",
                f"{theirs:.2f}",
                f"{theirs / ours:.1f}",
                f"{used / 1e9:.1f}",
                f"{most / 1e9:.1f}",
                f"{used / most:.0%}",
            ]
        ],
    )


def numpy_collection(folder: Path, times: NDArray[np.float64]) -> NDArray[np.float64]:
    """The default signatures of a TU collection, from its files, by dense eigenvalues."""
    stem = folder / folder.name
    ends = np.loadtxt(f"{stem}_A.txt.gz", dtype=np.int64, delimiter=",") - 1
    graph_of = np.loadtxt(f"{stem}_graph_indicator.txt.gz", dtype=np.int64) - 1
    ends = ends[np.argsort(graph_of[ends[:, 0]], kind="stable")]
    numbers = np.arange(graph_of[-1] + 2)
    nodes, edges = (np.searchsorted(owners, numbers) for owners in [graph_of, graph_of[ends[:, 0]]])
    rows = []
    for (first, end), span in zip(
        itertools.pairwise(nodes), itertools.pairwise(edges), strict=True
    ):
        sources, targets = (ends[slice(*span)] - first).T
        adjacency = np.zeros((end - first, end - first))
        adjacency[sources, targets] = adjacency[targets, sources] = 1
        degrees = adjacency.sum(axis=1)
        scales = 1 / np.sqrt(np.maximum(degrees, 1))
        eigenvalues = np.linalg.eigvalsh(
            np.diag(degrees > 0) - scales[:, None] * adjacency * scales
        )
        rows.append(np.exp(-np.outer(times, eigenvalues)).mean(axis=1))
    return np.array(rows)


def collection_row(folder: Path, reference: ModuleType) -> list[str]:
    results = []
    with scratch_server() as server:
        out = server.store.with_name("x.npy")
        describe = partial(server.json, "collection", folder, "--out", out)
        (summary,) = describe()
        ours, theirs = medians_in_turn(
            1 if seconds(describe) > 0.5 else 5,
            describe,
            lambda: results.append(numpy_collection(folder, reference.HEAT_TIMES)),
        )
        gaps = np.abs(np.load(out) - results[0]).max(axis=1)
    if np.sum(gaps > 1e-9) > summary["approximate"]:
        raise RuntimeError(f"the signatures of {folder.name} differ")
    figures = [f"{ours:.3f}", f"{theirs:.3f}", f"{theirs / ours:.1f}"]
    return [folder.name, f"{summary['graphs']:,}", str(summary["approximate"]), *figures]


def collection_speed(inputs: Inputs) -> None:
    rows = [
        collection_row(folder, inputs.reference)
        for folder in sorted((inputs.data / "collections").iterdir())
    ]
    print_table(
        ["Collection", "Graphs", "Sampled", "Snapgraph, s", "NumPy, s", "NumPy / Snapgraph"], rows
    )


def imd_speed(inputs: Inputs) -> None:
    random = np.random.default_rng(0)
    clouds = [random.standard_normal((10_000, 512), dtype=np.float32) for _ in range(2)]
    with scratch_server() as server:
        paths = [server.store.with_name(name) for name in ["x.npy", "y.npy"]]
        for path, cloud in zip(paths, clouds, strict=True):
            np.save(path, cloud)
        ours, theirs = medians_in_turn(
            3,
            partial(server.json, "imd", *paths, "--no-resampling"),
            lambda: [spectral.baseline_point_trace(x, inputs.reference) for x in clouds],
        )
    print_table(
        ["Snapgraph, s", "Baseline, s", "Baseline / Snapgraph"],
        [[f"{ours:.2f}", f"{theirs:.2f}", f"{theirs / ours:.1f}"]],
    )


def job_isolation(inputs: Inputs) -> None:
    rows = []
    for name in ["dblp-2010", "million"]:
        with scratch_server() as server:
            server.json("import", "g", inputs.edges(name))
            idle, busy = map(
                float,
                subprocess.check_output(
                    [str(BUILD / "bin/isolation_bench"), server.address, "g"]
                ).split(),
            )
        rows.append([name, f"{idle:,.0f}", f"{busy:,.0f}", f"{busy / idle:.2f}"])
    print_table(["Graph", "Idle, µs", "Beside a job, µs", "Ratio"], rows)

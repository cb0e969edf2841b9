"""The trained methods through the service: their quality, and their speed beside their peers."""

import subprocess
from functools import partial
from typing import Any

import numpy as np
import scipy.linalg
from numpy.typing import NDArray

import quality
import snapgraph
from common import Inputs, medians_in_turn, print_table, scratch_server, seconds
from harness import BUILD, ROOT
from model_quality import cluster_scores, logistic_accuracy, train


def vector_quality(inputs: Inputs) -> None:
    runs = {
        "blogcatalog": ["verse", "frede", "frede --rows 0.1"],
        "ppi": ["verse", "fverse", "frede", "frede --rows 0.1"],
        "pos": ["frede", "frede --rows 0.1"],
        "cora": ["verse", "fverse", "frede"],
    }
    rows = []
    for name, methods in runs.items():
        folder = inputs.data / "graphs" / name
        with scratch_server() as server:
            server.json("import", "g", folder / "edges.tsv.gz")
            for method in methods:
                _, took = train(server, *method.split())
                score = quality.vector_micro_f1(
                    server, "g", folder, inputs.reference, "--model", "m"
                )
                rows.append([name, f"`{method}`", f"{took:.1f}", f"{score:.2f}"])
    print_table(["Graph", "Method", "Seconds", "Micro-F1, %"], rows)


def cluster_quality(inputs: Inputs) -> None:
    rows = []
    for name in ["cora", "citeseer"]:
        folder = inputs.data / "graphs" / name
        with scratch_server() as server:
            server.json("import", "g", folder / "edges.tsv.gz")
            server.json("features", "g", folder / "features.svm.gz")
            for flags in ["", "--collapse 1", "--resolution 0.5 --collapse 2"]:
                runs = np.array(
                    [
                        cluster_scores(
                            server, folder, inputs.reference, "--seed", seed, *flags.split()
                        )
                        for seed in range(5)
                    ]
                )
                *scores, took = runs.T
                cells = (f"{column.mean():.1f} ± {column.std(ddof=1):.1f}" for column in scores)
                rows.append(
                    [name, f"`{flags}`" if flags else "defaults", *cells, f"{took.mean():.0f}"]
                )
    print_table(
        ["Graph", "Options", "Conductance", "Modularity", "NMI", "F1", "Pairwise F1", "Seconds"],
        rows,
    )


def sgr_quality(inputs: Inputs) -> None:
    descriptors = ["spectrum", "sgr", "sgr-local", "sgr-joint"]
    with scratch_server() as server:
        rows = [
            [
                name,
                *(
                    f"{logistic_accuracy(server, inputs.data / 'collections' / name, each):.2f}"
                    for each in descriptors
                ),
            ]
            for name in ["MUTAG", "ENZYMES", "PROTEINS_full", "IMDB-BINARY", "NCI1"]
        ]
    print_table(["Collection", *(f"`{each}`" for each in descriptors)], rows)


def numpy_frede(adjacency: Any, dim: int = 128, alpha: float = 0.15) -> NDArray[np.float32]:
    """The service's algorithm and tolerances, in another row order. There are no dead ends."""
    nodes = adjacency.shape[0]
    onward = (adjacency.multiply((1 - alpha) / adjacency.sum(axis=1))).T.tocsr().astype(np.float32)
    sketch = np.zeros((nodes, dim), np.float32)
    order = np.random.default_rng(0).permutation(nodes)
    for sources in np.split(order, range(dim, nodes, dim)):
        starts = sources, np.arange(len(sources))
        ranks = np.zeros((nodes, len(sources)), np.float32)
        ranks[starts] = 1
        for step in range(1, int(np.log(1e-4 / 2) / np.log(1 - alpha)) + 2):
            before, ranks = ranks, onward @ ranks
            ranks[starts] += alpha
            if step % 4 == 0 and np.abs(ranks - before).sum(axis=0).max() <= 1e-4:
                break
        ranks *= nodes
        buffer = np.hstack([sketch, np.log(np.where(ranks < 1e-3, np.float32(1), ranks))])
        squares, directions = scipy.linalg.eigh(buffer.T @ buffer, driver="evd")
        kept = squares[-dim:] - squares[-dim - 1]
        sketch = buffer @ (directions[:, -dim:] * np.sqrt(kept / squares[-dim:]))
    return np.asarray(sketch / kept**0.25)


def training_speed(inputs: Inputs) -> None:
    samples, negatives, threads = 10_000, 3, 2
    path, reference = inputs.edges("blogcatalog"), inputs.reference
    with scratch_server("--threads", threads) as server, snapgraph.Client(server.address) as client:
        graph = client.load("g", path)
        took = seconds(
            partial(graph.model("m").train, "verse", samples=samples, negatives=negatives)
        )
        ours = graph.info().nodes * samples * (1 + negatives) / took
        peer = [
            BUILD / "peers/bin/python",
            ROOT / "bench/gensim_peer.py",
            path,
            str(negatives),
            str(threads),
        ]
        theirs = float(subprocess.check_output(list(map(str, peer))))
        print_table(
            ["Graph", "VERSE, million updates a second", "gensim", "VERSE / gensim"],
            [["blogcatalog", f"{ours / 1e6:.1f}", f"{theirs / 1e6:.1f}", f"{ours / theirs:.1f}"]],
        )

        path = inputs.edges("ppi")
        adjacency = reference.make_graph(reference.read_rows(path)).adjacency
        model = client.load("h", path).model("m")
        ours, theirs = medians_in_turn(
            3, partial(model.train, "frede"), partial(numpy_frede, adjacency)
        )
    print_table(
        ["Graph", "FREDE, s", "NumPy and SciPy, s", "NumPy and SciPy / FREDE"],
        [["ppi", f"{ours:.2f}", f"{theirs:.2f}", f"{theirs / ours:.1f}"]],
    )

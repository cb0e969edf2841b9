"""Scores the service's answers on public data, for the benchmarks and the end-to-end tests."""

import tempfile
from collections import Counter, defaultdict
from itertools import islice
from pathlib import Path
from types import ModuleType

import numpy as np
from numpy.typing import NDArray

from harness import Server

Scores = tuple[float, float]  # Recall@20 and NDCG@20.


def micro_f1(server: Server, folder: Path, reference: ModuleType, *import_flags: str) -> float:
    """How well the default vectors of the graph in `folder` predict its labels."""
    server.json("import", folder.name, folder / "edges.tsv.gz", "--replace", *import_flags)
    return vector_micro_f1(server, folder.name, folder, reference)


def vector_micro_f1(
    server: Server, graph: str, folder: Path, reference: ModuleType, *flags: object
) -> float:
    with tempfile.TemporaryDirectory() as directory:
        server.json("embed", graph, "--all", "--out", Path(directory, "x.npy"), *flags)
        keys = Path(directory, "x.keys.txt").read_text().splitlines()
        vectors = np.load(Path(directory, "x.npy"))
    return float(reference.micro_f1(keys, vectors, reference.read_rows(folder / "labels.tsv.gz")))


def items_by_user(path: Path, reference: ModuleType) -> dict[str, set[str]]:
    items = defaultdict(set)
    for user, item, *_ in reference.read_rows(path):
        items[f"user:{user}"].add(f"item:{item}")
    return items


def mean_scores(
    rankings: list[list[str]], tests: dict[str, set[str]], reference: ModuleType
) -> Scores:
    pairs = zip(rankings, tests.values(), strict=True)
    recall, ndcg = np.mean([reference.recall_and_ndcg(*pair) for pair in pairs], axis=0)
    return float(recall), float(ndcg)


def import_interactions(server: Server, graph: str, folder: Path) -> None:
    flags = ["--kinds", "user,item", "--unweighted", "--replace"]
    server.json("import", graph, folder / "train.tsv.gz", *flags)


def recommendation_scores(server: Server, folder: Path, reference: ModuleType) -> Scores:
    """With every default, for the users that have test items."""
    import_interactions(server, folder.name, folder)
    return score_users(
        server, folder.name, items_by_user(folder / "test.tsv.gz", reference), reference
    )


def score_users(
    server: Server, graph: str, tests: dict[str, set[str]], reference: ModuleType, *flags: object
) -> Scores:
    answers = server.json(
        "recommend", graph, "--each", "-", "--kind", "item", *flags, stdin="\n".join(tests)
    )
    return mean_scores(
        [[result["node"] for result in answer["results"]] for answer in answers], tests, reference
    )


def most_popular_scores(folder: Path, reference: ModuleType) -> Scores:
    seen = items_by_user(folder / "train.tsv.gz", reference)
    tests = items_by_user(folder / "test.tsv.gz", reference)
    counts = Counter(item for items in seen.values() for item in items)
    popular = sorted(counts, key=lambda item: (-counts[item], item))
    rankings = [
        list(islice((item for item in popular if item not in seen[user]), 20)) for user in tests
    ]
    return mean_scores(rankings, tests, reference)


def hold_out_links(
    server: Server, edges: Path, reference: ModuleType, random: np.random.Generator
) -> tuple[list[tuple[str, str]], NDArray[np.bool_]]:
    """Imports four fifths of the edges as `links`. Returns the others, and as many random pairs
    that are no edges, with whether each is an edge."""
    rows = [(a, b) for a, b, *_ in random.permutation(reference.read_rows(edges))]
    held_out = len(rows) // 5
    # Weight 0 keeps the nodes of an edge that is held out.
    text = "".join(f"{a}\t{b}\t{int(i >= held_out)}\n" for i, (a, b) in enumerate(rows))
    server.json("import", "links", "-", "--columns", "1,2,3", "--replace", stdin=text)

    keys = sorted({key for row in rows for key in row})
    taken = {frozenset(row) for row in rows}
    pairs = rows[:held_out]
    while len(pairs) < 2 * held_out:
        a, b = (keys[i] for i in random.integers(len(keys), size=2))
        if a != b and frozenset((a, b)) not in taken:
            taken.add(frozenset((a, b)))
            pairs.append((a, b))
    return pairs, np.arange(len(pairs)) < held_out


def link_prediction_auc(server: Server, edges: Path, reference: ModuleType, *flags: str) -> float:
    """Percent. A logistic regression learns from the Hadamard vectors of half of the pairs that are
    held out, and scores the rest."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import roc_auc_score

    random = np.random.default_rng(0)
    pairs, labels = hold_out_links(server, edges, reference, random)
    with tempfile.TemporaryDirectory() as directory:
        out = Path(directory, "x.npy")
        text = "".join(f"{a}\t{b}\n" for a, b in pairs)
        server.json(
            "link", "links", "-", "--operator", "hadamard", "--out", out, *flags, stdin=text
        )
        vectors = np.load(out).astype(np.float64)
    train, test = np.split(random.permutation(len(pairs)), 2)
    model = LogisticRegression(solver="newton-cholesky").fit(vectors[train], labels[train])
    return 100 * float(roc_auc_score(labels[test], model.decision_function(vectors[test])))

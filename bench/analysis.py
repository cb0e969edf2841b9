"""Similar nodes, communities, link scores and IMD's interval."""

import random
import statistics
from functools import partial

import networkx as nx
import numpy as np
from sklearn.metrics import roc_auc_score

import analysis_quality
import quality
import snapgraph
from common import Inputs, medians_in_turn, print_table, scratch_server, seconds


def live_similarity(inputs: Inputs) -> None:
    rows = []
    with scratch_server() as server, snapgraph.Client(server.address) as client:
        for name in ["pubmed", "musae-facebook", "cora", "ppi", "blogcatalog"]:
            graph = client.load(name, inputs.edges(name))
            times = [seconds(partial(graph.similar, key)) for key in inputs.some_keys(name, 30)]
            recall = analysis_quality.similar_recall(graph, 300)
            rows.append([name, f"{10 * recall:.1f}", f"{1000 * statistics.median(times):.0f}"])
    print_table(["Graph", "Found of the exact top 10", "Median, ms"], rows)


def index_speed(inputs: Inputs) -> None:
    with scratch_server("--memory-mb", 4096) as server, snapgraph.Client(server.address) as client:
        server.json("import", "million", inputs.edges("million"))
        model = client.graph("million").model("m")
        training = seconds(lambda: model.train("verse", samples=500, rate=0.05, index=False))
        building = seconds(model.index)
        keys = inputs.some_keys("million", 200)
        loading = seconds(lambda: model.similar(keys[0]))
        exact = model.similar_each(keys, top=10, exact=True)
        scan = statistics.median(
            seconds(partial(model.similar, key, top=10, exact=True)) for key in keys[:10]
        )
        rows = []
        for candidates in [100, None, 1000]:
            ask = partial(model.similar, top=10, candidates=candidates)
            each = statistics.median(seconds(partial(ask, key)) for key in keys)
            hits = [
                len({*ask(key).nodes} & {*it.nodes}) for key, it in zip(keys, exact, strict=True)
            ]
            name = str(candidates or "default")
            rows.append(
                [name, f"{np.mean(hits) / 10:.3f}", f"{1000 * each:.2f}", f"{scan / each:.0f}"]
            )
    print_table(["Candidates", "Recall@10", "Median, ms", "Times as fast as the scan"], rows)
    print(f"Scan {scan:.2f} s; train {training:.0f} s; index {building:.0f} s; load {loading:.1f}")


def communities(inputs: Inputs) -> None:
    def row(name: str) -> list[str]:
        source = analysis_quality.to_networkx(inputs.edges(name), inputs.reference)
        graph = client.load(name, source)
        found: dict[str, object] = {}
        ours, theirs = medians_in_turn(
            3,
            lambda: found.update(ours=graph.communities().members()),
            lambda: found.update(theirs=nx.community.louvain_communities(source, seed=0)),
        )
        scores = [f"{nx.community.modularity(source, parts):.4f}" for parts in found.values()]
        return [name, *scores, f"{ours:.3f}", f"{theirs:.2f}", f"{theirs / ours:.0f}"]

    names = ["pubmed", "musae-facebook", "blogcatalog", "ego-facebook", "ppi", "hep-th", "cora"]
    with scratch_server() as server, snapgraph.Client(server.address) as client:
        rows = [row(name) for name in names]
    print_table(["Graph", "Modularity", "NetworkX's", "Seconds", "NetworkX's", "Ratio"], rows)


def link_scores(inputs: Inputs) -> None:
    rows = []
    with scratch_server() as server, snapgraph.Client(server.address) as client:
        for name in ["blogcatalog", "ppi", "musae-facebook", "pubmed", "cora", "power-grid"]:
            pairs, labels = quality.hold_out_links(
                server, inputs.edges(name), inputs.reference, np.random.default_rng(0)
            )
            scores = client.graph("links").score_links(pairs).to_pandas()
            areas = [100 * roc_auc_score(labels, scores[column]) for column in scores]
            rows.append([name, *(f"{area:.1f}" for area in areas)])
    print_table(
        ["Graph", "Dot", "Cosine", "Common neighbours", "Adamic-Adar", "Degree product"], rows
    )


def vector_search(inputs: Inputs) -> None:
    """Recommending by the cosine between a user's vector and the items'."""
    rows = []
    with scratch_server() as server, snapgraph.Client(server.address) as client:
        for name in ["gowalla", "movietweetings"]:
            folder = inputs.data / "interactions" / name
            quality.import_interactions(server, name, folder)
            graph = client.graph(name)
            tests = quality.items_by_user(folder / "test.tsv.gz", inputs.reference)
            tests = dict(random.Random(0).sample(sorted(tests.items()), 1000))
            items = graph.embeddings(kind="item", normalize=True)
            lists = []
            for user, cosines in zip(
                tests, graph.embed(list(tests)) @ items.vectors.T, strict=True
            ):
                seen = graph.neighbors(user)
                nearest = (items.nodes[i] for i in np.argsort(-cosines)[: len(seen) + 20])
                lists.append([item for item in nearest if item not in seen.nodes][:20])
            by_vector = quality.mean_scores(lists, tests, inputs.reference)[0]
            by_walk = quality.score_users(server, name, tests, inputs.reference)[0]
            rows.append([name, f"{by_walk:.3f}", f"{by_vector:.3f}"])
    print_table(["Data", "`recommend`", "Nearest vectors"], rows)


def imd_interval(_: Inputs) -> None:
    normal = np.random.default_rng(1).normal
    rows = []
    with scratch_server() as server, snapgraph.Client(server.address) as client:
        for points, dim in [(300, 3), (1000, 2), (1000, 32), (5000, 8)]:
            pairs = [client.imd(*normal(size=(2, points, dim))) for _ in range(100)]
            low, high = np.percentile([pair.distance for pair in pairs], [5, 95])
            covered = sum(pair.interval is not None and pair.interval[0] == 0 for pair in pairs)
            rows.append([f"{points:,} by {dim}", f"{low:.1f} to {high:.1f}", f"{covered}%"])
    print_table(["Points", "IMD, 5th to 95th percentile", "Intervals that hold 0"], rows)

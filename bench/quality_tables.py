"""How good the answers are, on public data."""

import statistics

import numpy as np

import quality
import spectral
from common import Inputs, print_table, scratch_server


def embedding_quality(inputs: Inputs) -> None:
    rows = []
    with scratch_server() as server:
        for case in ["blogcatalog", "ppi", "pos", "cora", "cora --directed"]:
            name, *flags = case.split()
            folder = inputs.data / "graphs" / name
            rows.append([case, f"{quality.micro_f1(server, folder, inputs.reference, *flags):.2f}"])
    print_table(["Graph", "Micro-F1, %"], rows)


def recommendation_quality(inputs: Inputs) -> None:
    rows = []
    with scratch_server() as server:
        for name in ["gowalla", "movietweetings"]:
            folder = inputs.data / "interactions" / name
            ours = quality.recommendation_scores(server, folder, inputs.reference)
            popular = quality.most_popular_scores(folder, inputs.reference)
            rows.append([name, *(f"{score:.4f}" for score in [*ours, *popular])])
    print_table(["Data", "Recall@20", "NDCG@20", "Most popular: Recall@20", "NDCG@20"], rows)


def link_quality(inputs: Inputs) -> None:
    path = inputs.edges("blogcatalog")
    with scratch_server() as server:
        rows = []
        for flags in ["", "--normalize", "--epsilon 1e-6"]:
            auc = quality.link_prediction_auc(server, path, inputs.reference, *flags.split())
            rows.append([flags or "defaults", f"{auc:.2f}"])
    print_table(["Options", "ROC AUC, %"], rows)


def signature_accuracy(inputs: Inputs) -> None:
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
    with scratch_server() as server:
        for name in names:
            server.json("import", name, inputs.edges(name))
            heat, entropy = (
                spectral.Runs.of(server, name, kind, 200) for kind in ["heat", "entropy"]
            )
            ours = spectral.relative_errors(heat.values[:20], heat.truth)
            gains.append(
                spectral.published_errors(inputs.edges(name), heat.truth, inputs.reference) / ours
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


def classification(inputs: Inputs) -> None:
    with scratch_server() as server:
        rows = [
            [path.name, f"{spectral.collection_accuracy(server, path):.1f}"]
            for path in sorted((inputs.data / "collections").iterdir())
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

"""Draws docs/epsilon.svg: the answers' quality against a call's time, as epsilon varies."""

import random

import matplotlib.pyplot as plt

import quality
from common import Inputs, print_table, scratch_server
from harness import ROOT, Server
from serving import ends_of, start_load

EPSILONS = [1e-3, 1e-4, 1e-5, 1e-6]
USERS = 3000

Curve = list[tuple[float, float]]  # Milliseconds and quality.


def median_ms(server: Server, method: str, keys: list[str], epsilon: float) -> float:
    ends = ends_of(start_load(server, method, keys, rate=100, seconds=3, epsilon=epsilon))
    return float(ends["OK"]["p50_ms"])


def embedding_curve(inputs: Inputs) -> Curve:
    folder, keys, curve = (
        inputs.data / "graphs/blogcatalog",
        inputs.some_keys("blogcatalog", 300),
        [],
    )
    with scratch_server() as server:
        server.json("import", "g", folder / "edges.tsv.gz")
        for epsilon in EPSILONS:
            score = quality.vector_micro_f1(
                server, "g", folder, inputs.reference, "--epsilon", epsilon
            )
            curve.append((median_ms(server, "embed", keys, epsilon), score))
    return curve


def recommendation_curve(inputs: Inputs) -> Curve:
    folder, curve = inputs.data / "interactions/gowalla", []
    everyone = quality.items_by_user(folder / "test.tsv.gz", inputs.reference)
    tests = {user: everyone[user] for user in random.Random(0).sample(sorted(everyone), USERS)}
    with scratch_server() as server:
        quality.import_interactions(server, "g", folder)
        for epsilon in EPSILONS:
            recall, _ = quality.score_users(
                server, "g", tests, inputs.reference, "--epsilon", epsilon
            )
            curve.append((median_ms(server, "recommend", list(tests), epsilon), recall))
    return curve


def epsilon_picture(inputs: Inputs) -> None:
    panels = [
        ("Embed, blogcatalog", "Micro-F1, %", embedding_curve(inputs)),
        ("Recommend, gowalla", "Recall@20", recommendation_curve(inputs)),
    ]
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "snapgraph"})
    figure, all_axes = plt.subplots(1, 2, figsize=(9, 3.4), layout="constrained")
    for axes, (title, measure, curve) in zip(all_axes, panels, strict=True):
        axes.semilogx(*zip(*curve, strict=True), marker="o")
        for epsilon, point in zip(EPSILONS, curve, strict=True):
            label = f"{epsilon:.0e}".replace("e-0", "e-") + (
                " (default)" if epsilon == 1e-5 else ""
            )
            axes.annotate(label, point, xytext=(6, -12), textcoords="offset points")
        axes.set(title=title, xlabel="Median call, ms", ylabel=measure)
        axes.set_xticks([0.2, 0.5, 1, 2, 5], ["0.2", "0.5", "1", "2", "5"])
        axes.minorticks_off()
        axes.margins(0.15)
        axes.grid(alpha=0.3)
        rows = [
            [f"{epsilon:.0e}", f"{ms:.2f}", f"{score:.4g}"]
            for epsilon, (ms, score) in zip(EPSILONS, curve, strict=True)
        ]
        print_table(["Epsilon", "Median call, ms", measure], rows)
    figure.savefig(ROOT / "docs/epsilon.svg", metadata={"Date": None, "Creator": None})

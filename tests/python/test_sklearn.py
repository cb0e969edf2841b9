import joblib
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

import snapgraph
from snapgraph.sklearn import GraphDescriber, NodeEmbedder

pytestmark = pytest.mark.usefixtures("programs_on_path")
BLOCKS = nx.planted_partition_graph(3, 40, 0.3, 0.01, seed=0)
LABELS = [node // 40 for node in BLOCKS]


def test_a_search_on_two_processes_and_a_saved_pipeline(tmp_path):
    with snapgraph.local(tmp_path / "graphs") as client:
        pipeline = make_pipeline(NodeEmbedder(client.load("g", BLOCKS)), LogisticRegression())
        search = GridSearchCV(
            pipeline, {"nodeembedder__dim": [1, 64]}, n_jobs=2, error_score="raise"
        )
        search.fit(list(BLOCKS), LABELS)
        assert search.best_params_ == {"nodeembedder__dim": 64}
        joblib.dump(search.best_estimator_, tmp_path / "pipeline")
    assert joblib.load(tmp_path / "pipeline").score(list(BLOCKS), LABELS) > 0.98


def test_graphs_are_classified_with_no_client(tmp_path):
    graphs = [make(n) for n in range(10, 25) for make in (nx.cycle_graph, nx.star_graph)]
    pipeline = make_pipeline(GraphDescriber(), KNeighborsClassifier(1))
    grid = {"graphdescriber__descriptor": ["heat", "wave"]}
    search = GridSearchCV(pipeline, grid, n_jobs=2, error_score="raise").fit(graphs, [0, 1] * 15)
    joblib.dump(search, tmp_path / "search")
    found = joblib.load(tmp_path / "search").predict([nx.star_graph(40), nx.cycle_graph(40)])
    assert found.tolist() == [1, 0]


def test_a_fitted_embedder_keeps_its_space_as_the_graph_grows(client):
    graph = client.load("growing", BLOCKS)
    embedder = NodeEmbedder(graph, dim=32)
    with pytest.raises(NotFittedError):
        embedder.transform([0])
    before = embedder.fit_transform([0, 50])
    assert np.linalg.norm(before, axis=1) == pytest.approx(1)
    graph.add_nodes(range(1000, 3000))
    assert np.array_equal(embedder.transform([0, 50]), before)
    assert not np.array_equal(clone(embedder).fit_transform([0, 50]), before)


def test_a_column_of_a_table_is_embedded(client):
    graph = client.load("tabled", BLOCKS)
    table = pd.DataFrame({"node": [5, 90], "age": [30, 40]}, index=[7, 9])
    both = make_column_transformer((NodeEmbedder(graph, dim=4), ["node"]), remainder="passthrough")
    features = both.set_output(transform="pandas").fit_transform(table)
    assert features.index.tolist() == [7, 9]
    assert np.allclose(features.iloc[:, :4], graph.embed([5, 90], dim=4, normalize=True))
    with pytest.raises(snapgraph.InvalidArgument, match="2 columns"):
        NodeEmbedder(graph).fit_transform(table)


def test_a_model_that_was_trained_again_needs_another_fit(client):
    graph = client.load("modelled", BLOCKS)
    graph.model("m").train("frede", dim=8)
    embedder = NodeEmbedder(graph, model="m").fit()
    graph.model("m").index()
    assert embedder.transform([0]).shape == (1, 8)
    graph.model("m").train("frede", dim=8, seed=1)
    with pytest.raises(snapgraph.FailedPrecondition, match="fit again"):
        embedder.transform([0])

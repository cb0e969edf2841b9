"""Tells three families of random graphs apart by their heat signatures alone.

usage: classify_graphs.py [HOST:PORT]    also needs networkx and scikit-learn
"""

import sys

import networkx as nx
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import snapgraph

# All have about three edges a node, and sizes from 40 to 99, so only their shape differs.
graphs, families = [], []
for size in range(40, 100):
    graphs += [
        nx.gnm_random_graph(size, 3 * size, seed=size),
        nx.barabasi_albert_graph(size, 3, seed=size),
        nx.watts_strogatz_graph(size, 6, 0.2, seed=size),
    ]
    families += ["uniform", "preferential", "small world"]

with snapgraph.Client(*sys.argv[1:]) as client:
    features = client.describe_collection(graphs).values

model = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000))
accuracy = cross_val_score(model, features, families).mean()
print(f"{len(graphs)} graphs, {features.shape[1]} features each, accuracy {accuracy:.2f}")

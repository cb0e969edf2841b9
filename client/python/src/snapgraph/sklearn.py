"""Transformers for scikit-learn: pip install 'snapgraph[sklearn]'."""

import functools
from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from snapgraph._vectors import Missing
from snapgraph.client import Client, local
from snapgraph.errors import FailedPrecondition, InvalidArgument
from snapgraph.graph import Graph
from snapgraph.options import Direction, Duplicates
from snapgraph.results import Doubles, Floats

try:
    from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
    from sklearn.utils.validation import check_is_fitted
except ModuleNotFoundError as error:
    error.add_note("Transformers need the extra: pip install 'snapgraph[sklearn]'")
    raise


class NodeEmbedder(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """Turns a list of nodes, or a table's one column of them, into their vectors.

    The arguments are those of Graph.embed(). It learns nothing from the nodes that it is fitted to,
    and reads the graph as it is at each transform(). fit() only fixes the graph's scale, so that
    later vectors stay in one space as the graph grows.
    """

    def __init__(
        self,
        graph: Graph,
        *,
        dim: int | None = None,
        alpha: float | None = None,
        epsilon: float | None = None,
        scale: float | None = None,
        hash_seed: int | None = None,
        direction: Direction | None = None,
        model: str | None = None,
        normalize: bool = True,
        missing: Missing = "raise",
    ) -> None:
        self.graph = graph
        self.dim = dim
        self.alpha = alpha
        self.epsilon = epsilon
        self.scale = scale
        self.hash_seed = hash_seed
        self.direction = direction
        self.model = model
        self.normalize = normalize
        self.missing = missing

    def fit(self, X: Any = None, y: Any = None) -> Self:
        if not isinstance(self.graph, Graph):
            raise TypeError('graph is a stored one, as from snapgraph.local().load("name", graph)')
        space = self.graph.embeddings([], **self._options())
        self.scale_ = None if self.model else space.scale
        self.fingerprint_ = space.fingerprint
        self._n_features_out = space.vectors.shape[1]
        return self

    def transform(self, X: Any) -> Floats:
        check_is_fitted(self)
        if getattr(X, "ndim", 1) == 2:
            if X.shape[1] != 1:
                raise InvalidArgument(f"X has {X.shape[1]} columns; pass the one with the nodes")
            X = np.asarray(X)[:, 0]
        elif isinstance(X, tuple):
            X = list(X)
        options = self._options() | {"scale": self.scale_}
        found = self.graph.embeddings(X, **options)
        if self.model and found.fingerprint != self.fingerprint_:
            raise FailedPrecondition(
                f"the model {self.model!r} was trained again, so its vectors are not comparable "
                "with those of the fit; fit again"
            )
        return found.vectors

    def _options(self) -> Any:
        options = self.get_params(deep=False)
        del options["graph"]
        return options


@functools.cache
def _own_client() -> Client:
    return local(progress=False)


class GraphDescriber(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """Turns a list of graphs into their signatures.

    The arguments are those of Client.describe_collection(). Without a client, each process starts a
    private server when it first needs one.
    """

    def __init__(
        self,
        client: Client | None = None,
        *,
        descriptor: str | None = None,
        method: str | None = None,
        normalization: str | None = None,
        laplacian: str | None = None,
        times: Sequence[float] | None = None,
        seed: int | None = None,
        unweighted: bool = False,
        duplicates: Duplicates = "max",
    ) -> None:
        self.client = client
        self.descriptor = descriptor
        self.method = method
        self.normalization = normalization
        self.laplacian = laplacian
        self.times = times
        self.seed = seed
        self.unweighted = unweighted
        self.duplicates = duplicates

    def fit(self, X: Any = None, y: Any = None) -> Self:
        """Only checks the options."""
        self.n_features_out_ = self._n_features_out = self._describe([[(0, 1), (1, 2)]]).shape[1]
        return self

    def transform(self, X: Any) -> Doubles:
        check_is_fitted(self)
        if getattr(X, "ndim", 1) == 2 and X.shape[1] == 1:
            X = np.asarray(X)[:, 0]
        return self._describe(X).reshape(-1, self.n_features_out_)

    def _describe(self, graphs: Any) -> Doubles:
        options = self.get_params(deep=False)
        client: Client = options.pop("client") or _own_client()
        return client.describe_collection(graphs, **options).values

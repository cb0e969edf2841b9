from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
DESCRIPTOR_TYPE_ENTROPY: DescriptorType
DESCRIPTOR_TYPE_ESTRADA: DescriptorType
DESCRIPTOR_TYPE_HEAT: DescriptorType
DESCRIPTOR_TYPE_SGR: DescriptorType
DESCRIPTOR_TYPE_SGR_JOINT: DescriptorType
DESCRIPTOR_TYPE_SGR_LOCAL: DescriptorType
DESCRIPTOR_TYPE_SPECTRUM: DescriptorType
DESCRIPTOR_TYPE_UNSPECIFIED: DescriptorType
DESCRIPTOR_TYPE_WAVE: DescriptorType
DIRECTION_BOTH: Direction
DIRECTION_IN: Direction
DIRECTION_OUT: Direction
DIRECTION_UNSPECIFIED: Direction
EDGE_OPERATOR_AVERAGE: EdgeOperator
EDGE_OPERATOR_CONCATENATE: EdgeOperator
EDGE_OPERATOR_HADAMARD: EdgeOperator
EDGE_OPERATOR_L1: EdgeOperator
EDGE_OPERATOR_L2: EdgeOperator
EDGE_OPERATOR_UNSPECIFIED: EdgeOperator
LAPLACIAN_COMBINATORIAL: Laplacian
LAPLACIAN_NORMALIZED: Laplacian
LAPLACIAN_UNSPECIFIED: Laplacian
METHOD_EXACT: Method
METHOD_FINGER: Method
METHOD_FINGER_DEGREE: Method
METHOD_LINEAR: Method
METHOD_SLAQ: Method
METHOD_TAYLOR: Method
METHOD_UNSPECIFIED: Method
METRIC_EUCLIDEAN: Metric
METRIC_GROMOV_WASSERSTEIN: Metric
METRIC_IMD: Metric
METRIC_UNSPECIFIED: Metric
NODE_SIMILARITY_ADJACENCY: NodeSimilarity
NODE_SIMILARITY_PAGERANK: NodeSimilarity
NODE_SIMILARITY_SIMRANK: NodeSimilarity
NODE_SIMILARITY_UNSPECIFIED: NodeSimilarity
NORMALIZATION_COMPLETE: Normalization
NORMALIZATION_EMPTY: Normalization
NORMALIZATION_NONE: Normalization
NORMALIZATION_UNSPECIFIED: Normalization
TRAIN_METHOD_DMON: TrainMethod
TRAIN_METHOD_FREDE: TrainMethod
TRAIN_METHOD_FVERSE: TrainMethod
TRAIN_METHOD_UNSPECIFIED: TrainMethod
TRAIN_METHOD_VERSE: TrainMethod

class Backup(_message.Message):
    __slots__ = ["bytes", "create_time", "graphs", "id"]
    BYTES_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    GRAPHS_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    bytes: int
    create_time: _timestamp_pb2.Timestamp
    graphs: _containers.RepeatedCompositeFieldContainer[Graph]
    id: int
    def __init__(self, id: _Optional[int] = ..., create_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., bytes: _Optional[int] = ..., graphs: _Optional[_Iterable[_Union[Graph, _Mapping]]] = ...) -> None: ...

class BatchEmbedRequest(_message.Message):
    __slots__ = ["graph", "nodes", "options"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    NODES_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    graph: str
    nodes: _containers.RepeatedScalarFieldContainer[str]
    options: EmbedOptions
    def __init__(self, graph: _Optional[str] = ..., nodes: _Optional[_Iterable[str]] = ..., options: _Optional[_Union[EmbedOptions, _Mapping]] = ...) -> None: ...

class BatchRecommendRequest(_message.Message):
    __slots__ = ["graph", "options", "queries"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    QUERIES_FIELD_NUMBER: _ClassVar[int]
    graph: str
    options: RecommendOptions
    queries: _containers.RepeatedCompositeFieldContainer[RecommendQuery]
    def __init__(self, graph: _Optional[str] = ..., queries: _Optional[_Iterable[_Union[RecommendQuery, _Mapping]]] = ..., options: _Optional[_Union[RecommendOptions, _Mapping]] = ...) -> None: ...

class CancelJobRequest(_message.Message):
    __slots__ = ["id"]
    ID_FIELD_NUMBER: _ClassVar[int]
    id: int
    def __init__(self, id: _Optional[int] = ...) -> None: ...

class CompareGraphsRequest(_message.Message):
    __slots__ = ["first", "metric", "options", "second"]
    FIRST_FIELD_NUMBER: _ClassVar[int]
    METRIC_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    SECOND_FIELD_NUMBER: _ClassVar[int]
    first: str
    metric: Metric
    options: SignatureOptions
    second: str
    def __init__(self, first: _Optional[str] = ..., second: _Optional[str] = ..., options: _Optional[_Union[SignatureOptions, _Mapping]] = ..., metric: _Optional[_Union[Metric, str]] = ...) -> None: ...

class CompareGraphsResponse(_message.Message):
    __slots__ = ["distance", "error", "first", "second"]
    DISTANCE_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    FIRST_FIELD_NUMBER: _ClassVar[int]
    SECOND_FIELD_NUMBER: _ClassVar[int]
    distance: float
    error: float
    first: Signature
    second: Signature
    def __init__(self, distance: _Optional[float] = ..., error: _Optional[float] = ..., first: _Optional[_Union[Signature, _Mapping]] = ..., second: _Optional[_Union[Signature, _Mapping]] = ...) -> None: ...

class CompareSignaturesRequest(_message.Message):
    __slots__ = ["first", "metric", "second"]
    FIRST_FIELD_NUMBER: _ClassVar[int]
    METRIC_FIELD_NUMBER: _ClassVar[int]
    SECOND_FIELD_NUMBER: _ClassVar[int]
    first: Signature
    metric: Metric
    second: Signature
    def __init__(self, first: _Optional[_Union[Signature, _Mapping]] = ..., second: _Optional[_Union[Signature, _Mapping]] = ..., metric: _Optional[_Union[Metric, str]] = ...) -> None: ...

class CompareSignaturesResponse(_message.Message):
    __slots__ = ["distance", "error"]
    DISTANCE_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    distance: float
    error: float
    def __init__(self, distance: _Optional[float] = ..., error: _Optional[float] = ...) -> None: ...

class CreateBackupRequest(_message.Message):
    __slots__ = ["keep"]
    KEEP_FIELD_NUMBER: _ClassVar[int]
    keep: int
    def __init__(self, keep: _Optional[int] = ...) -> None: ...

class CreateGraphRequest(_message.Message):
    __slots__ = ["directed", "graph", "kinds", "scale"]
    DIRECTED_FIELD_NUMBER: _ClassVar[int]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    KINDS_FIELD_NUMBER: _ClassVar[int]
    SCALE_FIELD_NUMBER: _ClassVar[int]
    directed: bool
    graph: str
    kinds: _containers.RepeatedScalarFieldContainer[str]
    scale: float
    def __init__(self, graph: _Optional[str] = ..., directed: bool = ..., kinds: _Optional[_Iterable[str]] = ..., scale: _Optional[float] = ...) -> None: ...

class DeleteBackupRequest(_message.Message):
    __slots__ = ["id"]
    ID_FIELD_NUMBER: _ClassVar[int]
    id: int
    def __init__(self, id: _Optional[int] = ...) -> None: ...

class DeleteBackupResponse(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class DescribeCollectionRequest(_message.Message):
    __slots__ = ["graphs", "options"]
    GRAPHS_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    graphs: _containers.RepeatedCompositeFieldContainer[InlineGraph]
    options: SignatureOptions
    def __init__(self, graphs: _Optional[_Iterable[_Union[InlineGraph, _Mapping]]] = ..., options: _Optional[_Union[SignatureOptions, _Mapping]] = ...) -> None: ...

class DescribeGraphRequest(_message.Message):
    __slots__ = ["graph", "options", "recompute", "revision"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    RECOMPUTE_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    graph: str
    options: SignatureOptions
    recompute: bool
    revision: int
    def __init__(self, graph: _Optional[str] = ..., options: _Optional[_Union[SignatureOptions, _Mapping]] = ..., revision: _Optional[int] = ..., recompute: bool = ...) -> None: ...

class DescribePointsRequest(_message.Message):
    __slots__ = ["header", "values"]
    class Search(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = []
    class Header(_message.Message):
        __slots__ = ["dim", "neighbors", "options", "points", "search"]
        DIM_FIELD_NUMBER: _ClassVar[int]
        NEIGHBORS_FIELD_NUMBER: _ClassVar[int]
        OPTIONS_FIELD_NUMBER: _ClassVar[int]
        POINTS_FIELD_NUMBER: _ClassVar[int]
        SEARCH_FIELD_NUMBER: _ClassVar[int]
        dim: int
        neighbors: int
        options: SignatureOptions
        points: int
        search: DescribePointsRequest.Search
        def __init__(self, points: _Optional[int] = ..., dim: _Optional[int] = ..., neighbors: _Optional[int] = ..., search: _Optional[_Union[DescribePointsRequest.Search, str]] = ..., options: _Optional[_Union[SignatureOptions, _Mapping]] = ...) -> None: ...
    class Values(_message.Message):
        __slots__ = ["values"]
        VALUES_FIELD_NUMBER: _ClassVar[int]
        values: _containers.RepeatedScalarFieldContainer[float]
        def __init__(self, values: _Optional[_Iterable[float]] = ...) -> None: ...
    HEADER_FIELD_NUMBER: _ClassVar[int]
    SEARCH_APPROXIMATE: DescribePointsRequest.Search
    SEARCH_EXACT: DescribePointsRequest.Search
    SEARCH_UNSPECIFIED: DescribePointsRequest.Search
    VALUES_FIELD_NUMBER: _ClassVar[int]
    header: DescribePointsRequest.Header
    values: DescribePointsRequest.Values
    def __init__(self, header: _Optional[_Union[DescribePointsRequest.Header, _Mapping]] = ..., values: _Optional[_Union[DescribePointsRequest.Values, _Mapping]] = ...) -> None: ...

class DropFeaturesRequest(_message.Message):
    __slots__ = ["graph"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    graph: str
    def __init__(self, graph: _Optional[str] = ...) -> None: ...

class DropFeaturesResponse(_message.Message):
    __slots__ = ["dropped"]
    DROPPED_FIELD_NUMBER: _ClassVar[int]
    dropped: bool
    def __init__(self, dropped: bool = ...) -> None: ...

class DropGraphRequest(_message.Message):
    __slots__ = ["graph"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    graph: str
    def __init__(self, graph: _Optional[str] = ...) -> None: ...

class DropModelRequest(_message.Message):
    __slots__ = ["graph", "model"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    graph: str
    model: str
    def __init__(self, graph: _Optional[str] = ..., model: _Optional[str] = ...) -> None: ...

class EmbedAllRequest(_message.Message):
    __slots__ = ["graph", "options"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    graph: str
    options: EmbedOptions
    def __init__(self, graph: _Optional[str] = ..., options: _Optional[_Union[EmbedOptions, _Mapping]] = ...) -> None: ...

class EmbedOptions(_message.Message):
    __slots__ = ["alpha", "assignment", "dim", "direction", "epsilon", "hash_seed", "model", "scale", "settled_only"]
    ALPHA_FIELD_NUMBER: _ClassVar[int]
    ASSIGNMENT_FIELD_NUMBER: _ClassVar[int]
    DIM_FIELD_NUMBER: _ClassVar[int]
    DIRECTION_FIELD_NUMBER: _ClassVar[int]
    EPSILON_FIELD_NUMBER: _ClassVar[int]
    HASH_SEED_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    SCALE_FIELD_NUMBER: _ClassVar[int]
    SETTLED_ONLY_FIELD_NUMBER: _ClassVar[int]
    alpha: float
    assignment: bool
    dim: int
    direction: Direction
    epsilon: float
    hash_seed: int
    model: str
    scale: float
    settled_only: bool
    def __init__(self, dim: _Optional[int] = ..., alpha: _Optional[float] = ..., epsilon: _Optional[float] = ..., hash_seed: _Optional[int] = ..., scale: _Optional[float] = ..., settled_only: bool = ..., model: _Optional[str] = ..., assignment: bool = ..., direction: _Optional[_Union[Direction, str]] = ...) -> None: ...

class EmbedRequest(_message.Message):
    __slots__ = ["graph", "node", "options", "seeds"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    NODE_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    SEEDS_FIELD_NUMBER: _ClassVar[int]
    graph: str
    node: str
    options: EmbedOptions
    seeds: _containers.RepeatedCompositeFieldContainer[Seed]
    def __init__(self, graph: _Optional[str] = ..., node: _Optional[str] = ..., options: _Optional[_Union[EmbedOptions, _Mapping]] = ..., seeds: _Optional[_Iterable[_Union[Seed, _Mapping]]] = ...) -> None: ...

class EmbedResponse(_message.Message):
    __slots__ = ["embedding", "revision", "space", "unknown_seeds"]
    EMBEDDING_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    SPACE_FIELD_NUMBER: _ClassVar[int]
    UNKNOWN_SEEDS_FIELD_NUMBER: _ClassVar[int]
    embedding: Embedding
    revision: int
    space: EmbeddingSpace
    unknown_seeds: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, revision: _Optional[int] = ..., space: _Optional[_Union[EmbeddingSpace, _Mapping]] = ..., embedding: _Optional[_Union[Embedding, _Mapping]] = ..., unknown_seeds: _Optional[_Iterable[str]] = ...) -> None: ...

class Embedding(_message.Message):
    __slots__ = ["cluster", "found", "newer_than_model", "node", "residual", "vector"]
    CLUSTER_FIELD_NUMBER: _ClassVar[int]
    FOUND_FIELD_NUMBER: _ClassVar[int]
    NEWER_THAN_MODEL_FIELD_NUMBER: _ClassVar[int]
    NODE_FIELD_NUMBER: _ClassVar[int]
    RESIDUAL_FIELD_NUMBER: _ClassVar[int]
    VECTOR_FIELD_NUMBER: _ClassVar[int]
    cluster: int
    found: bool
    newer_than_model: bool
    node: str
    residual: float
    vector: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, node: _Optional[str] = ..., found: bool = ..., vector: _Optional[_Iterable[float]] = ..., residual: _Optional[float] = ..., newer_than_model: bool = ..., cluster: _Optional[int] = ...) -> None: ...

class EmbeddingSpace(_message.Message):
    __slots__ = ["dim", "fingerprint", "scale"]
    DIM_FIELD_NUMBER: _ClassVar[int]
    FINGERPRINT_FIELD_NUMBER: _ClassVar[int]
    SCALE_FIELD_NUMBER: _ClassVar[int]
    dim: int
    fingerprint: str
    scale: float
    def __init__(self, dim: _Optional[int] = ..., scale: _Optional[float] = ..., fingerprint: _Optional[str] = ...) -> None: ...

class Embeddings(_message.Message):
    __slots__ = ["embeddings", "revision", "space", "total"]
    EMBEDDINGS_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    SPACE_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    embeddings: _containers.RepeatedCompositeFieldContainer[Embedding]
    revision: int
    space: EmbeddingSpace
    total: int
    def __init__(self, revision: _Optional[int] = ..., space: _Optional[_Union[EmbeddingSpace, _Mapping]] = ..., embeddings: _Optional[_Iterable[_Union[Embedding, _Mapping]]] = ..., total: _Optional[int] = ...) -> None: ...

class ExportGraphRequest(_message.Message):
    __slots__ = ["graph"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    graph: str
    def __init__(self, graph: _Optional[str] = ...) -> None: ...

class ExportGraphResponse(_message.Message):
    __slots__ = ["edges", "graph"]
    EDGES_FIELD_NUMBER: _ClassVar[int]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    edges: ImportGraphRequest.Edges
    graph: Graph
    def __init__(self, graph: _Optional[_Union[Graph, _Mapping]] = ..., edges: _Optional[_Union[ImportGraphRequest.Edges, _Mapping]] = ...) -> None: ...

class FindNearestGraphsRequest(_message.Message):
    __slots__ = ["graph", "metric", "options", "top"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    METRIC_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    TOP_FIELD_NUMBER: _ClassVar[int]
    graph: str
    metric: Metric
    options: SignatureOptions
    top: int
    def __init__(self, graph: _Optional[str] = ..., options: _Optional[_Union[SignatureOptions, _Mapping]] = ..., metric: _Optional[_Union[Metric, str]] = ..., top: _Optional[int] = ...) -> None: ...

class FindNearestGraphsResponse(_message.Message):
    __slots__ = ["graphs", "revision", "skipped"]
    class Skipped(_message.Message):
        __slots__ = ["graph", "reason"]
        GRAPH_FIELD_NUMBER: _ClassVar[int]
        REASON_FIELD_NUMBER: _ClassVar[int]
        graph: str
        reason: str
        def __init__(self, graph: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...
    GRAPHS_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    SKIPPED_FIELD_NUMBER: _ClassVar[int]
    graphs: _containers.RepeatedCompositeFieldContainer[GraphDistance]
    revision: int
    skipped: _containers.RepeatedCompositeFieldContainer[FindNearestGraphsResponse.Skipped]
    def __init__(self, revision: _Optional[int] = ..., graphs: _Optional[_Iterable[_Union[GraphDistance, _Mapping]]] = ..., skipped: _Optional[_Iterable[_Union[FindNearestGraphsResponse.Skipped, _Mapping]]] = ...) -> None: ...

class FindNearestNodesRequest(_message.Message):
    __slots__ = ["graph", "kind", "model", "nodes", "top"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    NODES_FIELD_NUMBER: _ClassVar[int]
    TOP_FIELD_NUMBER: _ClassVar[int]
    graph: str
    kind: str
    model: str
    nodes: _containers.RepeatedScalarFieldContainer[str]
    top: int
    def __init__(self, graph: _Optional[str] = ..., model: _Optional[str] = ..., nodes: _Optional[_Iterable[str]] = ..., top: _Optional[int] = ..., kind: _Optional[str] = ...) -> None: ...

class FindNearestNodesResponse(_message.Message):
    __slots__ = ["answers", "revision"]
    class Answer(_message.Message):
        __slots__ = ["found", "newer_than_model", "node", "results"]
        FOUND_FIELD_NUMBER: _ClassVar[int]
        NEWER_THAN_MODEL_FIELD_NUMBER: _ClassVar[int]
        NODE_FIELD_NUMBER: _ClassVar[int]
        RESULTS_FIELD_NUMBER: _ClassVar[int]
        found: bool
        newer_than_model: bool
        node: str
        results: _containers.RepeatedCompositeFieldContainer[ScoredNode]
        def __init__(self, node: _Optional[str] = ..., found: bool = ..., newer_than_model: bool = ..., results: _Optional[_Iterable[_Union[ScoredNode, _Mapping]]] = ...) -> None: ...
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    answers: _containers.RepeatedCompositeFieldContainer[FindNearestNodesResponse.Answer]
    revision: int
    def __init__(self, revision: _Optional[int] = ..., answers: _Optional[_Iterable[_Union[FindNearestNodesResponse.Answer, _Mapping]]] = ...) -> None: ...

class GetGraphRequest(_message.Message):
    __slots__ = ["graph"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    graph: str
    def __init__(self, graph: _Optional[str] = ...) -> None: ...

class GetJobRequest(_message.Message):
    __slots__ = ["id"]
    ID_FIELD_NUMBER: _ClassVar[int]
    id: int
    def __init__(self, id: _Optional[int] = ...) -> None: ...

class GetModelRequest(_message.Message):
    __slots__ = ["graph", "model"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    graph: str
    model: str
    def __init__(self, graph: _Optional[str] = ..., model: _Optional[str] = ...) -> None: ...

class Graph(_message.Message):
    __slots__ = ["directed", "edges", "hidden", "kinds", "name", "nodes", "revision", "scale", "weighted"]
    class Kind(_message.Message):
        __slots__ = ["name", "nodes"]
        NAME_FIELD_NUMBER: _ClassVar[int]
        NODES_FIELD_NUMBER: _ClassVar[int]
        name: str
        nodes: int
        def __init__(self, name: _Optional[str] = ..., nodes: _Optional[int] = ...) -> None: ...
    DIRECTED_FIELD_NUMBER: _ClassVar[int]
    EDGES_FIELD_NUMBER: _ClassVar[int]
    HIDDEN_FIELD_NUMBER: _ClassVar[int]
    KINDS_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    NODES_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    SCALE_FIELD_NUMBER: _ClassVar[int]
    WEIGHTED_FIELD_NUMBER: _ClassVar[int]
    directed: bool
    edges: int
    hidden: int
    kinds: _containers.RepeatedCompositeFieldContainer[Graph.Kind]
    name: str
    nodes: int
    revision: int
    scale: float
    weighted: bool
    def __init__(self, name: _Optional[str] = ..., revision: _Optional[int] = ..., nodes: _Optional[int] = ..., edges: _Optional[int] = ..., directed: bool = ..., weighted: bool = ..., kinds: _Optional[_Iterable[_Union[Graph.Kind, _Mapping]]] = ..., scale: _Optional[float] = ..., hidden: _Optional[int] = ...) -> None: ...

class GraphDistance(_message.Message):
    __slots__ = ["create_time", "distance", "error", "graph", "revision"]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    DISTANCE_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    create_time: _timestamp_pb2.Timestamp
    distance: float
    error: float
    graph: str
    revision: int
    def __init__(self, graph: _Optional[str] = ..., revision: _Optional[int] = ..., create_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., distance: _Optional[float] = ..., error: _Optional[float] = ...) -> None: ...

class ImportFeaturesRequest(_message.Message):
    __slots__ = ["commit", "graph", "rows"]
    class Commit(_message.Message):
        __slots__ = []
        def __init__(self) -> None: ...
    class Row(_message.Message):
        __slots__ = ["indices", "node", "values"]
        INDICES_FIELD_NUMBER: _ClassVar[int]
        NODE_FIELD_NUMBER: _ClassVar[int]
        VALUES_FIELD_NUMBER: _ClassVar[int]
        indices: _containers.RepeatedScalarFieldContainer[int]
        node: str
        values: _containers.RepeatedScalarFieldContainer[float]
        def __init__(self, node: _Optional[str] = ..., indices: _Optional[_Iterable[int]] = ..., values: _Optional[_Iterable[float]] = ...) -> None: ...
    class Rows(_message.Message):
        __slots__ = ["rows"]
        ROWS_FIELD_NUMBER: _ClassVar[int]
        rows: _containers.RepeatedCompositeFieldContainer[ImportFeaturesRequest.Row]
        def __init__(self, rows: _Optional[_Iterable[_Union[ImportFeaturesRequest.Row, _Mapping]]] = ...) -> None: ...
    COMMIT_FIELD_NUMBER: _ClassVar[int]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    ROWS_FIELD_NUMBER: _ClassVar[int]
    commit: ImportFeaturesRequest.Commit
    graph: str
    rows: ImportFeaturesRequest.Rows
    def __init__(self, graph: _Optional[str] = ..., rows: _Optional[_Union[ImportFeaturesRequest.Rows, _Mapping]] = ..., commit: _Optional[_Union[ImportFeaturesRequest.Commit, _Mapping]] = ...) -> None: ...

class ImportFeaturesResponse(_message.Message):
    __slots__ = ["features", "first_unknown", "nodes", "nodes_without", "unknown", "values"]
    FEATURES_FIELD_NUMBER: _ClassVar[int]
    FIRST_UNKNOWN_FIELD_NUMBER: _ClassVar[int]
    NODES_FIELD_NUMBER: _ClassVar[int]
    NODES_WITHOUT_FIELD_NUMBER: _ClassVar[int]
    UNKNOWN_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    features: int
    first_unknown: str
    nodes: int
    nodes_without: int
    unknown: int
    values: int
    def __init__(self, nodes: _Optional[int] = ..., nodes_without: _Optional[int] = ..., features: _Optional[int] = ..., values: _Optional[int] = ..., unknown: _Optional[int] = ..., first_unknown: _Optional[str] = ...) -> None: ...

class ImportGraphRequest(_message.Message):
    __slots__ = ["commit", "data", "edges", "header"]
    class Duplicates(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = []
    class Commit(_message.Message):
        __slots__ = []
        def __init__(self) -> None: ...
    class Edges(_message.Message):
        __slots__ = ["hidden", "nodes", "sources", "targets", "weights"]
        HIDDEN_FIELD_NUMBER: _ClassVar[int]
        NODES_FIELD_NUMBER: _ClassVar[int]
        SOURCES_FIELD_NUMBER: _ClassVar[int]
        TARGETS_FIELD_NUMBER: _ClassVar[int]
        WEIGHTS_FIELD_NUMBER: _ClassVar[int]
        hidden: _containers.RepeatedScalarFieldContainer[str]
        nodes: _containers.RepeatedScalarFieldContainer[str]
        sources: _containers.RepeatedScalarFieldContainer[str]
        targets: _containers.RepeatedScalarFieldContainer[str]
        weights: _containers.RepeatedScalarFieldContainer[float]
        def __init__(self, sources: _Optional[_Iterable[str]] = ..., targets: _Optional[_Iterable[str]] = ..., weights: _Optional[_Iterable[float]] = ..., nodes: _Optional[_Iterable[str]] = ..., hidden: _Optional[_Iterable[str]] = ...) -> None: ...
    class File(_message.Message):
        __slots__ = ["columns", "comments", "decimal", "encoding", "format", "header", "keys_from", "name", "no_kinds", "separator", "skip", "undirected", "unweighted", "weight_from"]
        COLUMNS_FIELD_NUMBER: _ClassVar[int]
        COMMENTS_FIELD_NUMBER: _ClassVar[int]
        DECIMAL_FIELD_NUMBER: _ClassVar[int]
        ENCODING_FIELD_NUMBER: _ClassVar[int]
        FORMAT_FIELD_NUMBER: _ClassVar[int]
        HEADER_FIELD_NUMBER: _ClassVar[int]
        KEYS_FROM_FIELD_NUMBER: _ClassVar[int]
        NAME_FIELD_NUMBER: _ClassVar[int]
        NO_KINDS_FIELD_NUMBER: _ClassVar[int]
        SEPARATOR_FIELD_NUMBER: _ClassVar[int]
        SKIP_FIELD_NUMBER: _ClassVar[int]
        UNDIRECTED_FIELD_NUMBER: _ClassVar[int]
        UNWEIGHTED_FIELD_NUMBER: _ClassVar[int]
        WEIGHT_FROM_FIELD_NUMBER: _ClassVar[int]
        columns: _containers.RepeatedScalarFieldContainer[str]
        comments: str
        decimal: str
        encoding: str
        format: str
        header: bool
        keys_from: str
        name: str
        no_kinds: bool
        separator: str
        skip: int
        undirected: bool
        unweighted: bool
        weight_from: str
        def __init__(self, name: _Optional[str] = ..., format: _Optional[str] = ..., encoding: _Optional[str] = ..., skip: _Optional[int] = ..., separator: _Optional[str] = ..., comments: _Optional[str] = ..., header: bool = ..., columns: _Optional[_Iterable[str]] = ..., unweighted: bool = ..., decimal: _Optional[str] = ..., no_kinds: bool = ..., undirected: bool = ..., keys_from: _Optional[str] = ..., weight_from: _Optional[str] = ...) -> None: ...
    class Header(_message.Message):
        __slots__ = ["base_revision", "check_numbering", "directed", "dry_run", "duplicates", "file", "force", "graph", "kinds", "replace", "scale"]
        BASE_REVISION_FIELD_NUMBER: _ClassVar[int]
        CHECK_NUMBERING_FIELD_NUMBER: _ClassVar[int]
        DIRECTED_FIELD_NUMBER: _ClassVar[int]
        DRY_RUN_FIELD_NUMBER: _ClassVar[int]
        DUPLICATES_FIELD_NUMBER: _ClassVar[int]
        FILE_FIELD_NUMBER: _ClassVar[int]
        FORCE_FIELD_NUMBER: _ClassVar[int]
        GRAPH_FIELD_NUMBER: _ClassVar[int]
        KINDS_FIELD_NUMBER: _ClassVar[int]
        REPLACE_FIELD_NUMBER: _ClassVar[int]
        SCALE_FIELD_NUMBER: _ClassVar[int]
        base_revision: int
        check_numbering: bool
        directed: bool
        dry_run: bool
        duplicates: ImportGraphRequest.Duplicates
        file: ImportGraphRequest.File
        force: bool
        graph: str
        kinds: _containers.RepeatedScalarFieldContainer[str]
        replace: bool
        scale: float
        def __init__(self, graph: _Optional[str] = ..., directed: bool = ..., kinds: _Optional[_Iterable[str]] = ..., duplicates: _Optional[_Union[ImportGraphRequest.Duplicates, str]] = ..., replace: bool = ..., force: bool = ..., scale: _Optional[float] = ..., dry_run: bool = ..., file: _Optional[_Union[ImportGraphRequest.File, _Mapping]] = ..., base_revision: _Optional[int] = ..., check_numbering: bool = ...) -> None: ...
    COMMIT_FIELD_NUMBER: _ClassVar[int]
    DATA_FIELD_NUMBER: _ClassVar[int]
    DUPLICATES_MAX: ImportGraphRequest.Duplicates
    DUPLICATES_SUM: ImportGraphRequest.Duplicates
    DUPLICATES_UNSPECIFIED: ImportGraphRequest.Duplicates
    EDGES_FIELD_NUMBER: _ClassVar[int]
    HEADER_FIELD_NUMBER: _ClassVar[int]
    commit: ImportGraphRequest.Commit
    data: bytes
    edges: ImportGraphRequest.Edges
    header: ImportGraphRequest.Header
    def __init__(self, header: _Optional[_Union[ImportGraphRequest.Header, _Mapping]] = ..., edges: _Optional[_Union[ImportGraphRequest.Edges, _Mapping]] = ..., commit: _Optional[_Union[ImportGraphRequest.Commit, _Mapping]] = ..., data: _Optional[bytes] = ...) -> None: ...

class ImportGraphResponse(_message.Message):
    __slots__ = ["format", "graph", "layout", "notes", "repeats", "rows", "self_loops", "zero_weights"]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    LAYOUT_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    REPEATS_FIELD_NUMBER: _ClassVar[int]
    ROWS_FIELD_NUMBER: _ClassVar[int]
    SELF_LOOPS_FIELD_NUMBER: _ClassVar[int]
    ZERO_WEIGHTS_FIELD_NUMBER: _ClassVar[int]
    format: str
    graph: Graph
    layout: str
    notes: _containers.RepeatedScalarFieldContainer[str]
    repeats: int
    rows: int
    self_loops: int
    zero_weights: int
    def __init__(self, graph: _Optional[_Union[Graph, _Mapping]] = ..., rows: _Optional[int] = ..., repeats: _Optional[int] = ..., zero_weights: _Optional[int] = ..., self_loops: _Optional[int] = ..., format: _Optional[str] = ..., layout: _Optional[str] = ..., notes: _Optional[_Iterable[str]] = ...) -> None: ...

class InlineGraph(_message.Message):
    __slots__ = ["nodes", "sources", "targets", "weights"]
    NODES_FIELD_NUMBER: _ClassVar[int]
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    TARGETS_FIELD_NUMBER: _ClassVar[int]
    WEIGHTS_FIELD_NUMBER: _ClassVar[int]
    nodes: int
    sources: _containers.RepeatedScalarFieldContainer[int]
    targets: _containers.RepeatedScalarFieldContainer[int]
    weights: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, nodes: _Optional[int] = ..., sources: _Optional[_Iterable[int]] = ..., targets: _Optional[_Iterable[int]] = ..., weights: _Optional[_Iterable[float]] = ...) -> None: ...

class Job(_message.Message):
    __slots__ = ["create_time", "end_time", "error_code", "error_message", "graph", "id", "kind", "memory_bytes", "progress", "result", "revision", "state"]
    class State(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = []
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    END_TIME_FIELD_NUMBER: _ClassVar[int]
    ERROR_CODE_FIELD_NUMBER: _ClassVar[int]
    ERROR_MESSAGE_FIELD_NUMBER: _ClassVar[int]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    MEMORY_BYTES_FIELD_NUMBER: _ClassVar[int]
    PROGRESS_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    STATE_CANCELLED: Job.State
    STATE_FAILED: Job.State
    STATE_FIELD_NUMBER: _ClassVar[int]
    STATE_QUEUED: Job.State
    STATE_RUNNING: Job.State
    STATE_SUCCEEDED: Job.State
    STATE_UNSPECIFIED: Job.State
    create_time: _timestamp_pb2.Timestamp
    end_time: _timestamp_pb2.Timestamp
    error_code: int
    error_message: str
    graph: str
    id: int
    kind: str
    memory_bytes: int
    progress: float
    result: JobResult
    revision: int
    state: Job.State
    def __init__(self, id: _Optional[int] = ..., kind: _Optional[str] = ..., graph: _Optional[str] = ..., revision: _Optional[int] = ..., state: _Optional[_Union[Job.State, str]] = ..., progress: _Optional[float] = ..., memory_bytes: _Optional[int] = ..., create_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., end_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., error_code: _Optional[int] = ..., error_message: _Optional[str] = ..., result: _Optional[_Union[JobResult, _Mapping]] = ...) -> None: ...

class JobResult(_message.Message):
    __slots__ = ["compare_graphs", "describe_graph", "find_nearest_graphs", "train_model"]
    COMPARE_GRAPHS_FIELD_NUMBER: _ClassVar[int]
    DESCRIBE_GRAPH_FIELD_NUMBER: _ClassVar[int]
    FIND_NEAREST_GRAPHS_FIELD_NUMBER: _ClassVar[int]
    TRAIN_MODEL_FIELD_NUMBER: _ClassVar[int]
    compare_graphs: CompareGraphsResponse
    describe_graph: Signature
    find_nearest_graphs: FindNearestGraphsResponse
    train_model: Model
    def __init__(self, describe_graph: _Optional[_Union[Signature, _Mapping]] = ..., compare_graphs: _Optional[_Union[CompareGraphsResponse, _Mapping]] = ..., find_nearest_graphs: _Optional[_Union[FindNearestGraphsResponse, _Mapping]] = ..., train_model: _Optional[_Union[Model, _Mapping]] = ...) -> None: ...

class Link(_message.Message):
    __slots__ = ["cosine", "dot", "found", "newer_than_model", "source", "target", "vector"]
    COSINE_FIELD_NUMBER: _ClassVar[int]
    DOT_FIELD_NUMBER: _ClassVar[int]
    FOUND_FIELD_NUMBER: _ClassVar[int]
    NEWER_THAN_MODEL_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    VECTOR_FIELD_NUMBER: _ClassVar[int]
    cosine: float
    dot: float
    found: bool
    newer_than_model: bool
    source: str
    target: str
    vector: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, source: _Optional[str] = ..., target: _Optional[str] = ..., found: bool = ..., dot: _Optional[float] = ..., cosine: _Optional[float] = ..., vector: _Optional[_Iterable[float]] = ..., newer_than_model: bool = ...) -> None: ...

class Links(_message.Message):
    __slots__ = ["links", "revision", "space"]
    LINKS_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    SPACE_FIELD_NUMBER: _ClassVar[int]
    links: _containers.RepeatedCompositeFieldContainer[Link]
    revision: int
    space: EmbeddingSpace
    def __init__(self, revision: _Optional[int] = ..., space: _Optional[_Union[EmbeddingSpace, _Mapping]] = ..., links: _Optional[_Iterable[_Union[Link, _Mapping]]] = ...) -> None: ...

class ListBackupsRequest(_message.Message):
    __slots__ = ["page_size", "page_token"]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListBackupsResponse(_message.Message):
    __slots__ = ["backups", "next_page_token"]
    BACKUPS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    backups: _containers.RepeatedCompositeFieldContainer[Backup]
    next_page_token: str
    def __init__(self, backups: _Optional[_Iterable[_Union[Backup, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ListGraphsRequest(_message.Message):
    __slots__ = ["page_size", "page_token"]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListGraphsResponse(_message.Message):
    __slots__ = ["graphs", "next_page_token"]
    GRAPHS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    graphs: _containers.RepeatedCompositeFieldContainer[Graph]
    next_page_token: str
    def __init__(self, graphs: _Optional[_Iterable[_Union[Graph, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ListJobsRequest(_message.Message):
    __slots__ = ["page_size", "page_token"]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListJobsResponse(_message.Message):
    __slots__ = ["jobs", "next_page_token"]
    JOBS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    jobs: _containers.RepeatedCompositeFieldContainer[Job]
    next_page_token: str
    def __init__(self, jobs: _Optional[_Iterable[_Union[Job, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ListModelsRequest(_message.Message):
    __slots__ = ["graph"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    graph: str
    def __init__(self, graph: _Optional[str] = ...) -> None: ...

class ListModelsResponse(_message.Message):
    __slots__ = ["models"]
    MODELS_FIELD_NUMBER: _ClassVar[int]
    models: _containers.RepeatedCompositeFieldContainer[Model]
    def __init__(self, models: _Optional[_Iterable[_Union[Model, _Mapping]]] = ...) -> None: ...

class ListNeighborsRequest(_message.Message):
    __slots__ = ["graph", "incoming", "node", "page_size", "page_token"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    INCOMING_FIELD_NUMBER: _ClassVar[int]
    NODE_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    graph: str
    incoming: bool
    node: str
    page_size: int
    page_token: str
    def __init__(self, graph: _Optional[str] = ..., node: _Optional[str] = ..., incoming: bool = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListNeighborsResponse(_message.Message):
    __slots__ = ["hidden", "neighbors", "next_page_token", "revision", "total"]
    class Neighbor(_message.Message):
        __slots__ = ["node", "weight"]
        NODE_FIELD_NUMBER: _ClassVar[int]
        WEIGHT_FIELD_NUMBER: _ClassVar[int]
        node: str
        weight: float
        def __init__(self, node: _Optional[str] = ..., weight: _Optional[float] = ...) -> None: ...
    HIDDEN_FIELD_NUMBER: _ClassVar[int]
    NEIGHBORS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    hidden: bool
    neighbors: _containers.RepeatedCompositeFieldContainer[ListNeighborsResponse.Neighbor]
    next_page_token: str
    revision: int
    total: int
    def __init__(self, revision: _Optional[int] = ..., neighbors: _Optional[_Iterable[_Union[ListNeighborsResponse.Neighbor, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., total: _Optional[int] = ..., hidden: bool = ...) -> None: ...

class MeasureDriftRequest(_message.Message):
    __slots__ = ["graph", "metric", "options", "page_size", "page_token"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    METRIC_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    graph: str
    metric: Metric
    options: SignatureOptions
    page_size: int
    page_token: str
    def __init__(self, graph: _Optional[str] = ..., options: _Optional[_Union[SignatureOptions, _Mapping]] = ..., metric: _Optional[_Union[Metric, str]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class MeasureDriftResponse(_message.Message):
    __slots__ = ["earlier", "next_page_token", "revision"]
    EARLIER_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    earlier: _containers.RepeatedCompositeFieldContainer[GraphDistance]
    next_page_token: str
    revision: int
    def __init__(self, revision: _Optional[int] = ..., earlier: _Optional[_Iterable[_Union[GraphDistance, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class Model(_message.Message):
    __slots__ = ["clusters", "create_time", "dim", "graph", "method", "metrics", "name", "nodes", "parameters", "revision"]
    class MetricsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: float
        def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
    class ParametersEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    CLUSTERS_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    DIM_FIELD_NUMBER: _ClassVar[int]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    METRICS_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    NODES_FIELD_NUMBER: _ClassVar[int]
    PARAMETERS_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    clusters: int
    create_time: _timestamp_pb2.Timestamp
    dim: int
    graph: str
    method: str
    metrics: _containers.ScalarMap[str, float]
    name: str
    nodes: int
    parameters: _containers.ScalarMap[str, str]
    revision: int
    def __init__(self, graph: _Optional[str] = ..., name: _Optional[str] = ..., method: _Optional[str] = ..., revision: _Optional[int] = ..., nodes: _Optional[int] = ..., dim: _Optional[int] = ..., clusters: _Optional[int] = ..., parameters: _Optional[_Mapping[str, str]] = ..., metrics: _Optional[_Mapping[str, float]] = ..., create_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class Mutation(_message.Message):
    __slots__ = ["add_node", "add_to_edge", "hide_node", "remove_edge", "remove_node", "set_edge", "unhide_node"]
    class Edge(_message.Message):
        __slots__ = ["source", "target", "weight"]
        SOURCE_FIELD_NUMBER: _ClassVar[int]
        TARGET_FIELD_NUMBER: _ClassVar[int]
        WEIGHT_FIELD_NUMBER: _ClassVar[int]
        source: str
        target: str
        weight: float
        def __init__(self, source: _Optional[str] = ..., target: _Optional[str] = ..., weight: _Optional[float] = ...) -> None: ...
    ADD_NODE_FIELD_NUMBER: _ClassVar[int]
    ADD_TO_EDGE_FIELD_NUMBER: _ClassVar[int]
    HIDE_NODE_FIELD_NUMBER: _ClassVar[int]
    REMOVE_EDGE_FIELD_NUMBER: _ClassVar[int]
    REMOVE_NODE_FIELD_NUMBER: _ClassVar[int]
    SET_EDGE_FIELD_NUMBER: _ClassVar[int]
    UNHIDE_NODE_FIELD_NUMBER: _ClassVar[int]
    add_node: str
    add_to_edge: Mutation.Edge
    hide_node: str
    remove_edge: Mutation.Edge
    remove_node: str
    set_edge: Mutation.Edge
    unhide_node: str
    def __init__(self, set_edge: _Optional[_Union[Mutation.Edge, _Mapping]] = ..., add_to_edge: _Optional[_Union[Mutation.Edge, _Mapping]] = ..., remove_edge: _Optional[_Union[Mutation.Edge, _Mapping]] = ..., add_node: _Optional[str] = ..., remove_node: _Optional[str] = ..., hide_node: _Optional[str] = ..., unhide_node: _Optional[str] = ...) -> None: ...

class PageRankRequest(_message.Message):
    __slots__ = ["alpha", "direction", "epsilon", "graph", "kind", "seeds", "top"]
    ALPHA_FIELD_NUMBER: _ClassVar[int]
    DIRECTION_FIELD_NUMBER: _ClassVar[int]
    EPSILON_FIELD_NUMBER: _ClassVar[int]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    SEEDS_FIELD_NUMBER: _ClassVar[int]
    TOP_FIELD_NUMBER: _ClassVar[int]
    alpha: float
    direction: Direction
    epsilon: float
    graph: str
    kind: str
    seeds: _containers.RepeatedCompositeFieldContainer[Seed]
    top: int
    def __init__(self, graph: _Optional[str] = ..., seeds: _Optional[_Iterable[_Union[Seed, _Mapping]]] = ..., alpha: _Optional[float] = ..., epsilon: _Optional[float] = ..., top: _Optional[int] = ..., kind: _Optional[str] = ..., direction: _Optional[_Union[Direction, str]] = ...) -> None: ...

class PageRankResponse(_message.Message):
    __slots__ = ["error", "note", "results", "revision", "unknown_seeds"]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    UNKNOWN_SEEDS_FIELD_NUMBER: _ClassVar[int]
    error: float
    note: str
    results: _containers.RepeatedCompositeFieldContainer[ScoredNode]
    revision: int
    unknown_seeds: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, revision: _Optional[int] = ..., results: _Optional[_Iterable[_Union[ScoredNode, _Mapping]]] = ..., error: _Optional[float] = ..., unknown_seeds: _Optional[_Iterable[str]] = ..., note: _Optional[str] = ...) -> None: ...

class PublishModelRequest(_message.Message):
    __slots__ = ["graph", "model"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    graph: str
    model: str
    def __init__(self, graph: _Optional[str] = ..., model: _Optional[str] = ...) -> None: ...

class PurgeGraphRequest(_message.Message):
    __slots__ = ["graph"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    graph: str
    def __init__(self, graph: _Optional[str] = ...) -> None: ...

class PurgeGraphResponse(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class RecommendOptions(_message.Message):
    __slots__ = ["alpha", "damping", "direction", "epsilon", "include_seen", "kind", "max_work", "popular_fallback", "reasons", "top"]
    ALPHA_FIELD_NUMBER: _ClassVar[int]
    DAMPING_FIELD_NUMBER: _ClassVar[int]
    DIRECTION_FIELD_NUMBER: _ClassVar[int]
    EPSILON_FIELD_NUMBER: _ClassVar[int]
    INCLUDE_SEEN_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    MAX_WORK_FIELD_NUMBER: _ClassVar[int]
    POPULAR_FALLBACK_FIELD_NUMBER: _ClassVar[int]
    REASONS_FIELD_NUMBER: _ClassVar[int]
    TOP_FIELD_NUMBER: _ClassVar[int]
    alpha: float
    damping: float
    direction: Direction
    epsilon: float
    include_seen: bool
    kind: str
    max_work: int
    popular_fallback: bool
    reasons: int
    top: int
    def __init__(self, top: _Optional[int] = ..., kind: _Optional[str] = ..., include_seen: bool = ..., damping: _Optional[float] = ..., reasons: _Optional[int] = ..., popular_fallback: bool = ..., alpha: _Optional[float] = ..., epsilon: _Optional[float] = ..., max_work: _Optional[int] = ..., direction: _Optional[_Union[Direction, str]] = ...) -> None: ...

class RecommendQuery(_message.Message):
    __slots__ = ["candidates", "exclude", "only_candidates", "seeds"]
    CANDIDATES_FIELD_NUMBER: _ClassVar[int]
    EXCLUDE_FIELD_NUMBER: _ClassVar[int]
    ONLY_CANDIDATES_FIELD_NUMBER: _ClassVar[int]
    SEEDS_FIELD_NUMBER: _ClassVar[int]
    candidates: _containers.RepeatedScalarFieldContainer[str]
    exclude: _containers.RepeatedScalarFieldContainer[str]
    only_candidates: bool
    seeds: _containers.RepeatedCompositeFieldContainer[Seed]
    def __init__(self, seeds: _Optional[_Iterable[_Union[Seed, _Mapping]]] = ..., exclude: _Optional[_Iterable[str]] = ..., candidates: _Optional[_Iterable[str]] = ..., only_candidates: bool = ...) -> None: ...

class RecommendRequest(_message.Message):
    __slots__ = ["graph", "options", "query"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    QUERY_FIELD_NUMBER: _ClassVar[int]
    graph: str
    options: RecommendOptions
    query: RecommendQuery
    def __init__(self, graph: _Optional[str] = ..., query: _Optional[_Union[RecommendQuery, _Mapping]] = ..., options: _Optional[_Union[RecommendOptions, _Mapping]] = ...) -> None: ...

class RecommendResponse(_message.Message):
    __slots__ = ["recommendation", "revision"]
    RECOMMENDATION_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    recommendation: Recommendation
    revision: int
    def __init__(self, revision: _Optional[int] = ..., recommendation: _Optional[_Union[Recommendation, _Mapping]] = ...) -> None: ...

class Recommendation(_message.Message):
    __slots__ = ["epsilon", "error", "fallback", "found", "note", "reasons_truncated", "results", "truncated", "unknown_candidates", "unknown_excluded", "unknown_excluded_count", "unknown_seeds", "work"]
    class Result(_message.Message):
        __slots__ = ["node", "reasons", "score"]
        NODE_FIELD_NUMBER: _ClassVar[int]
        REASONS_FIELD_NUMBER: _ClassVar[int]
        SCORE_FIELD_NUMBER: _ClassVar[int]
        node: str
        reasons: _containers.RepeatedCompositeFieldContainer[ScoredNode]
        score: float
        def __init__(self, node: _Optional[str] = ..., score: _Optional[float] = ..., reasons: _Optional[_Iterable[_Union[ScoredNode, _Mapping]]] = ...) -> None: ...
    EPSILON_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    FALLBACK_FIELD_NUMBER: _ClassVar[int]
    FOUND_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    REASONS_TRUNCATED_FIELD_NUMBER: _ClassVar[int]
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    TRUNCATED_FIELD_NUMBER: _ClassVar[int]
    UNKNOWN_CANDIDATES_FIELD_NUMBER: _ClassVar[int]
    UNKNOWN_EXCLUDED_COUNT_FIELD_NUMBER: _ClassVar[int]
    UNKNOWN_EXCLUDED_FIELD_NUMBER: _ClassVar[int]
    UNKNOWN_SEEDS_FIELD_NUMBER: _ClassVar[int]
    WORK_FIELD_NUMBER: _ClassVar[int]
    epsilon: float
    error: float
    fallback: bool
    found: bool
    note: str
    reasons_truncated: bool
    results: _containers.RepeatedCompositeFieldContainer[Recommendation.Result]
    truncated: bool
    unknown_candidates: _containers.RepeatedScalarFieldContainer[str]
    unknown_excluded: _containers.RepeatedScalarFieldContainer[str]
    unknown_excluded_count: int
    unknown_seeds: _containers.RepeatedScalarFieldContainer[str]
    work: int
    def __init__(self, results: _Optional[_Iterable[_Union[Recommendation.Result, _Mapping]]] = ..., found: bool = ..., fallback: bool = ..., truncated: bool = ..., unknown_seeds: _Optional[_Iterable[str]] = ..., unknown_candidates: _Optional[_Iterable[str]] = ..., epsilon: _Optional[float] = ..., work: _Optional[int] = ..., error: _Optional[float] = ..., note: _Optional[str] = ..., unknown_excluded_count: _Optional[int] = ..., unknown_excluded: _Optional[_Iterable[str]] = ..., reasons_truncated: bool = ...) -> None: ...

class Recommendations(_message.Message):
    __slots__ = ["recommendations", "revision"]
    RECOMMENDATIONS_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    recommendations: _containers.RepeatedCompositeFieldContainer[Recommendation]
    revision: int
    def __init__(self, revision: _Optional[int] = ..., recommendations: _Optional[_Iterable[_Union[Recommendation, _Mapping]]] = ...) -> None: ...

class ScoreLinksRequest(_message.Message):
    __slots__ = ["edge_operator", "graph", "normalize", "options", "sources", "targets"]
    EDGE_OPERATOR_FIELD_NUMBER: _ClassVar[int]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    NORMALIZE_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    TARGETS_FIELD_NUMBER: _ClassVar[int]
    edge_operator: EdgeOperator
    graph: str
    normalize: bool
    options: EmbedOptions
    sources: _containers.RepeatedScalarFieldContainer[str]
    targets: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, graph: _Optional[str] = ..., sources: _Optional[_Iterable[str]] = ..., targets: _Optional[_Iterable[str]] = ..., options: _Optional[_Union[EmbedOptions, _Mapping]] = ..., edge_operator: _Optional[_Union[EdgeOperator, str]] = ..., normalize: bool = ...) -> None: ...

class ScoredNode(_message.Message):
    __slots__ = ["node", "score"]
    NODE_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    node: str
    score: float
    def __init__(self, node: _Optional[str] = ..., score: _Optional[float] = ...) -> None: ...

class Seed(_message.Message):
    __slots__ = ["node", "weight"]
    NODE_FIELD_NUMBER: _ClassVar[int]
    WEIGHT_FIELD_NUMBER: _ClassVar[int]
    node: str
    weight: float
    def __init__(self, node: _Optional[str] = ..., weight: _Optional[float] = ...) -> None: ...

class Signature(_message.Message):
    __slots__ = ["cached", "create_time", "descriptor_type", "errors", "method", "missed_tolerance", "probes", "revision", "sampled_nodes", "steps", "times", "values"]
    CACHED_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTOR_TYPE_FIELD_NUMBER: _ClassVar[int]
    ERRORS_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    MISSED_TOLERANCE_FIELD_NUMBER: _ClassVar[int]
    PROBES_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    SAMPLED_NODES_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    TIMES_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    cached: bool
    create_time: _timestamp_pb2.Timestamp
    descriptor_type: DescriptorType
    errors: _containers.RepeatedScalarFieldContainer[float]
    method: Method
    missed_tolerance: bool
    probes: int
    revision: int
    sampled_nodes: int
    steps: int
    times: _containers.RepeatedScalarFieldContainer[float]
    values: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, revision: _Optional[int] = ..., method: _Optional[_Union[Method, str]] = ..., times: _Optional[_Iterable[float]] = ..., values: _Optional[_Iterable[float]] = ..., errors: _Optional[_Iterable[float]] = ..., descriptor_type: _Optional[_Union[DescriptorType, str]] = ..., sampled_nodes: _Optional[int] = ..., probes: _Optional[int] = ..., steps: _Optional[int] = ..., missed_tolerance: bool = ..., cached: bool = ..., create_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class SignatureOptions(_message.Message):
    __slots__ = ["descriptor_type", "ends", "laplacian", "method", "normalization", "probes", "seed", "steps", "times", "tolerance"]
    DESCRIPTOR_TYPE_FIELD_NUMBER: _ClassVar[int]
    ENDS_FIELD_NUMBER: _ClassVar[int]
    LAPLACIAN_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    NORMALIZATION_FIELD_NUMBER: _ClassVar[int]
    PROBES_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    TIMES_FIELD_NUMBER: _ClassVar[int]
    TOLERANCE_FIELD_NUMBER: _ClassVar[int]
    descriptor_type: DescriptorType
    ends: int
    laplacian: Laplacian
    method: Method
    normalization: Normalization
    probes: int
    seed: int
    steps: int
    times: _containers.RepeatedScalarFieldContainer[float]
    tolerance: float
    def __init__(self, method: _Optional[_Union[Method, str]] = ..., normalization: _Optional[_Union[Normalization, str]] = ..., probes: _Optional[int] = ..., steps: _Optional[int] = ..., seed: _Optional[int] = ..., descriptor_type: _Optional[_Union[DescriptorType, str]] = ..., laplacian: _Optional[_Union[Laplacian, str]] = ..., times: _Optional[_Iterable[float]] = ..., tolerance: _Optional[float] = ..., ends: _Optional[int] = ...) -> None: ...

class Signatures(_message.Message):
    __slots__ = ["signatures", "times"]
    SIGNATURES_FIELD_NUMBER: _ClassVar[int]
    TIMES_FIELD_NUMBER: _ClassVar[int]
    signatures: _containers.RepeatedCompositeFieldContainer[Signature]
    times: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, times: _Optional[_Iterable[float]] = ..., signatures: _Optional[_Iterable[_Union[Signature, _Mapping]]] = ...) -> None: ...

class StartJobRequest(_message.Message):
    __slots__ = ["compare_graphs", "describe_graph", "find_nearest_graphs"]
    COMPARE_GRAPHS_FIELD_NUMBER: _ClassVar[int]
    DESCRIBE_GRAPH_FIELD_NUMBER: _ClassVar[int]
    FIND_NEAREST_GRAPHS_FIELD_NUMBER: _ClassVar[int]
    compare_graphs: CompareGraphsRequest
    describe_graph: DescribeGraphRequest
    find_nearest_graphs: FindNearestGraphsRequest
    def __init__(self, describe_graph: _Optional[_Union[DescribeGraphRequest, _Mapping]] = ..., compare_graphs: _Optional[_Union[CompareGraphsRequest, _Mapping]] = ..., find_nearest_graphs: _Optional[_Union[FindNearestGraphsRequest, _Mapping]] = ...) -> None: ...

class TrainModelRequest(_message.Message):
    __slots__ = ["graph", "model", "options"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    graph: str
    model: str
    options: TrainOptions
    def __init__(self, graph: _Optional[str] = ..., model: _Optional[str] = ..., options: _Optional[_Union[TrainOptions, _Mapping]] = ...) -> None: ...

class TrainOptions(_message.Message):
    __slots__ = ["alpha", "checkpoint_seconds", "clusters", "collapse", "dim", "dropout", "epochs", "merge", "method", "negatives", "one_thread", "order", "rate", "resolution", "resume", "rows", "samples", "seed", "shard", "shards", "similarity"]
    ALPHA_FIELD_NUMBER: _ClassVar[int]
    CHECKPOINT_SECONDS_FIELD_NUMBER: _ClassVar[int]
    CLUSTERS_FIELD_NUMBER: _ClassVar[int]
    COLLAPSE_FIELD_NUMBER: _ClassVar[int]
    DIM_FIELD_NUMBER: _ClassVar[int]
    DROPOUT_FIELD_NUMBER: _ClassVar[int]
    EPOCHS_FIELD_NUMBER: _ClassVar[int]
    MERGE_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    NEGATIVES_FIELD_NUMBER: _ClassVar[int]
    ONE_THREAD_FIELD_NUMBER: _ClassVar[int]
    ORDER_FIELD_NUMBER: _ClassVar[int]
    RATE_FIELD_NUMBER: _ClassVar[int]
    RESOLUTION_FIELD_NUMBER: _ClassVar[int]
    RESUME_FIELD_NUMBER: _ClassVar[int]
    ROWS_FIELD_NUMBER: _ClassVar[int]
    SAMPLES_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    SHARDS_FIELD_NUMBER: _ClassVar[int]
    SHARD_FIELD_NUMBER: _ClassVar[int]
    SIMILARITY_FIELD_NUMBER: _ClassVar[int]
    alpha: float
    checkpoint_seconds: float
    clusters: int
    collapse: float
    dim: int
    dropout: float
    epochs: int
    merge: _containers.RepeatedScalarFieldContainer[str]
    method: TrainMethod
    negatives: int
    one_thread: bool
    order: int
    rate: float
    resolution: float
    resume: bool
    rows: float
    samples: int
    seed: int
    shard: int
    shards: int
    similarity: NodeSimilarity
    def __init__(self, method: _Optional[_Union[TrainMethod, str]] = ..., dim: _Optional[int] = ..., seed: _Optional[int] = ..., alpha: _Optional[float] = ..., rate: _Optional[float] = ..., epochs: _Optional[int] = ..., similarity: _Optional[_Union[NodeSimilarity, str]] = ..., order: _Optional[int] = ..., samples: _Optional[int] = ..., negatives: _Optional[int] = ..., one_thread: bool = ..., rows: _Optional[float] = ..., shards: _Optional[int] = ..., shard: _Optional[int] = ..., checkpoint_seconds: _Optional[float] = ..., resume: bool = ..., merge: _Optional[_Iterable[str]] = ..., clusters: _Optional[int] = ..., dropout: _Optional[float] = ..., resolution: _Optional[float] = ..., collapse: _Optional[float] = ...) -> None: ...

class VerifyBackupRequest(_message.Message):
    __slots__ = ["id"]
    ID_FIELD_NUMBER: _ClassVar[int]
    id: int
    def __init__(self, id: _Optional[int] = ...) -> None: ...

class WriteRequest(_message.Message):
    __slots__ = ["allow_keys_without_kind", "graph", "mutations", "request_id"]
    ALLOW_KEYS_WITHOUT_KIND_FIELD_NUMBER: _ClassVar[int]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    MUTATIONS_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    allow_keys_without_kind: bool
    graph: str
    mutations: _containers.RepeatedCompositeFieldContainer[Mutation]
    request_id: str
    def __init__(self, graph: _Optional[str] = ..., mutations: _Optional[_Iterable[_Union[Mutation, _Mapping]]] = ..., request_id: _Optional[str] = ..., allow_keys_without_kind: bool = ...) -> None: ...

class WriteResponse(_message.Message):
    __slots__ = ["edges_added", "edges_changed", "edges_removed", "nodes_added", "nodes_changed", "nodes_removed", "repeated", "revision"]
    EDGES_ADDED_FIELD_NUMBER: _ClassVar[int]
    EDGES_CHANGED_FIELD_NUMBER: _ClassVar[int]
    EDGES_REMOVED_FIELD_NUMBER: _ClassVar[int]
    NODES_ADDED_FIELD_NUMBER: _ClassVar[int]
    NODES_CHANGED_FIELD_NUMBER: _ClassVar[int]
    NODES_REMOVED_FIELD_NUMBER: _ClassVar[int]
    REPEATED_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    edges_added: int
    edges_changed: int
    edges_removed: int
    nodes_added: int
    nodes_changed: int
    nodes_removed: int
    repeated: bool
    revision: int
    def __init__(self, revision: _Optional[int] = ..., repeated: bool = ..., nodes_added: _Optional[int] = ..., nodes_removed: _Optional[int] = ..., nodes_changed: _Optional[int] = ..., edges_added: _Optional[int] = ..., edges_removed: _Optional[int] = ..., edges_changed: _Optional[int] = ...) -> None: ...

class Direction(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class EdgeOperator(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class DescriptorType(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class Method(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class Normalization(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class Laplacian(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class Metric(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class TrainMethod(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class NodeSimilarity(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

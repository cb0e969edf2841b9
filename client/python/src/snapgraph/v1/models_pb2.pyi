from snapgraph.v1 import attributes_pb2 as _attributes_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from snapgraph.v1 import embed_pb2 as _embed_pb2
from snapgraph.v1 import nodes_pb2 as _nodes_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
NODE_SIMILARITY_ADJACENCY: NodeSimilarity
NODE_SIMILARITY_PAGERANK: NodeSimilarity
NODE_SIMILARITY_SIMRANK: NodeSimilarity
NODE_SIMILARITY_UNSPECIFIED: NodeSimilarity
TRAIN_METHOD_DMON: TrainMethod
TRAIN_METHOD_FREDE: TrainMethod
TRAIN_METHOD_FVERSE: TrainMethod
TRAIN_METHOD_INDEX: TrainMethod
TRAIN_METHOD_LEIDEN: TrainMethod
TRAIN_METHOD_UNSPECIFIED: TrainMethod
TRAIN_METHOD_VERSE: TrainMethod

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

class DropModelRequest(_message.Message):
    __slots__ = ["graph", "model"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    graph: str
    model: str
    def __init__(self, graph: _Optional[str] = ..., model: _Optional[str] = ...) -> None: ...

class FindNearestNodesRequest(_message.Message):
    __slots__ = ["candidates", "exact", "filter", "graph", "kind", "model", "nodes", "options", "parameters", "top"]
    class ParametersEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: _attributes_pb2.AttributeValue
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[_attributes_pb2.AttributeValue, _Mapping]] = ...) -> None: ...
    CANDIDATES_FIELD_NUMBER: _ClassVar[int]
    EXACT_FIELD_NUMBER: _ClassVar[int]
    FILTER_FIELD_NUMBER: _ClassVar[int]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    NODES_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    PARAMETERS_FIELD_NUMBER: _ClassVar[int]
    TOP_FIELD_NUMBER: _ClassVar[int]
    candidates: int
    exact: bool
    filter: str
    graph: str
    kind: str
    model: str
    nodes: _containers.RepeatedScalarFieldContainer[str]
    options: _embed_pb2.EmbedOptions
    parameters: _containers.MessageMap[str, _attributes_pb2.AttributeValue]
    top: int
    def __init__(self, graph: _Optional[str] = ..., model: _Optional[str] = ..., nodes: _Optional[_Iterable[str]] = ..., top: _Optional[int] = ..., kind: _Optional[str] = ..., filter: _Optional[str] = ..., parameters: _Optional[_Mapping[str, _attributes_pb2.AttributeValue]] = ..., exact: bool = ..., candidates: _Optional[int] = ..., options: _Optional[_Union[_embed_pb2.EmbedOptions, _Mapping]] = ...) -> None: ...

class FindNearestNodesResponse(_message.Message):
    __slots__ = ["answers", "approximate", "revision"]
    class Answer(_message.Message):
        __slots__ = ["found", "newer_than_model", "node", "results"]
        FOUND_FIELD_NUMBER: _ClassVar[int]
        NEWER_THAN_MODEL_FIELD_NUMBER: _ClassVar[int]
        NODE_FIELD_NUMBER: _ClassVar[int]
        RESULTS_FIELD_NUMBER: _ClassVar[int]
        found: bool
        newer_than_model: bool
        node: str
        results: _containers.RepeatedCompositeFieldContainer[_nodes_pb2.ScoredNode]
        def __init__(self, node: _Optional[str] = ..., found: bool = ..., newer_than_model: bool = ..., results: _Optional[_Iterable[_Union[_nodes_pb2.ScoredNode, _Mapping]]] = ...) -> None: ...
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    APPROXIMATE_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    answers: _containers.RepeatedCompositeFieldContainer[FindNearestNodesResponse.Answer]
    approximate: bool
    revision: int
    def __init__(self, revision: _Optional[int] = ..., answers: _Optional[_Iterable[_Union[FindNearestNodesResponse.Answer, _Mapping]]] = ..., approximate: bool = ...) -> None: ...

class GetModelRequest(_message.Message):
    __slots__ = ["graph", "model"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    graph: str
    model: str
    def __init__(self, graph: _Optional[str] = ..., model: _Optional[str] = ...) -> None: ...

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

class Model(_message.Message):
    __slots__ = ["clusters", "create_time", "dim", "graph", "indexed", "method", "metrics", "name", "nodes", "parameters", "revision"]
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
    INDEXED_FIELD_NUMBER: _ClassVar[int]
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
    indexed: bool
    method: str
    metrics: _containers.ScalarMap[str, float]
    name: str
    nodes: int
    parameters: _containers.ScalarMap[str, str]
    revision: int
    def __init__(self, graph: _Optional[str] = ..., name: _Optional[str] = ..., method: _Optional[str] = ..., revision: _Optional[int] = ..., nodes: _Optional[int] = ..., dim: _Optional[int] = ..., clusters: _Optional[int] = ..., parameters: _Optional[_Mapping[str, str]] = ..., metrics: _Optional[_Mapping[str, float]] = ..., create_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., indexed: bool = ...) -> None: ...

class PublishModelRequest(_message.Message):
    __slots__ = ["graph", "model"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    graph: str
    model: str
    def __init__(self, graph: _Optional[str] = ..., model: _Optional[str] = ...) -> None: ...

class TrainModelRequest(_message.Message):
    __slots__ = ["graph", "index", "model", "options"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    INDEX_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    graph: str
    index: bool
    model: str
    options: TrainOptions
    def __init__(self, graph: _Optional[str] = ..., model: _Optional[str] = ..., options: _Optional[_Union[TrainOptions, _Mapping]] = ..., index: bool = ...) -> None: ...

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

class TrainMethod(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class NodeSimilarity(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

from snapgraph.v1 import attributes_pb2 as _attributes_pb2
from snapgraph.v1 import nodes_pb2 as _nodes_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
EDGE_OPERATOR_AVERAGE: EdgeOperator
EDGE_OPERATOR_CONCATENATE: EdgeOperator
EDGE_OPERATOR_HADAMARD: EdgeOperator
EDGE_OPERATOR_L1: EdgeOperator
EDGE_OPERATOR_L2: EdgeOperator
EDGE_OPERATOR_UNSPECIFIED: EdgeOperator

class BatchEmbedRequest(_message.Message):
    __slots__ = ["graph", "nodes", "options"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    NODES_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    graph: str
    nodes: _containers.RepeatedScalarFieldContainer[str]
    options: EmbedOptions
    def __init__(self, graph: _Optional[str] = ..., nodes: _Optional[_Iterable[str]] = ..., options: _Optional[_Union[EmbedOptions, _Mapping]] = ...) -> None: ...

class EmbedAllRequest(_message.Message):
    __slots__ = ["filter", "graph", "kind", "options", "parameters"]
    class ParametersEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: _attributes_pb2.AttributeValue
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[_attributes_pb2.AttributeValue, _Mapping]] = ...) -> None: ...
    FILTER_FIELD_NUMBER: _ClassVar[int]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    PARAMETERS_FIELD_NUMBER: _ClassVar[int]
    filter: str
    graph: str
    kind: str
    options: EmbedOptions
    parameters: _containers.MessageMap[str, _attributes_pb2.AttributeValue]
    def __init__(self, graph: _Optional[str] = ..., options: _Optional[_Union[EmbedOptions, _Mapping]] = ..., kind: _Optional[str] = ..., filter: _Optional[str] = ..., parameters: _Optional[_Mapping[str, _attributes_pb2.AttributeValue]] = ...) -> None: ...

class EmbedOptions(_message.Message):
    __slots__ = ["alpha", "assignment", "dim", "direction", "epsilon", "hash_seed", "model", "normalize", "scale", "settled_only"]
    ALPHA_FIELD_NUMBER: _ClassVar[int]
    ASSIGNMENT_FIELD_NUMBER: _ClassVar[int]
    DIM_FIELD_NUMBER: _ClassVar[int]
    DIRECTION_FIELD_NUMBER: _ClassVar[int]
    EPSILON_FIELD_NUMBER: _ClassVar[int]
    HASH_SEED_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    NORMALIZE_FIELD_NUMBER: _ClassVar[int]
    SCALE_FIELD_NUMBER: _ClassVar[int]
    SETTLED_ONLY_FIELD_NUMBER: _ClassVar[int]
    alpha: float
    assignment: bool
    dim: int
    direction: _nodes_pb2.Direction
    epsilon: float
    hash_seed: int
    model: str
    normalize: bool
    scale: float
    settled_only: bool
    def __init__(self, dim: _Optional[int] = ..., alpha: _Optional[float] = ..., epsilon: _Optional[float] = ..., hash_seed: _Optional[int] = ..., scale: _Optional[float] = ..., settled_only: bool = ..., model: _Optional[str] = ..., assignment: bool = ..., direction: _Optional[_Union[_nodes_pb2.Direction, str]] = ..., normalize: bool = ...) -> None: ...

class EmbedRequest(_message.Message):
    __slots__ = ["graph", "node", "options", "seeds"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    NODE_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    SEEDS_FIELD_NUMBER: _ClassVar[int]
    graph: str
    node: str
    options: EmbedOptions
    seeds: _containers.RepeatedCompositeFieldContainer[_nodes_pb2.Seed]
    def __init__(self, graph: _Optional[str] = ..., node: _Optional[str] = ..., options: _Optional[_Union[EmbedOptions, _Mapping]] = ..., seeds: _Optional[_Iterable[_Union[_nodes_pb2.Seed, _Mapping]]] = ...) -> None: ...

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

class Link(_message.Message):
    __slots__ = ["adamic_adar", "common_neighbors", "cosine", "degree_product", "dot", "found", "newer_than_model", "source", "target", "vector"]
    ADAMIC_ADAR_FIELD_NUMBER: _ClassVar[int]
    COMMON_NEIGHBORS_FIELD_NUMBER: _ClassVar[int]
    COSINE_FIELD_NUMBER: _ClassVar[int]
    DEGREE_PRODUCT_FIELD_NUMBER: _ClassVar[int]
    DOT_FIELD_NUMBER: _ClassVar[int]
    FOUND_FIELD_NUMBER: _ClassVar[int]
    NEWER_THAN_MODEL_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    VECTOR_FIELD_NUMBER: _ClassVar[int]
    adamic_adar: float
    common_neighbors: int
    cosine: float
    degree_product: float
    dot: float
    found: bool
    newer_than_model: bool
    source: str
    target: str
    vector: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, source: _Optional[str] = ..., target: _Optional[str] = ..., found: bool = ..., dot: _Optional[float] = ..., cosine: _Optional[float] = ..., vector: _Optional[_Iterable[float]] = ..., newer_than_model: bool = ..., common_neighbors: _Optional[int] = ..., adamic_adar: _Optional[float] = ..., degree_product: _Optional[float] = ...) -> None: ...

class LinkTable(_message.Message):
    __slots__ = ["newer_than_model", "scores", "vectors"]
    NEWER_THAN_MODEL_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    VECTORS_FIELD_NUMBER: _ClassVar[int]
    newer_than_model: _containers.RepeatedScalarFieldContainer[int]
    scores: _containers.RepeatedScalarFieldContainer[float]
    vectors: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, scores: _Optional[_Iterable[float]] = ..., vectors: _Optional[_Iterable[float]] = ..., newer_than_model: _Optional[_Iterable[int]] = ...) -> None: ...

class Links(_message.Message):
    __slots__ = ["links", "revision", "space", "table"]
    LINKS_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    SPACE_FIELD_NUMBER: _ClassVar[int]
    TABLE_FIELD_NUMBER: _ClassVar[int]
    links: _containers.RepeatedCompositeFieldContainer[Link]
    revision: int
    space: EmbeddingSpace
    table: LinkTable
    def __init__(self, revision: _Optional[int] = ..., space: _Optional[_Union[EmbeddingSpace, _Mapping]] = ..., links: _Optional[_Iterable[_Union[Link, _Mapping]]] = ..., table: _Optional[_Union[LinkTable, _Mapping]] = ...) -> None: ...

class ScoreLinksRequest(_message.Message):
    __slots__ = ["edge_operator", "graph", "normalize", "options", "sources", "table", "targets"]
    EDGE_OPERATOR_FIELD_NUMBER: _ClassVar[int]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    NORMALIZE_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    TABLE_FIELD_NUMBER: _ClassVar[int]
    TARGETS_FIELD_NUMBER: _ClassVar[int]
    edge_operator: EdgeOperator
    graph: str
    normalize: bool
    options: EmbedOptions
    sources: _containers.RepeatedScalarFieldContainer[str]
    table: bool
    targets: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, graph: _Optional[str] = ..., sources: _Optional[_Iterable[str]] = ..., targets: _Optional[_Iterable[str]] = ..., options: _Optional[_Union[EmbedOptions, _Mapping]] = ..., edge_operator: _Optional[_Union[EdgeOperator, str]] = ..., normalize: bool = ..., table: bool = ...) -> None: ...

class EdgeOperator(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

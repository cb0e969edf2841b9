from snapgraph.v1 import attributes_pb2 as _attributes_pb2
from snapgraph.v1 import nodes_pb2 as _nodes_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
RECOMMEND_METHOD_NEXT: RecommendMethod
RECOMMEND_METHOD_PAGERANK: RecommendMethod
RECOMMEND_METHOD_UNSPECIFIED: RecommendMethod

class BatchPageRankRequest(_message.Message):
    __slots__ = ["all", "alpha", "direction", "epsilon", "filter", "graph", "kind", "nodes", "parameters", "top"]
    class ParametersEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: _attributes_pb2.AttributeValue
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[_attributes_pb2.AttributeValue, _Mapping]] = ...) -> None: ...
    ALL_FIELD_NUMBER: _ClassVar[int]
    ALPHA_FIELD_NUMBER: _ClassVar[int]
    DIRECTION_FIELD_NUMBER: _ClassVar[int]
    EPSILON_FIELD_NUMBER: _ClassVar[int]
    FILTER_FIELD_NUMBER: _ClassVar[int]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    NODES_FIELD_NUMBER: _ClassVar[int]
    PARAMETERS_FIELD_NUMBER: _ClassVar[int]
    TOP_FIELD_NUMBER: _ClassVar[int]
    all: bool
    alpha: float
    direction: _nodes_pb2.Direction
    epsilon: float
    filter: str
    graph: str
    kind: str
    nodes: _containers.RepeatedScalarFieldContainer[str]
    parameters: _containers.MessageMap[str, _attributes_pb2.AttributeValue]
    top: int
    def __init__(self, graph: _Optional[str] = ..., nodes: _Optional[_Iterable[str]] = ..., all: bool = ..., alpha: _Optional[float] = ..., epsilon: _Optional[float] = ..., kind: _Optional[str] = ..., direction: _Optional[_Union[_nodes_pb2.Direction, str]] = ..., filter: _Optional[str] = ..., parameters: _Optional[_Mapping[str, _attributes_pb2.AttributeValue]] = ..., top: _Optional[int] = ...) -> None: ...

class BatchRecommendRequest(_message.Message):
    __slots__ = ["graph", "options", "queries"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    QUERIES_FIELD_NUMBER: _ClassVar[int]
    graph: str
    options: RecommendOptions
    queries: _containers.RepeatedCompositeFieldContainer[RecommendQuery]
    def __init__(self, graph: _Optional[str] = ..., queries: _Optional[_Iterable[_Union[RecommendQuery, _Mapping]]] = ..., options: _Optional[_Union[RecommendOptions, _Mapping]] = ...) -> None: ...

class Community(_message.Message):
    __slots__ = ["conductance", "results", "revision", "unknown_seeds"]
    CONDUCTANCE_FIELD_NUMBER: _ClassVar[int]
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    UNKNOWN_SEEDS_FIELD_NUMBER: _ClassVar[int]
    conductance: float
    results: _containers.RepeatedCompositeFieldContainer[_nodes_pb2.ScoredNode]
    revision: int
    unknown_seeds: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, revision: _Optional[int] = ..., results: _Optional[_Iterable[_Union[_nodes_pb2.ScoredNode, _Mapping]]] = ..., conductance: _Optional[float] = ..., unknown_seeds: _Optional[_Iterable[str]] = ...) -> None: ...

class FindCommunityRequest(_message.Message):
    __slots__ = ["alpha", "epsilon", "graph", "max_nodes", "seeds"]
    ALPHA_FIELD_NUMBER: _ClassVar[int]
    EPSILON_FIELD_NUMBER: _ClassVar[int]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    MAX_NODES_FIELD_NUMBER: _ClassVar[int]
    SEEDS_FIELD_NUMBER: _ClassVar[int]
    alpha: float
    epsilon: float
    graph: str
    max_nodes: int
    seeds: _containers.RepeatedCompositeFieldContainer[_nodes_pb2.Seed]
    def __init__(self, graph: _Optional[str] = ..., seeds: _Optional[_Iterable[_Union[_nodes_pb2.Seed, _Mapping]]] = ..., alpha: _Optional[float] = ..., epsilon: _Optional[float] = ..., max_nodes: _Optional[int] = ...) -> None: ...

class PageRankRequest(_message.Message):
    __slots__ = ["alpha", "direction", "epsilon", "filter", "graph", "kind", "parameters", "seeds", "top"]
    class ParametersEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: _attributes_pb2.AttributeValue
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[_attributes_pb2.AttributeValue, _Mapping]] = ...) -> None: ...
    ALPHA_FIELD_NUMBER: _ClassVar[int]
    DIRECTION_FIELD_NUMBER: _ClassVar[int]
    EPSILON_FIELD_NUMBER: _ClassVar[int]
    FILTER_FIELD_NUMBER: _ClassVar[int]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    PARAMETERS_FIELD_NUMBER: _ClassVar[int]
    SEEDS_FIELD_NUMBER: _ClassVar[int]
    TOP_FIELD_NUMBER: _ClassVar[int]
    alpha: float
    direction: _nodes_pb2.Direction
    epsilon: float
    filter: str
    graph: str
    kind: str
    parameters: _containers.MessageMap[str, _attributes_pb2.AttributeValue]
    seeds: _containers.RepeatedCompositeFieldContainer[_nodes_pb2.Seed]
    top: int
    def __init__(self, graph: _Optional[str] = ..., seeds: _Optional[_Iterable[_Union[_nodes_pb2.Seed, _Mapping]]] = ..., alpha: _Optional[float] = ..., epsilon: _Optional[float] = ..., top: _Optional[int] = ..., kind: _Optional[str] = ..., direction: _Optional[_Union[_nodes_pb2.Direction, str]] = ..., filter: _Optional[str] = ..., parameters: _Optional[_Mapping[str, _attributes_pb2.AttributeValue]] = ...) -> None: ...

class PageRankResponse(_message.Message):
    __slots__ = ["error", "note", "results", "revision", "unknown_seeds"]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    UNKNOWN_SEEDS_FIELD_NUMBER: _ClassVar[int]
    error: float
    note: str
    results: _containers.RepeatedCompositeFieldContainer[_nodes_pb2.ScoredNode]
    revision: int
    unknown_seeds: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, revision: _Optional[int] = ..., results: _Optional[_Iterable[_Union[_nodes_pb2.ScoredNode, _Mapping]]] = ..., error: _Optional[float] = ..., unknown_seeds: _Optional[_Iterable[str]] = ..., note: _Optional[str] = ...) -> None: ...

class PageRanks(_message.Message):
    __slots__ = ["revision", "rows", "total"]
    class Row(_message.Message):
        __slots__ = ["error", "found", "node", "nodes", "scores"]
        ERROR_FIELD_NUMBER: _ClassVar[int]
        FOUND_FIELD_NUMBER: _ClassVar[int]
        NODES_FIELD_NUMBER: _ClassVar[int]
        NODE_FIELD_NUMBER: _ClassVar[int]
        SCORES_FIELD_NUMBER: _ClassVar[int]
        error: float
        found: bool
        node: str
        nodes: _containers.RepeatedScalarFieldContainer[str]
        scores: _containers.RepeatedScalarFieldContainer[float]
        def __init__(self, node: _Optional[str] = ..., found: bool = ..., nodes: _Optional[_Iterable[str]] = ..., scores: _Optional[_Iterable[float]] = ..., error: _Optional[float] = ...) -> None: ...
    REVISION_FIELD_NUMBER: _ClassVar[int]
    ROWS_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    revision: int
    rows: _containers.RepeatedCompositeFieldContainer[PageRanks.Row]
    total: int
    def __init__(self, revision: _Optional[int] = ..., rows: _Optional[_Iterable[_Union[PageRanks.Row, _Mapping]]] = ..., total: _Optional[int] = ...) -> None: ...

class RecommendOptions(_message.Message):
    __slots__ = ["alpha", "boosts", "damping", "direction", "epsilon", "fields", "filter", "include_seen", "kind", "max_work", "method", "new_share", "offset", "parameters", "per", "popular_fallback", "reasons", "session", "settings", "top"]
    class ParametersEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: _attributes_pb2.AttributeValue
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[_attributes_pb2.AttributeValue, _Mapping]] = ...) -> None: ...
    class PerEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    class SettingsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: float
        def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
    ALPHA_FIELD_NUMBER: _ClassVar[int]
    BOOSTS_FIELD_NUMBER: _ClassVar[int]
    DAMPING_FIELD_NUMBER: _ClassVar[int]
    DIRECTION_FIELD_NUMBER: _ClassVar[int]
    EPSILON_FIELD_NUMBER: _ClassVar[int]
    FIELDS_FIELD_NUMBER: _ClassVar[int]
    FILTER_FIELD_NUMBER: _ClassVar[int]
    INCLUDE_SEEN_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    MAX_WORK_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    NEW_SHARE_FIELD_NUMBER: _ClassVar[int]
    OFFSET_FIELD_NUMBER: _ClassVar[int]
    PARAMETERS_FIELD_NUMBER: _ClassVar[int]
    PER_FIELD_NUMBER: _ClassVar[int]
    POPULAR_FALLBACK_FIELD_NUMBER: _ClassVar[int]
    REASONS_FIELD_NUMBER: _ClassVar[int]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    TOP_FIELD_NUMBER: _ClassVar[int]
    alpha: float
    boosts: _containers.RepeatedCompositeFieldContainer[_attributes_pb2.Boost]
    damping: float
    direction: _nodes_pb2.Direction
    epsilon: float
    fields: _containers.RepeatedScalarFieldContainer[str]
    filter: str
    include_seen: bool
    kind: str
    max_work: int
    method: RecommendMethod
    new_share: float
    offset: int
    parameters: _containers.MessageMap[str, _attributes_pb2.AttributeValue]
    per: _containers.ScalarMap[str, int]
    popular_fallback: bool
    reasons: int
    session: bool
    settings: _containers.ScalarMap[str, float]
    top: int
    def __init__(self, top: _Optional[int] = ..., kind: _Optional[str] = ..., include_seen: bool = ..., damping: _Optional[float] = ..., reasons: _Optional[int] = ..., popular_fallback: bool = ..., alpha: _Optional[float] = ..., epsilon: _Optional[float] = ..., max_work: _Optional[int] = ..., direction: _Optional[_Union[_nodes_pb2.Direction, str]] = ..., method: _Optional[_Union[RecommendMethod, str]] = ..., session: bool = ..., settings: _Optional[_Mapping[str, float]] = ..., filter: _Optional[str] = ..., parameters: _Optional[_Mapping[str, _attributes_pb2.AttributeValue]] = ..., fields: _Optional[_Iterable[str]] = ..., per: _Optional[_Mapping[str, int]] = ..., boosts: _Optional[_Iterable[_Union[_attributes_pb2.Boost, _Mapping]]] = ..., offset: _Optional[int] = ..., new_share: _Optional[float] = ...) -> None: ...

class RecommendQuery(_message.Message):
    __slots__ = ["candidates", "exclude", "only_candidates", "seeds"]
    CANDIDATES_FIELD_NUMBER: _ClassVar[int]
    EXCLUDE_FIELD_NUMBER: _ClassVar[int]
    ONLY_CANDIDATES_FIELD_NUMBER: _ClassVar[int]
    SEEDS_FIELD_NUMBER: _ClassVar[int]
    candidates: _containers.RepeatedScalarFieldContainer[str]
    exclude: _containers.RepeatedScalarFieldContainer[str]
    only_candidates: bool
    seeds: _containers.RepeatedCompositeFieldContainer[_nodes_pb2.Seed]
    def __init__(self, seeds: _Optional[_Iterable[_Union[_nodes_pb2.Seed, _Mapping]]] = ..., exclude: _Optional[_Iterable[str]] = ..., candidates: _Optional[_Iterable[str]] = ..., only_candidates: bool = ...) -> None: ...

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
    __slots__ = ["epsilon", "error", "fallback", "found", "method", "note", "reasons_truncated", "results", "truncated", "unknown_candidates", "unknown_excluded", "unknown_excluded_count", "unknown_seeds", "work"]
    class Result(_message.Message):
        __slots__ = ["fallback", "fields", "is_new", "node", "reasons", "score"]
        class FieldsEntry(_message.Message):
            __slots__ = ["key", "value"]
            KEY_FIELD_NUMBER: _ClassVar[int]
            VALUE_FIELD_NUMBER: _ClassVar[int]
            key: str
            value: _attributes_pb2.AttributeValue
            def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[_attributes_pb2.AttributeValue, _Mapping]] = ...) -> None: ...
        FALLBACK_FIELD_NUMBER: _ClassVar[int]
        FIELDS_FIELD_NUMBER: _ClassVar[int]
        IS_NEW_FIELD_NUMBER: _ClassVar[int]
        NODE_FIELD_NUMBER: _ClassVar[int]
        REASONS_FIELD_NUMBER: _ClassVar[int]
        SCORE_FIELD_NUMBER: _ClassVar[int]
        fallback: bool
        fields: _containers.MessageMap[str, _attributes_pb2.AttributeValue]
        is_new: bool
        node: str
        reasons: _containers.RepeatedCompositeFieldContainer[_nodes_pb2.ScoredNode]
        score: float
        def __init__(self, node: _Optional[str] = ..., score: _Optional[float] = ..., reasons: _Optional[_Iterable[_Union[_nodes_pb2.ScoredNode, _Mapping]]] = ..., fallback: bool = ..., fields: _Optional[_Mapping[str, _attributes_pb2.AttributeValue]] = ..., is_new: bool = ...) -> None: ...
    EPSILON_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    FALLBACK_FIELD_NUMBER: _ClassVar[int]
    FOUND_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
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
    method: RecommendMethod
    note: str
    reasons_truncated: bool
    results: _containers.RepeatedCompositeFieldContainer[Recommendation.Result]
    truncated: bool
    unknown_candidates: _containers.RepeatedScalarFieldContainer[str]
    unknown_excluded: _containers.RepeatedScalarFieldContainer[str]
    unknown_excluded_count: int
    unknown_seeds: _containers.RepeatedScalarFieldContainer[str]
    work: int
    def __init__(self, results: _Optional[_Iterable[_Union[Recommendation.Result, _Mapping]]] = ..., found: bool = ..., fallback: bool = ..., truncated: bool = ..., unknown_seeds: _Optional[_Iterable[str]] = ..., unknown_candidates: _Optional[_Iterable[str]] = ..., epsilon: _Optional[float] = ..., work: _Optional[int] = ..., error: _Optional[float] = ..., note: _Optional[str] = ..., unknown_excluded_count: _Optional[int] = ..., unknown_excluded: _Optional[_Iterable[str]] = ..., reasons_truncated: bool = ..., method: _Optional[_Union[RecommendMethod, str]] = ...) -> None: ...

class Recommendations(_message.Message):
    __slots__ = ["recommendations", "revision"]
    RECOMMENDATIONS_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    recommendations: _containers.RepeatedCompositeFieldContainer[Recommendation]
    revision: int
    def __init__(self, revision: _Optional[int] = ..., recommendations: _Optional[_Iterable[_Union[Recommendation, _Mapping]]] = ...) -> None: ...

class TrendingRequest(_message.Message):
    __slots__ = ["boosts", "fields", "filter", "graph", "kind", "offset", "parameters", "per", "top"]
    class ParametersEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: _attributes_pb2.AttributeValue
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[_attributes_pb2.AttributeValue, _Mapping]] = ...) -> None: ...
    class PerEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    BOOSTS_FIELD_NUMBER: _ClassVar[int]
    FIELDS_FIELD_NUMBER: _ClassVar[int]
    FILTER_FIELD_NUMBER: _ClassVar[int]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    OFFSET_FIELD_NUMBER: _ClassVar[int]
    PARAMETERS_FIELD_NUMBER: _ClassVar[int]
    PER_FIELD_NUMBER: _ClassVar[int]
    TOP_FIELD_NUMBER: _ClassVar[int]
    boosts: _containers.RepeatedCompositeFieldContainer[_attributes_pb2.Boost]
    fields: _containers.RepeatedScalarFieldContainer[str]
    filter: str
    graph: str
    kind: str
    offset: int
    parameters: _containers.MessageMap[str, _attributes_pb2.AttributeValue]
    per: _containers.ScalarMap[str, int]
    top: int
    def __init__(self, graph: _Optional[str] = ..., kind: _Optional[str] = ..., top: _Optional[int] = ..., filter: _Optional[str] = ..., parameters: _Optional[_Mapping[str, _attributes_pb2.AttributeValue]] = ..., fields: _Optional[_Iterable[str]] = ..., per: _Optional[_Mapping[str, int]] = ..., boosts: _Optional[_Iterable[_Union[_attributes_pb2.Boost, _Mapping]]] = ..., offset: _Optional[int] = ...) -> None: ...

class TrendingResponse(_message.Message):
    __slots__ = ["results", "revision"]
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[_nodes_pb2.ScoredNode]
    revision: int
    def __init__(self, revision: _Optional[int] = ..., results: _Optional[_Iterable[_Union[_nodes_pb2.ScoredNode, _Mapping]]] = ...) -> None: ...

class RecommendMethod(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

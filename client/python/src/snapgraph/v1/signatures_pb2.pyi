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
NORMALIZATION_COMPLETE: Normalization
NORMALIZATION_EMPTY: Normalization
NORMALIZATION_NONE: Normalization
NORMALIZATION_UNSPECIFIED: Normalization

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
    __slots__ = ["first", "metric", "second", "series"]
    FIRST_FIELD_NUMBER: _ClassVar[int]
    METRIC_FIELD_NUMBER: _ClassVar[int]
    SECOND_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    first: Signature
    metric: Metric
    second: Signature
    series: _containers.RepeatedCompositeFieldContainer[Signature]
    def __init__(self, first: _Optional[_Union[Signature, _Mapping]] = ..., second: _Optional[_Union[Signature, _Mapping]] = ..., metric: _Optional[_Union[Metric, str]] = ..., series: _Optional[_Iterable[_Union[Signature, _Mapping]]] = ...) -> None: ...

class CompareSignaturesResponse(_message.Message):
    __slots__ = ["distance", "error", "high", "low", "steps"]
    DISTANCE_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    HIGH_FIELD_NUMBER: _ClassVar[int]
    LOW_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    distance: float
    error: float
    high: float
    low: float
    steps: _containers.RepeatedCompositeFieldContainer[DriftStep]
    def __init__(self, distance: _Optional[float] = ..., error: _Optional[float] = ..., low: _Optional[float] = ..., high: _Optional[float] = ..., steps: _Optional[_Iterable[_Union[DriftStep, _Mapping]]] = ...) -> None: ...

class DescribeCollectionRequest(_message.Message):
    __slots__ = ["graphs", "options"]
    GRAPHS_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    graphs: _containers.RepeatedCompositeFieldContainer[InlineGraph]
    options: SignatureOptions
    def __init__(self, graphs: _Optional[_Iterable[_Union[InlineGraph, _Mapping]]] = ..., options: _Optional[_Union[SignatureOptions, _Mapping]] = ...) -> None: ...

class DescribeGraphRequest(_message.Message):
    __slots__ = ["first_probe", "graph", "options", "probe_count", "probe_results", "recompute", "revision"]
    FIRST_PROBE_FIELD_NUMBER: _ClassVar[int]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    PROBE_COUNT_FIELD_NUMBER: _ClassVar[int]
    PROBE_RESULTS_FIELD_NUMBER: _ClassVar[int]
    RECOMPUTE_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    first_probe: int
    graph: str
    options: SignatureOptions
    probe_count: int
    probe_results: _containers.RepeatedCompositeFieldContainer[Probe]
    recompute: bool
    revision: int
    def __init__(self, graph: _Optional[str] = ..., options: _Optional[_Union[SignatureOptions, _Mapping]] = ..., revision: _Optional[int] = ..., recompute: bool = ..., probe_count: _Optional[int] = ..., first_probe: _Optional[int] = ..., probe_results: _Optional[_Iterable[_Union[Probe, _Mapping]]] = ...) -> None: ...

class DescribePartsRequest(_message.Message):
    __slots__ = ["graph", "hops", "options", "parts"]
    class Part(_message.Message):
        __slots__ = ["nodes"]
        NODES_FIELD_NUMBER: _ClassVar[int]
        nodes: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, nodes: _Optional[_Iterable[str]] = ...) -> None: ...
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    HOPS_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    PARTS_FIELD_NUMBER: _ClassVar[int]
    graph: str
    hops: int
    options: SignatureOptions
    parts: _containers.RepeatedCompositeFieldContainer[DescribePartsRequest.Part]
    def __init__(self, graph: _Optional[str] = ..., parts: _Optional[_Iterable[_Union[DescribePartsRequest.Part, _Mapping]]] = ..., hops: _Optional[int] = ..., options: _Optional[_Union[SignatureOptions, _Mapping]] = ...) -> None: ...

class DescribePointsRequest(_message.Message):
    __slots__ = ["header", "values"]
    class Search(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = []
    class Header(_message.Message):
        __slots__ = ["dim", "neighbors", "no_resampling", "options", "points", "search"]
        DIM_FIELD_NUMBER: _ClassVar[int]
        NEIGHBORS_FIELD_NUMBER: _ClassVar[int]
        NO_RESAMPLING_FIELD_NUMBER: _ClassVar[int]
        OPTIONS_FIELD_NUMBER: _ClassVar[int]
        POINTS_FIELD_NUMBER: _ClassVar[int]
        SEARCH_FIELD_NUMBER: _ClassVar[int]
        dim: int
        neighbors: int
        no_resampling: bool
        options: SignatureOptions
        points: int
        search: DescribePointsRequest.Search
        def __init__(self, points: _Optional[int] = ..., dim: _Optional[int] = ..., neighbors: _Optional[int] = ..., search: _Optional[_Union[DescribePointsRequest.Search, str]] = ..., options: _Optional[_Union[SignatureOptions, _Mapping]] = ..., no_resampling: bool = ...) -> None: ...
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

class DriftStep(_message.Message):
    __slots__ = ["anomaly", "create_time", "distance", "error", "from_first", "revision"]
    ANOMALY_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    DISTANCE_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    FROM_FIRST_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    anomaly: float
    create_time: _timestamp_pb2.Timestamp
    distance: float
    error: float
    from_first: float
    revision: int
    def __init__(self, revision: _Optional[int] = ..., create_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., distance: _Optional[float] = ..., error: _Optional[float] = ..., from_first: _Optional[float] = ..., anomaly: _Optional[float] = ...) -> None: ...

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

class MeasureDriftRequest(_message.Message):
    __slots__ = ["graph", "metric", "options", "page_size", "page_token", "series"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    METRIC_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    SERIES_FIELD_NUMBER: _ClassVar[int]
    graph: str
    metric: Metric
    options: SignatureOptions
    page_size: int
    page_token: str
    series: bool
    def __init__(self, graph: _Optional[str] = ..., options: _Optional[_Union[SignatureOptions, _Mapping]] = ..., metric: _Optional[_Union[Metric, str]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., series: bool = ...) -> None: ...

class MeasureDriftResponse(_message.Message):
    __slots__ = ["earlier", "next_page_token", "revision", "steps"]
    EARLIER_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    earlier: _containers.RepeatedCompositeFieldContainer[GraphDistance]
    next_page_token: str
    revision: int
    steps: _containers.RepeatedCompositeFieldContainer[DriftStep]
    def __init__(self, revision: _Optional[int] = ..., earlier: _Optional[_Iterable[_Union[GraphDistance, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., steps: _Optional[_Iterable[_Union[DriftStep, _Mapping]]] = ...) -> None: ...

class Probe(_message.Message):
    __slots__ = ["diagonal", "off_diagonal", "squared_norm"]
    DIAGONAL_FIELD_NUMBER: _ClassVar[int]
    OFF_DIAGONAL_FIELD_NUMBER: _ClassVar[int]
    SQUARED_NORM_FIELD_NUMBER: _ClassVar[int]
    diagonal: _containers.RepeatedScalarFieldContainer[float]
    off_diagonal: _containers.RepeatedScalarFieldContainer[float]
    squared_norm: float
    def __init__(self, squared_norm: _Optional[float] = ..., diagonal: _Optional[_Iterable[float]] = ..., off_diagonal: _Optional[_Iterable[float]] = ...) -> None: ...

class Signature(_message.Message):
    __slots__ = ["cached", "create_time", "descriptor_type", "errors", "method", "missed_tolerance", "points", "probe_results", "probes", "revision", "sampled_nodes", "sampling_errors", "steps", "times", "values"]
    CACHED_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTOR_TYPE_FIELD_NUMBER: _ClassVar[int]
    ERRORS_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    MISSED_TOLERANCE_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    PROBES_FIELD_NUMBER: _ClassVar[int]
    PROBE_RESULTS_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    SAMPLED_NODES_FIELD_NUMBER: _ClassVar[int]
    SAMPLING_ERRORS_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    TIMES_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    cached: bool
    create_time: _timestamp_pb2.Timestamp
    descriptor_type: DescriptorType
    errors: _containers.RepeatedScalarFieldContainer[float]
    method: Method
    missed_tolerance: bool
    points: int
    probe_results: _containers.RepeatedCompositeFieldContainer[Probe]
    probes: int
    revision: int
    sampled_nodes: int
    sampling_errors: _containers.RepeatedScalarFieldContainer[float]
    steps: int
    times: _containers.RepeatedScalarFieldContainer[float]
    values: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, revision: _Optional[int] = ..., method: _Optional[_Union[Method, str]] = ..., times: _Optional[_Iterable[float]] = ..., values: _Optional[_Iterable[float]] = ..., errors: _Optional[_Iterable[float]] = ..., descriptor_type: _Optional[_Union[DescriptorType, str]] = ..., sampled_nodes: _Optional[int] = ..., probes: _Optional[int] = ..., steps: _Optional[int] = ..., missed_tolerance: bool = ..., cached: bool = ..., create_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., probe_results: _Optional[_Iterable[_Union[Probe, _Mapping]]] = ..., points: _Optional[int] = ..., sampling_errors: _Optional[_Iterable[float]] = ...) -> None: ...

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

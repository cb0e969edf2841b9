from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class EvaluateRequest(_message.Message):
    __slots__ = ["graph", "options"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    graph: str
    options: EvaluationOptions
    def __init__(self, graph: _Optional[str] = ..., options: _Optional[_Union[EvaluationOptions, _Mapping]] = ...) -> None: ...

class Evaluation(_message.Message):
    __slots__ = ["methods"]
    METHODS_FIELD_NUMBER: _ClassVar[int]
    methods: _containers.RepeatedCompositeFieldContainer[Quality]
    def __init__(self, methods: _Optional[_Iterable[_Union[Quality, _Mapping]]] = ...) -> None: ...

class EvaluationOptions(_message.Message):
    __slots__ = ["after", "horizon", "kind", "settings", "split", "top", "users"]
    class Split(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = []
    class SettingsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: float
        def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
    AFTER_FIELD_NUMBER: _ClassVar[int]
    HORIZON_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    SPLIT_FIELD_NUMBER: _ClassVar[int]
    SPLIT_LAST: EvaluationOptions.Split
    SPLIT_TIME: EvaluationOptions.Split
    SPLIT_UNSPECIFIED: EvaluationOptions.Split
    TOP_FIELD_NUMBER: _ClassVar[int]
    USERS_FIELD_NUMBER: _ClassVar[int]
    after: _timestamp_pb2.Timestamp
    horizon: _duration_pb2.Duration
    kind: str
    settings: _containers.ScalarMap[str, float]
    split: EvaluationOptions.Split
    top: int
    users: int
    def __init__(self, kind: _Optional[str] = ..., split: _Optional[_Union[EvaluationOptions.Split, str]] = ..., top: _Optional[int] = ..., after: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., horizon: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., users: _Optional[int] = ..., settings: _Optional[_Mapping[str, float]] = ...) -> None: ...

class Quality(_message.Message):
    __slots__ = ["coverage", "hit_rate", "lists", "method", "mrr", "ndcg", "recall", "top"]
    class Estimate(_message.Message):
        __slots__ = ["margin", "value"]
        MARGIN_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        margin: float
        value: float
        def __init__(self, value: _Optional[float] = ..., margin: _Optional[float] = ...) -> None: ...
    COVERAGE_FIELD_NUMBER: _ClassVar[int]
    HIT_RATE_FIELD_NUMBER: _ClassVar[int]
    LISTS_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    MRR_FIELD_NUMBER: _ClassVar[int]
    NDCG_FIELD_NUMBER: _ClassVar[int]
    RECALL_FIELD_NUMBER: _ClassVar[int]
    TOP_FIELD_NUMBER: _ClassVar[int]
    coverage: float
    hit_rate: Quality.Estimate
    lists: int
    method: str
    mrr: Quality.Estimate
    ndcg: Quality.Estimate
    recall: Quality.Estimate
    top: int
    def __init__(self, method: _Optional[str] = ..., hit_rate: _Optional[_Union[Quality.Estimate, _Mapping]] = ..., recall: _Optional[_Union[Quality.Estimate, _Mapping]] = ..., ndcg: _Optional[_Union[Quality.Estimate, _Mapping]] = ..., mrr: _Optional[_Union[Quality.Estimate, _Mapping]] = ..., coverage: _Optional[float] = ..., lists: _Optional[int] = ..., top: _Optional[int] = ...) -> None: ...

class TuneRequest(_message.Message):
    __slots__ = ["graph", "options", "save"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    SAVE_FIELD_NUMBER: _ClassVar[int]
    graph: str
    options: EvaluationOptions
    save: bool
    def __init__(self, graph: _Optional[str] = ..., options: _Optional[_Union[EvaluationOptions, _Mapping]] = ..., save: bool = ...) -> None: ...

class Tuning(_message.Message):
    __slots__ = ["after", "before", "half_life", "saved", "settings"]
    class SettingsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: float
        def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
    AFTER_FIELD_NUMBER: _ClassVar[int]
    BEFORE_FIELD_NUMBER: _ClassVar[int]
    HALF_LIFE_FIELD_NUMBER: _ClassVar[int]
    SAVED_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    after: Quality
    before: Quality
    half_life: _duration_pb2.Duration
    saved: bool
    settings: _containers.ScalarMap[str, float]
    def __init__(self, settings: _Optional[_Mapping[str, float]] = ..., half_life: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., before: _Optional[_Union[Quality, _Mapping]] = ..., after: _Optional[_Union[Quality, _Mapping]] = ..., saved: bool = ...) -> None: ...

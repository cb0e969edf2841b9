from snapgraph.v1 import graphs_pb2 as _graphs_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class AttachFeedRequest(_message.Message):
    __slots__ = ["columns", "dates", "duplicates", "event", "event_types", "graph", "kinds", "no_kinds", "start", "time", "topic", "unweighted"]
    class Start(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = []
    COLUMNS_FIELD_NUMBER: _ClassVar[int]
    DATES_FIELD_NUMBER: _ClassVar[int]
    DUPLICATES_FIELD_NUMBER: _ClassVar[int]
    EVENT_FIELD_NUMBER: _ClassVar[int]
    EVENT_TYPES_FIELD_NUMBER: _ClassVar[int]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    KINDS_FIELD_NUMBER: _ClassVar[int]
    NO_KINDS_FIELD_NUMBER: _ClassVar[int]
    START_EARLIEST: AttachFeedRequest.Start
    START_FIELD_NUMBER: _ClassVar[int]
    START_LATEST: AttachFeedRequest.Start
    START_UNSPECIFIED: AttachFeedRequest.Start
    TIME_FIELD_NUMBER: _ClassVar[int]
    TOPIC_FIELD_NUMBER: _ClassVar[int]
    UNWEIGHTED_FIELD_NUMBER: _ClassVar[int]
    columns: _containers.RepeatedScalarFieldContainer[str]
    dates: str
    duplicates: _graphs_pb2.ImportGraphRequest.Duplicates
    event: str
    event_types: _containers.RepeatedCompositeFieldContainer[_graphs_pb2.EventType]
    graph: str
    kinds: _containers.RepeatedScalarFieldContainer[str]
    no_kinds: bool
    start: AttachFeedRequest.Start
    time: str
    topic: str
    unweighted: bool
    def __init__(self, graph: _Optional[str] = ..., topic: _Optional[str] = ..., columns: _Optional[_Iterable[str]] = ..., kinds: _Optional[_Iterable[str]] = ..., no_kinds: bool = ..., unweighted: bool = ..., time: _Optional[str] = ..., event: _Optional[str] = ..., dates: _Optional[str] = ..., event_types: _Optional[_Iterable[_Union[_graphs_pb2.EventType, _Mapping]]] = ..., duplicates: _Optional[_Union[_graphs_pb2.ImportGraphRequest.Duplicates, str]] = ..., start: _Optional[_Union[AttachFeedRequest.Start, str]] = ...) -> None: ...

class DetachFeedRequest(_message.Message):
    __slots__ = ["graph", "topic"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    TOPIC_FIELD_NUMBER: _ClassVar[int]
    graph: str
    topic: str
    def __init__(self, graph: _Optional[str] = ..., topic: _Optional[str] = ...) -> None: ...

class DetachFeedResponse(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class Feed(_message.Message):
    __slots__ = ["bad_events", "error", "events", "graph", "lag", "layout", "offsets", "skipped", "stopped", "topic"]
    class BadEvent(_message.Message):
        __slots__ = ["offset", "partition", "problem"]
        OFFSET_FIELD_NUMBER: _ClassVar[int]
        PARTITION_FIELD_NUMBER: _ClassVar[int]
        PROBLEM_FIELD_NUMBER: _ClassVar[int]
        offset: int
        partition: int
        problem: str
        def __init__(self, partition: _Optional[int] = ..., offset: _Optional[int] = ..., problem: _Optional[str] = ...) -> None: ...
    class SkippedEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    BAD_EVENTS_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    LAG_FIELD_NUMBER: _ClassVar[int]
    LAYOUT_FIELD_NUMBER: _ClassVar[int]
    OFFSETS_FIELD_NUMBER: _ClassVar[int]
    SKIPPED_FIELD_NUMBER: _ClassVar[int]
    STOPPED_FIELD_NUMBER: _ClassVar[int]
    TOPIC_FIELD_NUMBER: _ClassVar[int]
    bad_events: _containers.RepeatedCompositeFieldContainer[Feed.BadEvent]
    error: str
    events: int
    graph: str
    lag: int
    layout: str
    offsets: _containers.RepeatedScalarFieldContainer[int]
    skipped: _containers.ScalarMap[str, int]
    stopped: bool
    topic: str
    def __init__(self, graph: _Optional[str] = ..., topic: _Optional[str] = ..., layout: _Optional[str] = ..., offsets: _Optional[_Iterable[int]] = ..., events: _Optional[int] = ..., skipped: _Optional[_Mapping[str, int]] = ..., bad_events: _Optional[_Iterable[_Union[Feed.BadEvent, _Mapping]]] = ..., lag: _Optional[int] = ..., stopped: bool = ..., error: _Optional[str] = ...) -> None: ...

class ListFeedsRequest(_message.Message):
    __slots__ = ["graph"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    graph: str
    def __init__(self, graph: _Optional[str] = ...) -> None: ...

class ListFeedsResponse(_message.Message):
    __slots__ = ["feeds"]
    FEEDS_FIELD_NUMBER: _ClassVar[int]
    feeds: _containers.RepeatedCompositeFieldContainer[Feed]
    def __init__(self, feeds: _Optional[_Iterable[_Union[Feed, _Mapping]]] = ...) -> None: ...

from snapgraph.v1 import attributes_pb2 as _attributes_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
DIRECTION_BOTH: Direction
DIRECTION_IN: Direction
DIRECTION_OUT: Direction
DIRECTION_UNSPECIFIED: Direction

class ListNeighborsRequest(_message.Message):
    __slots__ = ["dismissed", "graph", "incoming", "latest", "node", "page_size", "page_token"]
    DISMISSED_FIELD_NUMBER: _ClassVar[int]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    INCOMING_FIELD_NUMBER: _ClassVar[int]
    LATEST_FIELD_NUMBER: _ClassVar[int]
    NODE_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    dismissed: bool
    graph: str
    incoming: bool
    latest: bool
    node: str
    page_size: int
    page_token: str
    def __init__(self, graph: _Optional[str] = ..., node: _Optional[str] = ..., incoming: bool = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., dismissed: bool = ..., latest: bool = ...) -> None: ...

class ListNeighborsResponse(_message.Message):
    __slots__ = ["hidden", "neighbors", "next_page_token", "revision", "total"]
    class Neighbor(_message.Message):
        __slots__ = ["events", "node", "time", "weight"]
        EVENTS_FIELD_NUMBER: _ClassVar[int]
        NODE_FIELD_NUMBER: _ClassVar[int]
        TIME_FIELD_NUMBER: _ClassVar[int]
        WEIGHT_FIELD_NUMBER: _ClassVar[int]
        events: _containers.RepeatedScalarFieldContainer[str]
        node: str
        time: _timestamp_pb2.Timestamp
        weight: float
        def __init__(self, node: _Optional[str] = ..., weight: _Optional[float] = ..., time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., events: _Optional[_Iterable[str]] = ...) -> None: ...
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

class ScoredNode(_message.Message):
    __slots__ = ["fields", "node", "score", "tag", "tag_field"]
    class FieldsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: _attributes_pb2.AttributeValue
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[_attributes_pb2.AttributeValue, _Mapping]] = ...) -> None: ...
    FIELDS_FIELD_NUMBER: _ClassVar[int]
    NODE_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    TAG_FIELD_FIELD_NUMBER: _ClassVar[int]
    TAG_FIELD_NUMBER: _ClassVar[int]
    fields: _containers.MessageMap[str, _attributes_pb2.AttributeValue]
    node: str
    score: float
    tag: str
    tag_field: str
    def __init__(self, node: _Optional[str] = ..., score: _Optional[float] = ..., fields: _Optional[_Mapping[str, _attributes_pb2.AttributeValue]] = ..., tag: _Optional[str] = ..., tag_field: _Optional[str] = ...) -> None: ...

class Seed(_message.Message):
    __slots__ = ["node", "weight"]
    NODE_FIELD_NUMBER: _ClassVar[int]
    WEIGHT_FIELD_NUMBER: _ClassVar[int]
    node: str
    weight: float
    def __init__(self, node: _Optional[str] = ..., weight: _Optional[float] = ...) -> None: ...

class Direction(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

from snapgraph.v1 import attributes_pb2 as _attributes_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Mutation(_message.Message):
    __slots__ = ["add_node", "add_tags", "add_to_edge", "hide_node", "remove_edge", "remove_node", "remove_tags", "set_attributes", "set_edge", "unhide_node"]
    class Edge(_message.Message):
        __slots__ = ["event", "source", "target", "time", "weight"]
        EVENT_FIELD_NUMBER: _ClassVar[int]
        SOURCE_FIELD_NUMBER: _ClassVar[int]
        TARGET_FIELD_NUMBER: _ClassVar[int]
        TIME_FIELD_NUMBER: _ClassVar[int]
        WEIGHT_FIELD_NUMBER: _ClassVar[int]
        event: str
        source: str
        target: str
        time: _timestamp_pb2.Timestamp
        weight: float
        def __init__(self, source: _Optional[str] = ..., target: _Optional[str] = ..., weight: _Optional[float] = ..., time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., event: _Optional[str] = ...) -> None: ...
    ADD_NODE_FIELD_NUMBER: _ClassVar[int]
    ADD_TAGS_FIELD_NUMBER: _ClassVar[int]
    ADD_TO_EDGE_FIELD_NUMBER: _ClassVar[int]
    HIDE_NODE_FIELD_NUMBER: _ClassVar[int]
    REMOVE_EDGE_FIELD_NUMBER: _ClassVar[int]
    REMOVE_NODE_FIELD_NUMBER: _ClassVar[int]
    REMOVE_TAGS_FIELD_NUMBER: _ClassVar[int]
    SET_ATTRIBUTES_FIELD_NUMBER: _ClassVar[int]
    SET_EDGE_FIELD_NUMBER: _ClassVar[int]
    UNHIDE_NODE_FIELD_NUMBER: _ClassVar[int]
    add_node: str
    add_tags: _attributes_pb2.NodeAttributes
    add_to_edge: Mutation.Edge
    hide_node: str
    remove_edge: Mutation.Edge
    remove_node: str
    remove_tags: _attributes_pb2.NodeAttributes
    set_attributes: _attributes_pb2.NodeAttributes
    set_edge: Mutation.Edge
    unhide_node: str
    def __init__(self, set_edge: _Optional[_Union[Mutation.Edge, _Mapping]] = ..., add_to_edge: _Optional[_Union[Mutation.Edge, _Mapping]] = ..., remove_edge: _Optional[_Union[Mutation.Edge, _Mapping]] = ..., add_node: _Optional[str] = ..., remove_node: _Optional[str] = ..., hide_node: _Optional[str] = ..., unhide_node: _Optional[str] = ..., set_attributes: _Optional[_Union[_attributes_pb2.NodeAttributes, _Mapping]] = ..., add_tags: _Optional[_Union[_attributes_pb2.NodeAttributes, _Mapping]] = ..., remove_tags: _Optional[_Union[_attributes_pb2.NodeAttributes, _Mapping]] = ...) -> None: ...

class PurgeGraphRequest(_message.Message):
    __slots__ = ["graph", "unpin"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    UNPIN_FIELD_NUMBER: _ClassVar[int]
    graph: str
    unpin: bool
    def __init__(self, graph: _Optional[str] = ..., unpin: bool = ...) -> None: ...

class PurgeGraphResponse(_message.Message):
    __slots__ = ["backup", "log_end", "log_start", "pending_servers", "purged_servers"]
    BACKUP_FIELD_NUMBER: _ClassVar[int]
    LOG_END_FIELD_NUMBER: _ClassVar[int]
    LOG_START_FIELD_NUMBER: _ClassVar[int]
    PENDING_SERVERS_FIELD_NUMBER: _ClassVar[int]
    PURGED_SERVERS_FIELD_NUMBER: _ClassVar[int]
    backup: int
    log_end: int
    log_start: int
    pending_servers: _containers.RepeatedScalarFieldContainer[str]
    purged_servers: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, purged_servers: _Optional[_Iterable[str]] = ..., pending_servers: _Optional[_Iterable[str]] = ..., log_start: _Optional[int] = ..., log_end: _Optional[int] = ..., backup: _Optional[int] = ...) -> None: ...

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
    __slots__ = ["edges_added", "edges_changed", "edges_removed", "nodes_added", "nodes_changed", "nodes_removed", "position", "repeated", "revision"]
    EDGES_ADDED_FIELD_NUMBER: _ClassVar[int]
    EDGES_CHANGED_FIELD_NUMBER: _ClassVar[int]
    EDGES_REMOVED_FIELD_NUMBER: _ClassVar[int]
    NODES_ADDED_FIELD_NUMBER: _ClassVar[int]
    NODES_CHANGED_FIELD_NUMBER: _ClassVar[int]
    NODES_REMOVED_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    REPEATED_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    edges_added: int
    edges_changed: int
    edges_removed: int
    nodes_added: int
    nodes_changed: int
    nodes_removed: int
    position: int
    repeated: bool
    revision: int
    def __init__(self, revision: _Optional[int] = ..., repeated: bool = ..., nodes_added: _Optional[int] = ..., nodes_removed: _Optional[int] = ..., nodes_changed: _Optional[int] = ..., edges_added: _Optional[int] = ..., edges_removed: _Optional[int] = ..., edges_changed: _Optional[int] = ..., position: _Optional[int] = ...) -> None: ...

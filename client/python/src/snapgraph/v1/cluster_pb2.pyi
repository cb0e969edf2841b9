from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Cluster(_message.Message):
    __slots__ = ["log_start", "members", "position", "server"]
    class Member(_message.Message):
        __slots__ = ["error", "heartbeat_time", "name", "position", "state", "version"]
        class State(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
            __slots__ = []
        ERROR_FIELD_NUMBER: _ClassVar[int]
        HEARTBEAT_TIME_FIELD_NUMBER: _ClassVar[int]
        NAME_FIELD_NUMBER: _ClassVar[int]
        POSITION_FIELD_NUMBER: _ClassVar[int]
        STATE_BEHIND: Cluster.Member.State
        STATE_FIELD_NUMBER: _ClassVar[int]
        STATE_READY: Cluster.Member.State
        STATE_STOPPED: Cluster.Member.State
        STATE_UNREACHABLE: Cluster.Member.State
        STATE_UNSPECIFIED: Cluster.Member.State
        VERSION_FIELD_NUMBER: _ClassVar[int]
        error: str
        heartbeat_time: _timestamp_pb2.Timestamp
        name: str
        position: int
        state: Cluster.Member.State
        version: str
        def __init__(self, name: _Optional[str] = ..., state: _Optional[_Union[Cluster.Member.State, str]] = ..., position: _Optional[int] = ..., version: _Optional[str] = ..., error: _Optional[str] = ..., heartbeat_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...
    LOG_START_FIELD_NUMBER: _ClassVar[int]
    MEMBERS_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    SERVER_FIELD_NUMBER: _ClassVar[int]
    log_start: int
    members: _containers.RepeatedCompositeFieldContainer[Cluster.Member]
    position: int
    server: str
    def __init__(self, server: _Optional[str] = ..., position: _Optional[int] = ..., log_start: _Optional[int] = ..., members: _Optional[_Iterable[_Union[Cluster.Member, _Mapping]]] = ...) -> None: ...

class CopyStoreRequest(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class CopyStoreResponse(_message.Message):
    __slots__ = ["data", "file", "total_bytes"]
    DATA_FIELD_NUMBER: _ClassVar[int]
    FILE_FIELD_NUMBER: _ClassVar[int]
    TOTAL_BYTES_FIELD_NUMBER: _ClassVar[int]
    data: bytes
    file: str
    total_bytes: int
    def __init__(self, file: _Optional[str] = ..., data: _Optional[bytes] = ..., total_bytes: _Optional[int] = ...) -> None: ...

class ForgetMemberRequest(_message.Message):
    __slots__ = ["name"]
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class GetClusterRequest(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class Lease(_message.Message):
    __slots__ = ["graph", "id", "revision"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    graph: str
    id: int
    revision: int
    def __init__(self, id: _Optional[int] = ..., graph: _Optional[str] = ..., revision: _Optional[int] = ...) -> None: ...

class ListLeasesRequest(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class ListLeasesResponse(_message.Message):
    __slots__ = ["leases"]
    LEASES_FIELD_NUMBER: _ClassVar[int]
    leases: _containers.RepeatedCompositeFieldContainer[Lease]
    def __init__(self, leases: _Optional[_Iterable[_Union[Lease, _Mapping]]] = ...) -> None: ...

class PinGraphRequest(_message.Message):
    __slots__ = ["graph", "idle"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    IDLE_FIELD_NUMBER: _ClassVar[int]
    graph: str
    idle: _duration_pb2.Duration
    def __init__(self, graph: _Optional[str] = ..., idle: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ...) -> None: ...

class UnpinGraphRequest(_message.Message):
    __slots__ = ["id"]
    ID_FIELD_NUMBER: _ClassVar[int]
    id: int
    def __init__(self, id: _Optional[int] = ...) -> None: ...

class UnpinGraphResponse(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

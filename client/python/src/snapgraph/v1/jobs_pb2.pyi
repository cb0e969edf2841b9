from google.protobuf import timestamp_pb2 as _timestamp_pb2
from snapgraph.v1 import evaluate_pb2 as _evaluate_pb2
from snapgraph.v1 import models_pb2 as _models_pb2
from snapgraph.v1 import signatures_pb2 as _signatures_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class CancelJobRequest(_message.Message):
    __slots__ = ["id"]
    ID_FIELD_NUMBER: _ClassVar[int]
    id: int
    def __init__(self, id: _Optional[int] = ...) -> None: ...

class GetJobRequest(_message.Message):
    __slots__ = ["id"]
    ID_FIELD_NUMBER: _ClassVar[int]
    id: int
    def __init__(self, id: _Optional[int] = ...) -> None: ...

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
    __slots__ = ["compare_graphs", "describe_graph", "evaluate", "find_nearest_graphs", "train_model", "tune"]
    COMPARE_GRAPHS_FIELD_NUMBER: _ClassVar[int]
    DESCRIBE_GRAPH_FIELD_NUMBER: _ClassVar[int]
    EVALUATE_FIELD_NUMBER: _ClassVar[int]
    FIND_NEAREST_GRAPHS_FIELD_NUMBER: _ClassVar[int]
    TRAIN_MODEL_FIELD_NUMBER: _ClassVar[int]
    TUNE_FIELD_NUMBER: _ClassVar[int]
    compare_graphs: _signatures_pb2.CompareGraphsResponse
    describe_graph: _signatures_pb2.Signature
    evaluate: _evaluate_pb2.Evaluation
    find_nearest_graphs: _signatures_pb2.FindNearestGraphsResponse
    train_model: _models_pb2.Model
    tune: _evaluate_pb2.Tuning
    def __init__(self, describe_graph: _Optional[_Union[_signatures_pb2.Signature, _Mapping]] = ..., compare_graphs: _Optional[_Union[_signatures_pb2.CompareGraphsResponse, _Mapping]] = ..., find_nearest_graphs: _Optional[_Union[_signatures_pb2.FindNearestGraphsResponse, _Mapping]] = ..., train_model: _Optional[_Union[_models_pb2.Model, _Mapping]] = ..., evaluate: _Optional[_Union[_evaluate_pb2.Evaluation, _Mapping]] = ..., tune: _Optional[_Union[_evaluate_pb2.Tuning, _Mapping]] = ...) -> None: ...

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

class StartJobRequest(_message.Message):
    __slots__ = ["compare_graphs", "describe_graph", "find_nearest_graphs"]
    COMPARE_GRAPHS_FIELD_NUMBER: _ClassVar[int]
    DESCRIBE_GRAPH_FIELD_NUMBER: _ClassVar[int]
    FIND_NEAREST_GRAPHS_FIELD_NUMBER: _ClassVar[int]
    compare_graphs: _signatures_pb2.CompareGraphsRequest
    describe_graph: _signatures_pb2.DescribeGraphRequest
    find_nearest_graphs: _signatures_pb2.FindNearestGraphsRequest
    def __init__(self, describe_graph: _Optional[_Union[_signatures_pb2.DescribeGraphRequest, _Mapping]] = ..., compare_graphs: _Optional[_Union[_signatures_pb2.CompareGraphsRequest, _Mapping]] = ..., find_nearest_graphs: _Optional[_Union[_signatures_pb2.FindNearestGraphsRequest, _Mapping]] = ...) -> None: ...

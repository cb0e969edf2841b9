from snapgraph.v1 import attributes_pb2 as _attributes_pb2
from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ConfigureGraphRequest(_message.Message):
    __slots__ = ["add_kinds", "drop_fields", "event_types", "graph", "half_life", "keep_for", "reset_settings", "scale", "scored_fields", "seen_events", "settings"]
    class FieldNames(_message.Message):
        __slots__ = ["names"]
        NAMES_FIELD_NUMBER: _ClassVar[int]
        names: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, names: _Optional[_Iterable[str]] = ...) -> None: ...
    class SeenEvents(_message.Message):
        __slots__ = ["names"]
        NAMES_FIELD_NUMBER: _ClassVar[int]
        names: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, names: _Optional[_Iterable[str]] = ...) -> None: ...
    class SettingsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: float
        def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
    ADD_KINDS_FIELD_NUMBER: _ClassVar[int]
    DROP_FIELDS_FIELD_NUMBER: _ClassVar[int]
    EVENT_TYPES_FIELD_NUMBER: _ClassVar[int]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    HALF_LIFE_FIELD_NUMBER: _ClassVar[int]
    KEEP_FOR_FIELD_NUMBER: _ClassVar[int]
    RESET_SETTINGS_FIELD_NUMBER: _ClassVar[int]
    SCALE_FIELD_NUMBER: _ClassVar[int]
    SCORED_FIELDS_FIELD_NUMBER: _ClassVar[int]
    SEEN_EVENTS_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    add_kinds: _containers.RepeatedScalarFieldContainer[str]
    drop_fields: _containers.RepeatedScalarFieldContainer[str]
    event_types: _containers.RepeatedCompositeFieldContainer[EventType]
    graph: str
    half_life: _duration_pb2.Duration
    keep_for: _duration_pb2.Duration
    reset_settings: bool
    scale: float
    scored_fields: ConfigureGraphRequest.FieldNames
    seen_events: ConfigureGraphRequest.SeenEvents
    settings: _containers.ScalarMap[str, float]
    def __init__(self, graph: _Optional[str] = ..., scale: _Optional[float] = ..., half_life: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., keep_for: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., event_types: _Optional[_Iterable[_Union[EventType, _Mapping]]] = ..., seen_events: _Optional[_Union[ConfigureGraphRequest.SeenEvents, _Mapping]] = ..., settings: _Optional[_Mapping[str, float]] = ..., reset_settings: bool = ..., add_kinds: _Optional[_Iterable[str]] = ..., drop_fields: _Optional[_Iterable[str]] = ..., scored_fields: _Optional[_Union[ConfigureGraphRequest.FieldNames, _Mapping]] = ...) -> None: ...

class CreateGraphRequest(_message.Message):
    __slots__ = ["directed", "graph", "kinds", "scale"]
    DIRECTED_FIELD_NUMBER: _ClassVar[int]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    KINDS_FIELD_NUMBER: _ClassVar[int]
    SCALE_FIELD_NUMBER: _ClassVar[int]
    directed: bool
    graph: str
    kinds: _containers.RepeatedScalarFieldContainer[str]
    scale: float
    def __init__(self, graph: _Optional[str] = ..., directed: bool = ..., kinds: _Optional[_Iterable[str]] = ..., scale: _Optional[float] = ...) -> None: ...

class DropGraphRequest(_message.Message):
    __slots__ = ["graph"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    graph: str
    def __init__(self, graph: _Optional[str] = ...) -> None: ...

class EventType(_message.Message):
    __slots__ = ["name", "weight"]
    NAME_FIELD_NUMBER: _ClassVar[int]
    WEIGHT_FIELD_NUMBER: _ClassVar[int]
    name: str
    weight: float
    def __init__(self, name: _Optional[str] = ..., weight: _Optional[float] = ...) -> None: ...

class ExportGraphRequest(_message.Message):
    __slots__ = ["graph"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    graph: str
    def __init__(self, graph: _Optional[str] = ...) -> None: ...

class ExportGraphResponse(_message.Message):
    __slots__ = ["edges", "graph"]
    EDGES_FIELD_NUMBER: _ClassVar[int]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    edges: ImportGraphRequest.Edges
    graph: Graph
    def __init__(self, graph: _Optional[_Union[Graph, _Mapping]] = ..., edges: _Optional[_Union[ImportGraphRequest.Edges, _Mapping]] = ...) -> None: ...

class GetGraphRequest(_message.Message):
    __slots__ = ["graph"]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    graph: str
    def __init__(self, graph: _Optional[str] = ...) -> None: ...

class Graph(_message.Message):
    __slots__ = ["directed", "dismissals", "edges", "event_types", "event_types_declared", "fields", "half_life", "hidden", "item_kind", "keep_for", "kinds", "latest_time", "name", "nodes", "revision", "scale", "scored_fields", "seen_events", "settings", "structure_revision", "timed", "weighted"]
    class Kind(_message.Message):
        __slots__ = ["name", "nodes"]
        NAME_FIELD_NUMBER: _ClassVar[int]
        NODES_FIELD_NUMBER: _ClassVar[int]
        name: str
        nodes: int
        def __init__(self, name: _Optional[str] = ..., nodes: _Optional[int] = ...) -> None: ...
    class SettingsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: float
        def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
    DIRECTED_FIELD_NUMBER: _ClassVar[int]
    DISMISSALS_FIELD_NUMBER: _ClassVar[int]
    EDGES_FIELD_NUMBER: _ClassVar[int]
    EVENT_TYPES_DECLARED_FIELD_NUMBER: _ClassVar[int]
    EVENT_TYPES_FIELD_NUMBER: _ClassVar[int]
    FIELDS_FIELD_NUMBER: _ClassVar[int]
    HALF_LIFE_FIELD_NUMBER: _ClassVar[int]
    HIDDEN_FIELD_NUMBER: _ClassVar[int]
    ITEM_KIND_FIELD_NUMBER: _ClassVar[int]
    KEEP_FOR_FIELD_NUMBER: _ClassVar[int]
    KINDS_FIELD_NUMBER: _ClassVar[int]
    LATEST_TIME_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    NODES_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    SCALE_FIELD_NUMBER: _ClassVar[int]
    SCORED_FIELDS_FIELD_NUMBER: _ClassVar[int]
    SEEN_EVENTS_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    STRUCTURE_REVISION_FIELD_NUMBER: _ClassVar[int]
    TIMED_FIELD_NUMBER: _ClassVar[int]
    WEIGHTED_FIELD_NUMBER: _ClassVar[int]
    directed: bool
    dismissals: int
    edges: int
    event_types: _containers.RepeatedCompositeFieldContainer[EventType]
    event_types_declared: bool
    fields: _containers.RepeatedCompositeFieldContainer[_attributes_pb2.Field]
    half_life: _duration_pb2.Duration
    hidden: int
    item_kind: str
    keep_for: _duration_pb2.Duration
    kinds: _containers.RepeatedCompositeFieldContainer[Graph.Kind]
    latest_time: _timestamp_pb2.Timestamp
    name: str
    nodes: int
    revision: int
    scale: float
    scored_fields: _containers.RepeatedScalarFieldContainer[str]
    seen_events: _containers.RepeatedScalarFieldContainer[str]
    settings: _containers.ScalarMap[str, float]
    structure_revision: int
    timed: bool
    weighted: bool
    def __init__(self, name: _Optional[str] = ..., revision: _Optional[int] = ..., nodes: _Optional[int] = ..., edges: _Optional[int] = ..., directed: bool = ..., weighted: bool = ..., kinds: _Optional[_Iterable[_Union[Graph.Kind, _Mapping]]] = ..., scale: _Optional[float] = ..., hidden: _Optional[int] = ..., structure_revision: _Optional[int] = ..., timed: bool = ..., latest_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., event_types: _Optional[_Iterable[_Union[EventType, _Mapping]]] = ..., event_types_declared: bool = ..., dismissals: _Optional[int] = ..., half_life: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., keep_for: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., seen_events: _Optional[_Iterable[str]] = ..., settings: _Optional[_Mapping[str, float]] = ..., item_kind: _Optional[str] = ..., fields: _Optional[_Iterable[_Union[_attributes_pb2.Field, _Mapping]]] = ..., scored_fields: _Optional[_Iterable[str]] = ...) -> None: ...

class ImportGraphRequest(_message.Message):
    __slots__ = ["commit", "data", "edges", "header", "next_file"]
    class Duplicates(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = []
    class Commit(_message.Message):
        __slots__ = []
        def __init__(self) -> None: ...
    class Edges(_message.Message):
        __slots__ = ["allow_keys_without_kind", "attributes", "empty_fields", "events", "hidden", "nodes", "source_numbers", "sources", "target_numbers", "targets", "times", "weights", "weights_are_final"]
        ALLOW_KEYS_WITHOUT_KIND_FIELD_NUMBER: _ClassVar[int]
        ATTRIBUTES_FIELD_NUMBER: _ClassVar[int]
        EMPTY_FIELDS_FIELD_NUMBER: _ClassVar[int]
        EVENTS_FIELD_NUMBER: _ClassVar[int]
        HIDDEN_FIELD_NUMBER: _ClassVar[int]
        NODES_FIELD_NUMBER: _ClassVar[int]
        SOURCES_FIELD_NUMBER: _ClassVar[int]
        SOURCE_NUMBERS_FIELD_NUMBER: _ClassVar[int]
        TARGETS_FIELD_NUMBER: _ClassVar[int]
        TARGET_NUMBERS_FIELD_NUMBER: _ClassVar[int]
        TIMES_FIELD_NUMBER: _ClassVar[int]
        WEIGHTS_ARE_FINAL_FIELD_NUMBER: _ClassVar[int]
        WEIGHTS_FIELD_NUMBER: _ClassVar[int]
        allow_keys_without_kind: bool
        attributes: _containers.RepeatedCompositeFieldContainer[_attributes_pb2.NodeAttributes]
        empty_fields: _containers.RepeatedCompositeFieldContainer[_attributes_pb2.Field]
        events: _containers.RepeatedScalarFieldContainer[str]
        hidden: _containers.RepeatedScalarFieldContainer[str]
        nodes: _containers.RepeatedScalarFieldContainer[str]
        source_numbers: _containers.RepeatedScalarFieldContainer[int]
        sources: _containers.RepeatedScalarFieldContainer[str]
        target_numbers: _containers.RepeatedScalarFieldContainer[int]
        targets: _containers.RepeatedScalarFieldContainer[str]
        times: _containers.RepeatedScalarFieldContainer[int]
        weights: _containers.RepeatedScalarFieldContainer[float]
        weights_are_final: bool
        def __init__(self, sources: _Optional[_Iterable[str]] = ..., targets: _Optional[_Iterable[str]] = ..., weights: _Optional[_Iterable[float]] = ..., nodes: _Optional[_Iterable[str]] = ..., hidden: _Optional[_Iterable[str]] = ..., allow_keys_without_kind: bool = ..., times: _Optional[_Iterable[int]] = ..., events: _Optional[_Iterable[str]] = ..., weights_are_final: bool = ..., attributes: _Optional[_Iterable[_Union[_attributes_pb2.NodeAttributes, _Mapping]]] = ..., empty_fields: _Optional[_Iterable[_Union[_attributes_pb2.Field, _Mapping]]] = ..., source_numbers: _Optional[_Iterable[int]] = ..., target_numbers: _Optional[_Iterable[int]] = ...) -> None: ...
    class File(_message.Message):
        __slots__ = ["columns", "comments", "dates", "decimal", "encoding", "event", "format", "header", "keys_from", "name", "no_kinds", "one_of_several", "separator", "skip", "skip_bad_rows", "time", "undirected", "unweighted", "weight_from"]
        COLUMNS_FIELD_NUMBER: _ClassVar[int]
        COMMENTS_FIELD_NUMBER: _ClassVar[int]
        DATES_FIELD_NUMBER: _ClassVar[int]
        DECIMAL_FIELD_NUMBER: _ClassVar[int]
        ENCODING_FIELD_NUMBER: _ClassVar[int]
        EVENT_FIELD_NUMBER: _ClassVar[int]
        FORMAT_FIELD_NUMBER: _ClassVar[int]
        HEADER_FIELD_NUMBER: _ClassVar[int]
        KEYS_FROM_FIELD_NUMBER: _ClassVar[int]
        NAME_FIELD_NUMBER: _ClassVar[int]
        NO_KINDS_FIELD_NUMBER: _ClassVar[int]
        ONE_OF_SEVERAL_FIELD_NUMBER: _ClassVar[int]
        SEPARATOR_FIELD_NUMBER: _ClassVar[int]
        SKIP_BAD_ROWS_FIELD_NUMBER: _ClassVar[int]
        SKIP_FIELD_NUMBER: _ClassVar[int]
        TIME_FIELD_NUMBER: _ClassVar[int]
        UNDIRECTED_FIELD_NUMBER: _ClassVar[int]
        UNWEIGHTED_FIELD_NUMBER: _ClassVar[int]
        WEIGHT_FROM_FIELD_NUMBER: _ClassVar[int]
        columns: _containers.RepeatedScalarFieldContainer[str]
        comments: str
        dates: str
        decimal: str
        encoding: str
        event: str
        format: str
        header: bool
        keys_from: str
        name: str
        no_kinds: bool
        one_of_several: bool
        separator: str
        skip: int
        skip_bad_rows: bool
        time: str
        undirected: bool
        unweighted: bool
        weight_from: str
        def __init__(self, name: _Optional[str] = ..., format: _Optional[str] = ..., encoding: _Optional[str] = ..., skip: _Optional[int] = ..., separator: _Optional[str] = ..., comments: _Optional[str] = ..., header: bool = ..., columns: _Optional[_Iterable[str]] = ..., unweighted: bool = ..., decimal: _Optional[str] = ..., no_kinds: bool = ..., undirected: bool = ..., keys_from: _Optional[str] = ..., weight_from: _Optional[str] = ..., time: _Optional[str] = ..., event: _Optional[str] = ..., dates: _Optional[str] = ..., skip_bad_rows: bool = ..., one_of_several: bool = ...) -> None: ...
    class Header(_message.Message):
        __slots__ = ["base_revision", "check_numbering", "directed", "dry_run", "duplicates", "event_types", "file", "force", "graph", "kinds", "replace", "scale", "timed"]
        BASE_REVISION_FIELD_NUMBER: _ClassVar[int]
        CHECK_NUMBERING_FIELD_NUMBER: _ClassVar[int]
        DIRECTED_FIELD_NUMBER: _ClassVar[int]
        DRY_RUN_FIELD_NUMBER: _ClassVar[int]
        DUPLICATES_FIELD_NUMBER: _ClassVar[int]
        EVENT_TYPES_FIELD_NUMBER: _ClassVar[int]
        FILE_FIELD_NUMBER: _ClassVar[int]
        FORCE_FIELD_NUMBER: _ClassVar[int]
        GRAPH_FIELD_NUMBER: _ClassVar[int]
        KINDS_FIELD_NUMBER: _ClassVar[int]
        REPLACE_FIELD_NUMBER: _ClassVar[int]
        SCALE_FIELD_NUMBER: _ClassVar[int]
        TIMED_FIELD_NUMBER: _ClassVar[int]
        base_revision: int
        check_numbering: bool
        directed: bool
        dry_run: bool
        duplicates: ImportGraphRequest.Duplicates
        event_types: _containers.RepeatedCompositeFieldContainer[EventType]
        file: ImportGraphRequest.File
        force: bool
        graph: str
        kinds: _containers.RepeatedScalarFieldContainer[str]
        replace: bool
        scale: float
        timed: bool
        def __init__(self, graph: _Optional[str] = ..., directed: bool = ..., kinds: _Optional[_Iterable[str]] = ..., duplicates: _Optional[_Union[ImportGraphRequest.Duplicates, str]] = ..., replace: bool = ..., force: bool = ..., scale: _Optional[float] = ..., dry_run: bool = ..., file: _Optional[_Union[ImportGraphRequest.File, _Mapping]] = ..., base_revision: _Optional[int] = ..., check_numbering: bool = ..., timed: bool = ..., event_types: _Optional[_Iterable[_Union[EventType, _Mapping]]] = ...) -> None: ...
    COMMIT_FIELD_NUMBER: _ClassVar[int]
    DATA_FIELD_NUMBER: _ClassVar[int]
    DUPLICATES_MAX: ImportGraphRequest.Duplicates
    DUPLICATES_SUM: ImportGraphRequest.Duplicates
    DUPLICATES_UNSPECIFIED: ImportGraphRequest.Duplicates
    EDGES_FIELD_NUMBER: _ClassVar[int]
    HEADER_FIELD_NUMBER: _ClassVar[int]
    NEXT_FILE_FIELD_NUMBER: _ClassVar[int]
    commit: ImportGraphRequest.Commit
    data: bytes
    edges: ImportGraphRequest.Edges
    header: ImportGraphRequest.Header
    next_file: str
    def __init__(self, header: _Optional[_Union[ImportGraphRequest.Header, _Mapping]] = ..., edges: _Optional[_Union[ImportGraphRequest.Edges, _Mapping]] = ..., commit: _Optional[_Union[ImportGraphRequest.Commit, _Mapping]] = ..., data: _Optional[bytes] = ..., next_file: _Optional[str] = ...) -> None: ...

class ImportGraphResponse(_message.Message):
    __slots__ = ["format", "graph", "layout", "notes", "repeats", "rows", "self_loops", "skipped", "skipped_examples", "zero_weights"]
    class SkippedEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    LAYOUT_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    REPEATS_FIELD_NUMBER: _ClassVar[int]
    ROWS_FIELD_NUMBER: _ClassVar[int]
    SELF_LOOPS_FIELD_NUMBER: _ClassVar[int]
    SKIPPED_EXAMPLES_FIELD_NUMBER: _ClassVar[int]
    SKIPPED_FIELD_NUMBER: _ClassVar[int]
    ZERO_WEIGHTS_FIELD_NUMBER: _ClassVar[int]
    format: str
    graph: Graph
    layout: str
    notes: _containers.RepeatedScalarFieldContainer[str]
    repeats: int
    rows: int
    self_loops: int
    skipped: _containers.ScalarMap[str, int]
    skipped_examples: _containers.RepeatedScalarFieldContainer[str]
    zero_weights: int
    def __init__(self, graph: _Optional[_Union[Graph, _Mapping]] = ..., rows: _Optional[int] = ..., repeats: _Optional[int] = ..., zero_weights: _Optional[int] = ..., self_loops: _Optional[int] = ..., format: _Optional[str] = ..., layout: _Optional[str] = ..., notes: _Optional[_Iterable[str]] = ..., skipped: _Optional[_Mapping[str, int]] = ..., skipped_examples: _Optional[_Iterable[str]] = ...) -> None: ...

class ListGraphsRequest(_message.Message):
    __slots__ = ["page_size", "page_token"]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListGraphsResponse(_message.Message):
    __slots__ = ["graphs", "next_page_token"]
    GRAPHS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    graphs: _containers.RepeatedCompositeFieldContainer[Graph]
    next_page_token: str
    def __init__(self, graphs: _Optional[_Iterable[_Union[Graph, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

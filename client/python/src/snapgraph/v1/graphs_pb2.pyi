from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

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
    __slots__ = ["directed", "edges", "hidden", "kinds", "name", "nodes", "revision", "scale", "structure_revision", "weighted"]
    class Kind(_message.Message):
        __slots__ = ["name", "nodes"]
        NAME_FIELD_NUMBER: _ClassVar[int]
        NODES_FIELD_NUMBER: _ClassVar[int]
        name: str
        nodes: int
        def __init__(self, name: _Optional[str] = ..., nodes: _Optional[int] = ...) -> None: ...
    DIRECTED_FIELD_NUMBER: _ClassVar[int]
    EDGES_FIELD_NUMBER: _ClassVar[int]
    HIDDEN_FIELD_NUMBER: _ClassVar[int]
    KINDS_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    NODES_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    SCALE_FIELD_NUMBER: _ClassVar[int]
    STRUCTURE_REVISION_FIELD_NUMBER: _ClassVar[int]
    WEIGHTED_FIELD_NUMBER: _ClassVar[int]
    directed: bool
    edges: int
    hidden: int
    kinds: _containers.RepeatedCompositeFieldContainer[Graph.Kind]
    name: str
    nodes: int
    revision: int
    scale: float
    structure_revision: int
    weighted: bool
    def __init__(self, name: _Optional[str] = ..., revision: _Optional[int] = ..., nodes: _Optional[int] = ..., edges: _Optional[int] = ..., directed: bool = ..., weighted: bool = ..., kinds: _Optional[_Iterable[_Union[Graph.Kind, _Mapping]]] = ..., scale: _Optional[float] = ..., hidden: _Optional[int] = ..., structure_revision: _Optional[int] = ...) -> None: ...

class ImportGraphRequest(_message.Message):
    __slots__ = ["commit", "data", "edges", "header"]
    class Duplicates(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = []
    class Commit(_message.Message):
        __slots__ = []
        def __init__(self) -> None: ...
    class Edges(_message.Message):
        __slots__ = ["allow_keys_without_kind", "hidden", "nodes", "sources", "targets", "weights"]
        ALLOW_KEYS_WITHOUT_KIND_FIELD_NUMBER: _ClassVar[int]
        HIDDEN_FIELD_NUMBER: _ClassVar[int]
        NODES_FIELD_NUMBER: _ClassVar[int]
        SOURCES_FIELD_NUMBER: _ClassVar[int]
        TARGETS_FIELD_NUMBER: _ClassVar[int]
        WEIGHTS_FIELD_NUMBER: _ClassVar[int]
        allow_keys_without_kind: bool
        hidden: _containers.RepeatedScalarFieldContainer[str]
        nodes: _containers.RepeatedScalarFieldContainer[str]
        sources: _containers.RepeatedScalarFieldContainer[str]
        targets: _containers.RepeatedScalarFieldContainer[str]
        weights: _containers.RepeatedScalarFieldContainer[float]
        def __init__(self, sources: _Optional[_Iterable[str]] = ..., targets: _Optional[_Iterable[str]] = ..., weights: _Optional[_Iterable[float]] = ..., nodes: _Optional[_Iterable[str]] = ..., hidden: _Optional[_Iterable[str]] = ..., allow_keys_without_kind: bool = ...) -> None: ...
    class File(_message.Message):
        __slots__ = ["columns", "comments", "decimal", "encoding", "format", "header", "keys_from", "name", "no_kinds", "separator", "skip", "undirected", "unweighted", "weight_from"]
        COLUMNS_FIELD_NUMBER: _ClassVar[int]
        COMMENTS_FIELD_NUMBER: _ClassVar[int]
        DECIMAL_FIELD_NUMBER: _ClassVar[int]
        ENCODING_FIELD_NUMBER: _ClassVar[int]
        FORMAT_FIELD_NUMBER: _ClassVar[int]
        HEADER_FIELD_NUMBER: _ClassVar[int]
        KEYS_FROM_FIELD_NUMBER: _ClassVar[int]
        NAME_FIELD_NUMBER: _ClassVar[int]
        NO_KINDS_FIELD_NUMBER: _ClassVar[int]
        SEPARATOR_FIELD_NUMBER: _ClassVar[int]
        SKIP_FIELD_NUMBER: _ClassVar[int]
        UNDIRECTED_FIELD_NUMBER: _ClassVar[int]
        UNWEIGHTED_FIELD_NUMBER: _ClassVar[int]
        WEIGHT_FROM_FIELD_NUMBER: _ClassVar[int]
        columns: _containers.RepeatedScalarFieldContainer[str]
        comments: str
        decimal: str
        encoding: str
        format: str
        header: bool
        keys_from: str
        name: str
        no_kinds: bool
        separator: str
        skip: int
        undirected: bool
        unweighted: bool
        weight_from: str
        def __init__(self, name: _Optional[str] = ..., format: _Optional[str] = ..., encoding: _Optional[str] = ..., skip: _Optional[int] = ..., separator: _Optional[str] = ..., comments: _Optional[str] = ..., header: bool = ..., columns: _Optional[_Iterable[str]] = ..., unweighted: bool = ..., decimal: _Optional[str] = ..., no_kinds: bool = ..., undirected: bool = ..., keys_from: _Optional[str] = ..., weight_from: _Optional[str] = ...) -> None: ...
    class Header(_message.Message):
        __slots__ = ["base_revision", "check_numbering", "directed", "dry_run", "duplicates", "file", "force", "graph", "kinds", "replace", "scale"]
        BASE_REVISION_FIELD_NUMBER: _ClassVar[int]
        CHECK_NUMBERING_FIELD_NUMBER: _ClassVar[int]
        DIRECTED_FIELD_NUMBER: _ClassVar[int]
        DRY_RUN_FIELD_NUMBER: _ClassVar[int]
        DUPLICATES_FIELD_NUMBER: _ClassVar[int]
        FILE_FIELD_NUMBER: _ClassVar[int]
        FORCE_FIELD_NUMBER: _ClassVar[int]
        GRAPH_FIELD_NUMBER: _ClassVar[int]
        KINDS_FIELD_NUMBER: _ClassVar[int]
        REPLACE_FIELD_NUMBER: _ClassVar[int]
        SCALE_FIELD_NUMBER: _ClassVar[int]
        base_revision: int
        check_numbering: bool
        directed: bool
        dry_run: bool
        duplicates: ImportGraphRequest.Duplicates
        file: ImportGraphRequest.File
        force: bool
        graph: str
        kinds: _containers.RepeatedScalarFieldContainer[str]
        replace: bool
        scale: float
        def __init__(self, graph: _Optional[str] = ..., directed: bool = ..., kinds: _Optional[_Iterable[str]] = ..., duplicates: _Optional[_Union[ImportGraphRequest.Duplicates, str]] = ..., replace: bool = ..., force: bool = ..., scale: _Optional[float] = ..., dry_run: bool = ..., file: _Optional[_Union[ImportGraphRequest.File, _Mapping]] = ..., base_revision: _Optional[int] = ..., check_numbering: bool = ...) -> None: ...
    COMMIT_FIELD_NUMBER: _ClassVar[int]
    DATA_FIELD_NUMBER: _ClassVar[int]
    DUPLICATES_MAX: ImportGraphRequest.Duplicates
    DUPLICATES_SUM: ImportGraphRequest.Duplicates
    DUPLICATES_UNSPECIFIED: ImportGraphRequest.Duplicates
    EDGES_FIELD_NUMBER: _ClassVar[int]
    HEADER_FIELD_NUMBER: _ClassVar[int]
    commit: ImportGraphRequest.Commit
    data: bytes
    edges: ImportGraphRequest.Edges
    header: ImportGraphRequest.Header
    def __init__(self, header: _Optional[_Union[ImportGraphRequest.Header, _Mapping]] = ..., edges: _Optional[_Union[ImportGraphRequest.Edges, _Mapping]] = ..., commit: _Optional[_Union[ImportGraphRequest.Commit, _Mapping]] = ..., data: _Optional[bytes] = ...) -> None: ...

class ImportGraphResponse(_message.Message):
    __slots__ = ["format", "graph", "layout", "notes", "repeats", "rows", "self_loops", "zero_weights"]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    LAYOUT_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    REPEATS_FIELD_NUMBER: _ClassVar[int]
    ROWS_FIELD_NUMBER: _ClassVar[int]
    SELF_LOOPS_FIELD_NUMBER: _ClassVar[int]
    ZERO_WEIGHTS_FIELD_NUMBER: _ClassVar[int]
    format: str
    graph: Graph
    layout: str
    notes: _containers.RepeatedScalarFieldContainer[str]
    repeats: int
    rows: int
    self_loops: int
    zero_weights: int
    def __init__(self, graph: _Optional[_Union[Graph, _Mapping]] = ..., rows: _Optional[int] = ..., repeats: _Optional[int] = ..., zero_weights: _Optional[int] = ..., self_loops: _Optional[int] = ..., format: _Optional[str] = ..., layout: _Optional[str] = ..., notes: _Optional[_Iterable[str]] = ...) -> None: ...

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

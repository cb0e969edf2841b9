from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
FIELD_TYPE_FLAG: FieldType
FIELD_TYPE_NUMBER: FieldType
FIELD_TYPE_TAGS: FieldType
FIELD_TYPE_TEXT: FieldType
FIELD_TYPE_UNSPECIFIED: FieldType

class AttributeValue(_message.Message):
    __slots__ = ["flag", "number", "tags", "text"]
    class Tags(_message.Message):
        __slots__ = ["values"]
        VALUES_FIELD_NUMBER: _ClassVar[int]
        values: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, values: _Optional[_Iterable[str]] = ...) -> None: ...
    FLAG_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    TAGS_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    flag: bool
    number: float
    tags: AttributeValue.Tags
    text: str
    def __init__(self, tags: _Optional[_Union[AttributeValue.Tags, _Mapping]] = ..., number: _Optional[float] = ..., flag: bool = ..., text: _Optional[str] = ...) -> None: ...

class Boost(_message.Message):
    __slots__ = ["factor", "filter"]
    FACTOR_FIELD_NUMBER: _ClassVar[int]
    FILTER_FIELD_NUMBER: _ClassVar[int]
    factor: float
    filter: str
    def __init__(self, filter: _Optional[str] = ..., factor: _Optional[float] = ...) -> None: ...

class Field(_message.Message):
    __slots__ = ["bytes", "name", "nodes", "type"]
    BYTES_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    NODES_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    bytes: int
    name: str
    nodes: int
    type: FieldType
    def __init__(self, name: _Optional[str] = ..., type: _Optional[_Union[FieldType, str]] = ..., nodes: _Optional[int] = ..., bytes: _Optional[int] = ...) -> None: ...

class ImportAttributesRequest(_message.Message):
    __slots__ = ["commit", "data", "header"]
    class Commit(_message.Message):
        __slots__ = []
        def __init__(self) -> None: ...
    class Header(_message.Message):
        __slots__ = ["columns", "decimal", "dry_run", "encoding", "graph", "keep", "key", "kind", "name", "names", "request_id", "separator", "skip", "tag_separator", "types"]
        class TypesEntry(_message.Message):
            __slots__ = ["key", "value"]
            KEY_FIELD_NUMBER: _ClassVar[int]
            VALUE_FIELD_NUMBER: _ClassVar[int]
            key: str
            value: FieldType
            def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[FieldType, str]] = ...) -> None: ...
        COLUMNS_FIELD_NUMBER: _ClassVar[int]
        DECIMAL_FIELD_NUMBER: _ClassVar[int]
        DRY_RUN_FIELD_NUMBER: _ClassVar[int]
        ENCODING_FIELD_NUMBER: _ClassVar[int]
        GRAPH_FIELD_NUMBER: _ClassVar[int]
        KEEP_FIELD_NUMBER: _ClassVar[int]
        KEY_FIELD_NUMBER: _ClassVar[int]
        KIND_FIELD_NUMBER: _ClassVar[int]
        NAMES_FIELD_NUMBER: _ClassVar[int]
        NAME_FIELD_NUMBER: _ClassVar[int]
        REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
        SEPARATOR_FIELD_NUMBER: _ClassVar[int]
        SKIP_FIELD_NUMBER: _ClassVar[int]
        TAG_SEPARATOR_FIELD_NUMBER: _ClassVar[int]
        TYPES_FIELD_NUMBER: _ClassVar[int]
        columns: _containers.RepeatedScalarFieldContainer[str]
        decimal: str
        dry_run: bool
        encoding: str
        graph: str
        keep: str
        key: str
        kind: str
        name: str
        names: _containers.RepeatedScalarFieldContainer[str]
        request_id: str
        separator: str
        skip: int
        tag_separator: str
        types: _containers.ScalarMap[str, FieldType]
        def __init__(self, graph: _Optional[str] = ..., kind: _Optional[str] = ..., name: _Optional[str] = ..., key: _Optional[str] = ..., columns: _Optional[_Iterable[str]] = ..., types: _Optional[_Mapping[str, FieldType]] = ..., names: _Optional[_Iterable[str]] = ..., separator: _Optional[str] = ..., encoding: _Optional[str] = ..., skip: _Optional[int] = ..., decimal: _Optional[str] = ..., tag_separator: _Optional[str] = ..., keep: _Optional[str] = ..., request_id: _Optional[str] = ..., dry_run: bool = ...) -> None: ...
    COMMIT_FIELD_NUMBER: _ClassVar[int]
    DATA_FIELD_NUMBER: _ClassVar[int]
    HEADER_FIELD_NUMBER: _ClassVar[int]
    commit: ImportAttributesRequest.Commit
    data: bytes
    header: ImportAttributesRequest.Header
    def __init__(self, header: _Optional[_Union[ImportAttributesRequest.Header, _Mapping]] = ..., data: _Optional[bytes] = ..., commit: _Optional[_Union[ImportAttributesRequest.Commit, _Mapping]] = ...) -> None: ...

class ImportAttributesResponse(_message.Message):
    __slots__ = ["fields", "key", "nodes", "nodes_added", "notes", "revision", "rows"]
    FIELDS_FIELD_NUMBER: _ClassVar[int]
    KEY_FIELD_NUMBER: _ClassVar[int]
    NODES_ADDED_FIELD_NUMBER: _ClassVar[int]
    NODES_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    ROWS_FIELD_NUMBER: _ClassVar[int]
    fields: _containers.RepeatedCompositeFieldContainer[Field]
    key: str
    nodes: int
    nodes_added: int
    notes: _containers.RepeatedScalarFieldContainer[str]
    revision: int
    rows: int
    def __init__(self, revision: _Optional[int] = ..., rows: _Optional[int] = ..., nodes: _Optional[int] = ..., nodes_added: _Optional[int] = ..., key: _Optional[str] = ..., fields: _Optional[_Iterable[_Union[Field, _Mapping]]] = ..., notes: _Optional[_Iterable[str]] = ...) -> None: ...

class ListNodesRequest(_message.Message):
    __slots__ = ["fields", "filter", "graph", "kind", "nodes", "parameters", "search", "shard", "shards", "top"]
    class ParametersEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: AttributeValue
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[AttributeValue, _Mapping]] = ...) -> None: ...
    FIELDS_FIELD_NUMBER: _ClassVar[int]
    FILTER_FIELD_NUMBER: _ClassVar[int]
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    NODES_FIELD_NUMBER: _ClassVar[int]
    PARAMETERS_FIELD_NUMBER: _ClassVar[int]
    SEARCH_FIELD_NUMBER: _ClassVar[int]
    SHARDS_FIELD_NUMBER: _ClassVar[int]
    SHARD_FIELD_NUMBER: _ClassVar[int]
    TOP_FIELD_NUMBER: _ClassVar[int]
    fields: _containers.RepeatedScalarFieldContainer[str]
    filter: str
    graph: str
    kind: str
    nodes: _containers.RepeatedScalarFieldContainer[str]
    parameters: _containers.MessageMap[str, AttributeValue]
    search: str
    shard: int
    shards: int
    top: int
    def __init__(self, graph: _Optional[str] = ..., nodes: _Optional[_Iterable[str]] = ..., kind: _Optional[str] = ..., filter: _Optional[str] = ..., parameters: _Optional[_Mapping[str, AttributeValue]] = ..., fields: _Optional[_Iterable[str]] = ..., shards: _Optional[int] = ..., shard: _Optional[int] = ..., search: _Optional[str] = ..., top: _Optional[int] = ...) -> None: ...

class ListNodesResponse(_message.Message):
    __slots__ = ["nodes", "revision"]
    NODES_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    nodes: _containers.RepeatedCompositeFieldContainer[NodeAttributes]
    revision: int
    def __init__(self, revision: _Optional[int] = ..., nodes: _Optional[_Iterable[_Union[NodeAttributes, _Mapping]]] = ...) -> None: ...

class NodeAttributes(_message.Message):
    __slots__ = ["fields", "node"]
    class FieldsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: AttributeValue
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[AttributeValue, _Mapping]] = ...) -> None: ...
    FIELDS_FIELD_NUMBER: _ClassVar[int]
    NODE_FIELD_NUMBER: _ClassVar[int]
    fields: _containers.MessageMap[str, AttributeValue]
    node: str
    def __init__(self, node: _Optional[str] = ..., fields: _Optional[_Mapping[str, AttributeValue]] = ...) -> None: ...

class FieldType(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

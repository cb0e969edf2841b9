"""Programs that were built against the release must keep working with today's messages."""

from pathlib import Path

from google.protobuf import descriptor_pb2

from snapgraph.v1 import snapgraph_pb2 as pb

RELEASED = Path(__file__).with_name("released_wire_format.txt")
Field = descriptor_pb2.FieldDescriptorProto


def describe_field(field):
    kind = Field.Type.Name(field.type).removeprefix("TYPE_").lower()
    kind = field.type_name.removeprefix(".snapgraph.v1.") or kind
    repeated = "[]" if field.label == Field.LABEL_REPEATED else ""
    presence = "?" if field.HasField("oneof_index") else ""
    return f"{field.number}={field.name}:{kind}{repeated}{presence}"


def describe_types(messages, enums, scope=""):
    for enum in enums:
        yield scope + enum.name, [f"{value.number}={value.name}" for value in enum.value]
    for message in messages:
        name = scope + message.name
        yield name, [describe_field(field) for field in message.field]
        yield from describe_types(message.nested_type, message.enum_type, f"{name}.")


def wire_format(root):
    """Each type with its fields or values, and each method's path with its two messages."""
    for descriptor in [root, *root.public_dependencies]:
        file = descriptor_pb2.FileDescriptorProto.FromString(descriptor.serialized_pb)
        yield from describe_types(file.message_type, file.enum_type)
        for service in file.service:
            for method in service.method:
                request = "stream:" * method.client_streaming + method.input_type.split(".")[-1]
                reply = "stream:" * method.server_streaming + method.output_type.split(".")[-1]
                yield f"/{file.package}.{service.name}/{method.name}", [f"{request}->{reply}"]


def released():
    return {name: set(parts) for name, *parts in map(str.split, RELEASED.read_text().splitlines())}


def test_every_released_field_and_method_is_unchanged():
    today = dict(wire_format(pb.DESCRIPTOR))
    # It may now be told apart from its default, which changes no byte that was sent.
    today["RecommendOptions"] = [
        f.replace("damping:double?", "damping:double") for f in today["RecommendOptions"]
    ]
    assert {name: parts & set(today[name]) for name, parts in released().items()} == released()


def test_one_module_still_has_every_released_name():
    for name, parts in released().items():
        if "." in name:
            continue
        assert getattr(pb, name).DESCRIPTOR.full_name == f"snapgraph.v1.{name}"
        for number, value in (part.split("=") for part in parts if ":" not in part):
            assert getattr(pb, value) == int(number)

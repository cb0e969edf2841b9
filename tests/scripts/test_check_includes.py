import pytest

from check_includes import violations


@pytest.mark.parametrize(
    ("path", "include", "allowed"),
    [
        ("storage/store.cc", '"graph/row.h"', True),
        ("storage/kv/rocks/view.cc", "<rocksdb/db.h>", True),
        ("storage/store.cc", "<rocksdb/db.h>", False),
        ("storage/kv/rocks/view.h", "<rocksdb/db.h>", False),
        ("algorithms/pagerank/ranking.h", '"storage/rows/reader.h"', False),
        ("graph/row.h", '"graph/../storage/kv/keys.h"', False),
        ("server/embed/embedder.cc", '"server/models/models.h"', True),
        ("server/models/models.cc", '"server/embed/embedder.h"', False),
        ("server/runtime/engine.h", '"server/graphs/catalog.h"', False),
        ("server/embed/embedder.cc", '"snapgraph/v1/embed.pb.h"', False),
        ("server/embed/embedder.cc", '"server/graphs/graph_messages.h"', False),
        ("server/embed/embed_handlers.cc", '"server/graphs/graph_messages.h"', True),
        ("server/embed/embed_handlers.cc", '"storage/store.h"', False),
        ("server/embed/embed_handlers.cc", "<grpcpp/grpcpp.h>", False),
        ("server/api/methods.cc", '"server/embed/embed_handlers.h"', True),
        ("server/api/admission.cc", '"server/embed/embed_handlers.h"', False),
        ("server/api/admission.cc", "<grpc/grpc.h>", False),
        ("server/api/authorizer.cc", '"server/grpc/health.h"', False),
        ("server/new/thing.cc", "<vector>", False),
        ("elsewhere/new.cc", "<vector>", False),
    ],
)
def test_includes_run_one_way(path, include, allowed):
    assert (not list(violations(path, f"#include {include}\n"))) == allowed


def test_a_handler_may_pass_the_store_on_but_not_call_it():
    path = "server/graphs/graph_handlers.cc"
    assert not list(violations(path, "GetGraphRecord(engine.store(), name);"))
    assert list(violations(path, "engine.store().Pin(name);"))

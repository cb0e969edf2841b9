"""The heaviest loads that one client may send, for the tests and the benchmarks."""

import gzip
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Event
from typing import Any

import grpc

from harness import Server, eventually
from snapgraph.v1 import snapgraph_pb2 as pb

ENDLESS = {"alpha": 0.001, "epsilon": 1e-12}
LARGE = "large"  # The graph that the loads work on. Its keys are the numbers from 0.
MEMORY_CAP = 2 << 30


class Connection:
    """One connection that starts calls and reads no replies. Closing it cancels them all."""

    def __init__(self, server: Server) -> None:
        options = [("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1)]
        options += [("grpc.http2.bdp_probe", 0)]  # Else its own buffers would take the replies.
        options += [("grpc.http2.lookahead_bytes", 1024)]
        self.channel = grpc.insecure_channel(server.address, options)
        self.calls: list[Any] = []
        self.closed = Event()

    def start(self, method: str, request: Any, times: int = 1) -> None:
        path = method if "/" in method else f"/snapgraph.v1.Snapgraph/{method}"
        message = request if isinstance(request, bytes) else request.SerializeToString()
        self.calls += [self.channel.unary_stream(path)(message) for _ in range(times)]

    def upload(self, method: str, requests: Iterable[Any]) -> None:
        """Sends the messages, and then leaves the stream open."""

        def messages() -> Iterator[bytes]:
            yield from (request.SerializeToString() for request in requests)
            self.closed.wait()

        call = self.channel.stream_unary(f"/snapgraph.v1.Snapgraph/{method}")
        self.calls.append(call.future(messages()))

    def __enter__(self) -> "Connection":
        return self

    def __exit__(self, *error: object) -> None:
        self.closed.set()
        self.channel.close()


def keys(count: int) -> list[str]:
    return [str(i) for i in range(count)]


def endless_batches(client: Connection) -> None:
    request = pb.BatchEmbedRequest(graph=LARGE, nodes=keys(1000), options=ENDLESS)
    client.start("BatchEmbed", request, times=100)


def endless_queries(client: Connection) -> None:
    """Each has other options, so the server cannot know it from the last."""
    for seed in range(2000):
        options = ENDLESS | {"hash_seed": seed}
        client.start("Embed", pb.EmbedRequest(graph=LARGE, node="0", options=options))


def cheap_batches(client: Connection) -> None:
    request = pb.BatchEmbedRequest(graph=LARGE, nodes=keys(100_000), options={"dim": 1})
    client.start("BatchEmbed", request, times=50)


def long_lists(client: Connection) -> None:
    seeds = [{"node": "0"}]
    request = pb.PageRankRequest(graph=LARGE, seeds=seeds, top=1_000_000, epsilon=1e-8)
    client.start("PageRank", request, times=200)
    options = {"top": 10_000, "reasons": 20, "max_work": 1_000_000_000}
    queries = [{"seeds": seeds}] * 1000
    batch = pb.BatchRecommendRequest(graph=LARGE, queries=queries, options=options)
    client.start("BatchRecommend", batch, times=200)


def empty_queries(client: Connection) -> None:
    head = pb.BatchRecommendRequest(graph=LARGE).SerializeToString()
    client.start("BatchRecommend", head + b"\x12\x00" * (63 << 19), times=8)


def unread_links(client: Connection) -> None:
    request = pb.ScoreLinksRequest(
        graph=LARGE,
        sources=keys(1000),
        targets=keys(1000)[::-1],
        options={"dim": 65536, "epsilon": 1},
        edge_operator=pb.EDGE_OPERATOR_CONCATENATE,
    )
    client.start("ScoreLinks", request, times=400)


def unread_small_replies(client: Connection) -> None:
    request = pb.EmbedRequest(graph=LARGE, node="0", options={"dim": 16_000, "epsilon": 1})
    client.start("Embed", request, times=256)


def silent_point_clouds(client: Connection) -> None:
    """Headers that announce more points than all the memory would hold, and then no points."""
    for points in [2**power for power in range(18, 3, -1) for _ in range(3)]:
        header = {"points": points, "dim": 512}
        client.upload("DescribePoints", [pb.DescribePointsRequest(header=header)])


def health_watches(client: Connection) -> None:
    client.start("/grpc.health.v1.Health/Watch", b"", times=30_000)


def whole_graph_work(client: Connection) -> None:
    options = {"method": pb.TRAIN_METHOD_VERSE, "samples": 10_000_000}
    client.start("TrainModel", pb.TrainModelRequest(graph=LARGE, model="m", options=options))
    for seed in range(20):
        options = {"method": pb.METHOD_SLAQ, "probes": 4096, "seed": seed}
        client.start("DescribeGraph", pb.DescribeGraphRequest(graph=LARGE, options=options))
    client.start("EmbedAll", pb.EmbedAllRequest(graph=LARGE, options=ENDLESS), times=20)
    client.start("ExportGraph", pb.ExportGraphRequest(graph=LARGE), times=200)


def large_writes(client: Connection) -> None:
    mutations = [
        {"add_to_edge": {"source": str(i), "target": str(i * 7919 % 100_000)}}
        for i in range(100_000)
    ]
    client.start("Write", pb.WriteRequest(graph=LARGE, mutations=mutations), times=100)


def packed_imports(client: Connection) -> None:
    """Small messages that unpack to many labelled nodes, which a parser must hold."""
    text = "".join(f'node [ id {i} label "{i:01000}" ]\n' for i in range(200_000))
    packed = gzip.compress(b"graph [\n" + text.encode(), compresslevel=1)
    for i in range(16):
        header = {"graph": f"packed{i}", "file": {"name": "nodes.gml.gz"}}
        parts = [pb.ImportGraphRequest(header=header), pb.ImportGraphRequest(data=packed)]
        client.upload("ImportGraph", parts)


Load = Callable[[Connection], None]
LOADS: list[Load] = [
    endless_batches,
    endless_queries,
    cheap_batches,
    long_lists,
    empty_queries,
    unread_links,
    unread_small_replies,
    silent_point_clouds,
    health_watches,
    whole_graph_work,
    large_writes,
    packed_imports,
]


def peak_bytes(server: Server) -> int:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) << 10


def is_idle(server: Server) -> bool:
    return not any(
        value
        for series, value in server.metrics().items()
        if series.startswith(
            ("snapgraph_pool_running", "snapgraph_pool_queued", "snapgraph_streams")
        )
    )


@contextmanager
def under(server: Server, loads: Iterable[Load]) -> Iterator[None]:
    """Each load has a connection of its own. Afterwards, it waits until the server is idle."""
    with ExitStack() as stack:
        for load in loads:
            load(stack.enter_context(Connection(server)))
        yield
    for job in server.json("jobs"):
        if job["state"] in ("queued", "running"):
            server.run("cancel", job["job"])
    eventually(lambda: is_idle(server), seconds=120)

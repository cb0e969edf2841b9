"""Every method, over HTTP as over gRPC."""

import base64
import json
import re
import subprocess

import grpc
from google.protobuf import json_format

import connect
from connect import SERVICE, Outcome
from harness import BUILD, ROOT, eventually
from snapgraph.v1 import snapgraph_pb2 as pb

SHOP, CLUB = {"graph": "shop"}, {"graph": "club"}
MODEL = {**CLUB, "model": "m"}
QUERY = {"seeds": [{"node": "customer:1"}]}
CLICK = {
    **SHOP,
    "mutations": [
        {
            "addToEdge": {
                "source": "customer:9",
                "target": 'product:Zoë "<\\',
                "time": "2026-03-01T00:00:00.250Z",
            }
        }
    ],
}
SIGNATURE = {"times": [1, 2], "values": [0.5, 0.25]}


def upload(header, name):
    return [
        {"header": header},
        {"data": base64.b64encode((ROOT / "examples" / name).read_bytes()).decode()},
        {"commit": {}},
    ]


# In order. One that is to fail has its code.
WALK = [
    (
        "ImportGraph",
        upload(
            {**SHOP, "kinds": ["customer", "product"], "file": {"unweighted": True, "time": ""}},
            "purchases.csv",
        ),
    ),
    ("ImportGraph", upload({**CLUB, "file": {}}, "karate.tsv")),
    ("ImportGraph", upload({**CLUB, "file": {}}, "karate.tsv"), "already_exists"),
    ("ImportGraph", [{"header": {"graph": "cut"}}], "invalid_argument"),
    ("ImportAttributes", upload({**SHOP, "kind": "product"}, "products.csv")),
    ("CreateGraph", {"graph": "empty", "directed": True}),
    ("ConfigureGraph", {**SHOP, "halfLife": "86400s", "settings": {"damping": 0.1}}),
    ("Write", {**CLICK, "requestId": "a"}),
    ("StreamWrites", [{**CLICK, "requestId": "a"}, CLICK]),
    ("StreamWrites", [CLICK, SHOP], "invalid_argument"),
    ("GetGraph", SHOP),
    ("GetGraph", {"graph": "none"}, "not_found"),
    ("ListGraphs", {}),
    ("ExportGraph", SHOP),
    ("ListNodes", SHOP),
    ("ListNodes", {**SHOP, "nodes": ["none"]}, "not_found"),
    ("ListNeighbors", {**SHOP, "node": "customer:9"}),
    ("Recommend", {**SHOP, "query": QUERY, "options": {"fields": ["*"], "reasons": 2}}),
    ("BatchRecommend", {**SHOP, "queries": [QUERY] * 3000}),
    ("Trending", SHOP),
    ("PageRank", {**SHOP, **QUERY}),
    ("BatchPageRank", {**CLUB, "nodes": ["1", "none"]}),
    ("FindCommunity", {**CLUB, "seeds": [{"node": "1"}]}),
    ("Embed", {**CLUB, "node": "1"}),
    ("BatchEmbed", {**CLUB, "nodes": ["1", "none"] * 600}),
    ("EmbedAll", CLUB),
    ("ScoreLinks", {**CLUB, "sources": ["1"], "targets": ["2"]}),
    ("DescribeGraph", CLUB),
    ("CompareGraphs", {"first": "shop", "second": "club"}),
    ("FindNearestGraphs", CLUB),
    ("MeasureDrift", CLUB),
    ("DescribeParts", {**CLUB, "parts": [{"nodes": ["1"]}], "hops": 1}),
    ("DescribeCollection", {"graphs": [{"nodes": 3, "sources": [0], "targets": [1]}]}),
    (
        "DescribePoints",
        [
            {"header": {"points": 8, "dim": 1}},
            {"values": {"values": [0, 1, 3, 7, 15, 31, 63, 127]}},
        ],
    ),
    ("CompareSignatures", {"first": SIGNATURE, "second": {**SIGNATURE, "values": [1, 1]}}),
    (
        "ImportFeatures",
        [CLUB, {"rows": {"rows": [{"node": "1", "indices": [0], "values": [1]}]}}, {"commit": {}}],
    ),
    ("DropFeatures", CLUB),
    ("TrainModel", {**MODEL, "options": {"method": "TRAIN_METHOD_FREDE", "dim": 4}}),
    ("GetModel", MODEL),
    ("ListModels", CLUB),
    ("FindNearestNodes", {**MODEL, "nodes": ["1"]}),
    ("PublishModel", MODEL, "failed_precondition"),
    ("DropModel", MODEL),
    ("Evaluate", SHOP),
    ("Tune", SHOP),
    ("StartJob", {"describeGraph": CLUB}),
    ("GetJob", {"id": 2}),
    ("CancelJob", {"id": 2}),
    ("ListJobs", {}),
    ("CreateBackup", {}),
    ("ListBackups", {}),
    ("VerifyBackup", {}),
    ("DeleteBackup", {"id": 1}),
    ("AttachFeed", {**SHOP, "topic": "t"}, "failed_precondition"),
    ("DetachFeed", {**SHOP, "topic": "t"}, "not_found"),
    ("ListFeeds", SHOP),
    ("ListLeases", {}),
    ("GetCluster", {}),
    ("ForgetMember", {"name": "s"}, "failed_precondition"),
    ("CopyStore", {}, "failed_precondition"),
    ("PurgeGraph", SHOP),
    ("PinGraph", SHOP),
    ("UnpinGraph", {"id": 1}),
    ("DropGraph", CLUB),
]
VARYING = {"createTime", "endTime", "bytes"}


def over_grpc(server, method, requests, headers):
    reply = getattr(pb, SERVICE.methods_by_name[method].output_type.name)
    outcome = Outcome([])
    with grpc.insecure_channel(server.address, [("grpc.enable_http_proxy", 0)]) as channel:
        stub = channel.stream_stream(
            connect.path_of(method), lambda request: request.SerializeToString(), reply.FromString
        )
        try:
            outcome.replies.extend(stub(iter(requests), metadata=list(headers.items())))
        except grpc.RpcError as error:
            outcome.code, outcome.message = error.code().name.lower(), error.details()
            outcome.reason = dict(error.trailing_metadata()).get("snapgraph-reason", "")
    return outcome


def over(transport, server, method, requests, **headers):
    message = getattr(pb, SERVICE.methods_by_name[method].input_type.name)
    messages = [
        json_format.ParseDict(each, message())
        for each in (requests if isinstance(requests, list) else [requests])
    ]
    if transport == "grpc":
        return over_grpc(server, method, messages, headers)
    return connect.call(server.http_address, method, messages, transport, headers)


def steady(value):
    if isinstance(value, dict):
        return {key: steady(each) for key, each in value.items() if key not in VARYING}
    return list(map(steady, value)) if isinstance(value, list) else value


def walk(transport, server):
    for method, requests, *_ in WALK:
        outcome = over(transport, server, method, requests)
        for i, reply in enumerate(outcome.replies):
            if isinstance(reply, pb.Lease):
                reply.id = 0
            if isinstance(reply, pb.Job):

                def ended(job=reply):
                    return over(transport, server, "GetJob", {"id": job.id}).replies[0]

                eventually(lambda: ended().state > pb.Job.STATE_RUNNING)
                outcome.replies[i] = ended()
        outcome.replies = [steady(json_format.MessageToDict(reply)) for reply in outcome.replies]
        yield method, outcome


def test_every_method_gives_the_same_answer(start, tmp_path):
    assert {method for method, *_ in WALK} == set(SERVICE.methods_by_name)
    servers = {name: start("--backups", tmp_path / name) for name in ["grpc", "json", "proto"]}
    expected = list(walk("grpc", servers["grpc"]))
    assert [(method, outcome.code) for method, outcome in expected] == [
        (method, *(code or ["ok"])) for method, _, *code in WALK
    ]
    assert max(len(outcome.replies) for _, outcome in expected) > 1
    for transport in ["json", "proto"]:
        for found, wanted in zip(walk(transport, servers[transport]), expected, strict=True):
            assert found == wanted

    def counted(server):
        return {
            series: count
            for series, count in server.metrics().items()
            if series.startswith("snapgraph_requests_total") and "GetJob" not in series
        }

    assert counted(servers["json"]) == counted(servers["proto"]) == counted(servers["grpc"])


def test_every_method_gives_the_same_refusals(start, tokens):
    server = start("--tokens", tokens)
    codes = set()
    for method in SERVICE.methods_by_name:
        for token in [
            None,
            "wrong-0123456789abcdef",
            "read-0123456789abcdef",
            "write-0123456789abcdef",
        ]:
            headers = {"authorization": f"Bearer {token}"} if token else {}
            expected = over("grpc", server, method, {}, **headers)
            codes.add(expected.code)
            for transport in ["json", "proto"]:
                assert over(transport, server, method, {}, **headers) == expected
    assert {"unauthenticated", "permission_denied", "ok"} <= codes
    for path in ["/graphs/g", "/graphs/g/attributes"]:
        for headers, status in [
            ({}, 401),
            ({"Authorization": "Bearer read-0123456789abcdef"}, 403),
        ]:
            assert connect.send(server.http_address, "PUT", path, "a b", headers).status == status


def test_the_description_has_every_method_that_takes_one_request(server):
    description = connect.send(server.http_address, "GET", "/openapi.json").json()
    posted = {
        path.rsplit("/")[-1] for path, verbs in description["paths"].items() if "post" in verbs
    }
    assert set(SERVICE.methods_by_name) - posted == {
        method for method, requests, *_ in WALK if isinstance(requests, list)
    }
    top = description["components"]["schemas"]["RecommendOptions"]["properties"]["top"]
    assert "1 to 10,000. Default: 20" in top["description"]


def test_schemathesis_finds_no_server_error_and_no_reply_outside_the_description(start, tmp_path):
    server = start("--backups", tmp_path / "backups")
    for method, requests, *_ in WALK[:5]:
        over("proto", server, method, requests)
    # Random names would all end at "no such graph".
    description = connect.send(server.http_address, "GET", "/openapi.json").json()
    known = {"graph": ["shop", "club"], "node": ["1", "customer:1", "product:map"]}
    for name, schema in description["components"]["schemas"].items():
        for field in set(schema["properties"]) & set(known):
            if (
                name not in ["DropGraphRequest", "PinGraphRequest"]
                and schema["properties"][field].get("type") == "string"
                and re.search("Request$|Seed", name)
            ):
                schema["properties"][field] = {"enum": known[field]}
                schema.setdefault("required", []).append(field)
    (tmp_path / "openapi.json").write_text(json.dumps(description))
    checks = "not_a_server_error,response_schema_conformance,content_type_conformance"
    options = f"--checks {checks} --seed 1 --max-examples 25 --phases coverage,fuzzing"
    options += " --suppress-health-check all"
    command = [BUILD / "schemathesis/bin/schemathesis", "run", "openapi.json", *options.split()]
    subprocess.run(
        [*command, "--url", f"http://{server.http_address}"],
        cwd=tmp_path,
        check=True,
        env={"NO_PROXY": "*"},
    )
    assert server.metrics()['snapgraph_requests_total{code="OK",method="Recommend"}'] > 0

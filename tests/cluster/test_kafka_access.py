"""scripts/kafka, TLS and SASL, and a Kafka that is not there."""

import signal
import socket
import subprocess

import pytest

import snapgraph
from harness import ROOT, Server, eventually
from kafka_brokers import Host, Kafka, free_ports

PASSWORD = "correct-horse-0815"
LOGIN = "org.apache.kafka.common.security.plain.PlainLoginModule required"


def test_the_script_prints_its_address_and_ends_on_sigterm(tmp_path):
    with subprocess.Popen([ROOT / "scripts/kafka"], stdout=subprocess.PIPE, text=True) as script:
        try:
            address = script.stdout.readline().strip()
            with Server(tmp_path, "--log", f"kafka://{address}/log") as server:
                [written] = server.json("import", "g", "-", stdin="a b\n")
                reader = snapgraph.Client(server.address, session=True, patience=0)
                assert reader.graph("g").info().edges == 1

                script.send_signal(signal.SIGTERM)
                assert script.wait(30) == 0
                # Without Kafka, it answers only those who have asked for the past.
                with pytest.raises(snapgraph.Unavailable, match="not confirmed"):
                    reader.graph("g").add_edges([("a", "c")])
                with pytest.raises(snapgraph.Busy, match="not ready"):
                    snapgraph.Client(server.address, patience=0).graphs()
                assert reader.graph("g").info().revision == written["revision"]
                assert server.json("info", "g", "--max-lag", 600)[0]["edges"] == 1
                assert server.run("health").returncode == 1
                assert server.json("cluster")[0]["state"] == "behind"
        finally:
            script.terminate()
    host, port = address.split(":")
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((host, int(port)))


def test_tls_and_sasl_come_from_a_file_and_no_secret_is_logged(tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = (
        "req -x509 -newkey rsa:2048 -nodes -subj /CN=broker -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run(
        ["openssl", *request.split(), "-keyout", key, "-out", certificate],
        check=True,
        capture_output=True,
    )
    (tmp_path / "store.pem").write_text(key.read_text() + certificate.read_text())
    settings = {
        "ssl.keystore.type": "PEM",
        "ssl.keystore.location": tmp_path / "store.pem",
        "sasl.enabled.mechanisms": "PLAIN",
        "listener.name.sasl_ssl.plain.sasl.jaas.config": f'{LOGIN} user_shop="{PASSWORD}";',
    }

    def flags(password):
        lines = [
            "# From the provider",
            "security.protocol = SASL_SSL",
            "sasl.mechanism=PLAIN",
            "sasl.username=shop",
            "session.timeout.ms=45000",
        ]
        lines += [f"sasl.password={password}", f"ssl.ca.location={certificate}"]
        (tmp_path / "client.properties").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
        return (
            "--log",
            f"kafka://{kafka.secure_address}/log",
            "--log-properties",
            tmp_path / "client.properties",
        )

    with Kafka(tmp_path / "kafka", [Host()], settings, "SASL_SSL") as kafka:
        with Server(tmp_path / "right", *flags(PASSWORD)) as right:
            assert right.json("import", "g", "-", stdin="a b\n")[0]["edges"] == 1
        with Server(tmp_path / "wrong", *flags(PASSWORD + "x"), until="joining") as wrong:
            eventually(
                lambda: "Invalid username or password" in wrong.run("--json", "cluster").stdout
            )
    assert PASSWORD not in right.log.read_text() + wrong.log.read_text()


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        (PASSWORD, "write name=value"),
        (f"{PASSWORD}=x", "no property of that name"),
        (f"security.protocol={PASSWORD}", "does not take that value for security.protocol"),
        (f'sasl.jaas.config=Module required password="{PASSWORD}";', "use sasl.username"),
        ('security.protocol="SSL"', "no value in quotes"),
        ("acks=0", "sets acks itself"),
        ("debug=all", "sets debug itself"),
    ],
)
def test_a_bad_property_is_named_by_its_line_alone(tmp_path, line, problem):
    (tmp_path / "properties").write_text(f"\n{line}\n")
    log = f"kafka://127.0.0.1:{free_ports(1)[0]}/log"
    with pytest.raises(RuntimeError, match=f"line 2 .*{problem}") as error:
        Server(tmp_path, "--log", log, "--log-properties", tmp_path / "properties")
    assert PASSWORD not in str(error.value)


@pytest.mark.parametrize(
    "log",
    [
        f"kafka://me:{PASSWORD}@127.0.0.1:1/log",
        "127.0.0.1:1/log",
        "kafka://127.0.0.1/log",
        "kafka://127.0.0.1:1/a b",
    ],
)
def test_a_bad_address_is_refused(tmp_path, log):
    with pytest.raises(RuntimeError, match="INVALID_ARGUMENT") as error:
        Server(tmp_path, "--log", log)
    assert PASSWORD not in str(error.value)

import pytest

from cluster import Cluster, Topics
from kafka_brokers import Host, Kafka


@pytest.fixture(scope="package")
def kafka(tmp_path_factory):
    with Kafka(tmp_path_factory.mktemp("kafka"), [Host()]) as running:
        yield running


@pytest.fixture(scope="package")
def topics(kafka):
    return Topics(kafka)


@pytest.fixture
def cluster(tmp_path, kafka):
    """Three servers, of which none is started."""
    with Cluster(tmp_path, kafka, [Host()] * 3) as made:
        yield made


@pytest.fixture(scope="module")
def trio(tmp_path_factory, kafka):
    directory = tmp_path_factory.mktemp("trio")
    with Cluster(directory, kafka, [Host()] * 3) as made:
        made.start_all()
        yield made

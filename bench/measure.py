"""Measures Snapgraph beside its peers and prints Markdown tables. scripts/bench runs it."""

import argparse
from pathlib import Path

import analysis
import catalogue_tables
import cluster_speed
import cold_speed
import descriptor_speed
import embedding_speed
import epsilon_picture
import greedy_clients
import http_speed
import import_speed
import interfaces
import largest_graph
import learned
import libraries
import locality
import next_item_tables
import overload
import push_speed
import python_overhead
import quality_tables
import serving
import write_speed
from common import Inputs
from harness import load_reference

BENCHMARKS = {
    "interfaces": interfaces.interfaces,
    "push-speed": push_speed.push_speed,
    "embedding-speed": embedding_speed.embedding_speed,
    "cold-speed": cold_speed.cold_speed,
    "call-costs": serving.call_costs,
    "http-speed": http_speed.http_speed,
    "steady-load": serving.steady_load,
    "epsilon-picture": epsilon_picture.epsilon_picture,
    "overload": overload.overloaded,
    "greedy-clients": greedy_clients.greedy_clients,
    "soak": overload.soaked,
    "job-isolation": descriptor_speed.job_isolation,
    "signature-speed": descriptor_speed.signature_speed,
    "collection-speed": descriptor_speed.collection_speed,
    "imd-speed": descriptor_speed.imd_speed,
    "import-speed": import_speed.import_speed,
    "import-scaling": import_speed.import_scaling,
    "write-speed": write_speed.write_speed,
    "cluster-speed": cluster_speed.cluster_speed,
    "next-item-speed": next_item_tables.next_item_speed,
    "cost-of-times": next_item_tables.cost_of_times,
    "catalogue-speed": catalogue_tables.catalogue_speed,
    "training-speed": learned.training_speed,
    "index-speed": analysis.index_speed,
    "python-overhead": python_overhead.python_overhead,
    "beside-libraries": libraries.beside_libraries,
    "communities": analysis.communities,
    "live-similarity": analysis.live_similarity,
    "link-scores": analysis.link_scores,
    "vector-search": analysis.vector_search,
    "imd-interval": analysis.imd_interval,
    "locality": locality.locality,
    "largest-import": largest_graph.largest_import,
    "largest-serving": largest_graph.largest_serving,
    "embedding-quality": quality_tables.embedding_quality,
    "link-quality": quality_tables.link_quality,
    "recommendation-quality": quality_tables.recommendation_quality,
    "next-item-quality": next_item_tables.next_item_quality,
    "tag-quality": catalogue_tables.tag_quality,
    "cold-start": catalogue_tables.cold_start,
    "similar-items": next_item_tables.similar_items,
    "signature-accuracy": quality_tables.signature_accuracy,
    "classification": quality_tables.classification,
    "vector-quality": learned.vector_quality,
    "cluster-quality": learned.cluster_quality,
    "sgr-quality": learned.sgr_quality,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the public data sets")
    parser.add_argument("--reference", type=Path, required=True, help="the SciPy reference module")
    parser.add_argument("--only", choices=BENCHMARKS, action="append", help="default: all")
    arguments = parser.parse_args()
    inputs = Inputs(
        arguments.data,
        load_reference(arguments.reference),
        load_reference(arguments.reference.with_name("next_items.py")),
    )
    for name in arguments.only or BENCHMARKS:
        BENCHMARKS[name](inputs)


if __name__ == "__main__":
    main()

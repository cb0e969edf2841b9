"""Recommends products from a file of purchases, and reacts to a new purchase at once.

usage: recommender.py [HOST:PORT]    with a server running and the snapgraph package installed
"""

import sys
from pathlib import Path

import snapgraph


def suggest(shop: snapgraph.Graph, customer: str) -> None:
    answer = shop.recommend(customer, kind="product", top=2, reasons=1)
    for product in answer.nodes:
        because, _ = answer.reasons[product][0]
        print(f"  {product}, because of {because}")


with snapgraph.Client(*sys.argv[1:]) as client:
    shop = client.load(
        "example-shop",
        Path(__file__).with_name("purchases.csv"),
        columns=("customer", "product", "quantity"),
        kinds=("customer", "product"),
        duplicates="sum",
        replace=True,
    )
    print("For customer 1:")
    suggest(shop, "customer:1")

    shop.add_edges([("customer:99", "product:flour")], increment=True)
    print("For customer 99, who has just made a first purchase:")
    suggest(shop, "customer:99")

"""The pages of a small shop, each in one call. docs/recipes.md explains them.

usage: storefront.py [HOST:PORT]    with a server running and the snapgraph package installed
"""

import sys
from pathlib import Path
from typing import Unpack

import snapgraph
from snapgraph.options import RecommendOptions

HERE = Path(__file__).parent


def show(page: str, seeds: list[str], **options: Unpack[RecommendOptions]) -> None:
    """Unless the options say otherwise, a full shelf of three products that are in stock."""
    shelf: RecommendOptions = {"filter": "in_stock", "fields": "title", "fallback": True, "top": 3}
    shelf.update(options)
    answer = shop.recommend(seeds, **shelf)
    titles = (str(answer.fields[product]["title"]) for product in answer.nodes)
    print(f"{page}: {', '.join(titles)}")


with snapgraph.Client(*sys.argv[1:]) as client:
    if "example-storefront" in [graph.name for graph in client.graphs()]:
        client.graph("example-storefront").drop()  # A replace would keep the last run's attributes.
    shop = client.load(
        "example-storefront", HERE / "purchases.csv", kinds=("customer", "product"), unweighted=True
    )
    shop.load_attributes(HERE / "products.csv", kind="product")

    show("Home page", ["customer:1"], per={"brand": 2})
    show("Product page", ["product:tent"])
    show("Cart", ["product:flour", "product:yeast"], filter="in_stock AND price < 15")
    for number in range(2):
        show(
            f"Category page {number + 1}",
            ["customer:1"],
            filter="in_stock AND category:@name",
            parameters={"name": "garden"},
            include_seen=True,
            offset=3 * number,
        )
    show("Anonymous visitor", [])
    show("After two clicks", ["product:seeds", "product:trowel"], session=True)

    hammock = {"title": "Hammock", "category": ["camping", "shelter"], "in_stock": True}
    shop.set_attributes("product:hammock", hammock)
    show("New item", ["customer:1"], new_share=0.5)

    shop.set_attributes("product:map", {"in_stock": False})
    show("Out of stock", ["customer:1"])

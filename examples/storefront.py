"""The pages of a small shop, each in one call. docs/recipes.md explains them.

usage: storefront.py [HOST:PORT]    with a server running and the snapgraph package installed
"""

import sys
from pathlib import Path

import snapgraph
from snapgraph.options import RecommendOptions

HERE = Path(__file__).parent
SHELF: RecommendOptions = {"filter": "in_stock", "fields": "title", "fallback": True, "top": 3}


def show(page: str, answer: snapgraph.Recommendation) -> None:
    titles = (str(answer.fields[product]["title"]) for product in answer.nodes)
    print(f"{page}: {', '.join(titles)}")


with snapgraph.Client(*sys.argv[1:]) as client:
    if "example-storefront" in [graph.name for graph in client.graphs()]:
        client.graph("example-storefront").drop()  # A replace would keep the last run's attributes.
    shop = client.load(
        "example-storefront", HERE / "purchases.csv", kinds=("customer", "product"), unweighted=True
    )
    shop.load_attributes(HERE / "products.csv", kind="product")

    show("Home page", shop.recommend("customer:1", **(SHELF | {"per": {"brand": 2}})))
    show("Product page", shop.recommend("product:tent", **SHELF))
    cheap: RecommendOptions = {"filter": "in_stock AND price < 15"}
    show("Cart", shop.recommend(["product:flour", "product:yeast"], **(SHELF | cheap)))
    garden: RecommendOptions = {
        "filter": "in_stock AND category:@category",
        "parameters": {"category": "garden"},
        "include_seen": True,
    }
    for page in range(2):
        answer = shop.recommend("customer:1", **(SHELF | garden | {"offset": 3 * page}))
        show(f"Category page {page + 1}", answer)
    show("Anonymous visitor", shop.recommend([], **SHELF))
    visit = ["product:seeds", "product:trowel"]
    show("After two clicks", shop.recommend(visit, **(SHELF | {"session": True})))

    hammock = {"title": "Hammock", "category": ["camping", "shelter"], "in_stock": True}
    shop.set_attributes("product:hammock", hammock)
    show("New item", shop.recommend("customer:1", **(SHELF | {"new_share": 0.5})))

    shop.set_attributes("product:map", {"in_stock": False})
    show("Out of stock", shop.recommend("customer:1", **SHELF))

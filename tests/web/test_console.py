"""The console in headless Chromium."""

import json
import re
import shutil
import subprocess
from urllib.parse import quote

import pytest
from playwright.sync_api import expect, sync_playwright

import snapgraph
from harness import ROOT

MARKUP = "<img src=x onerror=\"document.title='owned'\">$(exit 1)'#&"
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser):
    """Opens a link. No page may throw, break its content policy or load from elsewhere."""
    faults, contexts = [], []

    def run(server, link="", **options):
        url = f"http://{server.http_address}/"
        contexts.append(
            browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options)
        )
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "console",
            lambda line: (
                line.type == "error"
                and "Failed to load" not in line.text
                and faults.append(line.text)
            ),
        )
        page.on(
            "request", lambda request: request.url.startswith(url) or faults.append(request.url)
        )
        page.goto(url + link)
        return page

    yield run
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="module")
def shop(client):
    shop = client.load(
        "shop", ROOT / "examples/purchases.csv", kinds=("customer", "product"), unweighted=True
    )
    shop.load_attributes(ROOT / "examples/products.csv", kind="product")
    return shop


def card(page, name):
    return page.get_by_role("region", name=name)


def titles(page, name="Recommendations"):
    return card(page, name).locator(".title")


def recommended(shop, seeds, **options):
    answer = shop.recommend(seeds, top=10, fallback=True, fields="title", **options)
    return [answer.fields[node]["title"] for node in answer.nodes]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_an_empty_store_leads_to_the_example(start, visit):
    page = visit(start(), "#/shape")
    expect(page.get_by_text("Nothing is stored yet")).to_be_visible()
    page.get_by_role("link", name="Explore").click()
    expect(page.get_by_role("heading", name="Explore")).to_be_visible()
    page.get_by_role("link", name="Import a graph").click()
    expect(card(page, "Cluster")).to_contain_text("runs alone")
    press(page, "Load the example")
    page.get_by_role("link", name="Explore example").click()
    expect(titles(page)).to_have_count(10)


def test_a_dropped_file_is_asked_about_and_imported(start, visit):
    server = start()
    page = visit(server)
    text = (ROOT / "examples/purchases.csv").read_text()
    make = """text => {
        const files = new DataTransfer();
        files.items.add(new File([text], "my sales.csv"));
        return files;
    }"""
    page.dispatch_event(".drop", "drop", {"dataTransfer": page.evaluate_handle(make, text)})
    expect(page.get_by_text("is the column 'quantity' a weight?")).to_be_visible()
    page.get_by_label("Source").select_option("2")
    page.get_by_label("Target").select_option("3")
    page.get_by_label("kinds", exact=True).fill("customer,product")
    page.keyboard.press("Tab")
    expect(card(page, "Import")).to_contain_text("18 nodes of the kind product")
    assert server.json("list") == []
    press(page, "Import")
    expect(card(page, "Stored graphs")).to_contain_text("my-sales")

    page.set_input_files("input[type=file]", ROOT / "examples/products.csv")
    page.get_by_role("combobox").first.select_option("my-sales")
    press(page, "--kind product")
    expect(page.get_by_text("This would set the attributes of 18 nodes")).to_be_visible()
    assert server.json("info", "my-sales")[0]["revision"] == 1
    press(page, "Import")
    expect(page.get_by_text("Set the attributes of 18 nodes")).to_be_visible()
    [info] = server.json("info", "my-sales")
    assert (info["weighted"], info["timed"]) == (False, True)

    page.set_input_files("input[type=file]", ROOT / "examples/karate.tsv")
    page.get_by_label("named").fill("my-sales")
    press(page, "Import")
    expect(page.get_by_role("button", name="--replace")).to_be_visible()
    assert server.json("info", "my-sales") == [info]


def test_a_visit_and_a_filter_change_the_list_and_the_link_but_not_the_store(server, shop, visit):
    revision = shop.info().revision
    page = visit(server, "#/explore?graph=shop&node=customer:1")
    expect(titles(page)).to_have_text(recommended(shop, ["customer:1"]))
    latest = shop.neighbors("customer:1", latest=True).nodes
    expect(titles(page, "History")).to_have_text(
        [shop.attributes([node])[node]["title"] for node in latest]
    )
    expect(card(page, "Recommendations")).to_contain_text(re.compile(r"\d+% from "))
    expect(card(page, "Neighbourhood").get_by_role("link").first).to_contain_text("customer:1")

    page.get_by_role("button", name="Trail map").first.click()
    seeds = ["customer:1", "product:map"]
    expect(titles(page)).to_have_text(recommended(shop, seeds, session=True))
    page.get_by_role("searchbox", name="Filter").fill("prize < 9")
    expect(page.get_by_role("alert")).to_contain_text("prize")
    page.get_by_role("searchbox", name="Filter").fill("price < 20")
    expected = recommended(shop, seeds, session=True, filter="price < 20")
    expect(titles(page)).to_have_text(expected)
    page.reload()
    expect(titles(page)).to_have_text(expected)
    press(page, "Clear")
    expect(titles(page)).to_have_text(recommended(shop, ["customer:1"], filter="price < 20"))
    page.go_back()
    expect(titles(page)).to_have_text(expected)
    assert shop.info().revision == revision

    press(page, "Evaluate against best sellers")
    expect(card(page, "Evaluation")).to_contain_text(
        f"{shop.evaluate()['best_sellers'].hit_rate:.1%}"
    )
    page.get_by_role("link", name="Graphs").click()
    expect(card(page, "Jobs")).to_contain_text("succeeded")


def test_the_keyboard_is_enough(server, shop, visit):
    page = visit(server, "#/explore?graph=shop")

    def tab_to(target):
        expect(target).to_be_visible()
        for _ in range(60):
            if target.evaluate("element => element === document.activeElement"):
                return
            page.keyboard.press("Tab")
        pytest.fail("Tab does not reach it")

    tab_to(page.get_by_placeholder("Find a node"))
    page.keyboard.type("TRAIL")
    expect(page.get_by_role("option", selected=True).last).to_contain_text("Trail map")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Trail map")
    first = recommended(shop, ["product:map"])[0]
    tab_to(page.get_by_role("button", name=first).first)
    page.keyboard.press("Enter")
    expect(page.locator(".visit")).to_contain_text(first)


def test_keys_and_titles_stay_text(server, client, visit):
    graph = client.load("markup", [(MARKUP, "a"), ("a", "b"), ("b", "c"), ("a", "c")])
    graph.set_attributes("b", {"title": f"<b>{MARKUP}", "tag": [MARKUP]})
    page = visit(server, f"#/explore?graph=markup&node={quote(MARKUP)}")
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    expect(card(page, "Recommendations")).to_contain_text(f"<b>{MARKUP}")
    expect(card(page, "Neighbourhood")).to_contain_text("<img src=x")
    page.get_by_placeholder("Find a node").fill("<img")
    expect(page.get_by_role("listbox").get_by_role("option")).to_have_count(2)
    page.keyboard.press("Escape")
    assert page.locator("main img, main b").count() == 0
    assert page.title() == "Explore · Snapgraph"

    press(page, "Copy as curl")
    expect(page.get_by_text("Copied")).to_be_visible()
    command = page.evaluate("navigator.clipboard.readText()")
    reply = json.loads(
        subprocess.check_output(["/bin/sh", "-c", command], env={"PATH": "/usr/bin"})
    )
    assert {result["node"] for result in reply["recommendation"]["results"]} == {"b", "c"}
    assert reply["recommendation"]["found"]


def test_signatures_are_compared_and_drift_is_drawn(start, visit):
    server = start()
    with snapgraph.Client(server.address) as client:
        ring = client.load("ring", [(i, (i + step) % 3000) for i in range(3000) for step in (1, 7)])
        client.load("club", ROOT / "examples/karate.tsv")
        page = visit(server, "#/shape?graph=ring")
        expect(card(page, "Drift")).to_contain_text("one signature so far")
        page.get_by_label("club").check()
        [distance] = server.json("compare", "ring", "club")
        expect(card(page, "Signatures")).to_contain_text(f"{distance['distance']:#.3g} ± ")
        expect(page.get_by_role("img", name="The error bands")).to_be_visible()

        ring.add_edges([(0, i) for i in range(3000)])
        page.reload()
        expect(page.get_by_role("img", name="Drift of ring")).to_be_visible()
        drawn = "Object.values(Chart.instances).map(chart => chart.data.datasets[0].data.length)"
        assert sorted(page.evaluate(drawn)) == [2, 250, 250]


def test_it_asks_for_a_token_and_keeps_it_out_of_links_and_commands(start, tokens, visit):
    page = visit(start("--tokens", tokens))

    def sign_in(token):
        page.get_by_role("dialog").get_by_label("Token").fill(token)
        page.keyboard.press("Enter")

    sign_in("wrong-0123456789abcdef")
    expect(page.get_by_text("does not know that token")).to_be_visible()
    sign_in("read-0123456789abcdef")
    expect(card(page, "Stored graphs")).to_contain_text("Nothing is stored yet")
    press(page, "Load the example")
    expect(page.get_by_role("alert")).to_contain_text("needs a token for write")
    press(page, "Token")
    sign_in("write-0123456789abcdef")
    expect(page.get_by_text("needs a token for write")).to_have_count(0)
    press(page, "Load the example")
    page.get_by_role("link", name="Explore example").click()
    press(page, "Copy as curl")
    expect(page.locator("pre")).to_contain_text("$SNAPGRAPH_TOKEN")
    assert "0123456789abcdef" not in page.content() + page.url


@pytest.mark.parametrize(
    "link", ["graphs", "explore?graph=shop&node=customer:1", "shape?graph=shop"]
)
def test_each_screen_fits_a_narrow_window_in_light_and_dark(server, shop, visit, link):
    page = visit(server, f"#/{link}", viewport={"width": 340, "height": 700}, color_scheme="dark")
    expect(page.locator("main table, main .picture").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    expect(page.locator("body")).to_have_css("background-color", "rgb(16, 20, 19)")
    press(page, "Switch between light and dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(245, 246, 244)")

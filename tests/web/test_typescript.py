"""The TypeScript package as users get it, and the recipes in all three of their forms."""

import json
import os
import re
import shutil
import subprocess

from harness import BUILD, ROOT


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def test_the_packed_client_passes_its_tests(start, tokens, node_project):
    shutil.copy(ROOT / "tests/typescript/client.test.mjs", node_project)
    environment = {**os.environ, "URL": f"http://{start('--tokens', tokens).http_address}"}
    subprocess.run(
        ["node", "--test", "client.test.mjs"],
        cwd=node_project,
        env=environment,
        check=True,
        timeout=300,
    )


def test_its_types_take_the_manuals_code_and_refuse_a_mistake(node_project):
    (node_project / "node.d.ts").write_text("""
        declare module "node:fs/promises" { function readFile(path: string): Promise<Uint8Array> }
    """)
    mistake = "// @ts-expect-error\nawait client.recommend({ graf: 'shop' });\n"
    (node_project / "manual.ts").write_text("".join(blocks("typescript.md", "ts")) + mistake)
    (node_project / "recipes.ts").write_text("".join(blocks("recipes.md", "js")))
    options = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"]
    subprocess.run(
        [ROOT / "node_modules/.bin/tsc", *options, *node_project.glob("*.ts")],
        cwd=node_project,
        check=True,
    )


def test_the_recipes_give_the_same_lists_in_each_form(start, node_project):
    def run(program, script):
        server = start()
        path = f"{BUILD / 'bin'}:{os.environ['PATH']}"
        printed = subprocess.check_output(
            program,
            input=script.replace("127.0.0.1:8080", server.http_address),
            cwd=node_project,
            env={"PATH": path, "SNAPGRAPH_SERVER": server.address},
            text=True,
        )
        replies = (
            each.get("recommendation", each) for each in map(json.loads, printed.splitlines())
        )
        return [
            [result["node"] for result in reply["results"]]
            for reply in replies
            if "results" in reply
        ]

    shell = blocks("recipes.md", "sh")
    script = "".join(blocks("recipes.md", "js"))
    script += "BigInt.prototype.toJSON = () => null;"
    for name in re.findall(r"const (\w+) = await", script):
        script += f"console.log(JSON.stringify({name}));"
    lists = run(["bash", "-e"], "".join(shell[::2]).replace("snapgraph ", "snapgraph --json "))
    assert [len(nodes) for nodes in lists] == [6, 4, 3, 3, 4, 4, 4, 4]
    assert run(["bash", "-e"], "".join(shell[1::2]).replace("curl ", "curl --fail -s ")) == lists
    assert run(["node", "--input-type=module"], script) == lists

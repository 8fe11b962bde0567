"""Fracas works with the oldest release of each library that pyproject.toml allows."""

import json
import os
import re
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from tests.packaging.installing import ROOT, call, pip_install, serving
from tests.server.importers.samples import picture

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
NEEDED = [Requirement(each) for each in PROJECT["dependencies"] + PROJECT["optional-dependencies"]["postgres"]]


def lowest(requirement):
    [version] = [bound.version for bound in requirement.specifier if bound.operator == ">="]
    return f"{requirement.name}=={version}"


@pytest.mark.install
@pytest.mark.skipif(
    PROJECT["requires-python"] != f">={sys.version_info.major}.{sys.version_info.minor}",
    reason="The oldest releases have wheels only for the oldest Python that Fracas supports.",
)
def test_the_lowest_versions_play_a_fight_import_and_back_up(tmp_path):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | {"no_proxy": "127.0.0.1"}
    program = pip_install(f"{ROOT}[postgres]", tmp_path / "venv", env, beside=[lowest(each) for each in NEEDED])
    db, python = tmp_path / "fracas.db", program.with_name("python")

    def fracas(*arguments):
        return call(program, *arguments, cwd=tmp_path, env=env).stdout

    assert "serve" in fracas("--help")
    assert "--port" in fracas("serve", "--help")
    assert "Missing argument" in subprocess.run([program, "odds"], capture_output=True, text=True, env=env).stderr
    assert call(program, "simulate", "-", "--fights=2", "--json", input='{"rules": "t2k"}', env=env).stderr == ""
    call(python, "-c", "import psycopg", env=env)
    made = json.loads(fracas("new", "Pit", "--rules", "t2k", "--demo", "--db", db, "--json"))

    example = re.search(r"```python\n(.*?)```", (ROOT / "docs/protocol.md").read_text("utf-8"), re.DOTALL)[1]
    with serving([program, "serve"], tmp_path / "server", env, db=db) as get:
        address = f"ws://127.0.0.1:{get.port}/ws"
        played = call(python, "-X", "utf8", "-c", example, address, made["keys"]["gm"], env=env, timeout=60)
    assert "The combat is over" in played.stdout.splitlines()[-1]

    (tmp_path / "gang.csv").write_text("name,str\nZoë,8\n", "cp1252")
    (tmp_path / "cellar.avif").write_bytes(picture(kind="AVIF"))
    assert "Zoë" in fracas("import", "gang.csv", "--table", made["table"], "--db", db)
    assert "cellar" in fracas("import", "cellar.avif", "--table", made["table"], "--db", db)

    fracas("backup", "copy.db", "--db", db)
    assert made["keys"]["gm"] in fracas("links", "--db", "copy.db")

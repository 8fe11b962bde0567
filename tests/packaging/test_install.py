"""Each way to install Fracas, from nothing. They need the registries, so they run only with `-m install`."""

import os
import re
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from tests.packaging.installing import ROOT, call, pip_install, serving

pytestmark = pytest.mark.install

PACKAGES = ("schema/fracas_schema", "rules/fracas_rules", "server/fracas_server")


@pytest.fixture
def checkout(tmp_path):
    """A new repository that holds the work tree as it would be committed, in a folder with a space in its name."""
    source = tmp_path / "my fracas"
    source.mkdir()
    call("git", "init", cwd=source)
    call("git", "--work-tree", ROOT, "add", "--all", cwd=source)
    call("git", "-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-m", "Snapshot", cwd=source)
    call("git", "checkout", ".", cwd=source)
    return source


@pytest.fixture
def without_node(tmp_path):
    """The environment of a machine that has Python and git alone."""
    programs = tmp_path / "programs"
    programs.mkdir()
    (programs / "git").symlink_to(shutil.which("git"))
    (programs / "python3").symlink_to(Path(sys.executable).resolve())
    return {**os.environ, "PATH": str(programs), "FRACAS_EXTRAS": ""}


def assert_serves_the_client(get):
    assert get("/") == ("text/html", (ROOT / "client-js/src/index.html").read_text("utf-8"))
    assert get("/icon.svg") == ("image/svg+xml", (ROOT / "client-js/src/icon.svg").read_text("utf-8"))
    kind, script = get("/app.js")
    assert kind.endswith("/javascript")
    assert any("fracas.v1" in get(part)[1] for part in re.findall(r'"\.(/parts/[^"]+)"', script))
    kind, styles = get("/app.css")
    assert kind == "text/css"
    assert "{" in styles


def test_a_wheel_built_from_the_sdist_holds_every_file_and_serves_the_client(checkout, tmp_path):
    call(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", checkout)
    [wheel] = (tmp_path / "dist").glob("*.whl")

    committed = {path.partition("/")[2] for path in call("git", "ls-files", *PACKAGES, cwd=checkout).stdout.split()}
    for_a_home_screen = ("manifest.webmanifest", "icon-192.png", "icon-512.png")
    static = ("index.html", "icon.svg", "app.js", "app.css", "art.json", *for_a_home_screen)
    bundled = {f"fracas_server/static/{name}" for name in static}
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name and "/static/parts/" not in name}
    assert packed == committed | bundled

    fracas = pip_install(wheel, tmp_path / "venv")
    shutil.rmtree(checkout)
    with serving([fracas, "serve"], tmp_path / "elsewhere") as get:
        assert_serves_the_client(get)


def test_a_git_url_installs_without_node_and_serves_the_client(checkout, without_node, tmp_path):
    fracas = pip_install(f"git+{checkout.as_uri()}", tmp_path / "venv", without_node)
    shutil.rmtree(checkout)
    with serving([fracas, "serve"], tmp_path / "elsewhere", without_node) as get:
        assert_serves_the_client(get)


def test_the_run_script_serves_without_node_and_installs_again_only_after_a_change(checkout, without_node, tmp_path):
    run = checkout / "run"
    with serving([run], tmp_path / "first", without_node) as get:
        assert_serves_the_client(get)
    assert call("git", "status", "--porcelain", cwd=checkout).stdout == ""
    assert "Installing" not in call(run, "--help", env=without_node).stderr

    with (checkout / "client-js/src/main.tsx").open("a") as source:
        source.write('console.log("an edit to the client");\n')
    with serving([run], tmp_path / "second", without_node) as get:
        assert "an edit to the client" in get("/app.js")[1]

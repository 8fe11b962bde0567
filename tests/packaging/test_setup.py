import json
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def run_after(preamble, folder):
    """Runs a copy of ./run in a Python that `preamble` has altered, with no other Python on PATH."""
    shutil.copy(ROOT / "run", folder)
    program = f"import runpy, sys; {preamble}; runpy.run_path('run', run_name='__main__')"
    return subprocess.run([sys.executable, "-c", program], cwd=folder, env={"PATH": ""}, capture_output=True, text=True)


def test_an_old_python_is_told_which_version_it_needs(tmp_path):
    result = run_after("sys.version_info = (3, 9, 2); sys.version = '3.9.2 (default)'", tmp_path)
    assert result.returncode == 1
    assert result.stderr.startswith("Fracas needs Python 3.11 or newer, and this is 3.9.2.")


def test_a_python_without_ensurepip_is_told_which_package_to_install(tmp_path):
    result = run_after("sys.modules['ensurepip'] = None", tmp_path)
    assert result.returncode == 1
    assert f"apt install python3.{sys.version_info.minor}-venv" in result.stderr
    assert not (tmp_path / ".venv").exists()


def test_the_readmes_first_screen_has_the_command_for_windows():
    assert "`py run`" in (ROOT / "README.md").read_text("utf-8").partition("\n## ")[0]


def test_the_lock_file_names_no_registry():
    packages = json.loads((ROOT / "client-js/package-lock.json").read_text("utf-8"))["packages"]
    assert [name for name, package in packages.items() if "resolved" in package] == []

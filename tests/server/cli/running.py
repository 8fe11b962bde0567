"""Runs the command line."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from types import SimpleNamespace
from unittest.mock import patch

from fracas_server.cli import main


def fracas(*arguments):
    """The command line in this process, which is much quicker than in a new one. Any other exception is a failure."""
    out, err, code = io.StringIO(), io.StringIO(), 0
    with patch.object(sys, "argv", ["fracas", *map(str, arguments)]), redirect_stdout(out), redirect_stderr(err):
        try:
            main()
        except SystemExit as exit:
            code = exit.code
    return SimpleNamespace(code=code, out=out.getvalue(), err=err.getvalue())

"""The `fracas` command."""

import io
import sys

import typer

from fracas_schema.values import Refusal
from fracas_server.cli import (
    check_command,
    database_commands,
    import_command,
    rules_commands,
    serve_command,
    table_commands,
)

app = typer.Typer(
    help="A virtual tabletop companion for close combat.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for _command in (
    serve_command.serve,
    table_commands.new,
    table_commands.links,
    database_commands.export,
    database_commands.backup,
    database_commands.restore,
    check_command.check,
    rules_commands.odds,
    rules_commands.simulate,
):
    app.command()(_command)
app.command("import")(import_command.import_file)
# A formula may begin with a minus.
app.command(context_settings={"ignore_unknown_options": True})(rules_commands.roll)


def main() -> None:
    """A user's mistake ends in one line on standard error and exit status 1."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name or a path may hold letters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="fracas")
    except Refusal as refusal:
        print(f"fracas: {refusal}", file=sys.stderr)
        sys.exit(1)

"""For the GM: what an upload would bring in."""

from collections.abc import Mapping

from fracas_schema.answers import ImportPreview
from fracas_schema.queries import AskImport
from fracas_server.importers.files import File
from fracas_server.importers.previews import preview_of
from fracas_server.table.commands.board.imports import read_uploads
from fracas_server.table.state import TableState


def preview(state: TableState, files: Mapping[str, File], ask: AskImport) -> ImportPreview:
    """It may decode a large picture, so call it from a thread."""
    return preview_of(read_uploads(state, files, ask.upload, ask.picture), files[ask.upload].name)

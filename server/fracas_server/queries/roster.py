"""For the GM: the fighters of the table, one by one and as a file."""

from fracas_schema.answers import FighterAnswer, FileAnswer
from fracas_schema.documents import FighterDocument, Token
from fracas_schema.queries import AskRoster
from fracas_server.importers.rosters.export import examples, roster_csv, roster_json
from fracas_server.importers.rosters.roster import RosterFighter
from fracas_server.queries.filenames import filename
from fracas_server.table.commands.board.roster import find_fighters
from fracas_server.table.state import TableState


def fighter(state: TableState, fighter_id: str) -> FighterAnswer:
    (found,) = find_fighters(state, (fighter_id,))
    return FighterAnswer(
        name=found.name, sheet=found.sheet, owner=found.owner, side=found.side, alias=found.alias, notes=found.notes
    )


def roster_file(state: TableState, ask: AskRoster) -> FileAnswer:
    write, ruleset = roster_csv if ask.format == "csv" else roster_json, state.rules.ruleset
    if ask.template:
        return FileAnswer(filename=f"{ruleset.id}-template.{ask.format}", text=write(examples(state.rules), ruleset))
    hidden = {token.fighter for token in state.all(Token).values() if token.hidden}
    fighters = [
        RosterFighter(
            name=each.name,
            side=each.side,
            alias=each.alias,
            notes=each.notes,
            hidden=each.id in hidden or bool(each.bearing and each.bearing.hidden),
            sheet=each.sheet,
        )
        for each in sorted(
            state.all(FighterDocument).values(), key=lambda each: (each.side, each.name.casefold(), each.id)
        )
    ]
    name = filename(state.controls.name, f"roster.{ask.format}")
    return FileAnswer(filename=name, text=write(fighters, ruleset))

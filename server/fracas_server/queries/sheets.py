"""A sheet to read, and a character to take to another table or to bring from one."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from fracas_rules.interface import plain, taken_away
from fracas_schema.answers import CharacterPreview, FileAnswer, SheetAnswer, SheetLine, SheetPart, SheetSection
from fracas_schema.documents import FighterDocument, Token, Written
from fracas_schema.queries import AskSheet
from fracas_schema.values import PARTY, Data, Refusal
from fracas_schema.views import TokenView
from fracas_server.importers.files import File
from fracas_server.importers.own_files.character import Character, character_text
from fracas_server.importers.uploads import character_in
from fracas_server.queries.filenames import filename
from fracas_server.table.commands.characters import notes_of
from fracas_server.table.guards import require_sheet_known
from fracas_server.table.sheets import proposals
from fracas_server.table.sheets.layout import Layout, Line, Section, in_brief, roll_id
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import (
    THE_TABLE,
    Audience,
    controls,
    find_token,
    looking,
    own_token,
)
from fracas_server.views.tokens import token_view


def sheet(state: TableState, audience: Audience, ask: AskSheet) -> SheetAnswer:
    if [ask.token, ask.proposal, ask.data].count(None) != 2:
        raise Refusal("invalid", "Give one of “token”, “proposal” and “data”.")
    if ask.token is not None:
        here = looking(state, audience)
        token = find_token(here, audience, ask.token)
        fighter = here.fighter(token)
        require_sheet_known(here, audience, fighter)
        yours = controls(audience, fighter)
        sections = _sections(here, token, rolls=yours)
        notes = notes_of(here, fighter) if yours else None
        return SheetAnswer(token=token_view(here, audience, token), sections=sections, notes=notes)
    if ask.proposal is None:
        return _unplaced(state, Written(name="", sheet=state.rules.read_sheet(ask.data or {})), {}, None)
    proposal = proposals.find(state, audience, ask.proposal)
    return _unplaced(state, proposals.outcome(state, proposal), proposal.state, proposal.notes or None)


def character_file(
    state: TableState, audience: Audience, token_id: str, picture: Callable[[str], bytes | None]
) -> FileAnswer:
    """It holds nothing that only a GM may know, so that it can be handed to a player."""
    here = looking(state, audience)
    token = own_token(here, audience, token_id)
    fighter = here.fighter(token)
    if state.rules.is_object(fighter.sheet):
        raise Refusal("illegal", f"{fighter.name} is an object, and not a character.")
    fighting = any(each.fighter == fighter.id and state.in_combat(each) for each in state.tokens.values())
    wounds = taken_away(state.rules, fighter.sheet, fighter.state, fighting=fighting)
    character = Character(
        name=fighter.name,
        sheet=fighter.sheet,
        state=wounds,
        size=token.size,
        icon=fighter.icon,
        notes=notes_of(state, fighter),
    )
    text = character_text(state.rules, character, picture(fighter.portrait) if fighter.portrait else None)
    return FileAnswer(filename=filename(fighter.name, "character.json"), text=text)


def character_preview(state: TableState, files: Mapping[str, File], upload: str) -> CharacterPreview:
    found = character_in(files, upload, state.rules)
    token = _unplaced(state, Written(name=found.name, sheet=found.sheet), found.state, None).token
    return CharacterPreview(
        name=found.name,
        sheet=found.sheet,
        size=found.size,
        icon=found.icon,
        health=_ailments(token),
        portrait=found.portrait.data if found.portrait else None,
        warnings=found.warnings,
    )


def _ailments(token: TokenView) -> str:
    hurt = [token.sheet.health] if token.sheet and (token.health < 1 or token.sheet.wounds) else []
    return " · ".join([*hurt, *(each.label for each in token.conditions)])


def _unplaced(state: TableState, wanted: Written, wounds: Data, notes: str | None) -> SheetAnswer:
    """The fighter stands alone at a table with these rules, so that nothing of the real one can show."""
    wounds = plain(state.rules.ruleset.state()) | wounds
    fighter = FighterDocument(
        id="-",
        name=wanted.name,
        side=PARTY,
        sheet=wanted.sheet,
        state=wounds,
        portrait=wanted.portrait,
        icon=wanted.icon,
    )
    token = Token(id="-", scene=state.scene.id, fighter=fighter.id, at=(0, 0))
    alone = TableState.of(
        state.id, state.seq, (state.settings, replace(state.controls, npc_defence="ask"), state.scene, fighter, token)
    )
    seen = replace(token_view(alone, THE_TABLE, token), yours=False, npc=False, orders=None, alias=None, notes=None)
    return SheetAnswer(token=seen, sections=_sections(alone, token, rolls=False), notes=notes)


def _sections(state: TableState, token: Token, *, rolls: bool) -> tuple[SheetSection, ...]:
    def line_view(section: Section, line: Line) -> SheetLine:
        parts = (
            SheetPart(
                text=text, roll=roll_id(section, line, place), how=in_brief(check), way=check.way if bare else None
            )
            if check and rolls
            else SheetPart(text=text, roll=None, how="", way=None)
            for place, (text, check, bare) in enumerate(line.parts)
        )
        return SheetLine(label=line.label, parts=tuple(parts))

    return tuple(
        SheetSection(kind=each.kind, title=each.title, lines=tuple(line_view(each, line) for line in each.lines))
        for each in Layout(state, token).sections()
    )

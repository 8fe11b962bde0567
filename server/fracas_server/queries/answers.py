"""Answers a table's queries, from what the one who asks may know."""

from collections.abc import Mapping

from msgspec import Struct

from fracas_schema import queries as q
from fracas_schema.answers import ActionsAnswer, FileAnswer, LinksAnswer, LinkView, LogAnswer, UndoAnswer
from fracas_schema.values import Refusal
from fracas_server.importers.files import NO_FILES, File
from fracas_server.queries import (
    actions,
    descriptions,
    history,
    imports,
    library,
    losses,
    markdown,
    odds,
    paths,
    recap,
    reference,
    replay,
    roster,
    sheets,
)
from fracas_server.queries.filenames import filename
from fracas_server.queries.log import Archive, log_page, rulings_page
from fracas_server.table.commands.settings import export_rules
from fracas_server.table.history.undo import next_undo
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import (
    DISPLAY_LINK,
    GM_SEAT,
    PLAYER_LINK,
    SPECTATOR_LINK,
    Audience,
    find_token,
    knows_key,
    looking,
    spoken,
)
from fracas_server.views.view import on_hold

_FOR_A_GM = (
    q.AskEdits,
    q.AskHistory,
    q.AskRewind,
    q.AskUndo,
    q.AskRulings,
    q.AskSimulate,
    q.AskImport,
    q.AskLosses,
    q.AskFighter,
    q.AskRoster,
    q.AskLibrary,
    q.AskLibraryExport,
    q.AskLibraryFile,
    q.AskExport,
    q.AskAddress,
)


def require_right(state: TableState, audience: Audience, ask: q.Ask) -> None:
    if isinstance(ask, q.AskTables):
        raise Refusal("forbidden", "Only the host link can list the tables.")
    if audience.display:
        # It needs the address for its QR code.
        if not isinstance(ask, q.AskAddress | q.AskRecap):
            raise Refusal("forbidden", "The display shows the map alone.")
    elif isinstance(ask, _FOR_A_GM) and not audience.is_gm:
        raise Refusal("forbidden", f"Only the GM can ask for that ({ask.__struct_config__.tag}).")
    if isinstance(ask, q.AskCharacterFile) and audience.seat is None:
        raise Refusal("forbidden", "A spectator cannot bring a character.")
    if isinstance(ask, q.AskForecast) and audience.role == "player":
        # It counts foes whom spectators can see and the player cannot, and it would not wait for the delay.
        raise Refusal("forbidden", "The chance of victory is for spectators and the GM.")
    if on_hold(state, audience) and not isinstance(ask, q.AskLog):
        raise Refusal("forbidden", "The GM has cut spectators to the holding screen.")


def answer(
    state: TableState, archive: Archive, audience: Audience, ask: q.Ask, files: Mapping[str, File] = NO_FILES
) -> Struct:
    """Every query that needs no socket. Raises a Refusal that names only what the audience may know."""
    require_right(state, audience, ask)
    try:
        return _answer(state, archive, audience, ask, files)
    except Refusal as refusal:
        raise Refusal(refusal.code, spoken(state, audience, refusal.message)) from None


def links(state: TableState, audience: Audience, keys: dict[str, str]) -> LinksAnswer:
    def shown(link: str, key: str) -> LinkView:
        if link == DISPLAY_LINK:
            return LinkView(link=link, kind="display", seat=None, key=key)
        if link in (PLAYER_LINK, SPECTATOR_LINK):
            return LinkView(link=link, kind="player" if link == PLAYER_LINK else "spectator", seat=None, key=key)
        return LinkView(link=link, kind="gm" if link == GM_SEAT else "seat", seat=link, key=key)

    return LinksAnswer(links=tuple(shown(*pair) for pair in keys.items() if knows_key(state, audience, pair[0])))


def _answer(state: TableState, archive: Archive, audience: Audience, ask: q.Ask, files: Mapping[str, File]) -> Struct:
    match ask:
        case q.AskRules():
            return reference.rules_answer(state.rules)
        case q.AskReference():
            return reference.reference_answer(state.rules)
        case q.AskHouseRules():
            name = filename(state.controls.name, "house-rules.json")
            return FileAnswer(filename=name, text=export_rules(state))
        case q.AskEdits():
            here = looking(state, audience)
            return reference.edits_for(here, [find_token(here, audience, each) for each in (ask.token, *ask.more)])
        case q.AskActions():
            return ActionsAnswer(
                actions=tuple(actions.all_actions(state, audience, ask.token, ask.target, buttons=ask.buttons))
            )
        case q.AskDescribe():
            return descriptions.describe(looking(state, audience), ask.kind, ask.data)
        case q.AskOdds():
            return actions.action_view(state, audience, ask.do)
        case q.AskPromptOdds():
            return odds.prompt_odds(state, audience, ask.prompt)
        case q.AskReach():
            return paths.reach(state, audience, ask.token)
        case q.AskPath():
            return paths.path(looking(state, audience), audience, ask.token, ask.to)
        case q.AskImport():
            return imports.preview(looking(state, audience), files, ask)
        case q.AskLosses():
            return losses.losses(state, archive, audience, ask.fight)
        case q.AskFighter():
            return roster.fighter(state, ask.fighter)
        case q.AskSheet():
            return sheets.sheet(state, audience, ask)
        case q.AskCharacter():
            return sheets.character_file(state, audience, ask.token, archive.library().picture)
        case q.AskCharacterFile():
            return sheets.character_preview(state, files, ask.upload)
        case q.AskLibrary():
            return library.search(state, archive.library(), ask)
        case q.AskLibraryExport():
            return library.library_file(state, archive.library())
        case q.AskLibraryFile():
            return library.preview(state, archive.library(), files, ask.upload)
        case q.AskRoster():
            return roster.roster_file(state, ask)
        case q.AskLog():
            held = on_hold(state, audience)
            return LogAnswer(cards=(), more=False) if held else log_page(archive, audience, ask.before)
        case q.AskRulings():
            return rulings_page(archive, audience, ask.before)
        case q.AskLogExport():
            return markdown.log_file(state, archive, audience)
        case q.AskHistory():
            return history.moments_page(state, archive, ask.before)
        case q.AskRewind():
            return history.rewind_preview(state, archive, audience, ask)
        case q.AskUndo():
            return UndoAnswer(label=next_undo(state, archive, audience))
        case q.AskFights():
            return replay.fights(state, audience)
        case q.AskRecap():
            return recap.recap(state, archive, audience, ask.fight)
        case q.AskReplay():
            return replay.replay(state, archive, audience, ask.fight)
    raise Refusal("invalid", f"The query “{ask.__struct_config__.tag}” needs a live connection.")

"""The one door for commands: who may send each, and what handles it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from fracas_rules.formula import FormulaError
from fracas_schema import commands as c
from fracas_schema.commands import Do
from fracas_schema.journal import Sent
from fracas_schema.values import Refusal
from fracas_server.importers.files import NO_FILES, File
from fracas_server.table.chance import Chance, Recording
from fracas_server.table.commands import (
    bouts,
    characters,
    chat,
    claims,
    combat,
    display,
    going_back,
    library,
    requests,
    seats,
    settings,
    sheet_rolls,
)
from fracas_server.table.commands.board import doors, groups, imports, looks, painting, roster, scenes, tokens, walls
from fracas_server.table.commands.rulings import edits, results
from fracas_server.table.history import rewinds, undo
from fracas_server.table.history.meanwhile import since_drafted
from fracas_server.table.seats.merging import hand_over
from fracas_server.table.state import TableState
from fracas_server.table.transaction import Handled, Past, Transaction
from fracas_server.table.visibility.audience import Audience, looking, spoken

Handler = Callable[[Transaction, Any], None]

_FOR_ANY_SEAT: dict[type[Do], Handler] = {
    c.TokenEdit: characters.edit,
    c.TokenMove: tokens.move,
    c.TokenOrders: tokens.give_orders,
    c.CombatJoin: combat.join,
    c.CombatLeave: combat.leave,
    c.CombatAct: combat.act,
    c.PromptAnswer: combat.answer,
    c.PromptBack: going_back.back,
    c.ChatSay: chat.say,
    c.RequestMake: requests.make,
    c.RequestRoll: requests.roll,
    c.RequestDrop: requests.drop,
    c.SeatEdit: seats.edit,
    c.SeatUndo: undo.undo_own,
    c.LinkReplace: seats.replace_link,
    c.TokenPortrait: characters.portrait,
    c.CharacterPropose: characters.propose,
    c.CharacterDrop: characters.drop,
    c.CharacterNotes: characters.write_notes,
    c.SheetRoll: sheet_rolls.roll,
    c.DoorSet: doors.set_door,
    c.DrawingCreate: painting.draw,
    c.DrawingDelete: painting.erase,
}
_FOR_A_GM: dict[type[Do], Handler] = {
    c.TokenCreate: tokens.create,
    c.TokenDelete: tokens.delete,
    c.CombatStart: combat.start,
    c.CombatEnd: combat.end,
    c.BoutSettle: bouts.settle,
    c.CombatAutoplay: combat.autoplay,
    c.PromptCancel: combat.cancel,
    c.RulingUndo: undo.undo,
    c.RulingRedo: rewinds.redo,
    c.RulingRewind: rewinds.rewind,
    c.RulingChange: results.change,
    c.RulingKeep: results.keep,
    c.RulingAccept: results.accept,
    c.RulingVeto: results.veto,
    c.RulingDiscard: results.discard,
    c.RulingEdit: edits.edit,
    c.RulingTurn: edits.give_turn,
    c.RulingInitiative: edits.set_initiative,
    c.BookmarkCreate: rewinds.create_bookmark,
    c.BookmarkDelete: rewinds.delete_bookmark,
    c.RequestAnswer: requests.answer,
    c.TableControl: settings.control,
    c.DisplaySet: display.direct,
    c.RulesSet: settings.set_rules,
    c.RulesChart: settings.edit_chart,
    c.RulesImport: settings.import_rules,
    c.SeatCreate: seats.create,
    c.SeatRemove: seats.remove,
    c.SeatMerge: seats.merge,
    c.SeatAdmit: claims.admit,
    c.SeatDeny: claims.deny,
    c.SceneCreate: scenes.create,
    c.SceneEdit: scenes.edit,
    c.SceneRename: scenes.rename,
    c.ScenePrepare: scenes.prepare,
    c.SceneShow: scenes.show,
    c.SceneDelete: scenes.delete,
    c.ScenePicture: imports.scene_picture,
    c.ImportApply: imports.apply,
    c.TokenDuplicate: groups.duplicate,
    c.TokensMove: groups.move,
    c.TokensHide: groups.hide,
    c.TokensDelete: groups.delete,
    c.LibrarySave: library.save,
    c.LibraryDelete: library.delete,
    c.LibraryImport: library.bring_in,
    c.LibraryPlace: library.place,
    c.CharacterAdmit: characters.admit,
    c.FighterPlace: roster.place,
    c.FighterEdit: roster.edit,
    c.FighterDelete: roster.delete,
    c.WallCreate: walls.create,
    c.WallEdit: walls.edit,
    c.WallDelete: walls.delete,
    c.ZonePaint: painting.paint_zone,
    c.FloorPaint: looks.paint_floor,
    c.SidePaint: looks.paint_side,
    c.FogPaint: painting.paint_fog,
    c.FogForget: painting.forget,
}

# These work on the scene that the sender is looking at. All the others work on the one that is shown.
_ON_THE_SENDERS_SCENE = {
    *(c.TokenCreate, c.TokenEdit, c.TokenMove, c.TokenDelete, c.TokenOrders, c.TokenPortrait, c.TokenDuplicate),
    *(c.TokensMove, c.TokensHide, c.TokensDelete, c.FighterPlace, c.CombatStart, c.ImportApply),
    *(c.SceneCreate, c.SceneEdit, c.SceneRename, c.ScenePrepare, c.SceneDelete, c.ScenePicture),
    *(c.WallCreate, c.WallEdit, c.WallDelete, c.DoorSet, c.DrawingCreate, c.DrawingDelete),
    *(c.ZonePaint, c.FloorPaint, c.SidePaint, c.FogPaint, c.FogForget),
    *(c.CharacterNotes, c.SheetRoll, c.LibrarySave, c.LibraryPlace),
}

# What these do depends on the play before them, even if no rule runs.
_FOLLOW_FROM_PLAY = (c.BoutSettle, c.PromptCancel, c.PromptAnswer, c.TokenMove, c.DoorSet, c.FogForget, c.SceneEdit)

_RULINGS = (c.RulingChange, c.RulingAccept, c.RulingVeto)
_MAY_NAME_MERGED_SEATS = (c.SeatMerge, c.SeatUndo, c.RulingUndo, c.RulingRedo, c.RulingRewind, *_RULINGS)


def command_key(audience: Audience, command_id: str) -> str:
    """A command's id in the journal. Each seat has its own ids, so none can take or replay another's."""
    return f"{audience.seat or ''}/{command_id}"


def handle(
    state: TableState,
    audience: Audience,
    command_id: str,
    do: Do,
    chance: Chance,
    past: Past,
    files: Mapping[str, File] = NO_FILES,
) -> Handled:
    """Raises a Refusal that names only what the audience may know."""
    drawn = Recording(chance)
    try:
        transaction = _perform(past, files, state, audience, do, drawn)
    except Refusal as refusal:
        here = looking(state, audience) if type(do) in _ON_THE_SENDERS_SCENE else state
        raise Refusal(refusal.code, spoken(here, audience, refusal.message)) from None
    if isinstance(do, _MAY_NAME_MERGED_SEATS):
        hand_over(transaction)
    handled = transaction.finish(command_key(audience, command_id))
    entry = handled.entry
    if entry.kind != "play" or entry.rewrite:
        return handled
    sent = Sent(scene=looking(handled.state, audience).scene.id)
    if entry.exchange:
        sent = replace(sent, ids=drawn.drawn_ids)
        if state.draft and state.draft.exchange.id == entry.exchange.id and entry.first is None:
            sent = replace(sent, meanwhile=since_drafted(state, state.draft.exchange))
    elif transaction.ran_rules or isinstance(do, _FOLLOW_FROM_PLAY):
        sent = replace(sent, do=msgspec.msgpack.encode(do), ids=drawn.drawn_ids, dice=drawn.dice)
    return replace(handled, entry=replace(entry, sent=sent))


def opened(
    state: TableState, audience: Audience, chance: Chance, past: Past, files: Mapping[str, File] = NO_FILES
) -> Transaction:
    """A transaction that can also run earlier commands again."""
    transaction = Transaction(state, audience, chance, past, files)
    transaction.perform = partial(_perform, past, NO_FILES)
    return transaction


def _perform(
    past: Past, files: Mapping[str, File], state: TableState, audience: Audience, do: Do, chance: Chance
) -> Transaction:
    if audience.role == "spectator":
        raise Refusal("forbidden", "A spectator cannot change anything.")
    handler = _FOR_ANY_SEAT.get(type(do)) or (_FOR_A_GM.get(type(do)) if audience.is_gm else None)
    if handler is None:
        who = "the GM" if type(do) in _FOR_A_GM else "the host link"
        raise Refusal("forbidden", f"Only {who} can do that ({do.__struct_config__.tag}).")
    state = looking(state, audience) if type(do) in _ON_THE_SENDERS_SCENE else state
    transaction = opened(state, audience, chance, past, files)
    try:
        handler(transaction, do)
    except FormulaError as error:
        raise Refusal("invalid", str(error)) from None
    return transaction

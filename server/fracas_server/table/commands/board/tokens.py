"""Commands on tokens and their fighters."""

from functools import partial
from itertools import count

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict, replace

from fracas_rules.interface import MOVE, Rules, mention, plain, unattached
from fracas_schema.commands import CombatAct, FighterEdit, TokenCreate, TokenDelete, TokenEdit, TokenMove, TokenOrders
from fracas_schema.documents import MOST_TOKENS, FighterDocument, Seat, Token
from fracas_schema.exchanges import Marshal
from fracas_schema.journal import Trail
from fracas_schema.values import FOES, MOST_FIGHTERS, PARTY, Cell, Data, Refusal
from fracas_server.importers.names import stem_of
from fracas_server.table import exchanges
from fracas_server.table.commands import combat
from fracas_server.table.commands.board import bearings
from fracas_server.table.commands.board.placing import clear_of_walls, clear_the_hidden, free_cells, newly_split
from fracas_server.table.guards import require_free, require_on_board, with_given
from fracas_server.table.sheets.merging import merged
from fracas_server.table.state import TableState
from fracas_server.table.transaction import Transaction
from fracas_server.table.visibility.acting import as_far_as_it_goes, inputs_of, may_be_surprised, standstill_of
from fracas_server.table.visibility.audience import own_token

_PLAYERS_MAY_EDIT = {"token", "name", "sheet", "base", "icon"}


def create(transaction: Transaction, do: TokenCreate) -> None:
    require_free(transaction)
    require_on_board(transaction.state, do.at, do.size)
    _require_seat(transaction, do.owner)
    name, alias = do.name.strip(), (do.alias or "").strip()
    cells = free_cells(transaction.state, do.at, do.count, do.size, past_hidden=not do.hidden) if do.count else [do.at]
    made = []
    for at in cells:
        sheet = do.sheet or {}
        if do.roll_hit_points:
            sheet = transaction.state.rules.with_rolled_hit_points(sheet, partial(transaction.chance.die, "hit points"))
        fighter = new_fighter(
            transaction, name=name, sheet=sheet, side=do.side, owner=do.owner, alias=alias, notes=do.notes, icon=do.icon
        )
        made.append(place(transaction, fighter, at, size=do.size, hidden=do.hidden, elevation=do.elevation))
        name, alias = next_names(transaction.state, fighter)
    transaction.created = made[-1].id
    if do.count:
        clear_the_hidden(transaction, made)
    transaction.play(f"Create {do.name.strip()}{f' and {do.count - 1} more' if do.count and do.count > 1 else ''}")


def next_names(state: TableState, like: FighterDocument) -> tuple[str, str]:
    """A name and an alias for another of the same kind: "Goblin 2"."""
    fighters = state.all(FighterDocument).values()
    name = _numbered(like.name, {fighter.name for fighter in fighters})
    return name, like.alias and _numbered(like.alias, {fighter.alias for fighter in fighters})


def new_fighter(
    transaction: Transaction,
    *,
    name: str,
    sheet: Data,
    side: str | None = None,
    owner: str | None = None,
    alias: str = "",
    notes: str = "",
    icon: str | None = None,
    portrait: str | None = None,
) -> FighterDocument:
    transaction.require_room(FighterDocument, MOST_FIGHTERS, "fighters")
    rules = transaction.state.rules
    fighter = FighterDocument(
        id=transaction.chance.new_id("fighter"),
        name=name.strip(),
        side=(side or (PARTY if owner else FOES)).strip(),
        sheet=rules.read_sheet(sheet),
        state=plain(rules.ruleset.state()),
        owner=owner,
        alias=alias.strip(),
        notes=notes,
        portrait=portrait,
        icon=icon,
    )
    _require_playable(transaction, fighter)
    transaction.put(fighter)
    return fighter


def another(transaction: Transaction, like: FighterDocument, side: str, owner: str | None = None) -> FighterDocument:
    """An unhurt copy, with a numbered name."""
    name, alias = next_names(transaction.state, like)
    return new_fighter(
        transaction,
        name=name,
        sheet=like.sheet,
        side=side,
        owner=owner,
        alias=alias,
        notes=like.notes,
        icon=like.icon,
        portrait=like.portrait,
    )


def place(
    transaction: Transaction,
    fighter: FighterDocument,
    at: Cell,
    *,
    size: int = 1,
    hidden: bool = False,
    elevation: float = 0.0,
) -> Token:
    if len(transaction.state.tokens) >= MOST_TOKENS:
        raise Refusal("limit", f"A scene holds at most {MOST_TOKENS} tokens. Remove one first.")
    token_id, scene = transaction.chance.new_id("token"), transaction.state.scene.id
    token = Token(id=token_id, scene=scene, fighter=fighter.id, at=at, elevation=elevation, hidden=hidden, size=size)
    fighter = replace(transaction.state.fighter(token), bearing=None)
    if (alone := unattached(fighter.state)) != fighter.state and not bearings.in_play(transaction.state, fighter):
        fighter = replace(fighter, state=alone)
    transaction.put(token, fighter)
    return token


def editable(transaction: Transaction, do: TokenEdit) -> Token:
    """Raises a Refusal unless the sender may make this edit now."""
    state = transaction.state
    token = own_token(state, transaction.audience, do.token)
    if not transaction.audience.is_gm:
        if kept := [name for name, value in asdict(do).items() if value is not UNSET and name not in _PLAYERS_MAY_EDIT]:
            raise Refusal("forbidden", f"Only the GM can change a token's “{kept[0]}”.")
        if state.combat and do != TokenEdit(token=do.token, icon=do.icon):
            raise Refusal("forbidden", "During a combat only the GM can change a fighter.")
    return token


def edit(transaction: Transaction, do: TokenEdit) -> None:
    state, token = transaction.state, editable(transaction, do)
    placed = with_given(token, do, "hidden", "elevation", "size")
    if placed.size != token.size:
        require_on_board(state, placed.at, placed.size)
        if newly_split(state, state.with_documents({(Token, token.id): placed}, state.seq)):
            (at,) = free_cells(state, token.at, 1, placed.size, past_hidden=True, mover=token.id)
            placed = replace(placed, at=at)
    revise(transaction, state.fighter(token), do, [placed])


def revise(transaction: Transaction, was: FighterDocument, do: TokenEdit | FighterEdit, placed: list[Token]) -> None:
    """`placed` are the fighter's tokens, as they are to be."""
    state = transaction.state
    if do.owner is not UNSET and do.owner != was.owner:
        _require_seat(transaction, do.owner)
    fighter = with_given(was, do, "name", "owner", "side", "notes", "icon")
    fighter = replace(
        fighter,
        name=fighter.name.strip(),
        side=fighter.side.strip(),
        alias=was.alias if do.alias is UNSET else (do.alias or "").strip(),
        sheet=was.sheet if do.sheet is UNSET else edited(state.rules, was.sheet, do.sheet, do.base),
    )
    joins = do.side is UNSET and _leaves_the_foes(transaction, was, fighter, placed)
    fighter = replace(fighter, side=PARTY) if joins else fighter
    # A player may have had a car since before cars were objects, and keeps it.
    if fighter.owner != was.owner or not state.rules.is_object(was.sheet):
        _require_playable(transaction, fighter)
    altered = any(token != state.get(Token, token.id) for token in placed)
    # The rules see no name, note or seat, so those can change in the middle of an exchange.
    matters = altered or (fighter.sheet, fighter.side) != (was.sheet, was.side)
    require_free(transaction, *(placed if matters else []))
    transaction.put(fighter, *placed)
    seat = state.get(Seat, fighter.owner or "")
    given = not altered and fighter != was == replace(
        fighter, owner=was.owner, side=was.side if joins else fighter.side
    )
    transaction.play(f"Give {fighter.name} to {seat.name}" if seat and given else f"Edit {fighter.name}")
    if matters:
        settle(transaction)


def edited(rules: Rules, now: Data, sheet: Data, base: Data | UnsetType) -> Data:
    """The sheet after an edit. With a `base`, what someone else has changed since then stays. Raises a Refusal."""
    mine = rules.read_sheet(sheet)
    if base is UNSET:
        return mine
    return rules.read_sheet(merged(rules.read_sheet(base, "base"), mine, rules.read_sheet(now)))


def _leaves_the_foes(transaction: Transaction, was: FighterDocument, now: FighterDocument, placed: list[Token]) -> bool:
    """One who is handed to a player does, unless that would call off a duel, or upset an open exchange."""
    state = transaction.state.live
    if was.owner or not now.owner or was.side != FOES:
        return False
    try:
        require_free(transaction, *placed)
    except Refusal:
        return False
    if any(state.in_combat(token) for token in placed):
        fight = state.reading
        rivals = (each for each in fight.combatants if each.side == FOES and not fight.gone(each))
        return any(state.tokens[each.id].fighter != was.id for each in rivals)
    others = [each for each in state.all(FighterDocument).values() if each.id != was.id]
    sides = {each.side for each in others if not state.rules.is_object(each.sheet)}
    return sides != {PARTY}


def move(transaction: Transaction, do: TokenMove) -> None:
    state = transaction.state
    token = own_token(state, transaction.audience, do.token)
    require_on_board(state, do.to, token.size)
    if state.combat and not transaction.audience.is_gm:
        combat.act(transaction, CombatAct(action=MOVE.id, token=token.id, to=do.to))
        return
    require_free(transaction, token)
    if transaction.audience.is_gm:
        transaction.put(replace(token, at=clear_of_walls(state, token, do.to)))
    else:
        transaction.put(replace(token, at=_walk(transaction, token, do.to)))
    transaction.play(f"Move {state.fighter(token).name}")
    settle(transaction)


def delete(transaction: Transaction, do: TokenDelete) -> None:
    token = own_token(transaction.state, transaction.audience, do.token)
    transaction.play(f"Delete {transaction.state.fighter(token).name}")
    take_off(transaction, [token], keep_fighters=do.keep_fighter)


def take_off(transaction: Transaction, tokens: list[Token], *, keep_fighters: bool) -> None:
    require_free(transaction, *tokens)
    if _rules_can_run(transaction):
        exchanges.begin(transaction, Marshal(change="remove", fighters=tuple(t.id for t in tokens)), rerunnable=False)
    transaction.remove(*tokens)
    bearings.remember(transaction, tokens)
    placed = {token.fighter for token in transaction.state.all(Token).values()}
    transaction.remove(
        *(transaction.state.fighter(token) for token in tokens if not (keep_fighters or token.fighter in placed))
    )


def give_orders(transaction: Transaction, do: TokenOrders) -> None:
    token = own_token(transaction.state, transaction.audience, do.token)
    if do.physical is True and not transaction.state.controls.physical_dice:
        raise Refusal("forbidden", "The GM has not allowed physical dice at this table.")
    if do.turn_shown is not UNSET and not transaction.audience.is_gm:
        raise Refusal("forbidden", "Only the GM decides whose turn is shown.")
    transaction.put(with_given(transaction.state.orders(token), do, "defend", "physical", "turn_shown"))
    transaction.label = "Standing orders"


def settle(transaction: Transaction) -> None:
    """Let the rules end what the change has made impossible, such as a hold at a distance."""
    if transaction.has_played and _rules_can_run(transaction):
        exchanges.begin(transaction, Marshal(change="settle"))


def _rules_can_run(transaction: Transaction) -> bool:
    return transaction.state.shown and not (transaction.state.prompt or transaction.state.draft)


def _walk(transaction: Transaction, token: Token, to: Cell) -> Cell:
    """Outside a combat a player goes any distance, but not through walls or over ground that they have not seen.

    Gives where the walk ends, which is at a door if that has been shut since they saw it.
    """
    state = transaction.state
    if to == token.at or not (state.walls or inputs_of(state, token.id).uncharted):
        return to
    fight = standstill_of(state, token.id)
    mover = fight.fighters[token.id]
    way = fight.board.walk(mover, to)
    if way and may_be_surprised(state, token.id):
        way = as_far_as_it_goes(fight, mover, way, state.terrain)
    if not way:
        raise Refusal("illegal", f"{mention(token.id)} knows no way there.")
    if not token.hidden:
        transaction.trails.append(Trail(token.id, (token.at, *way)))
    return way[-1]


def _require_playable(transaction: Transaction, fighter: FighterDocument) -> None:
    if fighter.owner and transaction.state.rules.is_object(fighter.sheet):
        raise Refusal("illegal", f"{fighter.name} would be an object, which no player can play.")


def _require_seat(transaction: Transaction, seat: str | None) -> None:
    if seat is not None and transaction.state.get(Seat, seat) is None:
        raise Refusal("not-found", "There is no such seat to own the token.")


def _numbered(name: str, taken: set[str]) -> str:
    stem = stem_of(name)
    return next(numbered for number in count(2) if (numbered := f"{stem} {number}") not in taken)

"""Commands on tokens and their fighters."""

from msgspec import UNSET
from msgspec.structs import asdict, replace

from fracas_rules.interface import MOVE, Standstill, mention, plain
from fracas_schema.board_commands import FighterEdit
from fracas_schema.commands import CombatAct, TokenCreate, TokenDelete, TokenEdit, TokenMove, TokenOrders
from fracas_schema.documents import Fighter, Seat, Token
from fracas_schema.exchanges import Marshal
from fracas_schema.journal import Trail
from fracas_schema.values import Cell, Data, Refusal
from fracas_server.table import combat, exchanges
from fracas_server.table.audience import own_token
from fracas_server.table.guards import require_free, require_on_board, with_given
from fracas_server.table.sight import inputs_of
from fracas_server.table.work import Work

MOST_TOKENS = 500
MOST_FIGHTERS = 2000
PARTY, FOES = "Party", "Foes"
_PLAYERS_MAY_EDIT = {"token", "name", "sheet"}


def create(work: Work, do: TokenCreate) -> None:
    require_free(work)
    require_on_board(work.state, do.at, do.size)
    _require_seat(work, do.owner)
    fighter = new_fighter(
        work, name=do.name, sheet=do.sheet or {}, side=do.side, owner=do.owner, alias=do.alias or "", notes=do.notes
    )
    work.created = place(work, fighter, do.at, size=do.size, hidden=do.hidden, elevation=do.elevation).id
    work.play(f"Create {fighter.name}")


def new_fighter(
    work: Work,
    *,
    name: str,
    sheet: Data,
    side: str | None = None,
    owner: str | None = None,
    alias: str = "",
    notes: str = "",
) -> Fighter:
    work.require_room(Fighter, MOST_FIGHTERS, "fighters")
    rules = work.state.rules
    fighter = Fighter(
        id=work.chance.new_id("fighter"),
        name=name.strip(),
        side=(side or (PARTY if owner else FOES)).strip(),
        sheet=rules.read_sheet(sheet),
        state=plain(rules.ruleset.state()),
        owner=owner,
        alias=alias.strip(),
        notes=notes,
    )
    work.put(fighter)
    return fighter


def place(
    work: Work, fighter: Fighter, at: Cell, *, size: int = 1, hidden: bool = False, elevation: float = 0.0
) -> Token:
    if len(work.state.tokens) >= MOST_TOKENS:
        raise Refusal("limit", f"A scene holds at most {MOST_TOKENS} tokens. Remove one first.")
    token_id, scene = work.chance.new_id("token"), work.state.scene.id
    token = Token(id=token_id, scene=scene, fighter=fighter.id, at=at, elevation=elevation, hidden=hidden, size=size)
    work.put(token)
    return token


def edit(work: Work, do: TokenEdit) -> None:
    state = work.state
    token = own_token(state, work.audience, do.token)
    if not work.audience.is_gm:
        if kept := [name for name, value in asdict(do).items() if value is not UNSET and name not in _PLAYERS_MAY_EDIT]:
            raise Refusal("forbidden", f"Only the GM can change a token's “{kept[0]}”.")
        if state.combat:
            raise Refusal("forbidden", "During a combat only the GM can change a fighter.")
    placed = with_given(token, do, "hidden", "elevation", "size")
    if placed.size != token.size:
        require_on_board(state, placed.at, placed.size)
    revise(work, state.fighter(token), do, [placed])


def revise(work: Work, was: Fighter, do: TokenEdit | FighterEdit, placed: list[Token]) -> None:
    """`placed` are the fighter's tokens, as they are to be."""
    state = work.state
    if do.owner is not UNSET and do.owner != was.owner:
        _require_seat(work, do.owner)
    fighter = with_given(was, do, "name", "owner", "side", "notes")
    fighter = replace(
        fighter,
        name=fighter.name.strip(),
        side=fighter.side.strip(),
        alias=was.alias if do.alias is UNSET else (do.alias or "").strip(),
        sheet=was.sheet if do.sheet is UNSET else state.rules.read_sheet(do.sheet),
    )
    altered = any(token != state.get(Token, token.id) for token in placed)
    # The rules see no name, note or seat, so those can change in the middle of an exchange.
    matters = altered or (fighter.sheet, fighter.side) != (was.sheet, was.side)
    require_free(work, *(placed if matters else []))
    work.put(fighter, *placed)
    seat = state.get(Seat, fighter.owner or "")
    given = not altered and fighter != was == replace(fighter, owner=was.owner)
    work.play(f"Give {fighter.name} to {seat.name}" if seat and given else f"Edit {fighter.name}")
    if matters:
        settle(work)


def move(work: Work, do: TokenMove) -> None:
    state = work.state
    token = own_token(state, work.audience, do.token)
    require_on_board(state, do.to, token.size)
    if state.combat and not work.audience.is_gm:
        combat.act(work, CombatAct(action=MOVE.id, token=token.id, to=do.to))
        return
    require_free(work, token)
    if not work.audience.is_gm:
        _walk(work, token, do.to)
    work.put(replace(token, at=do.to))
    work.play(f"Move {state.fighter(token).name}")
    settle(work)


def delete(work: Work, do: TokenDelete) -> None:
    token = own_token(work.state, work.audience, do.token)
    work.play(f"Delete {work.state.fighter(token).name}")
    take_off(work, [token], keep_fighters=do.keep_fighter)


def take_off(work: Work, tokens: list[Token], *, keep_fighters: bool) -> None:
    require_free(work, *tokens)
    if _rules_can_run(work):
        exchanges.begin(work, Marshal(change="remove", fighters=tuple(t.id for t in tokens)), rerunnable=False)
    work.remove(*tokens)
    placed = {token.fighter for token in work.state.all(Token).values()}
    work.remove(*(work.state.fighter(token) for token in tokens if not (keep_fighters or token.fighter in placed)))


def give_orders(work: Work, do: TokenOrders) -> None:
    token = own_token(work.state, work.audience, do.token)
    if do.physical is True and not work.state.controls.physical_dice:
        raise Refusal("forbidden", "The GM has not allowed physical dice at this table.")
    work.put(with_given(work.state.orders(token), do, "defend", "physical"))
    work.label = "Standing orders"


def settle(work: Work) -> None:
    """Let the rules end what the change has made impossible, such as a hold at a distance."""
    if work.has_played and _rules_can_run(work):
        exchanges.begin(work, Marshal(change="settle"))


def _rules_can_run(work: Work) -> bool:
    return work.state.shown and not (work.state.prompt or work.state.draft)


def _walk(work: Work, token: Token, to: Cell) -> None:
    """Outside a combat a player goes any distance, but not through walls or over ground that they have not seen."""
    inputs = inputs_of(work.state, token.id)
    if to == token.at or not (work.state.terrain.barriers or inputs.uncharted):
        return
    fight = Standstill(work.state.rules, inputs)
    way = fight.board.walk(fight.fighters[token.id], to)
    if way is None:
        raise Refusal("illegal", f"{mention(token.id)} knows no way there.")
    if not token.hidden:
        work.trails.append(Trail(token.id, (token.at, *way)))


def _require_seat(work: Work, seat: str | None) -> None:
    if seat is not None and work.state.get(Seat, seat) is None:
        raise Refusal("not-found", "There is no such seat to own the token.")

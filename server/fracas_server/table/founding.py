"""The entries that the host makes: a new table's first, and those that rename it or put it away."""

from msgspec.structs import replace

from fracas_rules.interface import find_ruleset
from fracas_schema.cards import Card
from fracas_schema.commands import CombatStart, TableCreate, TokenCreate
from fracas_schema.documents import ONLY, Controls, Scene, Seat, Settings
from fracas_schema.journal import Entry
from fracas_schema.values import FOES, PARTY, Refusal
from fracas_server.table.chance import Chance
from fracas_server.table.commands import claims, combat
from fracas_server.table.commands.board import tokens
from fracas_server.table.library import Library
from fracas_server.table.showcase import furnish
from fracas_server.table.state import TableState
from fracas_server.table.transaction import Handled, Transaction
from fracas_server.table.visibility.audience import GM_SEAT, PLAYER_LINK, SPECTATOR_LINK, THE_TABLE, Audience

BY_THE_HOST = "host "
"""How the journal's key for such a later command begins."""


class _NoPast:
    def entry(self, seq: int) -> Entry:
        raise LookupError(seq)

    def live_card(self, card_id: str) -> Card | None:
        return None

    def library(self) -> Library:
        raise LookupError("A table that is being made has no library")


def found(table_id: str, do: TableCreate, chance: Chance) -> Handled:
    """Raises a Refusal if there is no such rule set."""
    ruleset = find_ruleset(do.rules)
    if do.demo and do.showcase:
        raise Refusal("invalid", "A table starts with the demo or with the showcase, but not both.")
    transaction = Transaction(TableState(table_id, 0, {}), Audience("gm", GM_SEAT), chance, _NoPast())
    scene = Scene(id=chance.new_id("scene"), name="The board", grid=ruleset.grid)
    transaction.put(
        Settings(id=ONLY, rules=ruleset.id, scene=scene.id, values=dict(ruleset.new_table)),
        Controls(id=ONLY, name=do.name.strip()),
        Seat(id=GM_SEAT, name="GM", role="gm"),
        scene,
    )
    for link in (GM_SEAT, PLAYER_LINK, SPECTATOR_LINK):
        transaction.give_key(link)
    if do.demo:
        column, row = scene.grid.columns // 2, scene.grid.rows // 2
        for fighter, side, at in zip(ruleset.demo, (PARTY, FOES), (column - 1, column), strict=True):
            tokens.create(transaction, TokenCreate(name=fighter.name, at=(at, row), sheet=fighter.sheet, side=side))
        combat.start(transaction, CombatStart())
    elif do.showcase:
        furnish(transaction)
    # The table's making is not play: undo stops short of it.
    transaction.kind, transaction.label = "aside", "The table is made"
    handled = transaction.finish("found")
    return replace(handled, entry=replace(handled.entry, created=table_id))


def relisted(
    state: TableState, command_id: str, chance: Chance, name: str | None, archived: bool | None, *, anew: bool = False
) -> Handled:
    """None leaves that as it is. A table that begins `anew`, as a copy does, has nobody waiting to be let in."""
    transaction, was = Transaction(state, THE_TABLE, chance, _NoPast()), state.controls
    now = replace(was, name=(name or was.name).strip(), archived=was.archived if archived is None else archived)
    transaction.put(now)
    if anew:
        claims.drop(transaction)
    transaction.kind, transaction.label = "aside", "The host changes the table's listing"
    return transaction.finish(BY_THE_HOST + command_id)

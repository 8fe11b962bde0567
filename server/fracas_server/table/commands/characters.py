"""The characters that players own: proposing one or a change to one, the GM's answer, and their notes."""

from msgspec import UNSET
from msgspec.structs import replace

from fracas_rules.interface import Rules
from fracas_schema.commands import (
    CharacterAdmit,
    CharacterDrop,
    CharacterNotes,
    CharacterPropose,
    FighterEdit,
    TokenEdit,
    TokenPortrait,
)
from fracas_schema.documents import Bearing, FighterDocument, Notebook, Proposal, Seat, Token, Written
from fracas_schema.values import PARTY, Refusal
from fracas_server.importers.files import uploaded
from fracas_server.importers.uploads import character_in, portrait_in
from fracas_server.table.commands.board import imports, roster, scenes, tokens
from fracas_server.table.guards import require_free
from fracas_server.table.sheets import proposals
from fracas_server.table.sheets.merging import written
from fracas_server.table.sheets.wording import as_line, changes
from fracas_server.table.state import TableState
from fracas_server.table.transaction import Transaction
from fracas_server.table.visibility.audience import EVERY_GM, own_token

_MOST_LINES = 200


def edit(transaction: Transaction, do: TokenEdit) -> None:
    """`token.edit`, of which a player's makes a card or waits for a GM."""
    if transaction.audience.is_gm:
        tokens.edit(transaction, do)
        return
    was = transaction.state.fighter(tokens.editable(transaction, do))
    if transaction.state.controls.approve_changes:
        _propose_change(transaction, was, CharacterPropose(name=do.name, sheet=do.sheet, base=do.base, icon=do.icon))
    else:
        tokens.edit(transaction, do)
        _tell_of_change(transaction, was)


def portrait(transaction: Transaction, do: TokenPortrait) -> None:
    was = transaction.state.fighter(own_token(transaction.state, transaction.audience, do.token))
    if transaction.audience.is_gm:
        imports.portrait(transaction, do)
    elif transaction.state.controls.approve_changes:
        _propose_change(transaction, was, CharacterPropose(portrait=do.upload))
    else:
        imports.portrait(transaction, do)
        _tell_of_change(transaction, was)


def propose(transaction: Transaction, do: CharacterPropose) -> None:
    state, audience = transaction.state, transaction.audience
    if do.token is None:
        _propose_character(transaction, do)
    elif do.upload is not None or do.size is not UNSET:
        raise Refusal("invalid", "Only a new character takes an “upload” or a “size”.")
    elif audience.is_gm:
        raise Refusal("illegal", "A GM needs no approval: change the token with token.edit.")
    else:
        _propose_change(transaction, state.fighter(own_token(state, audience, do.token)), do)


def admit(transaction: Transaction, do: CharacterAdmit) -> None:
    state = transaction.state
    proposal = proposals.find(state, transaction.audience, do.proposal)
    transaction.remove(proposal)
    player, wanted = state.all(Seat)[proposal.seat], proposals.outcome(state, proposal)
    was = state.get(FighterDocument, proposal.fighter or "")
    if was is None:
        _bring_in(transaction, proposal, player.id)
        _tell(transaction, player.id, f"{wanted.name} is admitted, for {player.name} to play", "check")
        return
    placed = [token for token in state.all(Token).values() if token.fighter == was.id]
    edited = FighterEdit(fighter=was.id, name=wanted.name, sheet=wanted.sheet, icon=wanted.icon)
    tokens.revise(transaction, replace(was, portrait=wanted.portrait), edited, placed)
    lines = _lines(state.rules, written(was), wanted)
    _tell(transaction, player.id, f"{player.name}’s change to {was.name} is approved", "check", lines)
    transaction.play(f"Approve the change to {was.name}")


def drop(transaction: Transaction, do: CharacterDrop) -> None:
    """What a GM sends back stays with its player, who may have spent an evening on it."""
    proposal = proposals.find(transaction.state, transaction.audience, do.proposal)
    transaction.label = "Drop a proposal"
    if proposal.seat == transaction.audience.seat:
        transaction.remove(proposal)
        return
    transaction.put(replace(proposal, returned=do.reason.strip()))
    what = f"The change to {proposal.base.name}" if proposal.base else proposal.wanted.name
    player = transaction.state.all(Seat)[proposal.seat]
    _tell(transaction, player.id, f"{what} is sent back to {player.name}", "cross", (do.reason.strip(),))


def write_notes(transaction: Transaction, do: CharacterNotes) -> None:
    fighter = transaction.state.fighter(own_token(transaction.state, transaction.audience, do.token))
    if do.base is not None and notes_of(transaction.state, fighter) not in (do.base, do.text):
        raise Refusal("stale", "These notes have been changed on another screen since you began.")
    transaction.put(Notebook(id=fighter.id, text=do.text))
    transaction.label = "Notes"


def notes_of(state: TableState, fighter: FighterDocument) -> str:
    notebook = state.get(Notebook, fighter.id)
    return notebook.text if notebook else ""


def _propose_character(transaction: Transaction, do: CharacterPropose) -> None:
    state, seat = transaction.state, transaction.audience.seat or ""
    earlier = _waiting(transaction, None)
    start = Proposal(id="", seat=seat, at=0, wanted=Written(name="", sheet={}))
    if do.upload is not None:
        found = character_in(transaction.files, do.upload, state.rules)
        transaction.pictures += [found.portrait] if found.portrait else []
        wanted = Written(
            name=found.name, sheet=found.sheet, portrait=found.portrait.id if found.portrait else None, icon=found.icon
        )
        start = replace(
            start, wanted=wanted, state=found.state, size=found.size, notes=found.notes, warnings=found.warnings
        )
    elif do.keep and earlier:
        start = earlier
    wanted, size = _edited(transaction, start.wanted, do), start.size if do.size is UNSET else do.size
    if not wanted.name:
        raise Refusal("invalid", "A new character needs a “name”, or an “upload” that has one.")
    proposal = _sent(transaction, replace(start, wanted=wanted, size=size), earlier)
    if transaction.audience.is_gm:
        _bring_in(transaction, proposal, None)
    else:
        transaction.put(proposal)


def _propose_change(transaction: Transaction, fighter: FighterDocument, do: CharacterPropose) -> None:
    """It is added to the change that is already waiting."""
    earlier, now = _waiting(transaction, fighter.id), written(fighter)
    wanted = _edited(transaction, proposals.outcome(transaction.state, earlier) if earlier else now, do)
    proposal = Proposal(id="", seat=transaction.audience.seat or "", at=0, wanted=wanted, fighter=fighter.id, base=now)
    proposal = _sent(transaction, proposal, earlier)
    if wanted == now:
        transaction.created = None
    else:
        transaction.put(proposal)


def _waiting(transaction: Transaction, fighter: str | None) -> Proposal | None:
    own = proposals.known_to(transaction.state, transaction.audience)
    return next((p for p in reversed(own) if (p.seat, p.fighter) == (transaction.audience.seat, fighter)), None)


def _sent(transaction: Transaction, proposal: Proposal, earlier: Proposal | None) -> Proposal:
    """It gets a new id, so that a GM never admits more than they have read."""
    transaction.remove(earlier)
    transaction.label, transaction.created = "A proposal", transaction.chance.new_id("proposal")
    return replace(proposal, id=transaction.created, at=transaction.chance.now, returned=None)


def _edited(transaction: Transaction, start: Written, do: CharacterPropose) -> Written:
    rules = transaction.state.rules
    wanted = Written(
        name=start.name if do.name is UNSET else do.name.strip(),
        sheet=rules.read_sheet(start.sheet)
        if do.sheet is UNSET
        else tokens.edited(rules, start.sheet, do.sheet, do.base),
        icon=start.icon if do.icon is UNSET else do.icon,
        portrait=start.portrait if do.portrait is UNSET else _picture(transaction, do.portrait),
    )
    if rules.is_object(wanted.sheet):
        raise Refusal("illegal", f"{wanted.name or 'That'} would be an object, which no player can play.")
    return wanted


def _picture(transaction: Transaction, upload: str | None) -> str | None:
    if upload is None:
        return None
    transaction.pictures.append(portrait_in(uploaded(transaction.files, upload)))
    return transaction.pictures[-1].id


def _bring_in(transaction: Transaction, proposal: Proposal, owner: str | None) -> None:
    require_free(transaction)
    wanted, state = proposal.wanted, transaction.state
    fighter = tokens.new_fighter(transaction, name=wanted.name, sheet=wanted.sheet, side=PARTY, owner=owner)
    fighter = replace(fighter, state=fighter.state | proposal.state, portrait=wanted.portrait, icon=wanted.icon)
    transaction.put(fighter, *([Notebook(id=fighter.id, text=proposal.notes)] if proposal.notes else []))
    roster.line_up(transaction, [(fighter, Bearing(size=proposal.size))], scenes.meeting_place(state))
    transaction.play(f"Admit {wanted.name}")


def _tell_of_change(transaction: Transaction, was: FighterDocument) -> None:
    now = transaction.state.all(FighterDocument)[was.id]
    if lines := _lines(transaction.state.rules, written(was), written(now)):
        _tell(transaction, transaction.audience.seat or "", f"{transaction.speaker} changes {was.name}", "info", lines)


def _lines(rules: Rules, old: Written, new: Written) -> tuple[str, ...]:
    lines = [as_line(change) for change in changes(rules, old, new)]
    return (*lines[:_MOST_LINES], *([f"And {len(lines) - _MOST_LINES} more"] if len(lines) > _MOST_LINES else []))


def _tell(transaction: Transaction, seat: str, text: str, icon: str, lines: tuple[str, ...] = ()) -> None:
    """Between one player and the GMs."""
    player = transaction.state.all(Seat)[seat].name if transaction.audience.is_gm else None
    transaction.announce(
        "note",
        text,
        lines=tuple(line for line in lines if line),
        icon=icon,
        privacy="whisper" if player else "gm",
        addressee=player,
        readers=(seat, EVERY_GM),
    )

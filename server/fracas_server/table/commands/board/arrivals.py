"""Imported fighters join the roster, and those whom it already has are known by name."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from fracas_schema.commands import ImportApply, ImportChoices
from fracas_schema.documents import Bearing, FighterDocument, Token
from fracas_schema.values import FOES, NEUTRAL, PARTY, Data, Refusal
from fracas_server.counting import counted
from fracas_server.importers.names import Numbering, same_name, stem_of
from fracas_server.importers.rosters.roster import ReadRow, Roster, RosterFighter
from fracas_server.table.commands.board import bearings, roster, tokens
from fracas_server.table.guards import require_free, require_on_board
from fracas_server.table.state import TableState
from fracas_server.table.transaction import Transaction

Existing = Literal["update", "add", "keep"]

_ARMS = frozenset(("weapon", "weapons"))


class Arrival(Struct, frozen=True):
    fighter: RosterFighter
    """With the name and the sheet that they are to have."""
    namesake: FighterDocument | None
    """The roster's fighter of the name that the file gives."""


class Casting(NamedTuple):
    """Who a scene's token is."""

    fighter: FighterDocument | None = None
    copied: bool = False
    """The token is another of that kind, with the same sheet and no wounds."""


def what_becomes_of_namesakes(found: Roster, choices: ImportChoices | None) -> Existing:
    return "add" if choices is None else choices.existing or ("add" if found.source.crowd else "update")


def arrivals(state: TableState, found: Roster, existing: Existing) -> Iterator[tuple[ReadRow, list[Arrival]]]:
    """For each row, in order. A skipped one claims no name and no fighter."""
    known = _by_name(state.all(FighterDocument).values())
    numbering = Numbering(each.name for each in state.all(FighterDocument).values())
    for entry in found.entries:
        made = []
        for fighter in entry.fighters:
            alike = [] if entry.skipped else known.get(same_name(fighter.name), [])
            namesake = alike.pop(0) if alike else None
            if namesake and existing != "add":
                sheet = (
                    _updated(state, namesake.sheet, fighter.sheet, entry, found)
                    if existing == "update"
                    else namesake.sheet
                )
                fighter = replace(fighter, name=namesake.name, sheet=sheet)
            elif existing == "add" and not entry.skipped and (len(entry.fighters) > 1 or found.source.crowd):
                rename = numbering.numbered if len(entry.fighters) > 1 else numbering.distinct
                fighter = replace(fighter, name=rename(fighter.name))
            made.append(Arrival(fighter, namesake))
        yield entry, made


def add_roster(transaction: Transaction, found: Roster, do: ImportApply) -> None:
    state, existing = transaction.state, what_becomes_of_namesakes(found, do.choices)
    require_free(transaction)
    if do.at is not None:
        require_on_board(state, do.at)
    # "foes" would otherwise be a side of its own, and fight the "Foes".
    known = (PARTY, FOES, NEUTRAL, *sorted({each.side for each in state.all(FighterDocument).values()}))
    sides = {same_name(side): side for side in known}
    here = {token.fighter for token in state.tokens.values()}
    waiting: list[tuple[FighterDocument, Bearing]] = []
    updated, added, hurt = set(), 0, False
    for entry, made in arrivals(state, found, existing):
        for each, namesake in () if entry.skipped else ((one.fighter, one.namesake) for one in made):
            side = each.side if namesake and existing != "add" else each.side or do.side
            side = side if side is None or side in known else sides.setdefault(same_name(side), side)
            if namesake is None or existing == "add":
                fighter = _add(transaction, each, side)
                bearing = Bearing(hidden=each.hidden or do.hidden, size=entry.size)
                added, hurt = added + 1, hurt or each.state is not None
            else:
                fighter = namesake if existing == "keep" else _revised(namesake, each, side, found.source.foreign)
                if fighter != namesake:
                    if fighter.owner and state.rules.is_object(fighter.sheet):
                        raise Refusal("illegal", f"The file makes {fighter.name} an object, but a player has them.")
                    transaction.put(fighter)
                    updated.add(fighter.id)
                if fighter.id in here or not do.place:
                    continue
                last = bearings.bearing_of(state, namesake)
                bearing = replace(last, hidden=last.hidden or each.hidden or do.hidden)
            waiting.append((fighter, bearing))
    require_free(transaction, *(token for token in state.all(Token).values() if token.fighter in updated))
    if not (waiting or updated):
        raise Refusal("illegal", "Nothing was imported: the roster has them all, just as they are in the file.")
    if do.place:
        roster.line_up(transaction, waiting, do.at)
    for fighter, bearing in () if do.place else waiting:
        bearings.keep(transaction, fighter, bearing)
    transaction.created = None
    transaction.play(
        f"{'Import' if added or not updated else 'Update'} {counted(added or len(updated) or len(waiting), 'fighter')}"
    )
    if hurt or updated & here:
        tokens.settle(transaction)


def cast(state: TableState, names: Sequence[str]) -> list[Casting]:
    """For each token of an imported scene.

    A name that the scene has once is that fighter. Several "Orc" tokens are the roster's orcs who stand on no scene,
    and then more of their kind.
    """
    fighters = state.all(FighterDocument).values()
    exact, kinds = _by_name(fighters), _by_name(fighters, stems=True)
    placed = {token.fighter for token in state.all(Token).values()}
    spelt = [same_name(name) for name in names]
    used = {exact[name][0].id for name in spelt if name in exact and spelt.count(name) == 1}
    castings = []
    for name in spelt:
        kind = exact.get(name, []) + kinds.get(stem_of(name), [])
        free = next((each for each in kind if each.id not in used and (each.owner or each.id not in placed)), None)
        if name in exact and spelt.count(name) == 1:
            castings.append(Casting(exact[name][0]))
        elif free and (name == stem_of(name) or name in exact):
            used.add(free.id)
            castings.append(Casting(free))
        else:
            castings.append(Casting(kind[0], copied=True) if kind else Casting())
    return castings


def _by_name(fighters: Iterable[FighterDocument], *, stems: bool = False) -> dict[str, list[FighterDocument]]:
    """Of several with one name, a player's comes first."""
    found: dict[str, list[FighterDocument]] = {}
    for fighter in sorted(fighters, key=lambda each: (each.owner is None, len(each.name), each.name, each.id)):
        name = same_name(fighter.name)
        found.setdefault(stem_of(name) if stems else name, []).append(fighter)
    return found


def _updated(state: TableState, old: Data, new: Data, entry: ReadRow, found: Roster) -> Data:
    """A field for which the file has no column stays, such as a power that was added here."""
    fields = entry.fields | (set() if found.source.foreign else entry.headed)
    fields |= _ARMS if fields & _ARMS else set()
    if "powers" in fields - entry.headed:
        # They come of a list of spells, which says nothing of any other power.
        listed = {same_name(each["name"]) for each in new["powers"]}
        others = [each for each in old.get("powers", ()) if same_name(each["name"]) not in listed]
        new = new | {"powers": [*others, *new["powers"]]}
    with suppress(Refusal):
        return state.rules.read_sheet(old | {name: value for name, value in new.items() if name in fields})
    return new


def _revised(was: FighterDocument, new: RosterFighter, side: str | None, foreign: bool) -> FighterDocument:
    """Wounds, the owner and the portrait stay. So do the side and the notes, unless the GM wrote the file."""
    if foreign:
        return replace(was, sheet=new.sheet, notes=was.notes or new.notes)
    return replace(
        was, sheet=new.sheet, side=side or was.side, alias=new.alias or was.alias, notes=new.notes or was.notes
    )


def _add(transaction: Transaction, new: RosterFighter, side: str | None) -> FighterDocument:
    fighter = tokens.new_fighter(
        transaction, name=new.name, sheet=new.sheet, side=side, alias=new.alias, notes=new.notes
    )
    if new.state is not None:
        transaction.put(fighter := replace(fighter, state=new.state))
    return fighter

"""Which acts are play, and so follow from the play before them, and which are preparation, which stands by itself."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from fracas_schema import documents as d
from fracas_schema.journal import Change, Entry
from fracas_schema.values import FOES, PARTY
from fracas_server.table.history.timeline import Act, play_changes
from fracas_server.table.shelves import DocumentKey, key_of
from fracas_server.table.state import TableState

_WRITTEN = ("name", "side", "sheet", "owner", "alias", "notes", "portrait", "icon")


def play_among(state: TableState, acts: Sequence[Act]) -> set[int]:
    """The numbers of those that follow from a fight. `acts` are the latest that lead to `state`, oldest first.

    To move, hide or remove a token is play only if it takes part, or if its scene was not the one shown at first.
    """
    fighting = set(state.combat.tracker.places if state.combat else ())
    for change in (change for act in acts for change in act.entry.changes):
        if isinstance(change.before, d.Combat):
            fighting.update(change.before.tracker.places)
    fighting.update(token for act in acts for card in act.entry.cards for token in card.cast)
    shown, scenes = state.settings.scene, []
    for act in reversed(acts):
        scenes.append(shown := shown_before(act.entry, shown))
    return {
        act.seq
        for act, scene in zip(reversed(acts), scenes, strict=True)
        if is_play(act.entry, scene, fighting if scene == shown else None)
    }


def shown_before(entry: Entry, shown_after: str) -> str:
    return next((c.before.scene for c in entry.changes if isinstance(c.before, d.Settings)), shown_after)


def is_play(entry: Entry, shown: str, tokens: Collection[str] | None = None) -> bool:
    """If `tokens` are given, what is done to the others is not play."""
    changes = play_changes(entry)
    if entry.corrects or entry.exchange or any(map(_opens_play, changes)):
        return True
    return not any(map(_prepares, changes)) and any(_plays(change, shown, tokens) for change in changes)


def hands_over(entry: Entry) -> bool:
    """Whether the entry changed who plays a fighter, who may so have left the Foes, and nothing else."""
    match [change for change in play_changes(entry) if not isinstance(change.after, d.Explored)]:
        case [Change(before=d.FighterDocument() as before, after=d.FighterDocument() as after)]:
            joins = before.owner != after.owner and (before.side, after.side) == (FOES, PARTY)
            return replace(before, owner=after.owner, side=PARTY if joins else before.side) == after
    return False


def forgets(entry: Entry) -> bool:
    """Whether the entry changed the seats' memories and nothing else."""
    return {key_of(change)[0] for change in play_changes(entry)} == {d.Explored}


def show_the_same(old: Sequence[Act], new: Sequence[Act]) -> bool:
    """Whether the players see just the same ground in the new acts as in the old, and forget it at the same points."""
    forgetting = {act.seq for act in old if forgets(act.entry)}
    return forgetting <= {act.seq for act in new} and _sights(old) == _sights(new)


def _sights(acts: Sequence[Act]) -> dict[tuple[int, DocumentKey], object]:
    """What each act made of all that decides who sees which ground."""
    sights: dict[tuple[int, DocumentKey], object] = {}
    for act in acts:
        for change in act.entry.changes:
            old, new = change.before, change.after
            if isinstance(old or new, d.Token | d.Wall | d.Scene | d.Fog | d.Settings):
                sights[act.seq, key_of(change)] = new
            elif isinstance(new, d.FighterDocument) and new.owner != getattr(old, "owner", None):
                sights[act.seq, key_of(change)] = new.owner
    return sights


def _opens_play(change: Change) -> bool:
    """A scene is shown, or fighters enter a combat. Either may also change what is otherwise prepared."""
    match change.before, change.after:
        case d.Settings() as before, d.Settings() as after:
            return before.scene != after.scene
        case was, d.Combat() as combat:
            return not isinstance(was, d.Combat) or not combat.tracker.places.keys() <= was.tracker.places.keys()
    return False


def _prepares(change: Change) -> bool:
    """The rules may have tidied up after such a change, and that does not make it play."""
    match change.before, change.after:
        case d.FighterDocument() as before, d.FighterDocument() as after:
            return any(getattr(before, name) != getattr(after, name) for name in _WRITTEN)
        case d.Wall() as old, d.Wall() as new:
            return replace(old, door=new.door) != new
        case d.Token() as was, d.Token() as token:
            return was.size != token.size
        case None, d.FighterDocument() | d.Token():
            return True
    return isinstance(change.after or change.before, d.Settings | d.Scene | d.Wall | d.Zone)


def _plays(change: Change, shown: str, tokens: Collection[str] | None) -> bool:
    match change.before or change.after:
        case d.Token() as token:
            return token.scene == shown and (tokens is None or token.id in tokens)
        case d.Wall() as door:
            return door.scene == shown
    return isinstance(change.before or change.after, d.Combat | d.Prompt | d.CombatRecord)

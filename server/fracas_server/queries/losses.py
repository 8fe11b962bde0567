"""For the GM: what each character lost in a combat, as text to carry back to wherever the sheets are kept."""

import re
from collections.abc import Iterator

from fracas_schema.answers import FileAnswer
from fracas_schema.values import PARTY
from fracas_schema.views import SheetView, TokenView
from fracas_server.counting import counted
from fracas_server.queries.filenames import filename
from fracas_server.queries.log import Archive
from fracas_server.queries.replay import as_watched, find_fight
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import Audience

_POINTS = re.compile(r"(-?[0-9]+) of [0-9]+ ([a-z ]*[a-z])")
"""How a rule set that counts hit points gives a fighter's health."""
_GONE = {"broken": "Broken", "dropped": "Dropped", "taken": "Taken by another"}


def losses(state: TableState, archive: Archive, audience: Audience, fight: str | None) -> FileAnswer:
    """The characters are those who have a player or are in the Party. If none fought, all who did are listed."""
    summary = find_fight(state, audience, fight)
    first: dict[str, TokenView] = {}
    last: dict[str, TokenView] = {}
    for _, view in as_watched(state, archive, audience, summary.fight):
        for token_id in (*last, *(place.token for place in view.combat.order)) if view.combat else tuple(last):
            if token := view.tokens.get(token_id):
                first.setdefault(token_id, token)
                last[token_id] = token
    characters = [key for key, token in last.items() if token.owner or token.side == PARTY] or list(last)
    lines = [f"{state.controls.name}: losses {'in' if summary.over else 'after'} {counted(summary.rounds, 'round')}"]
    for key in sorted(characters, key=lambda key: last[key].name.casefold()):
        lost = list(_lost(first[key], last[key]))
        lines += ["", last[key].name, *(f"  {line}" for line in lost or ["Lost nothing"])]
    return FileAnswer(filename=filename(state.controls.name, "losses.txt"), text="\n".join(lines) + "\n")


def _lost(was: TokenView, now: TokenView) -> Iterator[str]:
    if was.sheet and now.sheet:
        yield from _health(was.sheet, now.sheet)
        yield from _gear(was.sheet, now.sheet)
    before = {each.label for each in was.conditions} | {was.out}
    states = dict.fromkeys((now.out, *(each.label for each in now.conditions)))
    if left := [each for each in states if each and each not in before]:
        yield f"Now: {', '.join(left)}"


def _health(was: SheetView, now: SheetView) -> Iterator[str]:
    old, new = _POINTS.match(was.health), _POINTS.match(now.health)
    if old and new:
        if change := int(old[1]) - int(new[1]):
            points = new[2].removesuffix("s") if abs(change) == 1 else new[2]
            yield f"{'Lost' if change > 0 else 'Regained'} {abs(change)} {points}, and has {now.health}"
        return
    if was.health != now.health:
        before, after = (each.health.partition(";")[0] for each in (was, now))
        yield f"{after} (before the fight: {before[:1].lower()}{before[1:]})"
    yield from (f"{wound.label} ({wound.detail})" for wound in now.wounds if wound not in was.wounds)


def _gear(was: SheetView, now: SheetView) -> Iterator[str]:
    weapons, powers = {each.name: each for each in was.weapons}, {each.name: each for each in was.powers}
    for weapon in now.weapons:
        old = weapons.get(weapon.name)
        if old and old.left is not None and weapon.left is not None and weapon.left != old.left:
            yield f"{weapon.name}: ammunition from {old.left} to {weapon.left}"
        if old and weapon.state in _GONE and weapon.state != old.state:
            yield f"{_GONE[weapon.state]}: {weapon.name}"
    for power in now.powers:
        had = powers[power.name].left if power.name in powers else None
        if had is not None and power.left is not None and power.left < had:
            yield f"{power.name}: used {had - power.left}, with {power.left} left"

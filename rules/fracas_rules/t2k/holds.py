"""Controlling hits, and how those in a hold rise and fall together."""

from fracas_rules.kit import Grip, Ref
from fracas_rules.t2k.book import Fight, Fighter
from fracas_rules.t2k.conditions import BROKEN, CONTROLLING, GRAPPLING, hits_needed
from fracas_rules.t2k.wounds import fall, has_both_legs


def hits(holder: Fighter, held: Fighter) -> int:
    grip = holder.grip_on(held)
    return grip.strength if grip else 0


def controls(holder: Fighter, held: Fighter) -> bool:
    return holder.grip_on(held, CONTROLLING) is not None


def tighten(fight: Fight, holder: Fighter, held: Fighter, more: int, part: str | None = None) -> None:
    needed = hits_needed(fight.book, held)
    total = min(needed, hits(holder, held) + more)
    fight.seize(holder, held, CONTROLLING if total == needed else GRAPPLING, total, part=part)
    _tell_hits(fight, held, total)
    fight.effect(held, "held")
    if total == needed:
        fight.effect(held, "controlled")
        let_go_of_everyone(fight, held)
    _go_down_together(fight, holder, held)


def loosen(fight: Fight, holder: Fighter, held: Fighter, fewer: int) -> None:
    """Hits stop at what control needs, so losing any ends control."""
    if left := max(0, hits(holder, held) - fewer):
        fight.seize(holder, held, GRAPPLING, left)
    else:
        fight.let_go(holder, held)
    _tell_hits(fight, held, left)


def let_go_of_everyone(fight: Fight, holder: Fighter) -> None:
    for held in fight.fighters.values():
        if fight.let_go(holder, held):
            fight.say(f"{holder} no longer holds {held}")


def part(fight: Fight, one: Fighter, other: Fighter) -> None:
    """End the holds that two fighters have on each other."""
    if fight.let_go(one, other) | fight.let_go(other, one):
        fight.say(BROKEN.format(holder=one, held=other))


def get_up(fight: Fight, fighter: Fighter) -> None:
    """Those in a hold with the fighter rise too. A hold with one who cannot is broken."""
    fighter.state.prone = False
    for other in fight.fighters.values():
        if other.state.prone and (hits(fighter, other) or hits(other, fighter)):
            if has_both_legs(fight.book, other):
                fight.say(f"{other} comes up too, still in the hold")
                get_up(fight, other)
            else:
                part(fight, fighter, other)


def _go_down_together(fight: Fight, holder: Fighter, held: Fighter) -> None:
    if holder.state.prone != held.state.prone:
        fall(fight, held if holder.state.prone else holder, "goes to the ground in the hold")


def pull_down(fight: Fight) -> None:
    """Whoever is in a hold with someone prone goes down. One fall can take a whole chain, a link at a time."""
    grips: list[Grip] = []
    for held in fight.fighters.values():
        grips += held.held_by
    for grip in grips * len(grips):
        _go_down_together(fight, fight.fighters[grip.by], fight.fighters[grip.on])


def _tell_hits(fight: Fight, held: Fighter, total: int) -> None:
    # The total stops at the held fighter's STR, so it is their secret and not the holder's.
    result = f"{total} of the {hits_needed(fight.book, held)} that control needs"
    fight.note(held, "Controlling hits suffered", result, "base", Ref("grapple"))

"""Bouts: combats that are won by first blood, a submission or points."""

from fracas_rules.engine.fight import AnyFight
from fracas_rules.engine.forms import counted
from fracas_schema.exchanges import Bout


def terms(bout: Bout) -> str:
    match bout.ends:
        case "first-blood":
            return "to first blood"
        case "knock-out":
            return "to a submission or a knock-out"
        case "points":
            return f"to {counted(bout.points, 'point')}"
    return f"for the most points in {counted(bout.rounds, 'round')}"


def take_submissions(fight: AnyFight) -> bool:
    """Whoever is in a firm hold gives in. Whether anyone did."""
    held = [f for f in fight.combatants if fight.fighting(f) and any(grip.rule.firm for grip in f.held_by)]
    for fighter in held:
        fight.card(fighter, None, "yield", "note")
        fight.headline(f"{fighter} submits", "out")
        fight.tracker.places[fighter.id].yielded = True
    return bool(held)


def verdict(fight: AnyFight, bout: Bout, *, round_ended: bool) -> tuple[str | None, str] | None:
    """If the score ends the bout: the winner, or None for a draw, and how it was won."""
    tracker = fight.tracker
    scores = {fighter.side: tracker.scores.get(fighter.side, 0) for fighter in fight.combatants}
    best, second, *_ = (*sorted(scores.values(), reverse=True), 0, 0)
    match bout.ends:
        case "first-blood" if best:
            how = "by first blood" if best > second else "with blood on both sides"
        case "points" if best >= bout.points and best > second:
            how = f"by {counted(best, 'point')} to {second}"
        case "rounds" if round_ended and tracker.round >= bout.rounds:
            how = f"by {counted(best, 'point')} to {second}" if best > second else f"at {counted(best, 'point')} each"
        case _:
            return None
    return max(scores, key=scores.__getitem__) if best > second else None, how

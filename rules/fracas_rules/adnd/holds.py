"""Clinches and submission holds: taking one, keeping it, and breaking free."""

from msgspec.structs import replace

from fracas_rules.adnd.attacks import STANDING_GRAPPLE, Chain
from fracas_rules.adnd.book import D20, D100, Fight
from fracas_rules.adnd.conditions import CLINCH, HOLDS, OFF_BALANCE, STRUGGLED, SUBMISSION
from fracas_rules.adnd.damage import roll_damage, wound
from fracas_rules.adnd.position import win_action
from fracas_rules.adnd.results import NORMAL
from fracas_rules.adnd.state import Fighter
from fracas_rules.kit import Grip, HoldRule, Mod, NoOptions, Origin, Ref, action, at_least, at_most, only_if

_SUBMITTING = only_if(lambda holder, victim: holder.grip_on(victim, SUBMISSION), "no submission hold on {target}")
_HOLDING = only_if(lambda holder, _: holder.holding, "holding nobody")
_HELD = only_if(lambda victim, holder: holder.grip_on(victim), "not held by {target}")

_CLINCH, _SUBMISSION, _HOLD_ROLL = Ref("clinch"), Ref("submission-holds"), Ref("hold-roll")


def can_hold(fight: Fight, holder: Fighter, victim: Fighter) -> bool:
    able = not (fight.gone(holder) or fight.gone(victim) or fight.forbidden(holder, "hold"))
    return able and fight.board.touching(holder, victim)


def take_hold(fight: Fight, holder: Fighter, victim: Fighter, hold: HoldRule) -> None:
    """The victim loses any hold on the holder, and in a submission hold any hold at all."""
    fight.let_go(victim, None if hold is SUBMISSION else holder)
    fight.seize(holder, victim, hold, kept=hold is SUBMISSION and fight.tracker.current == holder.id)


def clinch(fight: Fight, holder: Fighter, victim: Fighter, lock: int | None) -> None:
    """A grapple that lands puts its maker in charge of the clinch. A lock makes it harder to break."""
    fight.effect(victim, "clinch")
    if not (holder.grip_on(victim) or victim.out):
        reversal = victim.grip_on(holder)
        fight.say(f"{holder} takes control of the clinch" if reversal else f"{holder} holds {victim} in a clinch")
        take_hold(fight, holder, victim, CLINCH)
    if lock and (grip := holder.grip_on(victim)):
        lock = max(lock, grip.strength)
        fight.regrip(grip, replace(grip, strength=lock))
        fight.say(f"{holder}’s hold is {lock} points harder to break")


def try_hold(fight: Fight, holder: Fighter, victim: Fighter, chance: int, origin: Origin) -> bool:
    """The hold roll, and then the victim's save."""
    book, build = fight.book, fight.book.build(holder.sheet)
    mods = (
        Mod("Chart", chance, origin),
        book.per_point("Strength bonus", "hold-per-point", build.strength_bonus),
        book.per_point("Dexterity bonus", "hold-per-point", build.dexterity_bonus),
    )
    if not fight.check(holder, "Hold", D100, mods, at_most, "printed", _HOLD_ROLL):
        fight.say(f"{holder} tries for a submission hold, but cannot get one")
        return False
    # The holder may choose either figure, and the lower is never the better choice.
    grip = max(holder.sheet.dex + build.dexterity_bonus, build.strength + build.strength_bonus)
    save = (
        Mod("Holder’s grip", -grip, "printed", holder.id),
        Mod("Strength bonus", book.build(victim.sheet).strength_bonus, "house"),
    )
    if fight.check(victim, "Save", D20, save, lambda n: at_least(-n), "house", _HOLD_ROLL, kind="save"):
        fight.say(f"{victim} twists out of a submission hold before it closes")
        return False
    take_hold(fight, holder, victim, SUBMISSION)
    fight.effect(victim, "hold")
    fight.say(f"{holder} locks {victim} in a submission hold")
    return True


@action("hold", "hold", label="Keep the hold", applies=_SUBMITTING)
def keep_hold(fight: Fight, holder: Fighter, victim: Fighter) -> None:
    """Keep a submission hold on, for a grapple’s damage."""
    fight.lift(holder, OFF_BALANCE)
    if grip := holder.grip_on(victim):
        fight.regrip(grip, replace(grip, kept=True))
    fight.lands()
    points = roll_damage(fight, Chain(holder, unarmed=True).strike(STANDING_GRAPPLE, holder, victim), NORMAL)
    wound(fight, victim, points, STANDING_GRAPPLE.part, lasting=False)
    fight.headline(f"{holder} tightens the hold on {victim}: {points} damage", "out" if victim.out else "hit")


@action("release", "hold", applies=_HOLDING, for_animals=True)
def release(fight: Fight, holder: Fighter) -> None:
    """Let go. It does not use up the turn."""
    for grip in holder.holding:
        fight.headline(f"{holder} lets go of {fight.fighters[grip.on]}")
    fight.let_go(holder)
    fight.keep_turn()


def _why_not_break_free(fight: Fight, victim: Fighter, holder: Fighter, _: NoOptions) -> str | None:
    """A submission hold may be fought once a round, and leaves no way to fight a clinch."""
    if holder.grip_on(victim, SUBMISSION):
        return "already tried in this round" if STRUGGLED in victim.conditions else None
    return fight.forbidden(victim, "actions")


@action("escape", "hold", ends_hold=True, applies=_HELD, why_not=_why_not_break_free, for_animals=True)
def break_free(fight: Fight, victim: Fighter, holder: Fighter) -> None:
    """Force a way out of a clinch or a submission hold."""
    grip = holder.grip_on(victim) or Grip(CLINCH, holder.id, victim.id)
    hold = HOLDS[fight.situation.hold or grip.rule.id]
    lock = [Mod("Lock", -grip.strength, "printed")] if grip.strength else []
    fight.lift(victim, OFF_BALANCE)
    if not (_bends_bars(fight, victim, lock) if hold is SUBMISSION else _outmuscles(fight, victim, holder, lock)):
        fight.headline(f"{victim} strains against {holder}’s {hold.label.lower()}, and stays held", "miss")
        return
    fight.lands()
    fight.let_go(holder, victim)
    fight.headline(f"{victim} breaks free of {holder}’s {hold.label.lower()}", "hit")
    if hold is SUBMISSION:
        win_action(fight, holder, victim)


def _bends_bars(fight: Fight, victim: Fighter, lock: list[Mod]) -> bool:
    fight.impose(victim, STRUGGLED)
    row = fight.book.build(victim.sheet).strength_row
    mods = [Mod("Bend bars", row.bend_bars, row.origin), *lock]
    return fight.check(victim, "Break free", D100, mods, at_most, "printed", _SUBMISSION)


def _outmuscles(fight: Fight, victim: Fighter, holder: Fighter, lock: list[Mod]) -> bool:
    book = fight.book
    least, most = book.numbers["clinch-least"].value, book.numbers["clinch-most"].value
    mods = (
        book.per_point("Even match", "clinch-even", 1),
        book.per_point("Strength", "clinch-per-point", book.build(victim.sheet).strength),
        book.per_point("Holder’s Strength", "clinch-per-point", -book.build(holder.sheet).strength, holder.id),
        *lock,
    )
    return fight.check(victim, "Break free", D100, mods, lambda n: at_most(min(most, max(least, n))), "house", _CLINCH)

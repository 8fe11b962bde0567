"""Rolls on the strike chart: alone, or read against a defence on the opposed chart, with what answers a blow."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from fracas_rules.d100 import telling
from fracas_rules.d100.book import PERCENTILE, Fight
from fracas_rules.d100.chances import Means, means_of
from fracas_rules.d100.charts import SUCCESSES, Grade, Word
from fracas_rules.d100.conditions import STUNNED
from fracas_rules.d100.damage import Blow, land, muscle
from fracas_rules.d100.defences import Guard, helpless
from fracas_rules.d100.footwork import step_back
from fracas_rules.d100.gear import Held, drop, loosest, ruin
from fracas_rules.d100.modifiers import in_melee
from fracas_rules.d100.options import Aim
from fracas_rules.d100.state import Fighter, Location
from fracas_rules.kit import Choice, Mod, Ref, RollKind

_RIPOSTE = (Choice("strike", "Riposte", icon="counter"), Choice("none", "Hold back", icon="cross"))

Kind = RollKind | None
Chance = Callable[[Fighter], list[Mod]]

_CHART = Ref("strike")
_IDLE_IN_A_CONTEST: tuple[Word, ...] = ("attacker-breaks", "defender-breaks", "riposte", "counter")


class Attack(Struct, frozen=True):
    label: str
    chance: list[Mod]
    blow: Blow
    tries: str
    """The start of a sentence on a failure: "Ana kicks at Bo"."""
    weapon: Held | None = None


def unopposed(fight: Fight, attacker: Fighter, target: Fighter, attack: Attack) -> Grade:
    grade = roll_alone(fight, attacker, attack.label, attack.chance, "attack", attack.weapon)
    if grade in SUCCESSES:
        fight.lands()
        land(fight, attacker, target, attack.blow, grade)
    else:
        telling.miss(fight, attack.tries, grade)
    return grade


def trade(fight: Fight, attacker: Fighter, defender: Fighter, attack: Attack, guard: Guard | None) -> None:
    """Both roll on the strike chart, and the opposed chart says what follows."""
    if guard is None:
        unopposed(fight, attacker, defender, attack)
        return
    grade = roll_opposed(fight, attacker, attack.label, attack.chance, "attack")
    defence = roll_opposed(fight, defender, guard.label, guard.chance, "defence")
    verdict = fight.book.verdicts[grade, defence]
    words, landed = verdict.words, verdict.lands
    at_risk = attack.weapon if guard.clashes else None
    telling.clash(fight, verdict, guard.label, at_risk, guard.held)
    # What the defender would drop is settled first, since the blow may empty a hand.
    loose = guard.held or loosest(defender) if "defender-drops" in words else None

    if not guard.held and set(words) == {"defender-breaks"}:
        fight.note(None, "Nothing to break", "A plain hit", "house", Ref("drops-and-breaks"))
        landed = "hit"
    if landed:
        fight.lands()
        land(fight, attacker, defender, attack.blow, landed)
    elif grade in SUCCESSES:
        telling.stopped(fight, attack.tries, defender, guard.label)
    else:
        telling.miss(fight, attack.tries, grade)

    if "attacker-drops" in words:
        drop(fight, attacker, attack.weapon or loosest(attacker))
    if "defender-drops" in words:
        drop(fight, defender, loose, telling.if_fumbled(defence, guard.label))
    if "attacker-breaks" in words and at_risk:
        ruin(fight, attacker, at_risk)
    if "defender-breaks" in words and guard.held:
        ruin(fight, defender, guard.held)
    if "counter" in words:
        fight.follow_up(_counter, defender, attacker)
    if "riposte" in words:
        fight.follow_up(_riposte, defender, attacker)
    if guard.label == "Retreat" and defence in SUCCESSES and not defender.out:
        step_back(fight, defender, attacker)


def _can_answer(fight: Fight, defender: Fighter, attacker: Fighter) -> bool:
    if STUNNED in defender.conditions:
        return False
    return fight.fighting(defender) and not attacker.out and bool(fight.open_attacks(defender, attacker, ["strike"]))


def _counter(fight: Fight, defender: Fighter, attacker: Fighter) -> None:
    """It lands as an ordinary hit, and nobody rolls for it."""
    if _can_answer(fight, defender, attacker):
        fight.card(defender, attacker, "counter")
        fight.name_move("Counter")
        fight.note(None, "Counter", "An automatic hit", "house", Ref("ripostes"))
        blow = blow_with(means_of(defender), defender, attacker, None, " counters and")
        land(fight, defender, attacker, blow, "hit")


def _riposte(fight: Fight, defender: Fighter, attacker: Fighter) -> None:
    """A strike at once, which can be defended."""
    if not _can_answer(fight, defender, attacker):
        return
    fight.say(f"{defender} has an opening for a riposte")
    question = f"{attacker} has left an opening. Does {defender} riposte?"
    if fight.choose(defender, "Riposte", question, _RIPOSTE, "attack") != "strike":
        fight.say(f"{defender} lets the chance go")
        return
    fight.card(defender, attacker, "counter")
    fight.note(None, "Riposte", "A strike at once", "house", Ref("ripostes"))
    fight.perform("strike", defender, attacker)


def blow_with(means: Means, attacker: Fighter, target: Fighter, aimed: Location | None, how: str = "") -> Blow:
    """The rating is the weapon's, if there is one, and a fifth of Strength."""
    _, hits, using = means.wording
    weapon = (Mod("Weapon", means.gear.weapon.damage, "house"),) if means.gear else ()
    return Blow((*weapon, muscle(attacker)), f"{attacker}{how} {hits} {target}", using, aimed)


def roll_alone(
    fight: Fight, who: Fighter, label: str, mods: list[Mod], kind: Kind, weapon: Held | None = None, slip: str = ""
) -> Grade:
    """An unopposed roll, in which nothing glances and a fumble is a drop. `slip` tells of one if no headline will."""
    scale_for = partial(fight.book.strike_scale, False, not any(mod.about for mod in mods))
    grade = fight.check(who, label, PERCENTILE, mods, scale_for, "printed", _CHART, kind=kind)
    if grade == "fumble":
        fight.note(None, "Unopposed fumble", "Drop", "house", Ref("drops-and-breaks"))
        drop(fight, who, weapon or loosest(who), slip)
    return grade


def roll_opposed(fight: Fight, who: Fighter, label: str, mods: list[Mod], kind: Kind) -> Grade:
    scale_for = partial(fight.book.strike_scale, True, True)
    return fight.check(who, label, PERCENTILE, mods, scale_for, "printed", _CHART, kind=kind)


def contest(
    fight: Fight, actor: Fighter, target: Fighter, label: str, chance: Chance, aimed: Aim = None, kind: Kind = "attack"
) -> Grade | None:
    """An attempt that is not a blow, resisted with the same chance. Nothing breaks, and nobody strikes back."""
    mods = chance(actor) + in_melee(fight, actor, target, aimed)
    if helpless(fight, target):
        grade = roll_alone(fight, actor, label, mods, kind, slip="fumbles the attempt")
        won = grade if grade in SUCCESSES else None
    else:
        attempt = roll_opposed(fight, actor, label, mods, kind)
        resistance = roll_opposed(fight, target, "Resist", chance(target), "defence")
        verdict = fight.book.verdicts[attempt, resistance]
        telling.opposed(fight, verdict, "Resist", _IDLE_IN_A_CONTEST, "resisted")
        if "attacker-drops" in verdict.words:
            drop(fight, actor, loosest(actor), telling.if_fumbled(attempt))
        if "defender-drops" in verdict.words:
            drop(fight, target, loosest(target), telling.if_fumbled(resistance, "Resist"))
        won = verdict.lands
    if won:
        fight.lands()
    return won

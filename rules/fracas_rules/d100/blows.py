"""A blow against a defence, and the ripostes and counters that answer it."""

from msgspec import Struct

from fracas_rules.d100 import telling
from fracas_rules.d100.book import Fight
from fracas_rules.d100.chances import Means, means_of
from fracas_rules.d100.charts import SUCCESSES, Grade
from fracas_rules.d100.conditions import STUNNED
from fracas_rules.d100.damage import Blow, land, muscle
from fracas_rules.d100.defences import Guard
from fracas_rules.d100.footwork import step_back
from fracas_rules.d100.gear import Held, drop, loosest, ruin
from fracas_rules.d100.opposed import roll_alone, roll_opposed
from fracas_rules.d100.state import Fighter, Location
from fracas_rules.kit import Choice, Mod, Ref

_RIPOSTE = (Choice("strike", "Riposte", icon="counter"), Choice("none", "Hold back", icon="cross"))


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

    if not guard.held and words == {"defender-breaks"}:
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

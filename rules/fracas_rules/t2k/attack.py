"""Whether an attack connects: surprise, the roll to hit, the block, and the free attack that a block can earn."""

from fracas_rules.kit import Choice, Ref, Wording
from fracas_rules.t2k.arms import MELEE_WEAPONS, Wielded, sort_of, wielding
from fracas_rules.t2k.book import Fight, Fighter
from fracas_rules.t2k.conditions import ACTION_SPENT, AIMING, SURPRISED
from fracas_rules.t2k.damage import strike_dice
from fracas_rules.t2k.tasks import Result, skill_for, skill_roll, target_number, task_roll, weapon_skill
from fracas_rules.t2k.wounds import strength

_BLOCK = (Choice("block", "Block", "The next action. A failed or outstanding block is free", "shield"),)
_NO_ATTACK = Choice("none", "No attack", icon="cross")
_HOLDS = {"grapple": "get a grip on", "strangle": "strangle", "throw": "throw"}


def connects(
    fight: Fight,
    attacker: Fighter,
    defender: Fighter,
    attack: str,
    task: str,
    miss: Wording,
    arm: Wielded | None = None,
) -> bool:
    """A surprised defender is simply hit. Anyone else takes a roll to hit, and may then try to block."""
    if not caught_by_surprise(fight, attacker, defender):
        book, sheet = fight.book, attacker.sheet
        rating = weapon_skill(book, sheet, arm.weapon) if arm else skill_for(book, sheet, attack)
        if not task_roll(fight, attacker, "Attack", rating, task, "attack").succeeded:
            fight.headline(miss, "miss")
            return False
        if blocked(fight, attacker, defender, attack, arm):
            return False
    fight.lands()
    return True


def caught_by_surprise(fight: Fight, attacker: Fighter, defender: Fighter) -> bool:
    """Ask this once for an attack: it ends the surprise of both, and the attacker's aim."""
    fight.lift(attacker, SURPRISED, AIMING)
    caught = fight.lift(defender, SURPRISED) or (fight.situation.surprised and not (fight.depth or defender.prop))
    if caught:
        fight.note(None, "Surprise", "No roll is needed, and there is no defence", "base", Ref("surprise"))
        fight.say(f"{defender} is taken by surprise")
    return bool(caught)


def is_surprised(fight: Fight, defender: Fighter) -> bool:
    """Ask this before `connects`, which ends the surprise."""
    return SURPRISED in defender.conditions or (fight.situation.surprised and not fight.depth)


def doubled(fight: Fight, attacker: Fighter, what: str, points: int) -> int:
    """The damage of an aimed blow, or the hits of a strangle, against someone who is surprised."""
    points = max(0, points)
    fight.note(attacker, f"{what} doubled", f"{points} × 2 = {2 * points}, for surprise", "base", Ref("unawares"))
    return 2 * points


def without_a_sound(fight: Fight, defender: Fighter) -> None:
    if defender.out:
        fight.say(f"{defender} makes no sound")


def helpless(fight: Fight, defender: Fighter) -> bool:
    """Cannot even dodge or break a fall, as the stunned and the controlled still can."""
    return bool(defender.out or fight.forbidden(defender, "defence"))


def _can_block(fight: Fight, defender: Fighter, attack: str) -> bool:
    style = defender.sheet.style
    if attack in _HOLDS and not (style and fight.book.styles[style].blocks_holds):
        return False
    able = defender.body == "person" and fight.fighting(defender) and not fight.forbidden(defender, "block", "defence")
    return able and fight.turns_left(defender) > defender.left(ACTION_SPENT)


def blocked(fight: Fight, attacker: Fighter, defender: Fighter, attack: str, arm: Wielded | None = None) -> bool:
    """The defender's chance to stop an attack that has hit. If they do, the card is finished here."""
    if not _can_block(fight, defender, attack):
        return False
    fight.headline(lambda: _threat(attacker, defender, attack, arm, f" on {defender}"), "pending")

    def question() -> str:
        return f"{_threat(attacker, defender, attack, arm)}. Does {defender} block?"

    if not fight.defend(defender, question, _BLOCK, "Take it"):
        return False
    result = skill_roll(fight, defender, "Block", "block", "block", "defence")
    if not result.succeeded:
        fight.say(lambda: f"{defender} tries to block, and fails")
        return False
    fight.headline(lambda: f"{defender} blocks {attacker}’s {_blow(attack, arm)}", "stopped")
    if result is Result.OUTSTANDING:
        fight.say(f"The block is outstanding: it costs nothing, and earns {defender} a free attack")
        fight.follow_up(_free_attack, defender, attacker)
    else:
        fight.impose(defender, ACTION_SPENT, defender.left(ACTION_SPENT) + 1)
        fight.say(lambda: f"The block uses up {defender}’s next action")
    return True


def _threat(attacker: Fighter, defender: Fighter, attack: str, arm: Wielded | None, on: str = "") -> str:
    if arm and not sort_of(arm):
        return f"{attacker} is about to hit {defender} {wielding(attacker, arm)}"
    if attack in _HOLDS:
        return f"{attacker} is about to {_HOLDS[attack]} {defender}"
    return f"{attacker}’s {_blow(attack, arm)} is about to land{on}"


def _blow(attack: str, arm: Wielded | None) -> str:
    """What is blocked: "kick", "bite", "machete"."""
    return attack if arm is None else nature.blow if (nature := sort_of(arm)) else arm.name


def _free_attack(fight: Fight, attacker: Fighter, defender: Fighter) -> None:
    book, sheet = fight.book, attacker.sheet

    def promise(strike: str) -> float:
        rolled = strike_dice(book, strength(book, attacker), sheet.unarmed, strike)
        hits_on = min(book.edition.die, target_number(book, sheet, strike, attacker.bonus("attack")))
        return hits_on * (rolled.count * (rolled.sides + 1) / 2 + rolled.bonus)

    armed = ("strike",) if attacker.gear.in_hand and MELEE_WEAPONS.in_hand(attacker) else ()
    strikes = sorted(book.strikes, key=promise, reverse=True)
    choices = fight.open_attacks(attacker, defender, (*armed, *strikes, "grapple", "throw"))
    text = f"{attacker} has a free attack on {defender}. Which will it be?"
    chosen = fight.choose(attacker, "Free attack", text, (*choices, _NO_ATTACK), "attack")
    if chosen == _NO_ATTACK.id:
        fight.say(f"{attacker} lets the chance go")
        return
    attacker.hidden = False
    fight.card(attacker, defender, next(choice.icon for choice in choices if choice.id == chosen))
    fight.note(None, "Free attack", "Earned by an outstanding block", "printed", Ref("free-attack"))
    fight.perform(chosen, attacker, defender)

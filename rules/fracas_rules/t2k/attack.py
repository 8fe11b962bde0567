"""Whether an attack connects: surprise, the roll to hit, the block, and the free attack that a block can earn."""

from fracas_rules.kit import Choice, Ref
from fracas_rules.t2k.book import T2kFight, T2kFighter
from fracas_rules.t2k.damage import strike_dice
from fracas_rules.t2k.tasks import Result, attempt, skill, target_number

_BLOCK = (Choice("block", "Block", "The next action. A failed or outstanding block is free", "shield"),)
_NO_ATTACK = Choice("none", "No attack", icon="cross")
_HOLDS = {"grapple": "get a grip on", "throw": "throw"}


def caught_by_surprise(fight: T2kFight, attacker: T2kFighter, defender: T2kFighter) -> bool:
    """Ask this once for an attack: it ends the surprise of both."""
    caught = defender.state.surprised or (fight.situation.surprised and not fight.depth)
    attacker.state.surprised = defender.state.surprised = False
    if caught:
        fight.note(None, "Surprise", "No roll is needed, and there is no defence", "base", Ref("surprise"))
        fight.say(f"{defender} is taken by surprise")
    return bool(caught)


def rolls_to_hit(fight: T2kFight, attacker: T2kFighter, manoeuvre: str, task: str) -> bool:
    return attempt(fight, attacker, "Attack", task, skill(fight.book, attacker.sheet, manoeuvre)).succeeded


def can_block(fight: T2kFight, defender: T2kFighter, attack: str) -> bool:
    state, style = defender.state, defender.sheet.style
    if attack in _HOLDS and not (style and fight.book.styles[style].blocks_holds):
        return False
    if state.stunned or state.controlled or not fight.fighting(defender):
        return False
    return fight.turns_left(defender) > state.actions_spent


def blocked(fight: T2kFight, attacker: T2kFighter, defender: T2kFighter, attack: str) -> bool:
    """The defender's chance to stop an attack that has hit. If they do, the card is finished here."""
    if not can_block(fight, defender, attack):
        return False
    its = f"{attacker}’s {attack}"
    threat = f"{attacker} is about to {_HOLDS[attack]} {defender}" if attack in _HOLDS else f"{its} is about to land"
    fight.headline(threat if attack in _HOLDS else f"{threat} on {defender}", "pending")
    if not fight.defend(defender, f"{threat}. Does {defender} block?", _BLOCK, "Take it"):
        return False
    result = attempt(fight, defender, "Block", "block", skill(fight.book, defender.sheet, "block"))
    if not result.succeeded:
        fight.say(f"{defender} tries to block, and fails")
        return False
    fight.headline(f"{defender} blocks {its}", "stopped")
    if result is Result.OUTSTANDING:
        fight.say(f"The block is outstanding: it costs nothing, and earns {defender} a free attack")
        fight.follow_up(_free_attack, defender, attacker)
    else:
        defender.state.actions_spent += 1
        fight.say(f"The block uses up {defender}’s next action")
    return True


def _free_attack(fight: T2kFight, attacker: T2kFighter, defender: T2kFighter) -> None:
    book = fight.book

    def promise(strike: str) -> float:
        rolled = strike_dice(book, attacker, strike)
        hits_on = min(book.edition.die, target_number(book, attacker.sheet, strike))
        return hits_on * (rolled.count * (rolled.sides + 1) / 2 + rolled.bonus)

    choices = fight.open_attacks(attacker, defender, (*sorted(book.strikes, key=promise, reverse=True), *_HOLDS))
    text = f"{attacker} has a free attack on {defender}. Which will it be?"
    chosen = fight.choose(attacker, "Free attack", text, (*choices, _NO_ATTACK), "attack")
    if chosen == _NO_ATTACK.id:
        fight.say(f"{attacker} lets the chance go")
        return
    attacker.hidden = False
    fight.card(attacker, defender, next(choice.icon for choice in choices if choice.id == chosen))
    fight.note(None, "Free attack", "Earned by an outstanding block", "printed", Ref("free-attack"))
    fight.perform(chosen, attacker, defender)

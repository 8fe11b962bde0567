"""Who has the upper hand: going to the ground, getting up, and winning the Action."""

from fracas_rules.adnd.book import Fight
from fracas_rules.adnd.conditions import OFF_BALANCE, ON_TOP
from fracas_rules.adnd.state import Fighter
from fracas_rules.kit import Ref, action, only_if

_PRONE = only_if(lambda fighter, _: fighter.state.prone, "already standing")


def go_to_ground(fight: Fight, attacker: Fighter, defender: Fighter) -> None:
    if not (attacker.state.prone and defender.state.prone):
        fight.say(f"{attacker} and {defender} are both on the ground")
    attacker.state.prone = defender.state.prone = True
    fight.set_condition(attacker, ON_TOP, source=defender.id)


def on_top(fighter: Fighter, other: Fighter) -> bool:
    """Whether the fighter may ground grapple the other."""
    return ON_TOP in fighter.conditions and fighter.conditions[ON_TOP].source == other.id


def win_action(fight: Fight, winner: Fighter, loser: Fighter) -> None:
    """The winner acts again at once, and the loser's run of ground grapples is over."""
    if on_top(loser, winner):
        fight.lift(loser, ON_TOP)
    fight.grant_turn(winner)
    fight.say(f"{winner} gains the Action")
    fight.note(None, "Action", "An extra turn, at once", "reconstructed", Ref("action"))


@action("stand", "posture", label="Stand up", applies=_PRONE, for_animals=True)
def stand(fight: Fight, fighter: Fighter) -> None:
    """Get up off the ground."""
    fighter.state.prone = False
    fight.lift(fighter, OFF_BALANCE)
    fight.headline(f"{fighter} stands up")

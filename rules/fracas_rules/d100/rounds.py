"""Movement in a round, and what ends with a round or a combat."""

from fracas_rules.d100 import telling
from fracas_rules.d100.book import Fight
from fracas_rules.d100.conditions import UNCONSCIOUS, get_up, take_stock
from fracas_rules.d100.footwork import in_close_combat
from fracas_rules.d100.state import Fighter, score


def pace(fighter: Fighter) -> int:
    """Cells in a round. An animal with a useless foreleg limps, at half its pace."""
    state = fighter.state
    cells = score(fighter, "agility") // 3 if state.posture == "standing" else 1
    if fighter.body == "animal" and (state.useless("left-arm") or state.useless("right-arm")):
        cells //= 2
    return max(1, max(1, cells) + fighter.bonus("move"))


def flight(fight: Fight, fighter: Fighter) -> int:
    """Whoever runs away has a whole round's move, and scrambles up for it if they can."""
    if not fighter.held_by:
        get_up(fight, fighter)
    return pace(fighter)


def stride(fight: Fight, fighter: Fighter) -> int | str:
    if in_close_combat(fight, fighter):
        return "in close combat: withdraw first"
    left = pace(fighter) - fighter.state.moved
    return left if left > 0 else "no movement is left in this round"


def end_round(fight: Fight) -> None:
    for fighter in fight.combatants:
        state = fighter.state
        state.moved = 0
        for injury in state.injuries and [injury for injury in state.injuries if injury.severity == "injure"]:
            injury.rounds -= not injury.waiting
            injury.waiting = False
            if injury.rounds <= 0:
                was_out = fighter.out
                state.injuries.remove(injury)
                take_stock(fight, fighter)
                telling.recovered(fight, fighter, injury)
                if was_out and not fighter.out:
                    fight.say(f"{fighter} can fight again")


def leave(fight: Fight, fighter: Fighter) -> None:
    """Wounds, lasting shock and broken gear stay. Whoever a passing injury had put out lies there until revived."""
    state = fighter.state
    was_out = fighter.out
    felled_by = next((injury for injury in state.injuries if injury.severity == "injure" and injury.vital), None)
    state.injuries = [injury for injury in state.injuries if injury.severity != "injure"]
    take_stock(fight, fighter)
    if was_out and not fighter.out:
        fight.impose(fighter, UNCONSCIOUS)
    state.felled_by = felled_by or state.felled_by
    get_up(fight, fighter)
    if fighter.gear.spent:
        fighter.gear = fighter.gear.changed(spent=())
    state.fatigue = 0
    state.moved, state.steadied, state.ranging_on, state.ranging_rounds = 0, False, None, 0


def moved(fight: Fight, fighter: Fighter, steps: int) -> None:
    fighter.state.moved += steps
    fighter.state.steadied, fighter.state.ranging_on = False, None
    fight.keep_turn()

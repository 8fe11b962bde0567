"""Morale: when an NPC checks it, and running away."""

from itertools import pairwise, takewhile

from fracas_rules.board.board import Board
from fracas_rules.board.doors import doors_of, with_doors_open
from fracas_rules.engine.action import AnyEdit, direct_edit
from fracas_rules.engine.dice import Dice, Scale, at_most
from fracas_rules.engine.fight import AnyFight
from fracas_rules.engine.fighter import AnyFighter
from fracas_rules.engine.full_ruleset import AnyFullRuleSet
from fracas_schema.cards import Mod, Ref
from fracas_schema.values import Cell, Refusal

_2D10, _RULE = Dice(2, 10), Ref("morale")
_CAUSES = {
    "half": "Half of the side is out",
    "quarter": "A quarter of the side is out",
    "wounded": "Below half health",
    "called": "Called by the GM",
}
_FOES_FLED_FROM = 4


def check_where_due(ruleset: AnyFullRuleSet, fight: AnyFight) -> bool:
    """Each cause counts once for a fighter, and causes that come together make one check. Whether anyone checked."""
    hurt, fight.hurt = fight.hurt, set()
    combatants, told = fight.combatants, False
    for fighter in combatants:
        if not (fighter.npc and fighter.sheet.morale and fight.fighting(fighter)) or fighter.helpless:
            continue
        place = fight.tracker.places[fighter.id]
        # Counting friends who are hidden would tell of them.
        side = [each for each in combatants if each.side == fighter.side and (fighter.hidden or not each.hidden)]
        lost = sum(1 for each in side if fight.out(each))
        causes = [cause for cause, share in (("half", 2), ("quarter", 4)) if lost * share >= len(side)]
        if fighter.id in hurt and "wounded" not in place.tested and fight.status(fighter, figures=False).health < 0.5:
            causes.append("wounded")
        if causes := [cause for cause in causes if cause not in place.tested]:
            place.tested += causes
            if not told:
                fight.card(None, None, "morale", "note")
                fight.headline("Morale is tested")
            told = True
            fight.row(fighter)
            _check(ruleset, fight, fighter, causes[0])
    return told


def morale_edit(ruleset: AnyFullRuleSet) -> AnyEdit:
    def could_break(fight: AnyFight, fighter: AnyFighter) -> bool:
        return fighter.sheet.morale is not None and not fight.at_peace(fighter) and fight.fighting(fighter)

    @direct_edit("morale", label="Check morale", suits=could_break)
    def morale(fight: AnyFight, fighter: AnyFighter) -> None:
        """Roll against the sheet’s morale. One who fails flees, or yields if held or cornered."""
        if fighter.sheet.morale is None:
            raise Refusal("illegal", f"{fighter} has no “morale” on the sheet, and so never checks.")
        if fight.at_peace(fighter):
            raise Refusal("illegal", f"{fighter} is in no combat.")
        if fight.fighting(fighter):
            _check(ruleset, fight, fighter, "called")

    return morale


def run_away(fight: AnyFight, fighter: AnyFighter, cells: int) -> str:
    """The fighter flees so far, or yields if held or cornered. Gives the words that follow their name."""
    board, place = fight.board, fight.tracker.places.get(fighter.id)
    foes = [foe for foe in fight.foes(fighter) if not foe.hidden]
    near = sorted(foes, key=lambda foe: board.steps(fighter, foe))[:_FOES_FLED_FROM]

    def safety(cell: Cell) -> int:
        return min((board.steps_to(foe, cell) for foe in near), default=0)

    def way_out(ground: Board) -> list[Cell] | None:
        refuge = None if fighter.held_by else max(ground.within(fighter, cells), key=safety, default=None)
        if refuge is None or (near and safety(refuge) <= safety(fighter.at)):
            return None
        return ground.way(fighter, refuge, cells) or []

    way, whither = way_out(board), "away"
    if way is None and doors_of(board.terrain) and (way := way_out(board.on(with_doors_open(board.terrain)))):
        # The door stays shut, since opening it would show the players what lies behind.
        steps = takewhile(lambda step: board.can_step(fighter.if_at(step[0]), step[1]), pairwise((fighter.at, *way)))
        stops = (board.way(fighter, to, cells) for _, to in reversed(list(steps)))
        way, whither = next(filter(None, stops), []), "for the door"
    if place:
        place.yielded, place.fled = True, way is not None
    if way is None:
        return f"yields, being {'held' if fighter.held_by else 'cornered'}"
    fight.go(fighter, way)
    return f"{'crawls' if fight.status(fighter, figures=False).posture == 'prone' else 'runs'} {whither}"


def _check(ruleset: AnyFullRuleSet, fight: AnyFight, fighter: AnyFighter, cause: str) -> None:
    origin = ruleset.morale_origin
    # The cause can give away how many friends are out of sight, so it is kept with the sheet.
    fight.note(fighter, "Cause", _CAUSES[cause], origin, _RULE)
    if fight.check(fighter, "Morale", _2D10, (Mod("Morale", fighter.sheet.morale, origin),), _holds, origin, _RULE):
        fight.headline(f"{fighter} stands firm")
    else:
        fight.headline(f"{fighter} loses heart and {run_away(fight, fighter, ruleset.flight(fight, fighter))}", "out")


def _holds(morale: int) -> Scale[bool]:
    return at_most(morale, "Stands firm", "Breaks")

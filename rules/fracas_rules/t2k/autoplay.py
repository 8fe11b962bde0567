"""How a fighter who is left to the computer fights."""

from fracas_rules.kit import TENDED, Plan, WeaponOptions, total
from fracas_rules.t2k.arms import FIREARMS, Wielded
from fracas_rules.t2k.ballistics import distance, hindrances, range_band
from fracas_rules.t2k.book import Difficulty, Fight, Fighter
from fracas_rules.t2k.bursts import beside_the_line, burst_dice
from fracas_rules.t2k.conditions import CONTROLLING, DEAD, SURPRISED, hits_needed, is_aiming
from fracas_rules.t2k.damage import base_damage
from fracas_rules.t2k.grapple import THROAT
from fracas_rules.t2k.position import out_of_reach
from fracas_rules.t2k.shooting import ShootOptions, excess_recoil, out_of_range, shot_scale
from fracas_rules.t2k.tasks import plain_skill, rated
from fracas_rules.t2k.wounds import has_both_legs, most_damage_borne, strength

WORTHS = {"held": 1, "controlled": 5, "prone": 1.5, "stunned": 3, "beaten": 5, "unconscious": 5, "dead": 5}
_MOST_HEALED = 6

_TARGETS_TRIED = 4


def tactic(fight: Fight, fighter: Fighter, foe: Fighter) -> Plan | None:
    for grip in fighter.held_by:
        if grip.rule is CONTROLLING and grip.by in fight.fighters:
            return Plan("escape", fight.fighters[grip.by])
    if held := fighter.grip_on(foe):
        return Plan("crush" if held.rule is CONTROLLING else "strangle" if held.part == THROAT else "grapple", foe)
    if fighter.sheet.medical and (plan := _first_aid(fight, fighter, foe)):
        return plan
    if fighter.gear.in_hand:
        if plan := _gunplay(fight, fighter):
            return plan
    elif SURPRISED in foe.conditions and _can_strangle_at_once(fight, fighter, foe):
        return Plan("strangle", foe)
    if fighter.state.prone and has_both_legs(fight.book, fighter):
        grounded_together = foe.state.prone and fight.board.touching(fighter, foe)
        return None if grounded_together else Plan("stand")
    return None


def _can_strangle_at_once(fight: Fight, fighter: Fighter, foe: Fighter) -> bool:
    """Whether an average roll, doubled for surprise, is enough."""
    rolled = base_damage(fight.book, strength(fight.book, fighter), fighter.sheet.unarmed)[0]
    enough = rolled.count * (rolled.sides + 1) + 2 * rolled.bonus >= hits_needed(fight.book, foe)
    return enough and not out_of_reach(fight, fighter, foe)


def _first_aid(fight: Fight, medic: Fighter, nearest_foe: Fighter) -> Plan | None:
    """With no foe within a walk, go to a fallen friend who is no further than that, and whom first aid could revive."""
    board, book = fight.board, fight.book
    walk = board.cells(book.metres["walk"])
    if medic.body == "animal" or board.steps(medic, nearest_foe) <= walk:
        return None
    for friend in fight.combatants:
        if friend.side != medic.side or not friend.out or friend.unseen or board.steps(medic, friend) > walk:
            continue
        most = most_damage_borne(book, friend)
        too_hurt = most is not None and sum(friend.state.wounds.values()) - _MOST_HEALED > most
        if too_hurt or DEAD in friend.conditions or TENDED in friend.conditions:
            continue
        if not out_of_reach(fight, medic, friend):
            return Plan("first-aid", friend)
        way = [] if medic.state.prone else board.approach(medic, friend, walk)
        if way and not out_of_reach(fight, medic.if_at(way[-1]), friend):
            return Plan("move", to=way[-1])
    return None


def _gunplay(fight: Fight, shooter: Fighter) -> Plan | None:
    """Whatever gives the most hits for each action, on one of the nearest foes. Of equals, the nearest."""
    gun, board = FIREARMS.in_hand(shooter), fight.board
    if gun is None or shooter.gear.left(gun) == 0:
        return None
    foes = sorted(fight.foes(shooter), key=lambda foe: (foe.helpless, board.steps(shooter, foe)))
    targets: list[Fighter] = []
    for foe in foes:
        if len(targets) == _TARGETS_TRIED or (targets and (foe.helpless or board.touching(shooter, targets[0]))):
            break
        if not (out_of_range(fight, shooter, foe) or board.barrier(shooter, foe, missile=True)):
            targets.append(foe)
    ways = [way for target in targets for way in _ways(fight, shooter, target, gun)]
    return max(ways, key=lambda way: way[0])[1] if ways else None


def _ways(fight: Fight, shooter: Fighter, target: Fighter, gun: Wielded) -> list[tuple[float, Plan]]:
    """Each with its mean hits for an action. Shots are as many as cost nothing more in recoil than one does."""
    book, weapon, left = fight.book, gun.weapon, shooter.gear.left(gun)
    band, harder = range_band(book, weapon, distance(fight, shooter, target)), bool(hindrances(fight, shooter, target))
    row, rate = book.range_bands[band], weapon.rate or 1
    free = shooter.sheet.str // weapon.recoil if weapon.recoil else rate
    shots = max(1, min(rate, free, left or rate)) if row.unaimed else 1
    rating = rated(plain_skill(book, shooter.sheet, "small_arms"), shooter.bonus("attack"))

    def chance(difficulty: Difficulty | None) -> float:
        if difficulty is None:
            return 0.0
        scale = shot_scale(book, difficulty, harder, excess_recoil(shooter, weapon, shots), rating)
        return min(1.0, int(scale.bands[0].upto or 0) / book.edition.die)

    unaimed, aimed = chance(row.unaimed) * shots, chance(row.aimed) + chance(row.unaimed) * (shots - 1)
    fire = Plan("shoot", target, options=ShootOptions(weapon=gun.name, shots=shots))
    ways = [(aimed, fire)] if is_aiming(shooter) else [(unaimed, fire)] if row.unaimed else []
    can_burst = weapon.burst is not None and (left is None or left >= weapon.burst)
    if not is_aiming(shooter) and (ways or can_burst) and not fight.board.touching(shooter, target):
        ways.append((aimed / 2, Plan("take-aim")))
    if can_burst and all(each in fight.foes(shooter) for each in beside_the_line(fight, shooter, target)):
        count = total(burst_dice(book, shooter, weapon, band, harder))
        ways.append((count / 6, Plan("burst", target, options=WeaponOptions(weapon=gun.name))))
    return ways

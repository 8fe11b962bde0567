"""How a fighter who is left to the computer uses the firearm in their hands."""

from fracas_rules.kit import Arm, Plan
from fracas_rules.t2k.arms import FIREARMS
from fracas_rules.t2k.ballistics import distance, hindrances, range_band
from fracas_rules.t2k.book import Fight, Fighter
from fracas_rules.t2k.bursts import BurstOptions, beside_the_line, burst_dice
from fracas_rules.t2k.charts import Difficulty
from fracas_rules.t2k.conditions import is_aiming
from fracas_rules.t2k.shooting import ShootOptions, excess_recoil, out_of_range, shot_scale
from fracas_rules.t2k.tasks import plain_skill, rated
from fracas_rules.t2k.weapons import Weapon

_TARGETS_TRIED = 4


def gunplay(fight: Fight, shooter: Fighter) -> Plan | None:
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


def _ways(fight: Fight, shooter: Fighter, target: Fighter, gun: Arm[Weapon]) -> list[tuple[float, Plan]]:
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
        count = sum(term.value for term in burst_dice(book, shooter, weapon, band, harder))
        ways.append((count / 6, Plan("burst", target, options=BurstOptions(weapon=gun.name))))
    return ways

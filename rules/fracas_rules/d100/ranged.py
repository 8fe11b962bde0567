"""Ranged combat: shots, bursts, sprays and thrown weapons."""

from msgspec.structs import replace

from fracas_rules.d100 import chances, modifiers, telling
from fracas_rules.d100.arms import Wielded
from fracas_rules.d100.blows import Attack, roll_alone, unopposed
from fracas_rules.d100.book import Fight, roll_amount
from fracas_rules.d100.chances import Means
from fracas_rules.d100.charts import SUCCESSES
from fracas_rules.d100.damage import Blow, land, muscle
from fracas_rules.d100.defences import DODGE, can_step_aside
from fracas_rules.d100.gear import is_gun
from fracas_rules.d100.options import ShotOptions, WeaponOptions
from fracas_rules.d100.ranged_uses import HURLING, SHOOTING, SPRAYING, in_the_spread
from fracas_rules.d100.state import Fighter, Location
from fracas_rules.kit import Mod, Ref, action, total


def _dodges(fight: Fight, target: Fighter, tries: str) -> bool:
    """A target who dodges rolls nothing: their Agility comes off the chance."""
    fight.headline(tries, "pending")
    if not can_step_aside(fight, target) or not fight.defend(target, f"{tries}. Does {target} dodge?", (DODGE,)):
        return False
    fight.say(f"{target} tries to dodge")
    return True


def _chance(fight: Fight, attacker: Fighter, target: Fighter, gear: Wielded, aimed: Location | None) -> list[Mod]:
    chance = chances.strike(attacker, Means(gear)) + modifiers.for_the_shooter(fight, attacker, aimed)
    return chance + modifiers.for_artillery(fight, attacker, target) if gear.weapon.kind == "artillery" else chance


def _spend(attacker: Fighter, target: Fighter, gear: Wielded) -> None:
    state = attacker.state
    state.steadied = False
    attacker.gear = attacker.gear.spend(gear)
    earlier = state.ranging_rounds if state.ranging_on == target.id else 0
    state.ranging_on, state.ranging_rounds = (target.id, earlier + 1) if gear.weapon.kind == "artillery" else (None, 0)


def _bullet(gear: Wielded, before: str, after: str = "", aimed: Location | None = None) -> Blow:
    return Blow((Mod("Weapon", gear.weapon.damage, "house"),), before, after, aimed)


def _further_hit(fight: Fight, attacker: Fighter, target: Fighter, gear: Wielded, hits: str, link: str) -> None:
    """Only the first hit of a burst is aimed or multiplied."""
    if not fight.past_harm(target):
        fight.card(attacker, target, "spray")
        land(fight, attacker, target, replace(_bullet(gear, f"{attacker}’s burst {hits}"), link=link), "hit")


@action("shoot", "ranged", SHOOTING.fields())
def shoot(fight: Fight, attacker: Fighter, target: Fighter, options: ShotOptions) -> None:
    """Shoot at one target. An automatic weapon can hit several times."""
    _shoot(fight, attacker, target, SHOOTING.gear(attacker, options.weapon), options.aimed, "Shoot")


def _shoot(fight: Fight, attacker: Fighter, target: Fighter, gear: Wielded, aimed: Location | None, label: str) -> None:
    tries = f"{attacker} shoots at {target} with the {gear.name}"
    dodging = _dodges(fight, target, tries)
    chance = _chance(fight, attacker, target, gear, aimed)
    chance += modifiers.for_the_target(fight, attacker, target, dodging)
    _spend(attacker, target, gear)
    grade = roll_alone(fight, attacker, label, chance, "attack", gear)
    if grade not in SUCCESSES:
        telling.miss(fight, tries, grade)
        return
    fight.lands()
    hits = 1
    if gear.weapon.kind == "automatic":
        cells = modifiers.range_to(fight, attacker, target)
        band = "melee" if cells <= 1 else "effective" if cells <= gear.weapon.effective else "extreme"
        hits = roll_amount(fight, attacker, "Hits", fight.book.autofire[f"{band}-range"])
    if hits > 1:
        fight.say("The burst hits twice" if hits == 2 else f"The burst hits {hits} times")
    blow = _bullet(gear, f"{attacker} shoots {target}", f" with the {gear.name}", aimed)
    land(fight, attacker, target, blow, grade)
    for _ in range(hits - 1):
        fight.follow_up(_further_hit, attacker, target, gear, f"hits {target} again", ", in the")


@action("spray", "ranged", SPRAYING.fields(WeaponOptions))
def spray(fight: Fight, attacker: Fighter, target: Fighter, options: WeaponOptions) -> None:
    """Sweep automatic fire over the target’s cell and the two beside it, friends and all."""
    targets = in_the_spread(fight, attacker, target)
    gear = SPRAYING.gear(attacker, options.weapon)
    if len(targets) == 1:
        fight.note(None, "Alone in the spread", "A burst at one target", "house", Ref("bursts"))
        _shoot(fight, attacker, target, gear, None, "Spray")
        return
    dodging = [_dodges(fight, each, f"{attacker} sprays fire at {each} with the {gear.name}") for each in targets]
    by_target = [modifiers.for_the_target(fight, attacker, *each) for each in zip(targets, dodging, strict=True)]
    chance = _chance(fight, attacker, target, gear, None) + by_target[0]
    # The difference can give away any target's Agility, so it is kept as close as the best kept of them.
    secret = next((each for each in targets if each.npc), targets[-1])
    harder_by = min(map(total, by_target)) - total(by_target[0])
    chance.append(Mod("Hardest target in the spread", harder_by, "house", secret.id))
    fight.note(None, "In the spread", ", ".join(map(str, targets)), "house", Ref("bursts"))
    _spend(attacker, target, gear)
    grade = roll_alone(fight, attacker, "Spray", chance, "attack", gear)
    if grade not in SUCCESSES:
        telling.miss(fight, f"{attacker} sprays fire at {target} with the {gear.name}", grade)
        return
    fight.lands()
    hits = roll_amount(fight, attacker, "Hits", fight.book.autofire["spray"])
    land(fight, attacker, target, _bullet(gear, f"{attacker} sprays fire and hits {target}"), grade)
    if (wide := hits - len(targets)) > 0:
        fight.say(f"Nobody in a spread is hit twice, so {wide} of the {hits} hits {'go' if wide > 1 else 'goes'} wide")
    for other in targets[hits:]:
        fight.say(f"The hits run out before they reach {other}")
    for other in targets[1:hits]:
        fight.follow_up(_further_hit, attacker, other, gear, f"also hits {other}", " in the")


@action("hurl", "ranged", HURLING.fields())
def hurl(fight: Fight, attacker: Fighter, target: Fighter, options: ShotOptions) -> None:
    """Throw a weapon, which lands in the target’s cell."""
    gear = HURLING.gear(attacker, options.weapon)
    tries = f"{attacker} hurls the {gear.name} at {target}"
    dodging = _dodges(fight, target, tries)
    chance = _chance(fight, attacker, target, gear, options.aimed) + modifiers.for_a_hurl(fight, attacker, target, gear)
    chance += modifiers.for_the_target(fight, attacker, target, dodging)
    if is_gun(attacker, gear.name):
        fight.note(attacker, "Hurled as an object", "No skill, and no damage of its own", "house", Ref("hurled-guns"))
    rating = (Mod("Weapon", gear.weapon.damage, "house"), muscle(attacker))
    blow = Blow(rating, f"{attacker} hurls the {gear.name} and hits {target}", "", options.aimed)
    grade = unopposed(fight, attacker, target, Attack("Hurl", chance, blow, tries, gear))
    attacker.state.steadied = False
    if grade != "fumble":
        if gear.weapon.kind == "thrown":
            _spend(attacker, target, gear)
        if gear.weapon.kind != "thrown" or not attacker.gear.left(gear):
            attacker.gear = attacker.gear.drop(gear, target.at)


RANGED_ACTIONS = (shoot, spray, hurl)

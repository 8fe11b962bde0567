"""What the situation does to a chance. The GM's word comes first, and then the board's."""

from fracas_rules.d100.arms import Wielded
from fracas_rules.d100.book import Fight
from fracas_rules.d100.settings import Situation
from fracas_rules.d100.state import Fighter, Location, score
from fracas_rules.kit import Cell, Hindered, Mod, Ref, cover, overruled, poor_light, zone_level

_ZONES = Ref("zones")


def _situation(fight: Fight) -> Situation:
    """Of what the GM said about the first attack, only the light holds for a riposte too."""
    situation: Situation = fight.situation
    return Situation(light=situation.light) if fight.depth else situation


def range_to(fight: Fight, attacker: Fighter, target: Fighter) -> int:
    return overruled(_situation(fight).range, fight.board.steps(attacker, target))


def in_melee(fight: Fight, attacker: Fighter, target: Fighter, aimed: Location | None = None) -> list[Mod]:
    """For every attempt in melee and in close combat."""
    marked = fight.board.terrain.patches or fight.tracker.grounds or fight.situation is not fight.rules.plain_situation
    if not (marked or aimed or attacker.state.moved or target.state.moved):
        return []
    book, situation = fight.book, _situation(fight)
    mods = _hindrance(fight, "light", poor_light(fight, attacker, target)) + _aiming(fight, aimed)
    if cells := overruled(situation.moved, attacker.state.moved):
        mods.append(book.modifier("melee-each-hex-moved", "Moved", cells))
    if overruled(situation.target_moving, target.state.moved > 0):
        mods.append(book.modifier("melee-target-moving", "Target is moving"))
    slippery = situation.footing is None and zone_level(fight, attacker, "footing") > 0
    if slippery:
        fight.note(None, "Ground", f"{attacker} is on bad footing", "house", _ZONES)
    if slippery or situation.footing:
        mods.append(book.modifier("melee-unsure-footing", "Unsure footing"))
    return mods


def for_a_blow(fight: Fight, attacker: Fighter, target: Fighter, aimed: Location | None) -> list[Mod]:
    """For a strike or a bite."""
    return in_melee(fight, attacker, target, aimed) + _outline(fight, target, fight.book.settings.posture_in_melee)


def for_the_shooter(fight: Fight, attacker: Fighter, aimed: Location | None = None) -> list[Mod]:
    book, situation, state = fight.book, _situation(fight), attacker.state
    mods = _aiming(fight, aimed)
    if cells := overruled(situation.moved, state.moved):
        mods.append(book.modifier("ranged-each-hex-moved", "Moved", cells))
    if overruled(situation.steadied, state.steadied):
        mods.append(book.modifier("ranged-steadied", "Steadied"))
    return mods


def for_artillery(fight: Fight, attacker: Fighter, target: Fighter) -> list[Mod]:
    book, state = fight.book, attacker.state
    rounds = overruled(_situation(fight).adjusting, state.ranging_rounds if state.ranging_on == target.id else 0)
    so_far = book.modifier("artillery-each-round", "Adjusting fire", rounds)
    return [min(so_far, book.modifier("artillery-at-most", so_far.label), key=lambda mod: mod.value)] if rounds else []


def for_a_throw_to(fight: Fight, attacker: Fighter, cell: Cell) -> Mod:
    cells = overruled(_situation(fight).range, fight.board.steps_to(attacker, cell))
    return fight.book.modifier("thrown-each-hex", "Range", cells)


def for_a_place(fight: Fight, attacker: Fighter, cell: Cell) -> list[Mod]:
    """Aiming at the ground, only the light counts."""
    level = poor_light(fight, attacker, attacker.if_at(cell)).level
    return _hindrance(fight, "light", Hindered(level, f"The place aimed at is hard to see, level {level}"))


def for_a_hurl(fight: Fight, attacker: Fighter, target: Fighter, gear: Wielded) -> list[Mod]:
    mods = [fight.book.modifier("thrown-each-hex", "Range", range_to(fight, attacker, target))]
    if gear.weapon.kind != "thrown":
        mods.append(Mod("Not made for throwing", -gear.weapon.accuracy, "printed"))
    return mods


def for_the_target(fight: Fight, attacker: Fighter, target: Fighter, dodging: bool) -> list[Mod]:
    """What makes one target of a ranged attack harder or easier to hit than another."""
    situation = _situation(fight)
    mods = _hindrance(fight, "light", poor_light(fight, attacker, target))
    mods += _outline(fight, target, posture_counts=True) + _hindrance(fight, "cover", cover(fight, attacker, target))
    unseen = situation.unseen is None and (target.unseen or fight.board.barrier(attacker, target, missile=True))
    if unseen:
        fight.note(None, "Sight", f"{attacker} cannot see {target}", "house", _ZONES)
    if unseen or situation.unseen:
        mods.append(fight.book.modifier("ranged-target-unseen", "Target unseen"))
    if situation.speed:
        mods.append(Mod("Vehicle crossing", -situation.speed, "printed"))
    if situation.crossing:
        mods.append(Mod("Target crossing", -score(target, "agility"), "printed", target.id))
    if dodging:
        mods.append(Mod("Target dodges", -score(target, "agility"), "reconstructed", target.id))
        mods += [Mod(mod.label, -mod.value, mod.origin, mod.about or target.id) for mod in target.modifiers("defence")]
    return mods


def _hindrance(fight: Fight, kind: str, found: Hindered) -> list[Mod]:
    """Poor light or cover. The GM gives a penalty, and the board a level."""
    label, ruled = "Cover" if kind == "cover" else "Poor light", getattr(_situation(fight), kind)
    if ruled is not None:
        return [Mod(label, ruled, "printed")] if ruled else []
    if found:
        fight.note(None, "Ground", found.cause, "house", _ZONES)
    return [fight.book.modifier(f"{kind}-each-level", label, found.level)] if found else []


def _aiming(fight: Fight, aimed: Location | None) -> list[Mod]:
    row_id = "aimed-at-torso" if aimed == "torso" else "aimed-at-limb-or-head"
    return [fight.book.modifier(row_id, "Aimed")] if aimed else []


def _outline(fight: Fight, target: Fighter, posture_counts: bool) -> list[Mod]:
    size = fight.book.sizes[target.sheet.size]
    mods = [Mod("Target’s size", size.strike, size.origin)] if size.strike else []
    if posture_counts and (posture := overruled(_situation(fight).posture, target.state.posture)) != "standing":
        mods.append(fight.book.modifier(f"target-{posture}", f"Target is {posture}"))
    return mods

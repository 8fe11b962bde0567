"""What the situation does to a chance. The GM's word comes first, and then the board's."""

from typing import Literal, TypeVar

from fracas_rules.d100.book import Fight
from fracas_rules.d100.gear import Gear
from fracas_rules.d100.settings import Situation
from fracas_rules.d100.state import Fighter, Location, score
from fracas_rules.kit import Mod, Ref

V = TypeVar("V")

_ZONES = Ref("zones")


def _ruled(ruling: V | None, board: V) -> V:
    return board if ruling is None else ruling


def _situation(fight: Fight) -> Situation:
    """Of what the GM said about the first attack, only the light holds for a riposte too."""
    situation: Situation = fight.situation
    return Situation(light=situation.light) if fight.depth else situation


def range_to(fight: Fight, attacker: Fighter, target: Fighter) -> int:
    return _ruled(_situation(fight).range, fight.board.steps(attacker, target))


def in_melee(fight: Fight, attacker: Fighter, target: Fighter, aimed: Location | None = None) -> list[Mod]:
    """For every attempt in melee and in close combat."""
    book, situation = fight.book, _situation(fight)
    mods = _light(fight, target) + _aiming(fight, aimed)
    if cells := _ruled(situation.moved, attacker.state.moved):
        mods.append(book.modifier("melee-each-hex-moved", "Moved", cells))
    if _ruled(situation.target_moving, target.state.moved > 0):
        mods.append(book.modifier("melee-target-moving", "Target is moving"))
    slippery = situation.footing is None and fight.board.zone(attacker, "footing") > 0
    if slippery:
        fight.note(None, "Ground", f"{attacker} is on bad footing", "house", _ZONES)
    if slippery or situation.footing:
        mods.append(book.modifier("melee-unsure-footing", "Unsure footing"))
    return mods


def for_a_blow(fight: Fight, attacker: Fighter, target: Fighter, aimed: Location | None) -> list[Mod]:
    """For a strike or a bite."""
    return in_melee(fight, attacker, target, aimed) + _outline(fight, target, fight.book.settings.posture_in_melee)


def for_the_shooter(fight: Fight, attacker: Fighter, target: Fighter, gear: Gear, aimed: Location | None) -> list[Mod]:
    book, situation, state = fight.book, _situation(fight), attacker.state
    mods = _aiming(fight, aimed)
    if cells := _ruled(situation.moved, state.moved):
        mods.append(book.modifier("ranged-each-hex-moved", "Moved", cells))
    if _ruled(situation.steadied, state.steadied):
        mods.append(book.modifier("ranged-steadied", "Steadied"))
    rounds = _ruled(situation.adjusting, state.ranging_rounds if state.ranging_on == target.id else 0)
    if rounds and gear.weapon.kind == "artillery":
        so_far = book.modifier("artillery-each-round", "Adjusting fire", rounds)
        mods.append(min(so_far, book.modifier("artillery-at-most", so_far.label), key=lambda mod: mod.value))
    return mods


def for_a_hurl(fight: Fight, attacker: Fighter, target: Fighter, gear: Gear) -> list[Mod]:
    mods = [fight.book.modifier("thrown-each-hex", "Range", range_to(fight, attacker, target))]
    if gear.weapon.kind != "thrown":
        mods.append(Mod("Not made for throwing", -gear.weapon.accuracy, "printed"))
    return mods


def for_the_target(fight: Fight, attacker: Fighter, target: Fighter, dodging: bool) -> list[Mod]:
    """What makes one target of a ranged attack harder or easier to hit than another."""
    situation = _situation(fight)
    mods = _light(fight, target) + _outline(fight, target, posture_counts=True)
    mods += _by_level(fight, target, "cover", "Cover", situation.cover)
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
        mods += [Mod(mod.label, -mod.value, mod.origin, target.id) for mod in target.modifiers("defence")]
    return mods


def _by_level(
    fight: Fight, target: Fighter, kind: Literal["light", "cover"], label: str, ruled: int | None
) -> list[Mod]:
    """The GM's penalty, or else one for each level of the zone that the target is in."""
    if ruled is not None:
        return [Mod(label, ruled, "printed")] if ruled else []
    level = round(fight.board.zone(target, kind))
    if level <= 0:
        return []
    fight.note(None, "Ground", f"{target} is in {label.lower()}, level {level}", "house", _ZONES)
    return [fight.book.modifier(f"{kind}-each-level", label, level)]


def _light(fight: Fight, target: Fighter) -> list[Mod]:
    return _by_level(fight, target, "light", "Poor light", _situation(fight).light)


def _aiming(fight: Fight, aimed: Location | None) -> list[Mod]:
    row_id = "aimed-at-torso" if aimed == "torso" else "aimed-at-limb-or-head"
    return [fight.book.modifier(row_id, "Aimed")] if aimed else []


def _outline(fight: Fight, target: Fighter, posture_counts: bool) -> list[Mod]:
    size = fight.book.sizes[target.sheet.size]
    mods = [Mod("Target’s size", size.strike, size.origin)] if size.strike else []
    if posture_counts and (posture := _ruled(_situation(fight).posture, target.state.posture)) != "standing":
        mods.append(fight.book.modifier(f"target-{posture}", f"Target is {posture}"))
    return mods

"""The rolls of a power, such as a grenade. The engine does the rest."""

from fracas_rules.kit import Mod
from fracas_rules.t2k.attack import helpless
from fracas_rules.t2k.ballistics import hindered
from fracas_rules.t2k.book import Fight, Fighter
from fracas_rules.t2k.conditions import AIMING
from fracas_rules.t2k.sheet import Power
from fracas_rules.t2k.tasks import plain_skill, task_roll


def power_roll(fight: Fight, user: Fighter, target: Fighter | None, power: Power) -> bool:
    """A harmful power that is sent at one target from afar is a shot, which poor light and cover make harder."""
    assert power.roll is not None
    fight.lift(user, AIMING)
    harder = target is not None and power.harmful and bool(power.range) and hindered(fight, user, target)
    skill = plain_skill(fight.book, user.sheet, power.roll)
    if power.harmful or power.ground:
        return task_roll(fight, user, "Attack", skill, "power", "attack", harder=harder).succeeded
    return task_roll(fight, user, "Skill", skill, "power", None).succeeded


def power_save(fight: Fight, target: Fighter, power: Power) -> bool:
    """Someone who cannot dodge makes no AGL save."""
    if power.save is None or (power.save == "agl" and helpless(fight, target)):
        return False
    attribute = Mod(power.save.upper(), getattr(target.sheet, power.save), "base")
    return task_roll(fight, target, "Save", (attribute,), "save", "save").succeeded

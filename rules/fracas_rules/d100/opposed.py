"""Two rolls on the strike chart, read against each other."""

from collections.abc import Callable

from fracas_rules.d100 import telling
from fracas_rules.d100.book import PERCENTILE, Fight
from fracas_rules.d100.charts import STRIKE, SUCCESSES, Grade, Word
from fracas_rules.d100.defences import helpless
from fracas_rules.d100.gear import Held, drop, loosest
from fracas_rules.d100.modifiers import in_melee
from fracas_rules.d100.state import Fighter, Location
from fracas_rules.kit import Mod, Ref, RollKind

_CHART = STRIKE.ref()
_IDLE_IN_A_CONTEST: tuple[Word, ...] = ("attacker-breaks", "defender-breaks", "riposte", "counter")


def roll_alone(
    fight: Fight,
    who: Fighter,
    label: str,
    mods: list[Mod],
    kind: RollKind | None,
    weapon: Held | None = None,
    slip: str = "",
) -> Grade:
    """An unopposed roll, in which nothing glances and a fumble is a drop. `slip` tells of one if no headline will."""
    scale_for = fight.book.uncited if any(mod.about for mod in mods) else fight.book.unopposed
    grade = fight.check(who, label, PERCENTILE, mods, scale_for, "printed", _CHART, kind=kind)
    if grade == "fumble":
        fight.note(None, "Unopposed fumble", "Drop", "house", Ref("drops-and-breaks"))
        drop(fight, who, weapon or loosest(who), slip)
    return grade


def roll_opposed(fight: Fight, who: Fighter, label: str, mods: list[Mod], kind: RollKind | None) -> Grade:
    return fight.check(who, label, PERCENTILE, mods, fight.book.opposed, "printed", _CHART, kind=kind)


def contest(
    fight: Fight,
    actor: Fighter,
    target: Fighter,
    label: str,
    chance: Callable[[Fighter], list[Mod]],
    aimed: Location | None = None,
    kind: RollKind | None = "attack",
) -> Grade | None:
    """An attempt that is not a blow, resisted with the same chance. Nothing breaks, and nobody strikes back."""
    mods = chance(actor) + in_melee(fight, actor, target, aimed)
    if helpless(fight, target):
        grade = roll_alone(fight, actor, label, mods, kind, slip="fumbles the attempt")
        won = grade if grade in SUCCESSES else None
    else:
        attempt = roll_opposed(fight, actor, label, mods, kind)
        resistance = roll_opposed(fight, target, "Resist", chance(target), "defence")
        verdict = fight.book.verdicts[attempt, resistance]
        telling.opposed(fight, verdict, "Resist", _IDLE_IN_A_CONTEST, "resisted")
        if "attacker-drops" in verdict.words:
            drop(fight, actor, loosest(actor), telling.if_fumbled(attempt))
        if "defender-drops" in verdict.words:
            drop(fight, target, loosest(target), telling.if_fumbled(resistance, "Resist"))
        won = verdict.lands
    if won:
        fight.lands()
    return won

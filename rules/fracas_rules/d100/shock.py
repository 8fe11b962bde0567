"""The shock roll that follows a maiming or a lost part."""

from fracas_rules.d100.amounts import roll_amount
from fracas_rules.d100.book import PERCENTILE, Fight
from fracas_rules.d100.charts import ANIMAL_SHOCK, SHOCK, EffectRow
from fracas_rules.d100.conditions import (
    BERSERK,
    CATATONIC,
    FROZEN,
    HESITATING,
    HYSTERICAL,
    INSANE,
    NAUSEOUS,
    UNCONSCIOUS,
    take_stock,
)
from fracas_rules.d100.rounds import flight
from fracas_rules.d100.state import UNNAMED_MARK, Fighter, lower
from fracas_rules.kit import ConditionRule, aftermath, counted, run_away

_LASTING = {
    "faint": (UNCONSCIOUS, "faints from the shock, and is out until revived"),
    "hysteria": (HYSTERICAL, "is hysterical, and out until calmed"),
    "catatonia": (CATATONIC, "is catatonic, and out until treated"),
    "insanity": (INSANE, "is driven insane, and is out until given psychological help"),
}


@aftermath
def roll_shock(fight: Fight, victim_id: str, source_id: str | None) -> None:
    """The chart is the same for every person, however they are hurt."""
    victim = fight.fighters[victim_id]
    if victim.body == "animal":
        _flee_or_freeze(fight, victim)
        return
    source = fight.fighters[source_id] if source_id else None
    row = fight.look_up(victim, "Shock", PERCENTILE, fight.book.shock_scale, "reconstructed", SHOCK.ref())
    if row.id in _LASTING:
        condition, sentence = _LASTING[row.id]
        fight.impose(victim, condition)
        take_stock(fight, victim)
        fight.effect(victim, "out")
        fight.say(f"{victim} {sentence}")
    elif row.id == "hesitation":
        fight.say(f"{victim} hesitates for {_lose_turns(fight, victim, HESITATING, row)}")
    elif row.id == "nausea":
        fight.say(f"{victim} is sick for {_lose_turns(fight, victim, NAUSEOUS, row)}")
    elif row.id == "mark":
        victim.state.marks.append(UNNAMED_MARK)
        fight.say(f"The shock leaves a lasting mark on {victim}, for the GM to name")
    elif row.id == "berserk" and not victim.out:
        fight.impose(victim, BERSERK, source=source)
        fight.say(f"{victim} goes berserk" + (f", and must attack {source}" if source else ""))
    elif row.id == "heart-attack":
        points = roll_amount(fight, victim, "Heart attack", row.amount, row.origin, SHOCK.ref(row))
        lower(victim, "stamina", points)
        lower(victim, "health", points)
        fight.say(f"{victim} has a heart attack, and Stamina and Health each drop by {points}")
    else:
        fight.say(f"{victim} suffers nothing more from shock")


def _flee_or_freeze(fight: Fight, animal: Fighter) -> None:
    row = fight.look_up(animal, "Shock", PERCENTILE, fight.book.animal_shock_scale, "house", ANIMAL_SHOCK.ref())
    if row.id == "freezes":
        rounds = roll_amount(fight, animal, "Rounds lost", row.amount, row.origin, ANIMAL_SHOCK.ref(row))
        fight.impose(animal, FROZEN, rounds)
        fight.say(f"{animal} freezes for {counted(rounds, 'round')}")
    else:
        fight.effect(animal, "out")
        fight.say(f"{animal} panics and {run_away(fight, animal, flight(fight, animal))}")


def _lose_turns(fight: Fight, victim: Fighter, condition: ConditionRule, row: EffectRow) -> str:
    rounds = roll_amount(fight, victim, "Rounds lost", row.amount, row.origin, SHOCK.ref(row))
    fight.impose(victim, condition, rounds)
    return counted(rounds, "round")

"""The shock roll that follows a maiming or a lost part."""

from fracas_rules.d100 import conditions
from fracas_rules.d100.book import PERCENTILE, Fight, roll_amount
from fracas_rules.d100.footwork import flight
from fracas_rules.d100.state import UNNAMED_MARK, lower
from fracas_rules.kit import Ref, aftermath, counted, run_away

_LASTING = {
    "faint": (conditions.UNCONSCIOUS, "faints from the shock, and is out until revived"),
    "hysteria": (conditions.HYSTERICAL, "is hysterical, and out until calmed"),
    "catatonia": (conditions.CATATONIC, "is catatonic, and out until treated"),
    "insanity": (conditions.INSANE, "is driven insane, and is out until given psychological help"),
}
_PASSING = {
    "hesitation": (conditions.HESITATING, "hesitates"),
    "nausea": (conditions.NAUSEOUS, "is sick"),
    "freezes": (conditions.FROZEN, "freezes"),
}


@aftermath
def roll_shock(fight: Fight, victim_id: str, source_id: str | None) -> None:
    """The chart is the same for every person, however they are hurt. An animal freezes or flees."""
    victim, source = fight.fighters[victim_id], fight.fighters[source_id] if source_id else None
    if victim.body == "animal":
        row = fight.look_up(victim, "Shock", PERCENTILE, fight.book.animal_shock_scale, "house", Ref("animal-shock"))
    else:
        row = fight.look_up(victim, "Shock", PERCENTILE, fight.book.shock_scale, "reconstructed", Ref("shock"))
    if row.id in _LASTING:
        condition, sentence = _LASTING[row.id]
        fight.impose(victim, condition)
        conditions.take_stock(fight, victim)
        fight.effect(victim, "out")
        fight.say(f"{victim} {sentence}")
    elif row.id in _PASSING:
        (condition, sentence), rounds = _PASSING[row.id], roll_amount(fight, victim, "Rounds lost", row)
        fight.impose(victim, condition, rounds)
        fight.say(f"{victim} {sentence} for {counted(rounds, 'round')}")
    elif victim.body == "animal":
        fight.effect(victim, "out")
        fight.say(f"{victim} panics and {run_away(fight, victim, flight(fight, victim))}")
    elif row.id == "mark":
        victim.state.marks.append(UNNAMED_MARK)
        fight.say(f"The shock leaves a lasting mark on {victim}, for the GM to name")
    elif row.id == "berserk" and not victim.out:
        fight.impose(victim, conditions.BERSERK, source=source)
        fight.say(f"{victim} goes berserk" + (f", and must attack {source}" if source else ""))
    elif row.id == "heart-attack":
        points = roll_amount(fight, victim, "Heart attack", row)
        lower(victim, "stamina", points)
        lower(victim, "health", points)
        fight.say(f"{victim} has a heart attack, and Stamina and Health each drop by {points}")
    else:
        fight.say(f"{victim} suffers nothing more from shock")

"""The leading sentence of an attack's card."""

import re

from fracas_rules.adnd.attacks import LOW_PUNCH, TAKE_DOWN, Attack, Strike
from fracas_rules.adnd.book import ChartRow, Fight
from fracas_rules.adnd.results import PLAIN, Result
from fracas_rules.adnd.state import Fighter
from fracas_rules.kit import Nature, narration, nature_named

# A row is named for a place ("in the knee") or for a move ("with a sweep").
_PLACE = re.compile(
    "abdomen|ankle|arm|back|belly|body|calf|chest|chin|ear|elbow|eye|face|foot|groin|gut|hand|head|hip|jaw|kidney|"
    "knee|leg|neck|nose|ribs|shin|shoulder|side|stomach|temple|thigh|throat|torso|wrist"
)
# The verbs for rows that are named for a place and a move ("leg grab"), and for counters that are a way of avoiding.
_MOVES = {"grab": "grabs", "brace": "pins and bends", "strike": "pounds"}
_EVASIONS = {"jump back": "jumps back from", "dodge": "dodges", "sidestep": "sidesteps", "hand counter": "turns aside"}
KNOCK_OUT, SUBMISSION = "a knock-out", "a submission hold"
_SUFFERED = {KNOCK_OUT: "is knocked out", SUBMISSION: "is caught in a submission hold"}


def anatomy(fighter: Fighter, words: str) -> str:
    """An animal has forelegs and hind legs."""
    if fighter.body != "animal":
        return words
    return re.sub(r"\b(arm|leg)\b", lambda limb: "foreleg" if limb[0] == "arm" else "hind leg", words)


def called(attack: Attack, row: ChartRow) -> str:
    """A row, as something to aim for."""
    if row.result == PLAIN and not row.name:
        return f"Row {row.number}, {'a plain take-down' if attack is TAKE_DOWN else 'normal damage'}"
    return row.label


def attack(fight: Fight, strike: Strike) -> str:
    """As the subject of a sentence: "Mara’s free high kick"."""
    return f"{strike.by}’s {'free ' if fight.depth else ''}{_name(strike)}{_with(strike)}"


@narration
def missed(fight: Fight, strike: Strike, called: int | None) -> None:
    by, on, weapon = strike.by, strike.on, strike.weapon
    if weapon and strike.feet is not None:
        tries = f"throws the {weapon.name} at {on}" if weapon.kind == "thrown" else f"shoots at {on}{_with(strike)}"
    elif nature := _nature(strike):
        tries = f"{nature.tries} {on}"
    elif weapon and not (called or fight.depth):
        tries = f"strikes{_low(strike)} at {on}{_with(strike)}"
    else:
        fight.headline(f"{attack(fight, strike)}{', a called shot,' if called else ''} misses {on}", "miss")
        return
    fight.headline(f"{by} {tries}, and misses", "miss")


@narration
def broken(fight: Fight, strike: Strike, row: ChartRow | None) -> None:
    fight.headline(f"{_lead(strike, row)}, but {strike.on} breaks away", "stopped")


@narration
def landed(fight: Fight, strike: Strike, row: ChartRow | None, result: Result, points: int, finish: str | None) -> None:
    outcome = f"{points or 'no'} damage"
    opening = result.action or (result.free and not result.free.faces)
    if finish:
        outcome = f"{outcome} and {finish}" if points else finish
    elif result.damage and result.damage.share == "glancing":
        outcome = f"a glancing blow, {outcome}"
    elif not points and opening:
        outcome = "no damage, but an opening"
    sentence = _lead(strike, row)
    if not strike.answers:
        sentence += f": {outcome}"
    elif points or finish:
        # Both fighters have struck, so the sentence must say which of them comes off worse.
        suffered = " and ".join(filter(None, (f"takes {points} damage" if points else "", _SUFFERED.get(finish or ""))))
        evaded = row and (row.name or "").lower() in _EVASIONS
        sentence += f"{', and hits back' if evaded else ''}: {strike.on} {suffered}"
    elif opening:
        sentence += ", and finds an opening"
    fight.headline(sentence, "out" if strike.on.out else "stopped" if strike.answers else "hit")


def _lead(strike: Strike, row: ChartRow | None) -> str:
    by, on, name = strike.by, strike.on, row.name.lower() if row and row.name else None
    if strike.answers:
        return _counter(strike, name, strike.answers)
    if (weapon := strike.weapon) and strike.feet is not None:
        thrown = weapon.kind == "thrown"
        return f"{by} hits {on} with a thrown {weapon.name}" if thrown else f"{by} shoots {on} with the {weapon.name}"
    if nature := _nature(strike):
        return f"{by} {nature.hits} {on}"
    if name is None:
        if strike.attack.kind == "grapple":
            return f"{by} {strike.attack.verb} {on}"
        if weapon:
            return f"{by} hits {on}{_low(strike)}{_with(strike)}"
        return f"{by} lands a {_name(strike)} on {on}"
    if _PLACE.fullmatch(name):
        return f"{by} {'strikes' if weapon else strike.attack.verb} {on} in the {anatomy(on, name)}{_with(strike)}"
    place, _, move = name.rpartition(" ")
    if move in _MOVES and _PLACE.fullmatch(place):
        return f"{by} {_MOVES[move]} {on}’s {anatomy(on, place)}"
    return f"{by} catches {on} {'in' if move == 'lock' else 'with'} {_a(anatomy(on, name))}"


def _counter(strike: Strike, name: str | None, answering: Strike) -> str:
    its = f"{strike.on}’s {_name(answering)}"
    if name is None or name in _EVASIONS:
        return f"{strike.by} {_EVASIONS.get(name or '', 'counters')} {its}"
    return f"{strike.by} counters {its} with {_a(f'blow to the {name}' if _PLACE.fullmatch(name) else name)}"


def _name(strike: Strike) -> str:
    if strike.weapon and strike.weapon.kind == "natural":
        return nature.blow if (nature := _nature(strike)) else "blow"
    return strike.attack.name_with(strike.weapon)


def _nature(strike: Strike) -> Nature | None:
    return nature_named(strike.weapon.name) if strike.weapon and strike.weapon.kind == "natural" else None


def _low(strike: Strike) -> str:
    """A blow with a weapon is a high one unless it is said to be low."""
    return " low" if strike.attack is LOW_PUNCH else ""


def _with(strike: Strike) -> str:
    """An imported monster's natural weapon may have no better name than "attack"."""
    weapon = strike.weapon
    return f" with the {weapon.name}" if weapon and not _nature(strike) and weapon.name != "attack" else ""


def _a(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"

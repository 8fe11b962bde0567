"""An attack from start to finish: the roll to hit, the chart, the counter, and the free attacks that follow."""

from fracas_rules import kit
from fracas_rules.adnd import attack_rates, holds, telling
from fracas_rules.adnd.attacks import GROUND_GRAPPLE, HIGH_PUNCH, STANDING_GRAPPLE, TAKE_DOWN, Attack, Chain, Strike
from fracas_rules.adnd.book import D6, D100, ChartRow, Fight, ResultChart
from fracas_rules.adnd.conditions import CLINCH, DISABLED, KNOCKED_OUT, OFF_BALANCE, ON_TOP, READY_TO_COUNTER
from fracas_rules.adnd.damage import roll_damage, wound
from fracas_rules.adnd.position import go_to_ground, win_action
from fracas_rules.adnd.results import NORMAL, PLAIN, Damage, FreeAttack, Result
from fracas_rules.adnd.state import Fighter
from fracas_rules.adnd.to_hit import hits, target_conditions
from fracas_rules.kit import Band, Choice, Mod, Origin, Ref, Scale, after_a_hit, aftermath, at_most

_COUNTER = Choice("counter", "Counter", "An attack roll", "counter")
_TAKE_IT = Choice("none", "Take the hit", icon="cross")
_DECLINE = Choice("none", "Decline", icon="cross")


def grounded(fighter: Fighter, attack: Attack) -> str | None:
    return "not from the ground" if fighter.state.prone and attack in (STANDING_GRAPPLE, TAKE_DOWN) else None


def open_with(
    fight: Fight, attack: Attack, attacker: Fighter, defender: Fighter, called: int | None, *, unarmed: bool = False
) -> None:
    """An attack that is the fighter's action. `called` is the row that a called shot picks."""
    if attacker.conditions:
        fight.lift(attacker, OFF_BALANCE)
    strike = Chain(attacker, unarmed).strike(attack, attacker, defender)
    if defender.prop:
        plain_attack(fight, strike)
    else:
        make_attack(fight, strike, called)
    if fight.book.settings.extra_attacks:
        attack_rates.count(fight, attacker, attack_rates.MELEE, strike.chain.arm_for(attack, attacker))


def plain_attack(fight: Fight, strike: Strike) -> None:
    """One that uses no chart: a shot, a natural weapon, or any blow at an object."""
    by, on = strike.by, strike.on
    fight.lift(by, OFF_BALANCE, ON_TOP)
    if not hits(fight, strike, "Attack"):
        telling.missed(fight, strike, None)
        return
    if strike.feet is None and _has_granted_counter(fight, strike) and counter(fight, strike):
        return
    fight.lands()
    points = roll_damage(fight, strike, NORMAL)
    wound(fight, on, points, None if on.prop else strike.attack.part, lasting=True)
    fight.score(by, on, hurt=True)
    telling.landed(fight, strike, None, PLAIN, points, None)
    if strike.weapon and by.sheet.powers:
        after_a_hit(fight, by, on, strike.weapon.name)


def make_attack(fight: Fight, strike: Strike, called: int | None) -> None:
    """Roll to hit, and then read the attack's hit chart. Some of its rows let the defender counter."""
    attacker, defender = strike.by, strike.on
    if strike.attack is GROUND_GRAPPLE:
        go_to_ground(fight, attacker, defender)
    elif ON_TOP in attacker.conditions:
        fight.lift(attacker, ON_TOP)

    if not hits(fight, strike, "Attack", called=called is not None):
        telling.missed(fight, strike, called)
        return

    # A counter that the GM has granted comes before the chart, and takes the place of any that the chart gives.
    granted = READY_TO_COUNTER in defender.conditions and _has_granted_counter(fight, strike)
    if granted and counter(fight, strike):
        return

    row, result = _consult(fight, attacker, fight.book.hits[strike.attack], "Hit chart", called)
    if result.countered:
        if not granted and defender.sheet.proficient and _can_counter(fight, strike) and counter(fight, strike):
            return
        fight.note(None, "Not countered", "Plain effect", "printed", Ref("counters"))
        result = PLAIN

    fight.lands()
    _land(fight, attacker, defender, strike, row, result)


@aftermath
def _land(fight: Fight, by: Fighter, on: Fighter, strike: Strike, row: ChartRow | None, result: Result) -> None:
    _carry_out(fight, strike, row, result)


def counter(fight: Fight, strike: Strike) -> bool:
    """The defender may make an attack roll. If it hits, the attack is stopped, and its counter chart is read."""
    attacker, defender = strike.by, strike.on
    if not _chooses_to_counter(fight, strike):
        return False

    # Normal damage on a counter chart is a punch's.
    answer = Strike(HIGH_PUNCH, defender, attacker, strike.chain, answers=strike)
    if not hits(fight, answer, "Counter"):
        fight.say(f"{defender} tries to counter, and misses")
        return False

    row, result = _consult(fight, defender, fight.book.counters[strike.attack], "Counter chart")
    if result.countered:
        fight.say(f"{defender} counters, but {attacker} turns the counter aside")
        return False

    _carry_out(fight, answer, row, result)
    return True


def _has_granted_counter(fight: Fight, strike: Strike) -> bool:
    """Whether the defender has one that can be made now, which uses it up."""
    granted = READY_TO_COUNTER in strike.on.conditions and _can_counter(fight, strike)
    return granted and fight.lift(strike.on, READY_TO_COUNTER)


def _can_counter(fight: Fight, strike: Strike) -> bool:
    forbidden = [each for each in target_conditions(fight, strike) if "defence" in each.forbids]
    return strike.on.body == "person" and not (forbidden or fight.gone(strike.on))


def _chooses_to_counter(fight: Fight, strike: Strike) -> bool:
    """`fight.defend` would go by the defender's conditions even where the GM has overruled them."""
    blow, defender = telling.attack(fight, strike), strike.on
    fight.headline(f"{blow} is about to land, but {defender} may counter", "pending")
    question = f"{blow} leaves an opening. Does {defender} counter?"
    return fight.choose(defender, "Defence", question, (_COUNTER, _TAKE_IT), "defence") == _COUNTER.id


def _consult(
    fight: Fight, fighter: Fighter, chart: ResultChart, label: str, called: int | None = None
) -> tuple[ChartRow | None, Result]:
    if not fighter.sheet.proficient:
        fight.note(fighter, label, "Not proficient: the plain effect", "house", Ref("proficiency"))
        return None, PLAIN
    if called is None:
        row = fight.look_up(fighter, label, D6, chart.scale, "printed", chart.ref)
    else:
        row = chart.rows[called - 1]
        fight.note(fighter, "Called shot", row.label, row.origin, row.ref)
    if isinstance(row.result, Result):
        return row, row.result
    return row, fight.look_up(fighter, "Second d6", D6, row.result, row.origin, row.ref)


def _carry_out(fight: Fight, strike: Strike, row: ChartRow | None, result: Result) -> None:
    """Damage comes first, then KO and hold rolls, then free attacks, then the Action. A KO or a hold ends the row."""
    by, on = strike.by, strike.on
    if result.broken:
        telling.broken(fight, strike, row)
        if fight.let_go(by, on, CLINCH) or fight.let_go(on, by, CLINCH):
            fight.say("The clinch is broken")
        return

    damage = _damage_of(fight, strike, result)
    points = roll_damage(fight, strike, damage) if damage else 0
    wound(fight, on, points, (row and row.part) or strike.attack.part, lasting=strike.weapon is not None)
    if damage and damage.share == "double":
        fight.critical(by)
    _shift_position(fight, strike, result)
    if fight.tracker.bout and (points or result.take_down or not (strike.answers or strike.attack.kind == "grapple")):
        fight.score(by, on, hurt=points > 0)

    origin = row.origin if row else "house"
    finish = _roll_chances(fight, strike, result, origin)
    if strike.attack is STANDING_GRAPPLE or result.lock or (strike.attack is GROUND_GRAPPLE and on.grip_on(by)):
        holds.clinch(fight, by, on, result.lock)
    telling.landed(fight, strike, row, result, points, finish)
    if strike.weapon and points and by.sheet.powers:
        after_a_hit(fight, by, on, strike.weapon.name)
    if finish or on.out:
        return

    if result.free:
        fight.follow_up(_free_attack, strike, result.free, origin, row.ref if row else None)
    if by.out or on.out:
        return
    if result.action:
        win_action(fight, by, on)
    if result.opponent_action:
        win_action(fight, on, by)


def _damage_of(fight: Fight, strike: Strike, result: Result) -> Damage | None:
    """Where a result is silent on damage there is none, except with a weapon or by the table's setting."""
    if result.damage:
        return result.damage
    return NORMAL if result.plain or result.take_down or strike.weapon or fight.book.settings.always_damage else None


def _shift_position(fight: Fight, strike: Strike, result: Result) -> None:
    by, on = strike.by, strike.on
    if result.take_down or (result.plain and strike.attack is TAKE_DOWN):
        fight.effect(on, "prone")
        go_to_ground(fight, by, on)
    if result.off_balance:
        _unbalance(fight, by)
    if result.opponent_off_balance:
        _unbalance(fight, on)


def _unbalance(fight: Fight, fighter: Fighter) -> None:
    fight.impose(fighter, OFF_BALANCE)
    fight.effect(fighter, "off-balance")
    fight.say(f"{fighter} is off balance")


def _roll_chances(fight: Fight, strike: Strike, result: Result, origin: Origin) -> str | None:
    """Names the KO or the hold, if one ends the row."""
    by, on = strike.by, strike.on
    if result.disable is not None:
        _try_to_disable(fight, by, on, result.disable, origin)
    if result.ko is not None and _knocks_out(fight, by, on, result.ko, origin):
        return telling.KNOCK_OUT
    if result.hold is not None and not on.out and holds.try_hold(fight, by, on, result.hold, origin):
        return telling.SUBMISSION
    return None


def _free_attack(fight: Fight, after: Strike, free: FreeAttack, origin: Origin, ref: Ref | None) -> None:
    by, on = after.by, after.on
    if free.faces and not fight.look_up(by, "Third d6", D6, _third_die(*free.faces), origin, ref):
        return
    names = {attack: after.chain.name_of(attack, by) for attack in free.attacks}
    barred = {each: fight.forbidden(by, each.id, each.kind, "actions") or grounded(by, each) for each in free.attacks}
    attacks = [attack for attack in free.attacks if not barred[attack]]
    if not attacks and free.or_hold is None:
        fight.say(f"{by} cannot use the free {names[free.attacks[0]]}: {barred[free.attacks[0]]}")
        return

    cost = f"{fight.book.modifiers['called-shot'].value:+} to hit"
    choices = [Choice(attack.id, names[attack].capitalize(), icon=attack.icon) for attack in attacks]
    if free.or_hold is not None:
        choices.append(Choice("hold", "Try for a submission hold", icon="hold"))
    if attacks:
        choices.append(Choice("called-shot", "Call a shot…", cost, "aim"))
    fight.say(f"{by} gains a free {' or '.join(names[attack] for attack in attacks or free.attacks)}")
    question = f"{by} has a free attack on {on}. Which will it be?"
    chosen = fight.choose(by, "Free attack", question, (*choices, _DECLINE), "attack")

    if chosen == _DECLINE.id:
        fight.say(f"{by} lets the chance go")
    elif chosen == "hold":
        fight.card(by, on, "hold")
        if holds.try_hold(fight, by, on, free.or_hold or 0, origin):
            fight.lands()
            fight.headline(f"{by} reaches for {on}, and gets a submission hold", "hit")
        else:
            fight.headline(f"{by} reaches for {on}, in vain", "miss")
    else:
        by_id = {attack.id: attack for attack in attacks}
        attack, called = (by_id[chosen], None) if chosen in by_id else _call_shot(fight, by, attacks, names, cost)
        fight.card(by, on, attack.icon)
        arm = after.chain.arm_for(attack, by)
        fight.name_move(f"Free {names[attack]}", arm.icon if arm else None)
        make_attack(fight, after.chain.strike(attack, by, on), called)


def _call_shot(
    fight: Fight, fighter: Fighter, attacks: list[Attack], names: dict[Attack, str], cost: str
) -> tuple[Attack, int]:
    """On a free attack any row may be called, the head lock included."""
    choices = [
        Choice(f"{each.id}:{row.number}", f"{names[each].capitalize()}: {telling.called(each, row)}", cost, each.icon)
        for each in attacks
        for row in reversed(fight.book.hits[each].worth_calling(free=True))
    ]
    chosen, number = fight.choose(fighter, "Row called", f"Which row does {fighter} call?", choices).split(":")
    return next(attack for attack in attacks if attack.id == chosen), int(number)


def _knocks_out(fight: Fight, by: Fighter, on: Fighter, chance: int, origin: Origin) -> bool:
    strength = fight.book.per_point("Strength bonus", "ko-per-point", fight.book.build(by.sheet).strength_bonus)
    if not fight.check(by, "KO", D100, (Mod("Chart", chance, origin), strength), at_most, "printed", Ref("knock-outs")):
        if not on.out:
            fight.say(f"{on} is rocked, but is not knocked out")
        return False
    row = fight.book.dice["knock-out"]
    rounds = max(1, fight.amount(by, "Rounds out", row.rolled, row.origin, row.ref))
    fight.impose(on, KNOCKED_OUT, rounds)
    fight.effect(on, "ko")
    fight.say(f"{on} is out for {kit.counted(rounds, 'round')}")
    return True


def _try_to_disable(fight: Fight, by: Fighter, on: Fighter, chance: int, origin: Origin) -> None:
    if not fight.check(by, "Disable", D100, (Mod("Chart", chance, origin),), at_most, "house", Ref("disabling")):
        fight.say(f"{on}’s {telling.anatomy(on, 'leg')} holds")
        return
    fight.impose(on, DISABLED)
    on.state.prone = True
    fight.effect(on, "disabled")
    fight.effect(on, "prone")
    fight.say(f"{on} falls, with a disabled {telling.anatomy(on, 'leg')}")


def _third_die(low: int, high: int) -> Scale[bool]:
    bands = (Band(low - 1, False, "Nothing more"), Band(high, True, "Free attack"), Band(None, False, "Nothing more"))
    return Scale(bands, str(low) if low == high else f"{low} to {high}")

"""The percentile rolls that knock a fighter out or disable a leg."""

from fracas_rules.adnd.book import D100, Fight
from fracas_rules.adnd.conditions import DISABLED, KNOCKED_OUT
from fracas_rules.adnd.state import Fighter
from fracas_rules.adnd.telling import anatomy
from fracas_rules.kit import Mod, Origin, Ref, at_most, counted


def try_knock_out(fight: Fight, by: Fighter, on: Fighter, chance: int, origin: Origin) -> bool:
    strength = fight.book.per_point("Strength bonus", "ko-per-point", fight.book.build(by.sheet).strength_bonus)
    if not fight.check(by, "KO", D100, (Mod("Chart", chance, origin), strength), at_most, "printed", Ref("knock-outs")):
        if not on.out:
            fight.say(f"{on} is rocked, but is not knocked out")
        return False
    rounds = max(1, fight.amount(by, "Rounds out", *fight.book.dice["knock-out"]))
    fight.impose(on, KNOCKED_OUT, rounds)
    fight.effect(on, "ko")
    fight.say(f"{on} is out for {counted(rounds, 'round')}")
    return True


def try_disable(fight: Fight, by: Fighter, on: Fighter, chance: int, origin: Origin) -> None:
    if not fight.check(by, "Disable", D100, (Mod("Chart", chance, origin),), at_most, "house", Ref("disabling")):
        fight.say(f"{on}’s {anatomy(on, 'leg')} holds")
        return
    fight.impose(on, DISABLED)
    on.state.prone = True
    fight.effect(on, "disabled")
    fight.effect(on, "prone")
    fight.say(f"{on} falls, with a disabled {anatomy(on, 'leg')}")

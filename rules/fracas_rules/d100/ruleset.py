"""The rule set, as the engine sees it."""

from fracas_rules.d100 import autoplay, damage, footwork, powers, recovery, staging
from fracas_rules.d100.arms import arms_of, as_arm, disguise
from fracas_rules.d100.book import Book, Fight
from fracas_rules.d100.close_combat import CLOSE_ACTIONS
from fracas_rules.d100.conditions import CONDITIONS, DEAD, GRASP, RESTRAINT, SURPRISED, THROTTLE, carry_over
from fracas_rules.d100.defences import DEFENCES
from fracas_rules.d100.edits import EDITS
from fracas_rules.d100.figures import figures, sheet_check
from fracas_rules.d100.melee import MELEE_ACTIONS, out_of_reach
from fracas_rules.d100.ranged import RANGED_ACTIONS
from fracas_rules.d100.readying import READYING_ACTIONS
from fracas_rules.d100.settings import Settings, Situation
from fracas_rules.d100.sheet import OBJECT_COVER, STOCK, Power, Sheet, Weapon, body_of
from fracas_rules.d100.spelling import spell, transcribe
from fracas_rules.d100.state import Fighter, State, score
from fracas_rules.d100.status import status
from fracas_rules.d100.telling import HARMS, in_brief
from fracas_rules.kit import Data, Dice, FullRuleSet, Grid, Ref, package_reference

_D10, _ROUNDS = Dice(1, 10), Ref("rounds")


class D100(FullRuleSet[Sheet, State, Book], stock=STOCK):
    id = "d100"
    name = "Percentile combat"
    summary = "Melee, close and ranged combat on hexes, with opposed percentile rolls, hit locations and shock."

    sheet = Sheet
    state = State
    settings = Settings
    added_settings = ("fatigue", "morale")
    new_table = {"fatigue": True}
    situation = Situation
    weapon = Weapon
    power = Power
    unit = "cells"

    reference = package_reference("fracas_rules.d100", "charts.toml", "articles.toml")
    charts = Book.charts
    actions = (*MELEE_ACTIONS, *CLOSE_ACTIONS, *RANGED_ACTIONS, *READYING_ACTIONS)
    edits = EDITS
    conditions = CONDITIONS
    badge_order = "imposed"
    holds = (RESTRAINT, GRASP, THROTTLE)
    surprise = SURPRISED
    death = DEAD
    counts_cells = True
    defences = tuple(DEFENCES)
    no_damage = "none"
    damage_rows = tuple(HARMS)

    grid = Grid(kind="hex-rows-odd", columns=24, rows=20, scale=1, units="m")
    labels = {"none": "No damage", "out": "Put out", "shock": "Shock roll", "pushed": "Pushed back"}
    worths = autoplay.WORTHS

    open_book = staticmethod(Book)
    spell = staticmethod(spell)
    transcribe = staticmethod(transcribe)
    status = staticmethod(status)
    figures = staticmethod(figures)
    sheet_check = staticmethod(sheet_check)
    stride = staticmethod(footwork.stride)
    moved = staticmethod(footwork.moved)
    end_round = staticmethod(recovery.end_round)
    leave = staticmethod(recovery.leave)
    stage = staticmethod(staging.stage)
    tactic = staticmethod(autoplay.tactic)
    carry_over = staticmethod(carry_over)
    harm_label = staticmethod(in_brief)
    arm = staticmethod(as_arm)
    arms = staticmethod(arms_of)
    disguise = staticmethod(disguise)
    body = staticmethod(body_of)
    out_of_reach = staticmethod(out_of_reach)
    power_roll = staticmethod(powers.power_roll)
    power_save = staticmethod(powers.power_save)
    harm = staticmethod(damage.harm)
    linger = staticmethod(damage.linger)
    heal = staticmethod(recovery.heal)
    first_aid = staticmethod(recovery.give_aid)
    why_not_first_aid = staticmethod(recovery.why_not_aid)
    rest = staticmethod(recovery.rest)
    flight = staticmethod(footwork.flight)

    def plain_prop(self, sheet: Sheet) -> Data:
        return {"cover": OBJECT_COVER[sheet.size]} if sheet.size in OBJECT_COVER else {}

    def roll_initiative(self, fight: Fight, fighter: Fighter) -> int:
        return fight.roll(fighter, "Initiative", _D10, "house", _ROUNDS)

    def initiative(self, book: Book, fighter: Fighter, roll: int) -> int:
        return roll + score(fighter, "agility")

"""The rule set, as the engine sees it."""

from collections.abc import Sequence

from fracas_rules.d100 import autoplay, conditions, damage, gear, powers, recovery, rounds, staging
from fracas_rules.d100.arms import Wielded, arms_of, as_arm
from fracas_rules.d100.book import Book, Fight
from fracas_rules.d100.carried import transcribe
from fracas_rules.d100.charts import CHARTS
from fracas_rules.d100.close_combat import CLOSE_ACTIONS
from fracas_rules.d100.conditions import CONDITIONS, DEAD, GRASP, RESTRAINT, SURPRISED, THROTTLE
from fracas_rules.d100.defences import DEFENCES
from fracas_rules.d100.edits import EDITS
from fracas_rules.d100.melee import MELEE_ACTIONS, out_of_reach
from fracas_rules.d100.ranged import RANGED_ACTIONS
from fracas_rules.d100.readying import READYING_ACTIONS
from fracas_rules.d100.settings import Settings, Situation
from fracas_rules.d100.sheet import OBJECT_COVER, Power, Sheet, Weapon, body_of, spell
from fracas_rules.d100.sheet_checks import sheet_check
from fracas_rules.d100.state import Fighter, State, score
from fracas_rules.d100.status import figures, status
from fracas_rules.d100.stock import DEMO, STOCK
from fracas_rules.d100.telling import HARMS, in_brief
from fracas_rules.kit import Charts, Data, Dice, FullRuleSet, Grid, Ref, package_reference

_D10, _ROUNDS = Dice(1, 10), Ref("rounds")
_LABELS = {"none": "No damage", "out": "Put out", "shock": "Shock roll", "pushed": "Pushed back"}


class D100(FullRuleSet[Sheet, State, Book]):
    id = "d100"
    name = "Percentile combat"
    summary = "Melee, close and ranged combat on hexes, with opposed percentile rolls, hit locations and shock."

    sheet = Sheet
    state = State
    settings = Settings
    added_settings = ("fatigue", "morale")
    new_table = {"fatigue": True}  # noqa: RUF012
    situation = Situation
    weapon = Weapon
    power = Power
    unit = "cells"

    reference = package_reference("fracas_rules.d100", "charts.toml", "articles.toml")
    charts = CHARTS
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
    demo = DEMO
    stock = STOCK.fighters
    stock_weapons = STOCK.weapons
    stock_powers = STOCK.powers
    stock_effects = STOCK.effects
    stock_props = STOCK.props

    spell = staticmethod(spell)
    transcribe = staticmethod(transcribe)
    status = staticmethod(status)
    figures = staticmethod(figures)
    sheet_check = staticmethod(sheet_check)
    stride = staticmethod(rounds.stride)
    moved = staticmethod(rounds.moved)
    end_round = staticmethod(rounds.end_round)
    leave = staticmethod(rounds.leave)
    stage = staticmethod(staging.stage)
    tactic = staticmethod(autoplay.tactic)
    worth = staticmethod(autoplay.worth)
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
    flight = staticmethod(rounds.flight)

    def arm(self, book: Book, weapon: Weapon) -> Wielded:
        return as_arm(weapon)

    def arms(self, book: Book, sheet: Sheet) -> Sequence[gear.Held]:
        return arms_of(sheet)

    def carry_over(self, fight: Fight, fighter: Fighter, stored: Data) -> None:
        conditions.carry_over(fight, fighter, stored)
        gear.carry_over(fighter, stored)

    def plain_prop(self, sheet: Sheet) -> Data:
        return {"cover": OBJECT_COVER[sheet.size]} if sheet.size in OBJECT_COVER else {}

    def open_book(self, settings: Settings, charts: Charts) -> Book:
        return Book(settings, charts)

    def label(self, id: str) -> str:
        return _LABELS.get(id) or super().label(id)

    def harm_label(self, target: Fighter, row: str) -> str:
        return in_brief(target, row)

    def disguise(self, sheet: Sheet) -> Sheet:
        """Each weapon is taken for a fair one in trained hands."""
        fair = (
            Weapon(name=w.name, kind=w.kind, hand=w.hand, stowed=w.stowed, skill=55, damage=6) for w in sheet.weapons
        )
        return Sheet(size=sheet.size, body=body_of(sheet), weapons=tuple(fair))

    def roll_initiative(self, fight: Fight, fighter: Fighter) -> int:
        return fight.roll(fighter, "Initiative", _D10, "house", _ROUNDS)

    def initiative(self, book: Book, fighter: Fighter, roll: int) -> int:
        return roll + score(fighter, "agility")

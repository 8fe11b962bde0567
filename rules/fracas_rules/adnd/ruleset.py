"""The rule set, as the engine sees it."""

from collections.abc import Callable

from msgspec.structs import replace

from fracas_rules.adnd import arms, attack_rates, autoplay, movement, position, recovery, staging, to_hit
from fracas_rules.adnd.actions import ATTACK_ACTIONS
from fracas_rules.adnd.book import D10, Book, Fight
from fracas_rules.adnd.charts import REFERENCE
from fracas_rules.adnd.conditions import CLINCH, CONDITIONS, DEAD, ON_TOP, SUBMISSION, SURPRISED, carry_over
from fracas_rules.adnd.damage import count_hit_points, split_damage
from fracas_rules.adnd.edits import EDITS, hurt
from fracas_rules.adnd.figures import figures, sheet_check
from fracas_rules.adnd.hit_dice import read_hit_dice
from fracas_rules.adnd.holds import break_free, can_hold, keep_hold, release
from fracas_rules.adnd.printed.rows import Printed, transcribe
from fracas_rules.adnd.settings import Settings, Situation
from fracas_rules.adnd.sheet import Power, Sheet
from fracas_rules.adnd.spelling import spell
from fracas_rules.adnd.state import Fighter, State
from fracas_rules.adnd.status import status
from fracas_rules.adnd.weapon_actions import attack, shoot
from fracas_rules.adnd.weapons import STOCK, Weapon
from fracas_rules.kit import FullRuleSet, Grid, Ref

_INITIATIVE = Ref("turns")


class Adnd(FullRuleSet[Sheet, State, Book], stock=STOCK):
    id = "adnd"
    name = "AD&D 2e hand-to-hand"
    summary = "Punches, kicks and grapples on d6 result charts, with counters, free attacks and submission holds."

    sheet = Sheet
    printed = Printed
    state = State
    settings = Settings
    added_settings = ("extra_attacks", "death", "morale", "hit_helpless")
    new_table = {"extra_attacks": True, "death": "at-minus-ten", "hit_helpless": True}
    situation = Situation
    reference = REFERENCE
    charts = Book.charts
    actions = (*ATTACK_ACTIONS, attack, shoot, keep_hold, break_free, release, position.stand)
    edits = EDITS
    conditions = CONDITIONS
    holds = (CLINCH, SUBMISSION)
    surprise = SURPRISED
    defences = ("counter",)
    weapon = Weapon
    power = Power
    unit = "ft"
    death = DEAD
    morale_origin = "base"
    rolls_hit_points = True

    grid = Grid(kind="square", columns=24, rows=20, scale=5, units="ft")
    labels = {"ko": "Knock-out", "hold": "Submission hold", "dead": "Killed"}
    low_goes_first = counts_cells = True

    open_book = staticmethod(Book)
    spell = staticmethod(spell)
    transcribe = staticmethod(transcribe)
    carry_over = staticmethod(carry_over)
    status = staticmethod(status)
    figures = staticmethod(figures)
    sheet_check = staticmethod(sheet_check)
    stride = staticmethod(movement.stride)
    moved = staticmethod(movement.moved)
    flight = staticmethod(movement.flight)
    stage = staticmethod(staging.stage)
    tactic = staticmethod(autoplay.tactic)
    worth = staticmethod(autoplay.worth)
    arm = staticmethod(arms.arm)
    disguise = staticmethod(arms.disguise)
    arms = staticmethod(arms.arms)
    harm = staticmethod(hurt)
    attacks = staticmethod(attack_rates.attacks)
    out_of_reach = staticmethod(movement.out_of_reach)
    power_roll = staticmethod(to_hit.power_roll)
    power_save = staticmethod(to_hit.power_save)
    immune = staticmethod(to_hit.immune)
    end_round = staticmethod(recovery.regenerate)
    heal = staticmethod(recovery.heal)
    first_aid = staticmethod(recovery.first_aid)
    rest = staticmethod(recovery.rest)

    def roll_hit_points(self, sheet: Sheet, die: Callable[[int], int]) -> Sheet | None:
        return None if sheet.hit_dice is None else replace(sheet, hp=read_hit_dice(sheet.hit_dice).rolled(die))

    def roll_initiative(self, fight: Fight, fighter: Fighter) -> int:
        return fight.roll(fighter, "Initiative", D10, "base", _INITIATIVE)

    def rank(self, fighter: Fighter, initiative: int, roll: int) -> tuple[int, ...]:
        """Low goes first, and then the higher Dexterity."""
        return -initiative, fighter.sheet.dex

    def leave(self, fight: Fight, fighter: Fighter) -> None:
        split_damage(fight, fighter)
        fighter.state.moved, fighter.state.prone = 0, bool(fighter.out)

    def end_turn(self, fight: Fight, fighter: Fighter) -> None:
        fighter.state.moved = 0

    def settle(self, fight: Fight) -> None:
        combatants = () if fight.tracker.over else fight.tracker.places
        for fighter in fight.fighters.values():
            state = fighter.state
            if fighter.out or state.lasting + state.temporary + state.unarmed >= fighter.sheet.hp:
                count_hit_points(fight, fighter)
            if fighter.id not in combatants and state.unarmed:
                split_damage(fight, fighter)
            if ON_TOP in fighter.conditions:
                other = fight.fighters[fighter.conditions[ON_TOP].source or ""]
                if not (state.prone and other.state.prone and can_hold(fight, fighter, other)):
                    fight.lift(fighter, ON_TOP)

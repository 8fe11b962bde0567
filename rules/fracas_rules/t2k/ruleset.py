"""The rule set, and its turn of six phases."""

from fracas_rules.kit import Dice, FullRuleSet, Grid, Ref, package_reference
from fracas_rules.t2k import arms, autoplay, healing, movement, position, powers, staging, wounds
from fracas_rules.t2k.book import Book, Fight, Fighter
from fracas_rules.t2k.bursts import burst
from fracas_rules.t2k.conditions import CONDITIONS, CONTROLLING, DEAD, GRAPPLING, SURPRISED, carry_over
from fracas_rules.t2k.diving_blow import diving_blow
from fracas_rules.t2k.drag import drag
from fracas_rules.t2k.edits import EDITS, linger, suffer
from fracas_rules.t2k.figures import figures, sheet_check
from fracas_rules.t2k.grapple import crush, escape, grapple, release, strangle
from fracas_rules.t2k.holds import pull_down
from fracas_rules.t2k.movement import lie_down, stand
from fracas_rules.t2k.settings import Settings, Situation
from fracas_rules.t2k.sheet import Power, Sheet
from fracas_rules.t2k.shooting import shoot, take_aim
from fracas_rules.t2k.spelling import spell, transcribe
from fracas_rules.t2k.state import State
from fracas_rules.t2k.status import status
from fracas_rules.t2k.strikes import headbutt, kick, knife, punch, strike
from fracas_rules.t2k.throws import throw
from fracas_rules.t2k.weapons import STOCK, Weapon

_TIE_BREAK, _PHASES = Dice(1, 10), Ref("phases")


class T2k(FullRuleSet[Sheet, State, Book], stock=STOCK):
    id = "t2k"
    name = "Twilight: 2000"
    summary = "Editions 2.0 and 2.2: strikes, blocks, holds, throws and 29 martial arts, with guns and grenades."

    sheet = Sheet
    state = State
    settings = Settings
    added_settings = ("quick_kill", "morale")
    situation = Situation
    weapon = Weapon
    power = Power
    unit = "m"

    reference = package_reference("fracas_rules.t2k", "charts.toml", "articles.toml", "armed.toml")
    charts = Book.charts
    actions = (
        punch, kick, headbutt, knife, strike, shoot, burst, diving_blow,
        grapple, strangle, throw, escape, crush, drag, release, take_aim, stand, lie_down,
    )  # fmt: skip
    edits = EDITS
    conditions = CONDITIONS
    holds = (GRAPPLING, CONTROLLING)
    surprise = SURPRISED
    death = DEAD
    defences = ("block",)

    grid = Grid(kind="square", columns=24, rows=20, scale=2, units="m")
    worths = autoplay.WORTHS
    phases = (6, 5, 4, 3, 2, 1)
    round_name = "Turn"

    open_book = staticmethod(Book)
    spell = staticmethod(spell)
    transcribe = staticmethod(transcribe)
    carry_over = staticmethod(carry_over)
    status = staticmethod(status)
    figures = staticmethod(figures)
    sheet_check = staticmethod(sheet_check)
    initiative = staticmethod(wounds.initiative)
    settle = staticmethod(pull_down)
    stride = staticmethod(movement.stride)
    moved = staticmethod(movement.moved)
    stage = staticmethod(staging.stage)
    tactic = staticmethod(autoplay.tactic)
    harm = staticmethod(suffer)
    out_of_reach = staticmethod(position.out_of_reach)
    arm = staticmethod(arms.arm)
    disguise = staticmethod(arms.disguise)
    arms = staticmethod(arms.arms)
    power_roll = staticmethod(powers.power_roll)
    power_save = staticmethod(powers.power_save)
    linger = staticmethod(linger)
    heal = staticmethod(healing.heal)
    first_aid = staticmethod(healing.first_aid)
    rest = staticmethod(healing.rest)
    flight = staticmethod(movement.flight)

    def spell_action(self, action: str) -> str:
        return "headbutt" if action == "headbut" else action

    def roll_initiative(self, fight: Fight, fighter: Fighter) -> int:
        """For the GM's eyes: to a player who sees nobody level with them, it would speak of someone hidden."""
        fight.confiding = True
        roll = fight.roll(fighter, "Initiative tie-break", _TIE_BREAK, "base", _PHASES)
        fight.confiding = False
        return roll

    def rank(self, fighter: Fighter, initiative: int, roll: int) -> tuple[int, ...]:
        return initiative, fighter.sheet.agl, roll

    def acts_in(self, initiative: int, phase: int) -> bool:
        # Everyone acts in the last phase, whatever Initiative the GM has given them.
        return phase <= initiative or phase == 1

    def clock(self, round: int, phase: int) -> str:
        return f"Turn {round}, phase {phase}"

    def leave(self, fight: Fight, fighter: Fighter) -> None:
        fighter.state.phase_damage, fighter.state.aimed_with = 0, ""
        wounds.rise_if_able(fight.book, fighter)

    def start_phase(self, fight: Fight) -> None:
        for fighter in fight.fighters.values():
            fighter.state.phase_damage = 0

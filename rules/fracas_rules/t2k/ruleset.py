"""The rule set, and its turn of six phases."""

from fracas_rules.kit import Charts, DemoFighter, Dice, Grid, Ref, RuleSet, package_reference
from fracas_rules.t2k import autoplay, movement, staging, wounds
from fracas_rules.t2k.book import Book, Fight, Fighter
from fracas_rules.t2k.charts import CHARTS
from fracas_rules.t2k.conditions import CONDITIONS, CONTROLLING, GRAPPLING, SURPRISED, carry_over
from fracas_rules.t2k.diving_blow import diving_blow
from fracas_rules.t2k.drag import drag
from fracas_rules.t2k.edits import EDITS
from fracas_rules.t2k.grapple import crush, escape, grapple, release
from fracas_rules.t2k.holds import pull_down
from fracas_rules.t2k.movement import lie_down, stand
from fracas_rules.t2k.settings import Settings, Situation
from fracas_rules.t2k.sheet import Sheet, spell
from fracas_rules.t2k.state import State
from fracas_rules.t2k.status import status
from fracas_rules.t2k.stock import STOCK
from fracas_rules.t2k.strikes import headbutt, kick, knife, punch
from fracas_rules.t2k.throws import throw

_TIE_BREAK = Dice(1, 10)
_PHASES = Ref("phases")

_BOBBI = {"str": 8, "agl": 8, "con": 11, "unarmed": 8, "initiative": 5, "style": "kick-boxing"}
_VIKTOR = {"str": 10, "agl": 7, "con": 10, "unarmed": 8, "initiative": 5, "style": "sambo-military", "armour": "soft"}


class T2k(RuleSet[Sheet, State, Book]):
    id = "t2k"
    name = "Twilight: 2000"
    summary = "Unarmed combat for editions 2.0 and 2.2: strikes, blocks, holds, throws and 29 martial arts."

    sheet = Sheet
    state = State
    settings = Settings
    situation = Situation

    reference = package_reference("fracas_rules.t2k", "charts.toml", "articles.toml")
    charts = CHARTS
    actions = (punch, kick, headbutt, knife, diving_blow, grapple, throw, escape, crush, drag, release, stand, lie_down)
    edits = EDITS
    conditions = CONDITIONS
    holds = (GRAPPLING, CONTROLLING)
    surprise = SURPRISED
    defences = ("block",)

    grid = Grid(kind="square", columns=24, rows=20, scale=2, units="m")
    demo = (DemoFighter("Bobbi", _BOBBI), DemoFighter("Viktor", _VIKTOR))
    stock = STOCK

    phases = (6, 5, 4, 3, 2, 1)
    round_name = "Turn"

    spell = staticmethod(spell)
    carry_over = staticmethod(carry_over)
    status = staticmethod(status)
    initiative = staticmethod(wounds.initiative)
    settle = staticmethod(pull_down)
    stride = staticmethod(movement.stride)
    moved = staticmethod(movement.moved)
    stage = staticmethod(staging.stage)
    tactic = staticmethod(autoplay.tactic)
    worth = staticmethod(autoplay.worth)

    def open_book(self, settings: Settings, charts: Charts) -> Book:
        return Book(settings, charts)

    def spell_action(self, action: str) -> str:
        return "headbutt" if action == "headbut" else action

    def disguise(self, sheet: Sheet) -> Sheet:
        return Sheet(weapon=sheet.weapon)

    def roll_initiative(self, fight: Fight, fighter: Fighter) -> int:
        return fight.roll(fighter, "Initiative tie-break", _TIE_BREAK, "base", _PHASES)

    def rank(self, fighter: Fighter, initiative: int, roll: int) -> tuple[int, ...]:
        return initiative, fighter.sheet.agl, roll

    def acts_in(self, initiative: int, phase: int) -> bool:
        # Everyone acts in the last phase, whatever Initiative the GM has given them.
        return phase <= initiative or phase == 1

    def clock(self, round: int, phase: int) -> str:
        return f"Turn {round}, phase {phase}"

    def leave(self, fight: Fight, fighter: Fighter) -> None:
        fighter.state.phase_damage = 0
        wounds.rise_if_able(fight.book, fighter)

    def start_phase(self, fight: Fight) -> None:
        for fighter in fight.fighters.values():
            fighter.state.phase_damage = 0

"""The rule set, as the engine sees it."""

from fracas_rules.adnd import autoplay
from fracas_rules.adnd.actions import ATTACK_ACTIONS
from fracas_rules.adnd.book import D10, Book, Fight, Settings
from fracas_rules.adnd.charts import CHARTS, REFERENCE
from fracas_rules.adnd.conditions import CLINCH, CONDITIONS, DISABLED, HOLDS, ON_TOP, SUBMISSION, SURPRISED, carry_over
from fracas_rules.adnd.damage import count_hit_points, split_damage
from fracas_rules.adnd.edits import EDITS
from fracas_rules.adnd.holds import break_free, can_hold, keep_hold, release, take_hold
from fracas_rules.adnd.position import go_to_ground, stand
from fracas_rules.adnd.sheet import Sheet, Weapon, spell
from fracas_rules.adnd.situation import Situation
from fracas_rules.adnd.state import Fighter, State
from fracas_rules.adnd.status import status
from fracas_rules.adnd.stock import STOCK
from fracas_rules.kit import Charts, DemoFighter, Grid, Ref, RuleSet

_INITIATIVE = Ref("turns")
_LABELS = {"ko": "Knock-out", "hold": "Submission hold"}


class Adnd(RuleSet[Sheet, State, Book]):
    id = "adnd"
    name = "AD&D 2e hand-to-hand"
    summary = "Punches, kicks and grapples on d6 result charts, with counters, free attacks and submission holds."

    sheet = Sheet
    state = State
    settings = Settings
    situation = Situation
    reference = REFERENCE
    charts = CHARTS
    actions = (*ATTACK_ACTIONS, keep_hold, break_free, release, stand)
    edits = EDITS
    conditions = CONDITIONS
    holds = (CLINCH, SUBMISSION)
    surprise = SURPRISED
    defences = ("counter",)

    grid = Grid(kind="square", columns=24, rows=20, scale=5, units="ft")
    demo = (
        DemoFighter("Maren Swift", {"class": "warrior", "level": 6, "ac": 7, "hp": 24, "str": 17, "dex": 17}),
        DemoFighter("Osric the Ox", {"class": "warrior", "level": 4, "ac": 10, "hp": 26, "str": "18/30", "dex": 10}),
    )
    stock = STOCK
    low_goes_first = counts_cells = True

    spell = staticmethod(spell)
    carry_over = staticmethod(carry_over)
    status = staticmethod(status)
    tactic = staticmethod(autoplay.tactic)
    worth = staticmethod(autoplay.worth)

    def open_book(self, settings: Settings, charts: Charts) -> Book:
        return Book(settings, charts)

    def label(self, id: str) -> str:
        return _LABELS.get(id) or super().label(id)

    def disguise(self, sheet: Sheet) -> Sheet:
        """Someone who has already taken more than an average fighter's hit points must not drop at a touch."""
        return Sheet(hp=999, weapon=Weapon(sheet.weapon.name) if sheet.weapon else None)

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
        for fighter in fight.fighters.values():
            count_hit_points(fight, fighter)
            if fighter.state.unarmed and fight.at_peace(fighter):
                split_damage(fight, fighter)
            if ON_TOP in fighter.conditions:
                other = fight.fighters[fighter.conditions[ON_TOP].source or ""]
                if not (fighter.state.prone and other.state.prone and can_hold(fight, fighter, other)):
                    fight.lift(fighter, ON_TOP)

    def stride(self, fight: Fight, fighter: Fighter) -> int | str:
        if fighter.state.prone:
            return "stand up first"
        left = _cells(fight, fighter, "run") - fighter.state.moved
        return left if left > 0 else "no movement is left in this turn"

    def moved(self, fight: Fight, fighter: Fighter, steps: int) -> None:
        """A short move leaves time for an action."""
        if fight.tracker.current == fighter.id:
            fighter.state.moved += steps
            if fighter.state.moved <= _cells(fight, fighter, "move"):
                fight.keep_turn()

    def stage(self, fight: Fight, attacker: Fighter, defender: Fighter, action: str) -> None:
        situation: Situation = fight.situation
        attacker.state.prone = bool(situation.on_ground) or action == "stand"
        defender.state.prone = bool(situation.prone)
        if action == "ground-grapple":
            go_to_ground(fight, attacker, defender)
        if action == "break-free":
            take_hold(fight, defender, attacker, HOLDS[situation.hold or "clinch"])
        elif action == "keep-hold":
            take_hold(fight, attacker, defender, SUBMISSION)
        elif situation.hold == "clinch" or action == "release":
            take_hold(fight, attacker, defender, CLINCH)


def _cells(fight: Fight, fighter: Fighter, pace: str) -> int:
    """How far the fighter goes in a turn, at the pace `move` or `run`."""
    cells = fight.book.numbers[pace].value
    return (cells // 2 if DISABLED in fighter.conditions else cells) + fighter.bonus("move")

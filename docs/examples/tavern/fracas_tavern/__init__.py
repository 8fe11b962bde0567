"""A tavern brawl: a whole rule set in one file. docs/rule-sets.md walks through it."""

from typing import Annotated

from msgspec import Meta, Struct

from fracas_rules import kit
from fracas_rules.kit import Choice, Mod, Ref, at_most, between, dice

SWINGING, ROUNDS = Ref("swing"), Ref("rounds")
DUCK = Choice("duck", "Duck", icon="dodge")


class Sheet(kit.Form):
    brawn: Annotated[int, between(1, 10, "Swings hit at or under this on 1D10")] = 6
    wits: Annotated[int, between(1, 10, "Ducks work at or under this on 1D10")] = 3
    grit: Annotated[int, between(1, 99, "The bruises that put the fighter out")] = 10


class State(Struct):
    bruises: int = 0


DAZED = kit.ConditionRule("Dazed", icon="stun", ends="round", modifiers={"attack": -2})
SURPRISED = kit.ConditionRule(
    "Surprised", icon="surprise", ends="lost-turns", loses_turn="is too surprised to act", shown=False
)


class Settings(kit.Form):
    swing_back: Annotated[bool, Meta(description="Whoever ducks a swing may answer it at once")] = True


class Spot(kit.BandRow, frozen=True, kw_only=True):
    damage: kit.DiceText
    dazes: bool

    def __post_init__(self) -> None:
        dice(self.damage)


class Book(kit.ChartBook):
    settings: Settings
    spots = kit.chart("spots", Spot, span=(1, 6))

    def __init__(self, settings: Settings, charts: kit.Charts) -> None:
        super().__init__(settings, charts)
        self.spot_scale = kit.as_scale(self.spots)


Fighter = kit.Fighter[Sheet, State]
Fight = kit.Fight[Sheet, State, Book]


def out_of_reach(fight: Fight, attacker: Fighter, defender: Fighter) -> str | None:
    steps = fight.board.steps(attacker, defender)
    return f"out of reach: {fight.board.describe(steps)}" if steps > 1 else None


@kit.action("punch", "attack", reach=out_of_reach)
def swing(fight: Fight, attacker: Fighter, defender: Fighter) -> None:
    """Throw a fist."""
    mods = [Mod("Brawn", attacker.sheet.brawn, "house")]
    if not fight.check(attacker, "Swing", dice("1D10"), mods, at_most, "house", SWINGING, kind="attack"):
        fight.headline(f"{attacker} swings at {defender} and misses", "miss")
    elif fight.defend(defender, f"{attacker} swings at {defender}", [DUCK]) and ducks(fight, defender):
        fight.headline(f"{defender} ducks {attacker}’s swing", "stopped")
        if fight.book.settings.swing_back:
            fight.follow_up(swing_back, defender, attacker)
    else:
        fight.lands()
        land_blow(fight, attacker, defender)


def ducks(fight: Fight, defender: Fighter) -> bool:
    mods = [Mod("Wits", defender.sheet.wits, "house")]
    return fight.check(defender, "Duck", dice("1D10"), mods, at_most, "house", SWINGING, kind="defence")


def swing_back(fight: Fight, attacker: Fighter, defender: Fighter) -> None:
    choices = [Choice("swing", "Swing back", icon="punch"), Choice("decline", "Let it go", icon="cross")]
    if fight.choose(attacker, "Swing back", f"{attacker} may swing back", choices, "attack") == "swing":
        fight.card(attacker, defender, "punch")
        fight.perform("swing", attacker, defender)


@kit.aftermath
def land_blow(fight: Fight, attacker: Fighter, defender: Fighter) -> None:
    spot = fight.look_up(attacker, "Location", dice("1D6"), fight.book.spot_scale, "house")
    damage = max(0, fight.roll(attacker, "Damage", dice(spot.damage), spot.origin, spot.ref, kind="damage"))
    defender.state.bruises += damage
    fight.blow(defender, spot.id, damage)
    tone: kit.Tone = "out" if fight.out(defender) else "hit"
    fight.headline(f"{attacker} hits {defender} in the {spot.id}: {damage} damage", tone)
    if spot.dazes:
        fight.impose(defender, DAZED)
        fight.effect(defender, "dazed")
        fight.say(f"{defender} is dazed until the round ends")


@kit.direct_edit("heal")
def heal(fight: Fight, fighter: Fighter) -> None:
    """Take away all bruises."""
    fighter.state.bruises = 0
    fight.lift(fighter, DAZED)
    fight.headline(f"{fighter} is healed")


class Tavern(kit.RuleSet[Sheet, State, Book]):
    id = "tavern"
    name = "Tavern brawl"
    summary = "Swing, duck and swing back."
    sheet, state, settings = Sheet, State, Settings
    reference = kit.package_reference(__name__, "reference.toml")
    charts, open_book = Book.charts, staticmethod(Book)
    actions = (swing,)
    edits = (heal,)
    conditions = (DAZED, SURPRISED)
    surprise = SURPRISED
    defences = (DUCK.id,)
    grid = kit.Grid(kind="square", columns=20, rows=20, scale=1, units="m")
    demo = kit.DemoFighter("Marta", {"wits": 5}), kit.DemoFighter("Big Osk", {"brawn": 7, "grit": 13})

    def out(self, book: Book, fighter: Fighter) -> str | None:
        return "Knocked out" if fighter.state.bruises >= fighter.sheet.grit else None

    def status(self, fight: Fight, fighter: Fighter) -> kit.Status:
        left, out = max(0, fighter.sheet.grit - fighter.state.bruises), fight.out(fighter)
        return kit.Status(
            health=left / fighter.sheet.grit,
            health_detail=f"{left} of {fighter.sheet.grit} Grit",
            out=out,
            posture="prone" if out else "standing",
        )

    def roll_initiative(self, fight: Fight, fighter: Fighter) -> int:
        return fight.roll(fighter, "Initiative", dice("1D6"), "house", ROUNDS)

    def stride(self, fight: Fight, fighter: Fighter) -> int:
        return 4

    def carry_over(self, fight: Fight, fighter: Fighter, stored: kit.Data) -> None:
        for condition in self.conditions:
            if stored.get(condition.id):
                fight.impose(fighter, condition)


RULES = Tavern()

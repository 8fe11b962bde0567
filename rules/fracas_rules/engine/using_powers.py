"""The action `power`, and all that a power does. `aiming_powers.py` says where it falls."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from fracas_rules.board.areas import WIDEST_AREA
from fracas_rules.board.grid import directions
from fracas_rules.engine.action import Action, AnyAction
from fracas_rules.engine.aiming_powers import PowerReach
from fracas_rules.engine.descriptions import describe_power, ground_in_words, lasting
from fracas_rules.engine.dice import Dice, dice
from fracas_rules.engine.effects import MOST_EFFECTS, Effect, as_condition
from fracas_rules.engine.fight import AnyFight
from fracas_rules.engine.fighter import AnyFighter
from fracas_rules.engine.full_ruleset import AnyFullRuleSet
from fracas_rules.engine.markers import aftermath
from fracas_rules.engine.powers import Power, Remains
from fracas_schema.cards import Blast, Move, Ref
from fracas_schema.exchanges import Ground
from fracas_schema.validation import parse, suggestion
from fracas_schema.values import Aim, Cell, Data, Name, Refusal

MOST_GROUNDS = 20
USES = "uses:"
UNAIMED = "choose where to aim"

_POWERS, _ASTRAY = Ref("powers"), Ref("areas")
_D6 = Dice(1, 6)


class PowerOptions(Struct, frozen=True, forbid_unknown_fields=True):
    power: Annotated[Name | None, Meta(description="Its name on the sheet")] = None


def power_named(fighter: AnyFighter, name: str | None) -> Power | None:
    """With no name, the fighter's only one."""
    powers: Sequence[Power] = fighter.sheet.powers
    if name is None:
        return powers[0] if len(powers) == 1 else None
    return next((power for power in powers if power.name.strip().casefold() == name.strip().casefold()), None)


def uses_left(fighter: AnyFighter, power: Power) -> int | None:
    return None if power.uses is None else max(0, power.uses - fighter.tallies.get(USES + power.name, 0))


def give_effect(fight: AnyFight, fighter: AnyFighter, effect: Effect) -> str:
    """It replaces any of the same name, and past the most that a fighter bears, the oldest. Gives the sentence."""
    condition = as_condition(effect)
    others = [each for each in fighter.conditions if each.typed and each.id != condition.id]
    kept = others[len(others) - MOST_EFFECTS + 1 :] if len(others) >= MOST_EFFECTS else others
    fight.lift(fighter, *(each for each in fighter.conditions if each.typed and each not in kept))
    fight.impose(fighter, condition, effect.rounds or 0)
    return f"{fighter} {effect.begins}" + ("" if effect.rounds is None else f" {lasting(effect.rounds)}")


class PowerUse(PowerReach):
    """One power under one rule set, with its action."""

    def __init__(self, ruleset: AnyFullRuleSet, power: Power) -> None:
        super().__init__(ruleset, power)
        aim: Aim = "area" if self.spreads else "self" if power.range == 0 else "foe" if power.harmful else "ally"
        self.action: AnyAction = Action(
            id="power",
            label=power.name,
            icon=power.picture,
            group="power",
            summary=describe_power(power, ruleset.unit),
            resolve=self._use,
            aim=aim,
            options=PowerOptions,
            reach=self.out_of_range,
            missile=power.range is not None,
            why_not=self._why_not,
            destination=self.default_cell if self.spreads else None,
            on_objects=bool(power.damage) or self.spreads,
            for_animals=True,
            at_peace=self.peaceful,
        )

    def _why_not(self, fight: AnyFight, user: AnyFighter, target: AnyFighter, options: PowerOptions) -> str | None:
        power, board, to = self.power, fight.board, fight.destination
        if uses_left(user, power) == 0:
            return "no uses are left"
        if power.carriers:
            lacking = set(power.carriers) - {arm.weapon.name.casefold() for arm in user.gear.arms}
            return f"there is no weapon “{min(lacking)}” to carry it" if lacking else "it comes with a weapon’s hit"
        if self.size(fight) > WIDEST_AREA:
            return f"its area is over {WIDEST_AREA} cells on this grid"
        if self.spreads:
            aimless = to is None or (self.shape != "burst" and to in board.footprint(user))
            return UNAIMED if aimless else None
        if self.ruleset.death in target.conditions:
            return f"{target} is dead"
        return None if self.touches(user, target) else f"it affects only {power.affects}"

    def _use(self, fight: AnyFight, user: AnyFighter, target: AnyFighter, options: PowerOptions) -> None:
        power, to = self.power, fight.destination or target.at
        if fight.telling:
            fight.shown_as(self._move(fight, None))
        if power.uses:
            user.tally(USES + power.name, user.tallies.get(USES + power.name, 0) + 1)
        user.hidden = user.hidden and not power.harmful
        on = "" if self.spreads or target is user else f" on {target}"
        if power.roll and not self.ruleset.power_roll(fight, user, None if self.spreads else target, power):
            if self.spreads:
                fight.follow_up(self._go_astray, user, to)
            else:
                fight.headline(f"{user} uses {power.name}{on}, and {'misses' if power.harmful else 'fails'}", "miss")
            return
        fight.lands()
        fight.headline(f"{user} uses {power.name}{on}", "hit" if power.harmful else "plain")
        self._go_off(fight, user, target, to)

    def follow_a_hit(self, fight: AnyFight, user: AnyFighter, target: AnyFighter) -> None:
        power = self.power
        if uses_left(user, power) == 0 or target.prop or not self.touches(user, target):
            return
        if power.uses:
            user.tally(USES + power.name, user.tallies.get(USES + power.name, 0) + 1)
        (fight.confide if power.effect and power.effect.secret else fight.say)(f"The hit carries {power.name}")
        if power.damage:
            # Odds give the damage of one blow, which is the weapon's.
            fight.follow_up(self._go_off, user, target, target.at)
        else:
            self._go_off(fight, user, target, target.at)

    def _move(self, fight: AnyFight, landing: Cell | None) -> Move:
        power = self.power
        if not self.spreads:
            return Move(label=power.name, manner="bolt" if power.harmful else "aid")
        blast = landing and Blast(shape=self.shape, at=landing, size=min(WIDEST_AREA, self.size(fight)))
        return Move(label=power.name, manner="area" if power.harmful or power.ground else "aid", blast=blast)

    def _go_astray(self, fight: AnyFight, user: AnyFighter, to: Cell) -> None:
        board, ways = fight.board, len(directions(fight.board.grid))
        rolled = fight.roll(user, "Cells astray", _D6, "house", _ASTRAY)
        direction = fight.roll(user, "Direction", Dice(1, ways), "house", _ASTRAY)
        most = board.steps_to(user, to) // 2
        landing = board.roll_on(to, (direction - 1) % ways, min(rolled, most))
        limit = f"; {board.describe(most)} at most, which is half as far as it was sent" if rolled > most else ""
        way = f"To the {board.bearing(user.if_at(to), landing)}" if landing != to else "Nowhere"
        fight.note(user, "Strays", way + limit, "house", _ASTRAY)
        off = f"goes {board.describe(board.between(to, landing))} astray"
        fight.headline(f"{user}’s {self.power.name} {off if landing != to else 'is ill aimed, but falls true'}", "miss")
        self._go_off(fight, user, None, landing)

    def _go_off(self, fight: AnyFight, user: AnyFighter, aimed_at: AnyFighter | None, to: Cell) -> None:
        """The dice are rolled even with nobody there, or their absence would tell of the hidden."""
        power, amount = self.power, 0
        if power.damage:
            mods = user.modifiers("damage") if power.roll and not self.spreads else ()
            amount = max(0, fight.roll(user, "Damage", dice(str(power.damage)), "house", _POWERS, mods))
        elif power.heal:
            amount = max(0, fight.amount(user, "Healing", dice(str(power.heal)), "house", _POWERS))
        if not self.spreads:
            self._strike(fight, user, aimed_at or user, amount)
            return
        if fight.telling:
            fight.shown_as(self._move(fight, to))
        cells = self.cells(fight, user, to)
        for target in self.caught(fight, user, to, cells):
            if target is aimed_at:
                self._strike(fight, user, target, amount)
            else:
                fight.follow_up(self._strike, user, target, amount)
        if power.ground:
            fight.follow_up(self._leave, power.ground, cells)

    def _leave(self, fight: AnyFight, remains: Remains, cells: tuple[Cell, ...]) -> None:
        grounds = fight.tracker.grounds
        grounds.append(Ground(self.power.name, remains.kind, remains.value, cells, remains.rounds + 1, remains.rounds))
        del grounds[:-MOST_GROUNDS]
        fight.say(f"It leaves {ground_in_words(remains.kind, remains.value)} {lasting(remains.rounds)}")

    def _strike(self, fight: AnyFight, user: AnyFighter, target: AnyFighter, amount: int) -> None:
        power = self.power
        fight.row(target)
        immune = self.ruleset.immune(target.sheet, power)
        saved = bool(power.save and not (immune or target.prop) and self.ruleset.power_save(fight, target, power))
        if immune:
            fight.headline(f"{target} is immune", "stopped")
        elif saved and power.on_save == "none":
            fight.headline(f"{target} saves{'' if power.carriers else ', and is untouched'}", "stopped")
        else:
            if saved:
                fight.say(f"{target} saves, for half damage")
                fight.note(user, "Half damage", f"Half of {amount}: {amount // 2}", "house", _POWERS)
            _suffer(fight, self, user, target, amount // 2 if saved else amount, saved)
        fight.row(None)


@aftermath
def _suffer(fight: AnyFight, use: PowerUse, user: AnyFighter, target: AnyFighter, amount: int, saved: bool) -> None:
    power = use.power
    if power.damage:
        earlier, fight.hurt = fight.hurt, set()
        fight.harm(target, amount, None)
        fight.score(user, target, hurt=target.id in fight.hurt)
        fight.hurt |= earlier
    elif power.heal:
        use.ruleset.heal(fight, target, amount)
    if (effect := power.effect) and not (saved or target.prop or use.ruleset.death in target.conditions):
        sentence = give_effect(fight, target, effect)
        alone = not (power.damage or power.heal)
        if effect.secret:
            fight.confide(sentence)
            sentence = f"{target} shows no sign of it" if alone else ""
        else:
            fight.effect(target, effect.name)
        if alone:
            fight.headline(sentence, "hit" if power.harmful else "plain")
        elif sentence:
            fight.say(sentence)


@lru_cache(maxsize=2048)
def use_of(ruleset: AnyFullRuleSet, power: Power) -> PowerUse:
    return PowerUse(ruleset, power)


def after_a_hit(fight: AnyFight, user: AnyFighter, target: AnyFighter, weapon: str) -> None:
    """Play each of the user's powers that comes with a hit of this weapon, as venom does with a bite."""
    for power in user.sheet.powers:
        if weapon.casefold() in power.carriers and fight.rules.full:
            use_of(fight.rules.full, power).follow_a_hit(fight, user, target)


def improvised(ruleset: AnyFullRuleSet | None, power: Data) -> AnyAction:
    """The action of a power that is on no sheet. It spends no use of one that has the same name."""
    if ruleset is None:
        raise Refusal("invalid", "These rules have no powers.")
    return use_of(ruleset, replace(parse(power, ruleset.power, "power"), uses=None)).action


def power_action(ruleset: AnyFullRuleSet) -> AnyAction:
    """It only stands for the fighter's powers, each of which has an action fitted to it."""

    def fitted(user: AnyFighter, options: PowerOptions) -> AnyAction | None:
        power = power_named(user, options.power)
        return use_of(ruleset, power).action if power else None

    def unknown(fight: AnyFight, user: AnyFighter, _: AnyFighter, options: PowerOptions) -> str:
        names = [power.name for power in user.sheet.powers]
        lacking = f"there is no power “{options.power}” on the sheet" if options.power else "say which power"
        return f"{lacking}.{suggestion(options.power or '', names)}".rstrip(".")

    return Action(
        id="power",
        label="Power",
        icon="bolt",
        group="power",
        summary="Use one of the powers on the sheet: a spell, a grenade or a trick.",
        resolve=lambda *_: None,
        aim="self",
        options=PowerOptions,
        choices=lambda fight, user: {"power": {power.name: power.name for power in user.sheet.powers}},
        applies=lambda fight, user, _: None if user.sheet.powers else "has no powers",
        why_not=unknown,
        variants=lambda fight, user: [PowerOptions(power.name) for power in user.sheet.powers],
        fitted=fitted,
        for_animals=True,
        at_peace=True,
    )

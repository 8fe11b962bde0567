"""When a fighter whom nobody plays uses a power, or spends an action on readying a weapon."""

from collections.abc import Iterator, Sequence

from fracas_rules.engine.attempts import Attempt, allowed
from fracas_rules.engine.effects import as_condition
from fracas_rules.engine.fighter import AnyFighter
from fracas_rules.engine.gear import AnyArm
from fracas_rules.engine.gear_actions import WeaponOptions
from fracas_rules.engine.powers import Power
from fracas_rules.engine.refereed import Refereed
from fracas_rules.engine.using_powers import PowerOptions, PowerUse, use_of, uses_left
from fracas_rules.probability.ranking import MatchUps, Ranked
from fracas_schema.values import Cell

_TARGETS_TRIED = 6
# An action spent on a weapon must buy an attack that is this much better.
_WORTH_READYING = 1.5
# In attacks: what it is worth to do each of these to one fighter.
_MAKING_HELPLESS, _WEAKENING, _STRENGTHENING, _SCREENING = 3.0, 1.2, 0.7, 0.1
_HEALING = ((0.35, 2.5), (0.6, 1.2))
_READYING = {"stowed": "draw", "dropped": "pick-up", "in-hand": "reload"}


class Resources:
    def __init__(self, fight: Refereed, match_ups: MatchUps) -> None:
        self._fight, self._match_ups = fight, match_ups
        self._readies = not fight.rules.added_actions.isdisjoint(("pick-up", "reload"))

    def worth_using(self, actor: AnyFighter, foes: Sequence[AnyFighter]) -> Attempt | None:
        """Something that beats the best attack that the actor can make now. `foes` has the nearest first."""
        gear, powers = actor.gear, actor.sheet.powers
        if not (foes and (powers or gear.spent or len(gear.in_hand) < len(gear.arms))):
            return None
        could_ready = self._readies or gear.hand is not None or any(arm.ready == "stowed" for arm in gear.arms)
        unready = [arm for arm in gear.arms if self._readying(actor, arm)] if could_ready else []
        if not (powers or unready):
            return None
        foes = foes[:_TARGETS_TRIED]
        now = next((best.worth for foe in foes if (best := self._best_attack(actor, foe))), 0.0)
        uses = (each for power in powers for each in self._uses(actor, power, foes, stuck=not now))
        worth, attempt, to = max(uses, key=lambda each: each[0], default=(0.0, None, None))
        if attempt and worth > now:
            self._fight.destination = to
            return attempt
        return self._better_weapon(actor, foes, unready, now)

    # Weapons

    def _readying(self, actor: AnyFighter, arm: AnyArm) -> str | None:
        """The engine's action that would make a weapon usable. A rule set that has its own also has a tactic for it."""
        state, empty = actor.gear.state(arm), actor.gear.left(arm) == 0
        added = self._fight.rules.added_actions
        # An empty weapon that this would not go on to load would only be put away again.
        stays_empty = empty and not (arm.reloads and "reload" in added)
        if (state == "in-hand" and not empty) or (stays_empty and state != "dropped"):
            return None
        return action if (action := _READYING.get(state)) in added else None

    def _best_attack(self, actor: AnyFighter, foe: AnyFighter, arm: AnyArm | None = None) -> Ranked | None:
        for best in self._match_ups.of(actor, foe).attacks:
            action = best.action
            fits = arm is None or (action.arm is not None and action.arm(actor, best.options) is arm)
            if (
                fits
                and not action.is_last_resort(actor)
                and allowed(self._fight, action, actor, foe, None, best.options)
            ):
                return best
        return None

    def _better_weapon(
        self, actor: AnyFighter, foes: Sequence[AnyFighter], unready: Sequence[AnyArm], now: float
    ) -> Attempt | None:
        fight, gear, bar, found = self._fight, actor.gear, now * _WORTH_READYING, None
        stride = fight.stride(actor)
        if not now and isinstance(stride, int) and fight.board.steps(actor, foes[0]) <= stride + 1:
            # One move would do instead, and then what is in hand can be used.
            at_hand = (
                best.worth
                for best in self._match_ups.of(actor, foes[0]).attacks
                if not (best.action.arm and (arm := best.action.arm(actor, best.options)) and arm in unready)
            )
            bar = next(at_hand, 0.0)
        for arm in unready:
            readying = fight.rules.actions[self._readying(actor, arm) or ""]
            attempt = allowed(fight, readying, actor, actor, None, WeaponOptions(arm.name))
            actor.gear = gear.draw(arm).reload(arm)
            then = next((best.worth for foe in foes if (best := self._best_attack(actor, foe, arm))), 0.0)
            actor.gear = gear
            if attempt and then > bar:
                bar, found = then, attempt
        fight.destination = None
        return found

    # Powers

    def _uses(
        self, actor: AnyFighter, power: Power, foes: Sequence[AnyFighter], *, stuck: bool
    ) -> Iterator[tuple[float, Attempt, Cell | None]]:
        fight = self._fight
        if uses_left(actor, power) == 0 or fight.rules.full is None:
            return
        use = use_of(fight.rules.full, power)
        attack = next((best.worth for best in self._match_ups.of(actor, foes[0]).attacks), 1.0)
        friends = [f for f in fight.combatants if f.side == actor.side and not (f.unseen or fight.past_harm(f))]
        friends.sort(key=lambda friend: fight.board.steps(actor, friend))
        for target in foes if power.harmful or power.ground else friends[:_TARGETS_TRIED]:
            aimed = actor if use.action.aim == "self" else target
            if attempt := allowed(fight, use.action, actor, aimed, None, PowerOptions(power.name)):
                to = fight.destination
                caught = use.caught(fight, actor, to, use.cells(fight, actor, to)) if to else [aimed]
                if not (to and self._endangers_friends(actor, use, to)):
                    known = (
                        each for each in caught if not (each.prop or each.unseen or (each.hidden and not actor.npc))
                    )
                    worth = sum(self._worth_on(actor, power, each, attack) for each in known)
                    yield worth + attack * self._ground_worth(actor, power, target, stuck), attempt, to

    def _endangers_friends(self, actor: AnyFighter, use: PowerUse, to: Cell) -> bool:
        """Something that can go astray is kept a cell clear of them."""
        fight, power = self._fight, use.power
        burns = power.ground is not None and power.ground.kind == "fire"
        if not (burns or (power.harmful and power.affects == "all")):
            return False
        cells = set(use.cells(fight, actor, to))
        friends = (f for f in fight.fighters.values() if f.side == actor.side and not (f.prop or fight.past_harm(f)))
        for friend in friends:
            body = fight.board.footprint(friend)
            wary = power.roll and use.shape == "burst" and not use.round_the_user
            if not cells.isdisjoint((*body, *(n for at in body for n in fight.board.neighbours(at))) if wary else body):
                return True
        return False

    def _worth_on(self, actor: AnyFighter, power: Power, target: AnyFighter, attack: float) -> float:
        fight, effect = self._fight, power.effect
        fresh = effect is not None and all(each.id != as_condition(effect).id for each in target.conditions)
        if power.harmful:
            if target.side == actor.side or not fight.fighting(target) or target.helpless:
                return 0.0
            damage, takes = self._match_ups.of_power(actor, target, power.name)
            return damage + (
                attack * takes * (_MAKING_HELPLESS if effect.helpless else _WEAKENING) if effect and fresh else 0
            )
        worth = _STRENGTHENING if fresh and fight.fighting(target) else 0.0
        if power.heal:
            health = fight.status(target, figures=False).health
            worth += next((each for below, each in _HEALING if health < below), 0.0)
        return attack * worth * (1 if target.side == actor.side else -1)

    def _ground_worth(self, actor: AnyFighter, power: Power, foe: AnyFighter, stuck: bool) -> float:
        """A fire is as good as a blow. Smoke is for someone who is under fire and cannot answer it."""
        fight, ground = self._fight, power.ground
        if ground is None or any(each.kind == ground.kind and foe.at in each.cells for each in fight.tracker.grounds):
            return 0.0
        if ground.kind == "fire":
            return 1.0
        screens = ground.kind in ("smoke", "light") and stuck and not fight.board.touching(actor, foe)
        return _SCREENING if screens and self._best_attack(foe, actor) else 0.0

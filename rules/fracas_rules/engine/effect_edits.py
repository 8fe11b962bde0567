"""The direct edits by which the GM gives an effect and takes one away."""

from typing import Annotated

from msgspec import Meta, Struct

from fracas_rules.engine.action import AnyEdit, direct_edit
from fracas_rules.engine.effects import MOST_EFFECTS, Effect, as_condition
from fracas_rules.engine.fight import AnyFight
from fracas_rules.engine.fighter import AnyFighter
from fracas_rules.engine.forms import listed
from fracas_rules.engine.using_powers import give_effect
from fracas_schema.values import Name, Refusal


class EndOptions(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[Name | None, Meta(title="Effect", description="If empty, all of them")] = None


def effect_edits(*, can_harm: bool) -> tuple[AnyEdit, ...]:
    @direct_edit("bless", label="Give an effect")
    def effect(fight: AnyFight, fighter: AnyFighter, options: Effect) -> None:
        """Give a blessing, a curse, a poison or any other effect, which ends by itself."""
        if options.damage_each_round and not can_harm:
            raise Refusal("invalid", "These rules have no way to deal an effect’s “damage_each_round”.")
        borne = {each.id for each in fighter.conditions if each.typed}
        if len(borne | {as_condition(options).id}) > MOST_EFFECTS:
            raise Refusal("limit", f"{fighter} already bears {MOST_EFFECTS} effects. End one first.")
        if options.secret:
            fight.for_the_gm()
        if not fighter.prop:
            fight.headline(give_effect(fight, fighter, options))

    return effect, end_effect


def _effects(fight: AnyFight, fighter: AnyFighter) -> dict[str, dict[str, str]]:
    return {"name": {each.label: each.label for each in fighter.conditions if each.typed}}


def _under_any(fight: AnyFight, fighter: AnyFighter) -> bool:
    return any(each.typed for each in fighter.conditions)


@direct_edit("cross", label="End an effect", choices=_effects, suits=_under_any)
def end_effect(fight: AnyFight, fighter: AnyFighter, options: EndOptions) -> None:
    """Take an effect away before its time."""
    wanted = options.name and f"effect:{options.name.strip().casefold()}"
    ending = [each for each in fighter.conditions if each.typed and wanted in (None, each.id)]
    fight.lift(fighter, *ending)
    told, secret = ([each.wears_off for each in ending if each.secret == kept] for kept in (False, True))
    if not told:
        fight.for_the_gm()
    if not ending:
        fight.headline(f"{fighter} has no {f'effect “{options.name}”' if options.name else 'effect'}")
        return
    fight.headline(f"{fighter} {listed(told or secret)}")
    if told and secret:
        fight.confide(f"{fighter} {listed(secret)}")

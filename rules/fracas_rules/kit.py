"""All that a rule set is written with."""

from fracas_rules.engine.action import Action, ActionFields, DirectEdit, NoOptions, action, direct_edit
from fracas_rules.engine.anatomy import ANIMAL_LIMBS, Nature, nature_named
from fracas_rules.engine.bodies import TENDED, Body, Extras, Morale, Prop
from fracas_rules.engine.charts import (
    BandRow,
    Chart,
    Charts,
    Row,
    check_bands,
    package_reference,
    read_reference,
    row_for,
)
from fracas_rules.engine.checks import Check
from fracas_rules.engine.concealment import cover, poor_light, zone_level
from fracas_rules.engine.condition_edit import Switch, condition_edit
from fracas_rules.engine.conditions import ConditionRule, Grip, HoldRule, RollKind
from fracas_rules.engine.dice import Band, Dice, DiceText, Scale, at_least, at_most, dice, floored
from fracas_rules.engine.effects import Amount, Effect, Icon
from fracas_rules.engine.fight import Fight, Wording
from fracas_rules.engine.fighter import Fighter
from fracas_rules.engine.forms import DISTANCE, capitalised, counted, headed, in_words, labelled, listed
from fracas_rules.engine.full_ruleset import FullRuleSet
from fracas_rules.engine.gear import WEAPONS, Arm, Gear, first_in_hand
from fracas_rules.engine.gear_actions import WeaponName, Within, take_up, weapon_choices, within_grasp
from fracas_rules.engine.icons import weapon_icon
from fracas_rules.engine.markers import aftermath, derived, narration
from fracas_rules.engine.morale import run_away
from fracas_rules.engine.objects import damage_object, repair_object
from fracas_rules.engine.powers import POWERS, Power
from fracas_rules.engine.ruleset import DemoFighter, Outcome, Plan, RuleSet
from fracas_rules.engine.stock import package_stock
from fracas_rules.engine.transcript import Transcript
from fracas_rules.engine.using_powers import after_a_hit
from fracas_schema.answers import StockFighter
from fracas_schema.cards import Mod, Ref, Tone
from fracas_schema.exchanges import Choice, Grid
from fracas_schema.status import BodyPart, Condition, Figure, Hold, Status, Wound
from fracas_schema.values import BodyKind, Cell, Data, Name, Origin, Posture, Refusal

__all__ = [
    "ANIMAL_LIMBS",
    "DISTANCE",
    "POWERS",
    "TENDED",
    "WEAPONS",
    "Action",
    "ActionFields",
    "Amount",
    "Arm",
    "Band",
    "BandRow",
    "Body",
    "BodyKind",
    "BodyPart",
    "Cell",
    "Chart",
    "Charts",
    "Check",
    "Choice",
    "Condition",
    "ConditionRule",
    "Data",
    "DemoFighter",
    "Dice",
    "DiceText",
    "DirectEdit",
    "Effect",
    "Extras",
    "Fight",
    "Fighter",
    "Figure",
    "FullRuleSet",
    "Gear",
    "Grid",
    "Grip",
    "Hold",
    "HoldRule",
    "Icon",
    "Mod",
    "Morale",
    "Name",
    "Nature",
    "NoOptions",
    "Origin",
    "Outcome",
    "Plan",
    "Posture",
    "Power",
    "Prop",
    "Ref",
    "Refusal",
    "RollKind",
    "Row",
    "RuleSet",
    "Scale",
    "Status",
    "StockFighter",
    "Switch",
    "Tone",
    "Transcript",
    "WeaponName",
    "Within",
    "Wording",
    "Wound",
    "action",
    "after_a_hit",
    "aftermath",
    "at_least",
    "at_most",
    "capitalised",
    "check_bands",
    "condition_edit",
    "counted",
    "cover",
    "damage_object",
    "derived",
    "dice",
    "direct_edit",
    "first_in_hand",
    "floored",
    "headed",
    "in_words",
    "labelled",
    "listed",
    "narration",
    "nature_named",
    "package_reference",
    "package_stock",
    "poor_light",
    "read_reference",
    "repair_object",
    "row_for",
    "run_away",
    "take_up",
    "weapon_choices",
    "weapon_icon",
    "within_grasp",
    "zone_level",
]

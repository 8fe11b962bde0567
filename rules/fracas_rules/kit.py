"""All that a rule set is written with."""

from fracas_rules.engine.action import Action, AnyFields, DirectEdit, NoOptions, action, direct_edit, only_if, unless
from fracas_rules.engine.anatomy import ANIMAL_LIMBS, Nature, nature_named
from fracas_rules.engine.bodies import TENDED, Body, Extras, Morale, Prop
from fracas_rules.engine.books import ChartBook, as_scale, chart, chart_by_id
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
from fracas_rules.engine.concealment import Hindered, cover, poor_light, zone_level
from fracas_rules.engine.condition_edit import Switch, condition_edit
from fracas_rules.engine.conditions import ConditionRule, Grip, HoldRule, RollKind
from fracas_rules.engine.dice import Band, Dice, DiceText, Scale, at_least, at_most, dice, floored
from fracas_rules.engine.effects import Amount, Effect, Icon, check_amount
from fracas_rules.engine.fight import Fight, Wording
from fracas_rules.engine.fighter import Fighter, total
from fracas_rules.engine.forms import (
    DISTANCE,
    Form,
    between,
    capitalised,
    counted,
    headed,
    in_order,
    in_words,
    labelled,
    listed,
    only_for,
    overruled,
    titled,
)
from fracas_rules.engine.full_ruleset import FullRuleSet
from fracas_rules.engine.gear import WEAPONS, Arm, Gear, first_in_hand
from fracas_rules.engine.gear_actions import WeaponName, WeaponOptions, Within, take_up, weapon_choices, within_grasp
from fracas_rules.engine.icons import weapon_icon
from fracas_rules.engine.markers import aftermath, derived, narration
from fracas_rules.engine.morale import run_away
from fracas_rules.engine.objects import damage_object, repair_object
from fracas_rules.engine.powers import POWERS, Power
from fracas_rules.engine.racks import Rack
from fracas_rules.engine.ruleset import DemoFighter, Outcome, Plan, RuleSet
from fracas_rules.engine.spelling import spell_choices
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
    "Amount",
    "AnyFields",
    "Arm",
    "Band",
    "BandRow",
    "Body",
    "BodyKind",
    "BodyPart",
    "Cell",
    "Chart",
    "ChartBook",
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
    "Form",
    "FullRuleSet",
    "Gear",
    "Grid",
    "Grip",
    "Hindered",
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
    "Rack",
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
    "WeaponOptions",
    "Within",
    "Wording",
    "Wound",
    "action",
    "after_a_hit",
    "aftermath",
    "as_scale",
    "at_least",
    "at_most",
    "between",
    "capitalised",
    "chart",
    "chart_by_id",
    "check_amount",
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
    "in_order",
    "in_words",
    "labelled",
    "listed",
    "narration",
    "nature_named",
    "only_for",
    "only_if",
    "overruled",
    "package_reference",
    "package_stock",
    "poor_light",
    "read_reference",
    "repair_object",
    "row_for",
    "run_away",
    "spell_choices",
    "take_up",
    "titled",
    "total",
    "unless",
    "weapon_choices",
    "weapon_icon",
    "within_grasp",
    "zone_level",
]

"""All that a rule set is written with."""

from fracas_rules.engine.action import Action, ActionFields, DirectEdit, NoOptions, action, direct_edit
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
from fracas_rules.engine.condition_edit import Switch, condition_edit
from fracas_rules.engine.conditions import ConditionRule, Grip, HoldRule, RollKind
from fracas_rules.engine.dice import Band, Dice, DiceText, Scale, at_least, at_most, dice
from fracas_rules.engine.fight import Fight, Wording
from fracas_rules.engine.fighter import Fighter
from fracas_rules.engine.forms import headed, in_words, labelled, listed
from fracas_rules.engine.markers import aftermath, derived, narration
from fracas_rules.engine.ruleset import DemoFighter, Outcome, Plan, RuleSet
from fracas_schema.answers import StockFighter
from fracas_schema.cards import Mod, Ref, Tone
from fracas_schema.exchanges import Choice, Grid
from fracas_schema.status import BodyPart, Condition, Figure, Hold, Status, Wound
from fracas_schema.values import Cell, Data, Name, Origin, Posture, Refusal

__all__ = [
    "Action",
    "ActionFields",
    "Band",
    "BandRow",
    "BodyPart",
    "Cell",
    "Chart",
    "Charts",
    "Choice",
    "Condition",
    "ConditionRule",
    "Data",
    "DemoFighter",
    "Dice",
    "DiceText",
    "DirectEdit",
    "Fight",
    "Fighter",
    "Figure",
    "Grid",
    "Grip",
    "Hold",
    "HoldRule",
    "Mod",
    "Name",
    "NoOptions",
    "Origin",
    "Outcome",
    "Plan",
    "Posture",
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
    "Wording",
    "Wound",
    "action",
    "aftermath",
    "at_least",
    "at_most",
    "check_bands",
    "condition_edit",
    "derived",
    "dice",
    "direct_edit",
    "headed",
    "in_words",
    "labelled",
    "listed",
    "narration",
    "package_reference",
    "read_reference",
    "row_for",
]

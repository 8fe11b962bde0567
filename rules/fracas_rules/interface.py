"""All that the server may use of the rules, besides their public API. It is not public itself.

The server imports nothing from `board`, `engine` or `probability`, so those can change behind this list.
"""

from fracas_rules.board.areas import WIDEST_AREA, area_cells
from fracas_rules.board.doors import nearest_on, reaches_door
from fracas_rules.board.entrances import entrance
from fracas_rules.board.floor import stands_clear
from fracas_rules.board.grid import border_crossings, cell_at, contains, footprint, neighbours, point, token_centre
from fracas_rules.board.sight import sees_segment, visible_barriers, visible_cells
from fracas_rules.engine.action import AnyEdit
from fracas_rules.engine.anatomy import ANIMAL_LIMBS
from fracas_rules.engine.attempts import Attempt, hindrance
from fracas_rules.engine.bodies import CARRIED
from fracas_rules.engine.checks import Check
from fracas_rules.engine.common_actions import MOVE, PASS
from fracas_rules.engine.concealment import cover, poor_light
from fracas_rules.engine.descriptions import describe_effect, describe_power
from fracas_rules.engine.dice import Dice, dice, totals
from fracas_rules.engine.effects import MOST_EFFECTS, Effect, as_condition
from fracas_rules.engine.exchange import Reading, Stretch, answered, run
from fracas_rules.engine.fight import NO_DEFENCE
from fracas_rules.engine.fighter import AnyFighter, mention
from fracas_rules.engine.forms import form_schema, in_words, with_choices
from fracas_rules.engine.gear import MOST_WEAPONS
from fracas_rules.engine.glances import Glance, Tableau, occupants
from fracas_rules.engine.icons import creature_icon
from fracas_rules.engine.models import Model, Models, entangled
from fracas_rules.engine.offers import offers, options_form
from fracas_rules.engine.play import adjusted, given, read_intent
from fracas_rules.engine.portable import brought_in, taken_away
from fracas_rules.engine.powers import Remains
from fracas_rules.engine.refereed import Standstill
from fracas_rules.engine.rules import Rules, find_ruleset, load_rules, rule_set_ids
from fracas_rules.engine.ruleset import AnyRuleSet
from fracas_rules.engine.stored_fighters import as_stored, plain, state_without_secrets, unattached, with_gear_gathered
from fracas_rules.engine.transcript import Transcript
from fracas_rules.engine.turns import in_order, precedence
from fracas_rules.engine.using_powers import MOST_GROUNDS, UNAIMED, PowerUse, power_named, use_of, uses_left
from fracas_rules.probability.distribution import Odds
from fracas_rules.probability.odds import ActionOdds
from fracas_rules.probability.policy import autoplay, best_answer
from fracas_rules.probability.prompt_odds import answer_odds
from fracas_rules.probability.scenario import Duel, for_each, scenario_odds
from fracas_rules.probability.simulation import simulate

__all__ = [  # noqa: RUF022
    # Finding a table's rules, and describing them
    "AnyRuleSet", "AnyEdit", "Rules", "find_ruleset", "form_schema", "in_words", "load_rules", "plain",
    "rule_set_ids", "with_choices", "Transcript",
    # Running an exchange, and ruling on one
    "Dice", "Reading", "Stretch", "adjusted", "answered", "dice", "mention", "run", "totals",
    # Looking at a fight: whose turn it is, what is allowed, and what is offered
    "MOVE", "NO_DEFENCE", "PASS", "Attempt", "Standstill", "hindrance", "in_order", "offers", "options_form",
    "cover", "poor_light", "read_intent",
    # Looking at it again, at the cost of what has changed
    "Glance", "Model", "Models", "Tableau", "entangled", "occupants", "precedence",
    # Weapons, powers and effects
    "CARRIED", "WIDEST_AREA", "AnyFighter", "Effect", "PowerUse", "area_cells", "as_condition", "describe_effect",
    "UNAIMED", "describe_power", "given", "power_named", "use_of", "uses_left",
    "MOST_EFFECTS", "MOST_GROUNDS", "MOST_WEAPONS", "Remains", "creature_icon", "ANIMAL_LIMBS",
    # A character: rolling from the sheet, and going to another scene or table
    "Check", "as_stored", "brought_in", "taken_away", "unattached", "with_gear_gathered",
    # Odds, autoplay and simulation
    "ActionOdds", "Duel", "Odds", "answer_odds", "autoplay", "best_answer", "for_each", "scenario_odds", "simulate",
    "state_without_secrets",
    # Cells and sight
    "border_crossings", "cell_at", "contains", "footprint", "neighbours", "point", "sees_segment", "token_centre",
    "visible_barriers", "visible_cells",
    # Doors and walls
    "entrance", "nearest_on", "reaches_door", "stands_clear",
]  # fmt: skip

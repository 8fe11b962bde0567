import random

from msgspec.structs import replace

from fracas_rules.adnd import RULES
from fracas_rules.engine.rules import load_rules
from fracas_rules.probability.policy import autoplay
from fracas_schema.exchanges import Inputs, Marshal, Piece
from tests.rules.adnd.encounter import FIGHTERS
from tests.rules.bout import play_through, random_dice, spoken

NEW_TABLE = load_rules("adnd", RULES.new_table)


def line_up():
    pieces = (
        Piece(
            id=each["name"],
            side=each["side"],
            sheet=NEW_TABLE.read_sheet(each["sheet"]),
            state={},
            at=each["at"],
            size=each["size"],
            npc=each["side"] == "Foes",
        )
        for each in FIGHTERS
    )
    return Inputs(grid=RULES.grid, pieces=tuple(pieces))


def autoplayed(seed):
    """The tracker at the end, each intent, and each sentence."""
    inputs, roller, intents, story = line_up(), random_dice(random.Random(seed)), [], []
    cause = Marshal(change="begin", fighters=tuple(piece.id for piece in inputs.pieces))
    for _ in range(400):
        stretch = play_through(NEW_TABLE, inputs, cause, roller, lambda question: question.choices[0].id)
        inputs = replace(inputs, pieces=tuple(stretch.pieces.values()), tracker=stretch.tracker)
        for card in stretch.cards:
            story += [spoken(text) for part in (card, *card.rows) for text in (part.text, *part.lines)]
        if inputs.tracker.over:
            break
        intents.append(cause := autoplay(NEW_TABLE, inputs))
    return inputs.tracker, intents, story


def test_autoplay_ends_the_mixed_fight_with_arrows_spells_claws_and_a_rout():
    used, told = set(), []
    for seed in range(4):
        tracker, intents, story = autoplayed(seed)
        assert tracker.over
        used |= {(each.actor, each.options.get("weapon") or each.options.get("power")) for each in intents}
        told += story
    assert {("Archer", "long bow"), ("Priest", "Bless"), ("Wizard", "Fireball")} <= used
    assert {("Troll", "claw"), ("Troll", "claw 2"), ("Troll", "bite")} <= used
    assert any(each.startswith("Guard") and "with the cudgel" in each for each in told)
    assert any(each.startswith("Goblin") and each.endswith("runs away") for each in told)

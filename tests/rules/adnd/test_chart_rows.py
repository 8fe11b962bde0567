"""Every face of every row of every result chart, played out."""

import pytest

from tests.rules.adnd.ring import HIT, bout, row

# Strength 19 adds 7 to damage and 21 to KO and hold rolls. Every damage die shows its top face, and a 1d4 a 4.
STRONG = {"str": 19}
TOP_FACE = {"low-punch": 3, "high-punch": 3, "low-kick": 6, "high-kick": 6}
NAMES = {
    "LP": "low-punch",
    "HP": "high-punch",
    "LK": "low-kick",
    "HK": "high-kick",
    "SG": "standing-grapple",
    "TD": "take-down",
    "GG": "ground-grapple",
}

# For each face of the second d6: points of damage, and then what else happens. "GG@56" needs a third d6 of 5 or 6.
BRACE = "countered | 11 | 11 | 11 | 11 | 11 GG@6"
HIT_ROWS = {
    ("high-kick", 4): "countered | 13 | 13 | 13 | 13 | 0 SG",
    ("high-kick", 6): "3 | 0 LK | 0 LK | 0 LK | 13 | 0 ko=10",
    ("low-kick", 5): "3 | 3 | 3 | 3 | 26 | 0 disable=5",
    ("low-kick", 6): "13 | 0 HP | 0 HP | 0 HP | countered | 0 GG hold=3",
    ("high-punch", 5): "countered | 5 | 0 LK/HP | 0 LK/HP | 1d4:2 LK/HP | 0 action",
    ("high-punch", 6): "2 | 0 HP/LK | 0 HP/LK | 0 TD | countered | 0 ko=15",
    ("low-punch", 4): "countered | 5 | 5 | 5 | 2 | 0 hold=3",
    ("low-punch", 5): "2 | 12 | 12 | 12 | 0 HP | 0 action",
    ("low-punch", 6): "0 | 5 | 0 LP | 0 LP | 0 hold=2 | 0 action ko=10",
    ("standing-grapple", 5): "11 | 11 | 11 | 11 | 0 lock | 0 action TD",
    ("standing-grapple", 6): "countered | 0 ko=5 | 0 ko=5 | 0 ko=5 | 0 action TD | 0 hold=10",
    ("take-down", 3): "countered | 0 | 11 down | 11 down | 11 down | 11 down",
    ("take-down", 4): "0 | 0 | 11 | 11 | 11 | 0 GG@56",
    ("take-down", 5): "0 | 11 | 11 | 11 | 0 GG@56 | 11 down hold=3",
    ("take-down", 6): "countered | 11 | 11 | 11 | 0 GG hold=1 | 0 GG ko=10",
    ("ground-grapple", 2): BRACE,
    ("ground-grapple", 3): BRACE,
    ("ground-grapple", 4): BRACE,
    ("ground-grapple", 5): "countered | 11 | 11 | 11 | 11+1d4:13 GG@5 | 0 hold=3",
    ("ground-grapple", 6): "5 | 11 GG@6 | 11 GG@6 | 11 GG@6 | 11+1d4:13 GG@56 | 0 ko=10",
}
COUNTER_ROWS = {
    ("high-kick", 6): "0 | 0 SG | 0 SG | 0 SG | 0 action | 0 hold=2",
    ("low-kick", 6): "1d4:4 TD",
    ("high-punch", 5): "0 stumbles loses | 0 | 0 | 0 | 0 | 0 LP",
    ("high-punch", 6): "0 trips LK | 0 trips LK | 0 trips LK | 0 trips LK | 0 HP/LK | 0 hold=3",
    ("low-punch", 3): "0 | 0 | 0 | 0 | 0 loses | 0 HP/hold",
    ("low-punch", 4): "0 | 0 | 0 | 0 | 1d4:2 | 0 SG",
    ("low-punch", 6): "countered | 0 LK/HK | 0 LK/HK | 0 LK/HK | 0 action | 0 ko=10",
}
RECONSTRUCTED = {("low-kick", 5), ("low-kick", 6), ("ground-grapple", 5), ("ground-grapple", 6)}
EVERY_ROW = [(attack, number) for attack in NAMES.values() for number in range(1, 7)]


def faces(text):
    """Each face of the second d6, or None if there is no such roll, with its words and a face of any third d6."""
    results = [result.split() for result in text.split("|")]
    for second, words in enumerate(results, 1):
        for third in range(1, 7) if "@" in words[-1] else (None,):
            yield (second if len(results) > 1 else None), words, third


def play_and_check(attack, rolls, choices, words, third, roller, victim, top_face):
    amount, *rest = words
    dice, _, points = amount.rpartition(":")
    if points != "0" and dice != "1d4":
        rolls["damage"] = top_face
    if dice:
        rolls["chart damage"] = 4
    chances = dict(word.split("=") for word in rest if "=" in word)
    rolls |= dict.fromkeys(chances, 100) | ({"third d6": third} if third else {})
    free, _, needed = next((word for word in rest if word[0].isupper()), "").partition("@")
    offered = [NAMES.get(name, name) for name in free.split("/")] if free and str(third or "") in needed else []

    fight = bout(STRONG, STRONG)
    if attack == "ground-grapple":
        fight.edit("take-down", "defender", other="attacker")
    fight.act(attack, rolls=rolls, choose=choices + ["none"] * bool(offered))

    assert fight[victim].state.damage == int(points)
    assert fight[roller].state.damage == 0
    for label, chance in chances.items():
        assert fight.step(label).needs == f"{int(chance) + (0 if label == 'disable' else 21)} or less"
    if offered:
        question = fight.asked[-1]
        assert (question.who, [c.id for c in question.choices]) == (roller, [*offered, "called-shot", "none"])
    winner = roller if "action" in rest else victim if "loses" in rest else None
    assert (fight.tracker.current if fight.tracker.in_extra else None) == winner
    assert fight[victim].state.prone == ("down" in rest or attack == "ground-grapple")
    assert ("off-balance" in fight.conditions(victim)) == ("trips" in rest)
    assert ("off-balance" in fight.conditions(roller)) == ("stumbles" in rest)
    assert sum(grip.strength for grip in fight[roller].holding) == (10 if "lock" in rest else 0)
    return fight


@pytest.mark.parametrize(("attack", "number"), EVERY_ROW)
def test_each_row_of_a_hit_chart_does_what_it_names(attack, number):
    top_face = TOP_FACE.get(attack, 4)
    plain = f"{top_face + 7}{' down' if attack == 'take-down' else ''}"
    origin = "reconstructed" if (attack, number) in RECONSTRUCTED else "printed"
    for second, words, third in faces(HIT_ROWS.get((attack, number), "countered" if number == 1 else plain)):
        countered = words == ["countered"]
        expected = plain.split() if countered else words
        declined = ["none"] * countered
        fight = play_and_check(attack, row(number, second), declined, expected, third, "attacker", "defender", top_face)
        assert fight.step("hit chart").origin == (origin if (attack, number) in HIT_ROWS else "house")
        assert any(question.kind == "defence" for question in fight.asked) == countered


@pytest.mark.parametrize(("attack", "number"), EVERY_ROW)
def test_each_row_of_a_counter_chart_does_what_it_names(attack, number):
    origin = "reconstructed" if attack in ("low-kick", "high-punch") else "printed"
    for second, words, third in faces(COUNTER_ROWS.get((attack, number), "10")):
        rolls = row(1, second, counter=HIT, counter_chart=number)
        if words == ["countered"]:
            fight = play_and_check(attack, rolls, ["counter"], ["10"], third, "attacker", "defender", 3)
        else:
            fight = play_and_check(attack, rolls, ["counter"], words, third, "defender", "attacker", 3)
        assert fight.step("counter chart").origin == (origin if (attack, number) in COUNTER_ROWS else "house")

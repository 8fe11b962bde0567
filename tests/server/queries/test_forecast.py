"""The chance of victory rests on nothing that spectators cannot see, but for the sheets of those whom they can."""

import msgspec
import pytest

from fracas_rules.interface import simulate
from fracas_server.queries.forecast import forecast_of, public_inputs
from tests.server.table.duel import Duel, sheet
from tests.server.table.tabletop import RULE_SETS
from tests.server.views.twins import Twins


def forecast(table, fights=2):
    inputs = public_inputs(table.state)
    return inputs and forecast_of(simulate(table.state.rules, inputs, fights, 1))


@pytest.mark.parametrize(
    ("rules", "seed", "sight"), list(zip(RULE_SETS, (0, 1, 2), ("party", "own", "off"), strict=True))
)
def test_tables_that_differ_in_secrets_hand_the_simulator_the_same_bytes(rules, seed, sight):
    """The one fighter with two sheets is hidden, since a forecast does hint at the sheets of those in view."""
    twins, compared = Twins(rules, seed, sight), 0
    for table in twins.both:
        table.gm.do("token.edit", token=table.mystery, hidden=True)
        table.unseen.append(table.mystery)
    for _ in range(50):
        twins.step()
        plain, marked = (public_inputs(table.state) for table in twins.both)
        assert msgspec.msgpack.encode(plain) == msgspec.msgpack.encode(marked), twins.story[-2:]
        compared += plain is not None
    assert compared > 10
    assert forecast(twins.plain, 1) == forecast(twins.marked, 1)


def test_a_hidden_champion_counts_only_once_seen():
    table = Duel(viktor={"sheet": sheet(1, str=1, con=1, unarmed=0)})
    alone = forecast(table, 20)
    assert alone.wins["Party"] > 0.9
    champions = [table.enlist(f"Champion {n}", (5 + n, 6), 15, hidden=True) for n in (-1, 0, 1)]
    assert forecast(table, 20) == alone
    for token in champions:
        table.gm.do("token.edit", token=token, hidden=False)
    assert forecast(table, 20).wins["Party"] < 0.5


def test_a_secret_effect_and_the_hold_of_a_hidden_fighter_are_left_out():
    table = Duel()
    before = public_inputs(table.state)
    curse = {"name": "Curse", "secret": True, "modifiers": {"attack": -5}}
    table.gm.do("ruling.edit", edit="effect", tokens=[table.viktor], options=curse)
    strangler = table.token("Strangler", (7, 5), hidden=True)
    table.gm.do("ruling.edit", edit="hold", tokens=[table.viktor], other=strangler)
    assert [piece.state.get("engine") for piece in public_inputs(table.state).pieces] == [None, None]
    assert public_inputs(table.state).tracker == before.tracker


def test_there_is_none_without_a_combat_of_two_sides_in_view():
    assert public_inputs(Duel(start=False).state) is None
    table = Duel()
    table.gm.do("token.edit", token=table.viktor, hidden=True)
    assert public_inputs(table.state) is None


@pytest.mark.parametrize("wall", [{}, {"kind": "window"}, {"kind": "door"}, {"kind": "door", "clear": True}])
def test_a_wall_in_plain_view_is_to_the_simulator_what_it_is_in_play(wall):
    table = Duel()
    table.gm.do("wall.create", segments=[{"a": [1, 1], "b": [2, 1]}], **wall)
    assert public_inputs(table.state).terrain.barriers == table.state.terrain.barriers

"""The same-bytes test, on the paths that the twins' random play does not take. Each scenario is played twice."""

import json

import pytest

from fracas_server.table import schedule
from fracas_server.table.visibility.audience import audience_of
from tests.server.table.duel import CHEST, Duel, sheet
from tests.server.table.rooms import Rooms
from tests.server.table.tabletop import RULE_SETS, Tabletop, Viewer
from tests.server.views.scenarios import require_no_difference, watch
from tests.server.views.twins import SECRET, Twins, require_the_same_bytes

UNDER_THE_COAT = {
    "t2k": ({"str": 1, "agl": 1, "con": 1, "unarmed": 0}, {"agl": 15, "armour": "kevlar", "av": 5, "helmet": "steel"}),
    "adnd": ({"hp": 1, "ac": 10}, {"hp": 200, "ac": 0}),
    "d100": ({"strength": 1, "agility": 1, "health": 1}, {"strength": 30, "agility": 30, "martial_arts": 95}),
}


class Onlooker(Viewer):
    """The first GM, viewing the table as a seat."""

    @property
    def audience(self):
        return audience_of(self.table.state, self.link, "gm")


class Confiding(Twins):
    """Beside the twins' own secrets, Alice makes private requests at one of the tables."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        for twin in self.both:
            twin.watchers = twin.bob, twin.spectator

    def _secret(self):
        super()._secret()
        table, name = self.marked, f"{SECRET} {self.steps}"
        request = table.alice.do("request.make", id=f"{name} ask", text="I pick Bob’s pocket", private=True)
        curse = {"name": "Marked", "secret": True, "rounds": 1}
        answers = [{"text": "You find a key"}, {"roll": "1d6", "text": "4 or more"}, {"effect": curse}]
        table.gm.attempt("request.answer", id=f"{name} answer", request=request, **self.rng.choice(answers))
        getattr(table, self.rng.choice(["gm", "alice"])).attempt("request.roll", id=f"{name} roll", request=request)
        table.gm.attempt("request.drop", id=f"{name} drop", request=request, reason="Not now")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_private_requests_in_the_middle_of_random_play(rules):
    twins = Confiding(rules, 3, "party")
    for _ in range(40):
        twins.step()
        require_the_same_bytes(twins)
    twins.look_back()
    require_the_same_bytes(twins)
    assert any("pocket" in card["text"] for card in twins.marked.alice.log)


def test_a_public_request_that_is_answered_in_private_or_dismissed():
    def scenario(marked):
        table = Duel()
        watchers = watch(table.bob, table.spectator)
        if marked:
            first, second, third = (table.alice.do("request.make", text=f"Idea {n}") for n in range(3))
            table.gm.do("request.answer", request=first, text="It is a trap", private=True)
            table.gm.do("request.answer", request=second, roll="1d6", text="To see the trap", private=True)
            table.gm.do("request.answer", request=second, roll="1d8", text="No, this die")
            table.alice.do("request.roll", request=second)
            table.gm.do("request.drop", request=third)
        return watchers

    require_no_difference(scenario)


def test_a_public_answer_with_a_secret_effect():
    def scenario(marked):
        table = Duel()
        watchers = watch(*table.others)
        effect = {"name": "Poisoned" if marked else "Lucky", "secret": True, "modifiers": {"save": -1 if marked else 1}}
        table.gm.do("request.answer", request=table.alice.do("request.make", text="I drink it"), effect=effect)
        return watchers

    require_no_difference(scenario)


def test_viewing_as_a_player_who_has_secrets_from_the_gm():
    def scenario(marked):
        table = Duel()
        dana = table.seat("Dana", "gm")
        table.viewers.append(onlooker := Onlooker(table, table.alice.seat))
        watch(onlooker)
        said = [
            (table.alice, "/sr 1d6"),
            (table.alice, "/w Bob run"),
            (table.bob, "/w Alice no"),
            (dana, "/w Alice hi"),
        ]
        for number, (speaker, text) in enumerate(said * marked):
            speaker.do("chat.say", id=f"{SECRET} {number}", text=text)
        table.alice.do("chat.say", text="/w gm help")
        table.land()
        return [onlooker]

    require_no_difference(scenario)


@pytest.mark.parametrize("kind", ["square", "hex-rows-odd", "hex-columns-even"])
@pytest.mark.parametrize(
    ("shape", "plain", "other"),
    [
        ("line", [[1, 5.5], [7, 5.5], [9, 2]], [[1, 5.5], [8, 5.5], [12, 9], [7, 12]]),
        ("line", [[8, 2], [7, 5.5], [1, 5.5]], [[9, 9], [7, 5.5], [1, 5.5]]),
        ("rectangle", [[2, 3.3], [8, 7.3]], [[2, 3.3], [15, 7.3]]),
        ("ellipse", [[8, 3], [12, 7]], [[9, 9], [11, 15]]),
    ],
)
def test_the_parts_of_a_drawing_that_lie_under_fog(kind, shape, plain, other):
    def scenario(marked):
        table = Rooms()
        table.gm.do("token.move", token=table.anna, to=(2, 5))
        table.gm.do("scene.edit", grid=table.gm.view["scene"]["grid"] | {"kind": kind})
        table.gm.do("fog.forget")
        watchers = watch(table.alice, table.spectator)
        table.gm.do("drawing.create", shape=shape, points=other if marked else plain)
        assert bool(table.alice.view["drawings"]) == (shape != "ellipse")
        return watchers

    require_no_difference(scenario)


@pytest.mark.parametrize("at_once", [True, False])
def test_the_hidden_rows_of_an_imported_roster(at_once):
    def scenario(marked):
        table = Duel(start=False)
        watchers = watch(*table.others)
        rows = [{"name": f"Guard {n}"} for n in range(4)]
        rows += [
            {"name": f"Assassin {n}", "hidden": True, "side": side} for n, side in enumerate(["Foes", "Cult"] * marked)
        ]
        known = set(table.gm.view["gm"]["roster"])
        roster = table.gm.upload("roster.json", json.dumps({"fighters": rows}).encode())
        table.gm.do("import.apply", upload=roster, place=at_once)
        if not at_once:
            table.gm.do("fighter.place", fighters=[f for f in table.gm.view["gm"]["roster"] if f not in known])
        assert len(table.gm.view["tokens"]) == 2 + len(rows)
        return watchers

    require_no_difference(scenario)


@pytest.mark.parametrize("command", ["token.create", "token.duplicate", "fighter.place"])
def test_a_hidden_token_leaves_no_gap_among_new_ones(command):
    def scenario(marked):
        table = Duel(start=False)
        token = table.token("Spare", (1, 1))
        spare = table.state.tokens[token].fighter
        table.gm.do("token.delete", token=token, keep_fighter=True)
        watchers = watch(*table.others)
        if marked:
            table.gm.do("token.create", id=SECRET, name="Lurker", at=(6, 5), count=8, hidden=True)
        fields = {
            "token.create": {"name": "Guard", "at": (6, 5), "count": 3},
            "token.duplicate": {"tokens": [table.viktor]},
            "fighter.place": {"fighters": [spare], "at": (6, 5)},
        }
        table.gm.do(command, **fields[command])
        places = [tuple(token["at"]) for token in table.gm.view["tokens"].values()]
        assert len(set(places)) == len(places)
        return watchers

    require_no_difference(scenario)


@pytest.mark.parametrize("open_rolls", [False, True])
def test_a_hidden_foe_whose_initiative_ties_with_a_players(open_rolls):
    def scenario(marked):
        table = Duel(start=False, open_rolls=open_rolls)
        table.token("Lurker", (1, 1), hidden=True, sheet=sheet(12 if marked else 3))
        watchers = watch(*table.others)
        table.script(*(9 if token == table.bobbi else 1 for token in table.state.tokens))
        table.gm.do("combat.start")
        assert any("tie-break" in step["label"] for step in table.gm.card["steps"])
        assert table.alice.card["steps"] == []
        return watchers

    require_no_difference(scenario)


@pytest.mark.parametrize("rules", ["adnd", "d100"])
def test_a_foe_who_joins_a_band_that_nobody_has_seen(rules):
    def scenario(marked):
        table = Rooms(rules)
        table.gm.do("table.control", open_rolls=True)
        table.gm.do("token.move", token=table.viktor, to=(3, 5))
        table.token("Goblin 1" if marked else "Troll", (9, 9))
        table.gm.do("combat.start", share_initiative=True)
        table.gm.do("ruling.turn", token=table.anna)
        watchers = watch(table.alice, table.spectator)
        for number in (2, 3):
            table.gm.do("combat.join", token=table.token(f"Goblin {number}", (2, number)))
        assert table.alice.card["steps"] == [], "The second shares the roll of the first"
        return watchers

    require_no_difference(scenario)


@pytest.mark.parametrize("unseen", ["hidden", "behind the wall"])
@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("alone", [False, True])
def test_a_player_character_on_autoplay_knows_no_more_than_the_player(rules, unseen, alone):
    def scenario(marked):
        table = Rooms(rules)
        table.gm.do("token.move", token=table.viktor, to=(15, 15) if alone else (1, 9))
        at = {"hidden": [(0, 0), (3, 5)], "behind the wall": [(18, 1), (5, 4)]}[unseen][marked]
        table.token("Lurker", at, hidden=unseen == "hidden")
        table.gm.do("combat.start")
        table.gm.do("ruling.turn", token=table.anna)
        watchers = watch(table.alice, table.spectator)
        table.gm.do("combat.autoplay", tokens=[table.anna], span="turn")
        assert table.tick()
        return watchers

    require_no_difference(scenario)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_autoplay_chooses_a_player_characters_attack_without_reading_the_foes_sheet(rules):
    def choice(secrets):
        table = Tabletop(rules, demo=True)
        tokens = table.gm.view["tokens"]
        hero, foe = sorted(tokens, key=lambda token: tokens[token]["side"] != "Party")
        table.gm.do("token.edit", token=hero, owner=table.seat("Alice").seat)
        table.gm.do("token.edit", token=foe, sheet=tokens[foe]["sheet"]["values"] | secrets)
        table.gm.do("ruling.turn", token=hero)
        _, do = schedule.due_command(table.state)
        assert do.target == foe
        return do.action, do.options

    weak, strong = UNDER_THE_COAT[rules]
    assert choice(weak) == choice(strong)


def test_what_is_added_to_a_card_behind_the_holding_screen():
    """The card's first sentence is on air, and stays the same while Bobbi's player types in her save."""

    def scenario(marked):
        flash = {"name": "Flash", "range": 0, "area": {"size": 4}, "affects": "foes", "save": "agl", "damage": "1"}
        table = Duel(physical_dice=True, viktor={"sheet": sheet(10, powers=[flash])})
        table.alice.do("token.orders", token=table.bobbi, physical=True)
        table.script(CHEST)
        table.gm.do("combat.act", action="power", token=table.viktor, ruling=True)
        table.gm.do("table.control", holding=True)
        table.alice.do("prompt.answer", prompt=table.state.prompt.ticket, faces=[1 + marked])
        table.gm.do("table.control", holding=False)
        return watch(table.spectator)

    require_no_difference(scenario)

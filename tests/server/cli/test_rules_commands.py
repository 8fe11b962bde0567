import json
import re
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from fracas_schema.values import Refusal
from fracas_server.cli import rules_commands

KICK = {
    "rules": "t2k",
    "action": "kick",
    "defence": "block",
    "attacker": {"str": 8, "unarmed": 8, "style": "kick-boxing"},
    "defender": {"unarmed": 6},
}

app = typer.Typer()
for command in (rules_commands.odds, rules_commands.simulate, rules_commands.roll):
    app.command()(command)


def fracas(*arguments, given=None, charset="utf-8"):
    data = None if given is None else json.dumps(given)
    result = CliRunner(charset).invoke(app, [str(word) for word in arguments], data, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_odds_as_json_are_exact_fractions():
    printed = json.loads(fracas("odds", "-", "--json", given=KICK))
    assert list(printed) == ["lands", "location", "damage", "effects"]
    assert printed["lands"] == "63/100"
    assert printed["damage"] == {str(points): "1/10" for points in range(1, 11)}


def test_a_list_of_scenarios_prints_a_list():
    printed = json.loads(fracas("odds", "-", "--json", given=[KICK, KICK | {"defence": "none"}]))
    assert [odds["lands"] for odds in printed] == ["63/100", "9/10"]
    assert len(json.loads(fracas("simulate", "-", "--json", "--fights", 2, given=[KICK]))) == 1


def test_the_scenario_in_the_docs_has_the_odds_that_they_give():
    page = (Path(__file__).parents[3] / "docs" / "odds.md").read_text("utf-8")
    scenario, answer = map(json.loads, re.findall(r"```json\n(.*?)```", page, re.DOTALL)[:2])
    assert json.loads(fracas("odds", "-", "--json", given=scenario)) == answer


def test_odds_for_people_are_tables():
    printed = fracas("odds", "-", given=KICK)
    assert "Kick against block" in printed
    assert "Lands: 63.0% (63/100)" in printed
    assert re.search(r"10 +10\.0% +1/10 +█+", printed)


def test_another_spelling_of_an_action_is_printed_by_its_label():
    assert "Headbutt against block" in fracas("odds", "-", given=KICK | {"action": "headbut"})


@pytest.mark.parametrize(("edition", "lands"), [(2.0, "9/10"), ("2.0", "9/10"), (2.2, "17/20"), ("2.2", "17/20")])
def test_numbers_may_be_written_with_a_point(edition, lands):
    attacker = KICK["attacker"] | {"str": 8.0}
    scenario = KICK | {"defence": "none", "attacker": attacker, "settings": {"edition": edition}}
    assert json.loads(fracas("odds", "-", "--json", given=scenario))["lands"] == lands


def test_a_terminal_with_no_block_characters_still_gets_its_bars():
    assert re.search(r"1/10 [ |]+#+", fracas("odds", "-", given=KICK, charset="cp1252"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_scenario_file_is_read_as_windows_saves_it(tmp_path, encoding):
    file = tmp_path / "[red] kick.json"
    file.write_text(json.dumps(KICK, indent=1), encoding, newline="\r\n")
    assert json.loads(fracas("odds", file, "--json"))["lands"] == "63/100"


@pytest.mark.parametrize("command", ["odds", "simulate"])
def test_a_file_that_cannot_be_read_is_refused_by_name(tmp_path, command):
    (tmp_path / "bad.json").write_text('{"rules": }')
    for name, message in (("gone.json", "gone.json”: no such file"), ("bad.json", "“bad.json”.*line 1, column 11")):
        with pytest.raises(Refusal, match=message):
            fracas(command, tmp_path / name)
    with pytest.raises(Refusal, match="Cannot read"):
        fracas(command, tmp_path)


def test_a_simulation_as_json_has_counts_and_follows_its_seed():
    first, again, other = (
        json.loads(fracas("simulate", "-", "--fights", 60, "--seed", seed, "--json", given={"rules": "t2k"}))
        for seed in (1, 1, 2)
    )
    assert first == again and first["lengths"] != other["lengths"]
    assert list(first["wins"]) == ["attacker", "defender", "draw"]
    assert first["fights"] == sum(first["wins"].values()) == sum(first["lengths"].values()) == 60


def test_a_simulation_with_no_seed_tells_the_one_that_it_took():
    first = json.loads(fracas("simulate", "-", "--fights", 9, "--json", given=KICK))
    assert json.loads(fracas("simulate", "-", "--fights", 9, "--seed", first["seed"], "--json", given=KICK)) == first


def test_a_simulation_for_people_has_intervals_lengths_and_injuries():
    printed = fracas("simulate", "-", "--fights", 50, "--seed", 1, given=KICK)
    assert re.search(r"Attacker wins +\d+ +[\d.]+% +[\d.]+% to [\d.]+%", printed)
    assert re.search(r"Turns +Fights", printed)
    assert re.search(r"(?i)slight.*\d%", printed)


@pytest.mark.parametrize("fights", [0, -1, 10**30])
def test_a_senseless_number_of_fights_is_refused(fights):
    with pytest.raises(Refusal, match="from 1 to"):
        fracas("simulate", "-", f"--fights={fights}", given=KICK)


def test_a_roll_shows_its_dice_and_its_total():
    assert fracas("roll", "3d1kh2", "+", "4").splitlines()[-1] == "Total: 2 + 4 = 6"
    printed = json.loads(fracas("roll", "4d6kh3+2", "--seed", 7, "--json"))
    assert printed["total"] == 2 + sum(sorted(die["face"] for die in printed["terms"][0]["dice"])[1:])
    assert printed == json.loads(fracas("roll", "4d6kh3+2", "--seed", 7, "--json"))
    assert fracas("roll", "30d100") != fracas("roll", "30d100")


def test_users_text_is_never_markup():
    assert fracas("roll", "1d1[/red] # [bold]big[/] :smile:").splitlines()[:2] == [
        "[bold]big[/] :smile:",
        "1d1 (/red): 1",
    ]


def test_a_bad_formula_is_refused_with_its_place():
    with pytest.raises(Refusal, match="at character 4"):
        fracas("roll", "1d6rr<7")


def test_odds_name_the_power_or_weapon_and_the_effects_in_play():
    hex_ = {"name": "Hex", "range": 30, "save": "spell", "effect": {"name": "Hexed"}}
    effects = {"defender": [{"name": "Warded", "modifiers": {"save": 2}}]}
    given = {"rules": "adnd", "action": "power", "attacker": {"powers": [hex_]}, "effects": effects}
    printed = fracas("odds", "-", given=given)
    assert printed.startswith("AD&D 2e hand-to-hand: Hex\n") and "The defender has the effect “Warded”. +2" in printed
    assert "Damage" not in printed
    # A first-level warrior saves on 17, or with the ward on 15, so 14 faces of 20 fail.
    assert re.search(r"Hexed +70.0% +7/10", printed)
    shot = {"rules": "t2k", "action": "shoot", "attacker": {"weapons": [{"name": "pistol", "kind": "firearm"}]}}
    assert "With the pistol: 1D6 damage" in fracas("odds", "-", given=shot)


def test_a_simulation_says_that_an_object_does_not_fight_back():
    given = {"rules": "d100", "defender": {"size": "car"}}
    assert "The defender is an object" in fracas("simulate", "-", "--fights", 2, given=given)

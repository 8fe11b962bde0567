"""What was noted of the tables in `tests/fixtures/format-2` when they were made."""

import json
import re


def facts(table, players):
    """What the people at a table would notice if an upgrade lost it, as JSON. Later releases may show more."""
    view = table.gm.view
    found = {
        "tokens": {token["name"]: of_token(token) for token in view["tokens"].values()},
        "floors": [view["scene"]["floor"], view["floors"]],
        "bars": [wall["a"] for wall in view["walls"].values() if wall["clear"]],
        "controls": [view["table"]["delay"], view["table"]["approve_changes"], view["display"]["camera"]],
        "turn": view["combat"]["current"],
        "undo": [moment["label"] for moment in table.gm.ask("history")["moments"]],
        "logs": [[card["text"] for card in viewer.log] for viewer in (table.gm, *players, table.spectator)],
        "memories": [[player.view["fog"]["explored"], len(player.view["walls"])] for player in players],
    }
    return json.loads(json.dumps(found))


def of_token(token):
    sheet = token["sheet"]
    return {
        "place": [token["at"], token["side"], token["owner"], token["hidden"]],
        "looks": [token["icon"], token["colour"], token["portrait"]],
        "health": [re.findall(r"\d+", sheet["health"]), len(sheet["wounds"])],
        "conditions": [[each["label"], each["rounds"]] for each in token["conditions"]],
        "weapons": [[each["name"], each["state"], each["left"]] for each in sheet["weapons"]],
        "powers": [[each["name"], each["left"]] for each in sheet["powers"]],
    }

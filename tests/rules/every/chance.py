"""Seeded random sheets, settings, options and line-ups for any rule set, drawn from its own forms."""

from fracas_rules.engine.forms import form_schema
from fracas_rules.engine.rules import Rules
from fracas_schema.exchanges import Edit, Inputs, Intent, Marshal, Piece
from fracas_schema.values import Refusal

TEXTS = ("1D6", "2D4+1", "1D4-3", "0", "3", "18/76", "Club")


def value_for(rng, schema):
    """Within the schema's bounds, with the bounds themselves likely. The type's own checks may still refuse it."""
    if "anyOf" in schema:
        return value_for(rng, rng.choice(schema["anyOf"]))
    if "enum" in schema:
        return rng.choice(schema["enum"])
    match schema.get("type"):
        case "integer" | "number":
            low, high = int(schema.get("minimum", -20)), int(schema.get("maximum", 120))
            return rng.choice((low, high, *(rng.randint(low, min(high, low + 60)) for _ in range(4))))
        case "boolean":
            return rng.random() < 0.5
        case "string":
            return rng.choice(TEXTS)
        case "array" if isinstance(schema.get("items"), dict):
            return [value_for(rng, schema["items"]) for _ in range(max(schema.get("minItems", 0), rng.randint(0, 2)))]
        case "object":
            fields, required = schema.get("properties", {}), schema.get("required", ())
            return {name: value_for(rng, fields[name]) for name in fields if name in required or rng.random() < 0.5}
    return None


def accepted(rng, shape, read):
    """What `read` makes of the first random value that it does not refuse."""
    for _ in range(500):
        try:
            return read(value_for(rng, form_schema(shape)))
        except Refusal:
            continue
    raise AssertionError(f"No random {shape.__name__} was accepted")


def any_settings(rng, rules):
    return accepted(rng, rules.ruleset.settings, lambda settings: Rules(rules.ruleset, settings, {}))


def any_sheet(rng, rules):
    """Never an object, since a line-up needs its sides."""
    ruleset, kind = rules.ruleset, rng.random()
    if kind < 0.2:
        return rules.read_sheet(rng.choice(ruleset.demo).sheet)
    if kind < 0.6 and getattr(ruleset, "stock_powers", None):
        sheet = rng.choice(ruleset.stock).sheet
        more = {
            "weapons": rng.sample(list(ruleset.stock_weapons), 2),
            "powers": rng.sample(list(ruleset.stock_powers), 2),
        }
        return rules.read_sheet(sheet | more if rng.random() < 0.6 else sheet)
    while True:
        sheet = accepted(rng, ruleset.sheet, rules.read_sheet)
        if not getattr(rules.fighter(Piece(id="", side="", sheet=sheet, state={}, at=(0, 0))), "prop", None):
            return sheet


def line_up(rng, rules, sides):
    """A fighter for each letter of `sides`, scattered in a corner so that the board's edges come into play."""
    cells = rng.sample([(column, row) for column in range(5) for row in range(4)], len(sides))
    pieces = tuple(
        Piece(
            id=f"{side}{number}",
            side=side,
            sheet=any_sheet(rng, rules),
            state={},
            at=cell,
            npc=side != "a",
            elevation=rng.choice((0, 0, 0, 0, 0.5, 2)),
            hidden=side != "a" and rng.random() < 0.1,
        )
        for number, (side, cell) in enumerate(zip(sides, cells, strict=True))
    )
    if (props := getattr(rules.ruleset, "stock_props", None)) and rng.random() < 0.5:
        at = rng.choice([(column, 4) for column in range(5)])
        pieces += (Piece(id="thing", side="props", sheet=rules.read_sheet(rng.choice(props).sheet), state={}, at=at),)
    return Inputs(grid=rules.ruleset.grid, pieces=pieces)


def any_meddling(rng, rules, inputs):
    """Something that a GM might try, allowed or not."""
    ids = [piece.id for piece in inputs.pieces]
    one, other = rng.choice(ids), rng.choice(ids)
    kind = rng.random()
    if kind < 0.3:
        edit = rng.choice(list(rules.edits.values()))
        return Edit(edit=edit.id, fighters=(one,), other=other, options=value_for(rng, form_schema(edit.options)))
    if kind < 0.4:
        change = rng.choice(("join", "leave", "remove", "turn", "initiative"))
        return Marshal(change=change, fighters=(one,), value=rng.choice((None, -3, 0, 4, 50)))
    action = rng.choice(list(rules.actions.values()))
    sheet = next(piece.sheet for piece in inputs.pieces if piece.id == one)
    options = value_for(rng, form_schema(action.options))
    for option, field in (("power", "powers"), ("weapon", "weapons")):
        if option in options and sheet.get(field):
            options[option] = rng.choice(sheet[field])["name"]
    return Intent(
        action=action.id if action.id != "yield" or rng.random() < 0.3 else "delay",
        actor=rng.choice((one, inputs.tracker.current)),
        target=other,
        to=rng.choice((None, (rng.randrange(-1, 7), rng.randrange(-1, 7)))),
        options=options,
        situation=value_for(rng, form_schema(rules.ruleset.situation)) if rng.random() < 0.3 else {},
        by_ruling=rng.random() < 0.5,
    )

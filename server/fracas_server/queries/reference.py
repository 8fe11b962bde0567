"""The rule set's forms and its reference, from the same data that the engine plays by."""

from collections.abc import Sequence
from typing import Any

from fracas_rules.interface import AnyEdit, Rules, form_schema, plain, with_choices
from fracas_schema.answers import ChartView, EditsAnswer, EditView, ReferenceAnswer, RulesAnswer
from fracas_schema.documents import Token
from fracas_schema.values import JsonSchema
from fracas_server.queries.descriptions import stock, stock_fighters, stock_props
from fracas_server.table.state import TableState


def rules_answer(rules: Rules) -> RulesAnswer:
    ruleset, full = rules.ruleset, rules.full
    return RulesAnswer(
        name=ruleset.name,
        sheet=form_schema(ruleset.sheet),
        settings=form_schema(ruleset.settings),
        values=plain(rules.settings),
        situation=form_schema(ruleset.situation),
        stock=stock_fighters(rules),
        props=stock_props(rules),
        weapons=stock(rules, "weapon", full.stock_weapons if full else ()),
        powers=stock(rules, "power", full.stock_powers if full else ()),
        effects=stock(rules, "effect", ruleset.stock_effects),
        unit=full.unit if full else ruleset.grid.units,
        bouts=("first-blood", "knock-out", "points", "rounds") if full else ("knock-out",),
        rolls_hit_points=bool(full and full.rolls_hit_points),
        edits=tuple(_edit_view(edit, form_schema(edit.options)) for edit in rules.edits.values()),
    )


def edits_for(state: TableState, tokens: Sequence[Token]) -> EditsAnswer:
    """The forms then list what the fighters have, such as their weapons."""
    fight, views = state.reading, []
    fighters = [fight.fighters[token_id] for token_id in dict.fromkeys(token.id for token in tokens)]
    for edit in state.rules.edits.values():
        suited = [f for f in fighters if (edit.on_objects or not f.prop) and (not edit.suits or edit.suits(fight, f))]
        choices: dict[str, dict[Any, str]] = {}
        for fighter in suited:
            for name, labels in edit.choices(fight, fighter).items() if edit.choices else ():
                choices.setdefault(name, {}).update(labels)
        if suited:
            form = with_choices(form_schema(edit.options), choices)
            views.append(_edit_view(edit, form, tuple(fighter.id for fighter in suited)))
    return EditsAnswer(edits=tuple(views))


def reference_answer(rules: Rules) -> ReferenceAnswer:
    reference = rules.ruleset.reference
    return ReferenceAnswer(
        articles=rules.articles,
        charts=tuple(
            ChartView(
                id=chart.id,
                section=(text := reference.charts[chart.id]).section,
                title=text.title,
                note=text.note,
                row=form_schema(chart.row),
                rows=tuple(plain(row) for row in rules.charts[chart]),
                edited=tuple(row["id"] for row in rules.charts.house.get(chart.id, ())),
            )
            for chart in rules.ruleset.charts
        ),
    )


def _edit_view(edit: AnyEdit, options: JsonSchema, tokens: tuple[str, ...] = ()) -> EditView:
    return EditView(
        edit=edit.id,
        label=edit.label,
        icon=edit.icon,
        summary=edit.summary,
        options=options,
        other=edit.other,
        tokens=tokens,
    )

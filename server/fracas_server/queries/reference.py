"""The rule set's forms and its reference, from the same data that the engine plays by."""

from fracas_rules.interface import AnyEdit, Rules, form_schema, options_form, plain
from fracas_schema.answers import ChartView, EditsAnswer, EditView, ReferenceAnswer, RulesAnswer
from fracas_schema.documents import Token
from fracas_schema.values import JsonSchema
from fracas_server.queries.descriptions import stock
from fracas_server.table.state import TableState


def rules_answer(rules: Rules) -> RulesAnswer:
    ruleset, full = rules.ruleset, rules.full
    return RulesAnswer(
        name=ruleset.name,
        sheet=form_schema(ruleset.sheet),
        settings=form_schema(ruleset.settings),
        values=plain(rules.settings),
        situation=form_schema(ruleset.situation),
        stock=tuple(ruleset.stock),
        props=tuple(full.stock_props) if full else (),
        weapons=stock(rules, "weapon", full.stock_weapons if full else ()),
        powers=stock(rules, "power", full.stock_powers if full else ()),
        effects=stock(rules, "effect", ruleset.stock_effects),
        unit=full.unit if full else ruleset.grid.units,
        bouts=("first-blood", "knock-out", "points", "rounds") if full else ("knock-out",),
        edits=tuple(_edit_view(edit, form_schema(edit.options)) for edit in rules.edits.values()),
    )


def edits_for(state: TableState, token: Token) -> EditsAnswer:
    """The forms then list what the fighter has, such as their weapons."""
    fight = state.reading
    return EditsAnswer(
        edits=tuple(
            _edit_view(edit, options_form(fight, edit, fight.fighters[token.id]) or form_schema(edit.options))
            for edit in state.rules.edits.values()
            if edit.on_objects or not fight.fighters[token.id].prop
        )
    )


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


def _edit_view(edit: AnyEdit, options: JsonSchema) -> EditView:
    return EditView(
        edit=edit.id, label=edit.label, icon=edit.icon, summary=edit.summary, options=options, other=edit.other
    )

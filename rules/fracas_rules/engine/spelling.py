"""Choices as people type them: "Kick boxing" for `kick-boxing`."""

import re
from collections.abc import Mapping
from typing import Any

from fracas_rules.engine.forms import form_schema
from fracas_schema.values import Data, JsonSchema


def spell_choices(data: Data, shape: type, others: Mapping[str, str] = {}) -> Data:
    """Takes each choice of a form, at any depth, in any letter case and with any spaces, hyphens or brackets.

    `others` gives the choice for other spellings. What is no choice is left as it is, to be refused.
    """
    spelt: Data = _spelt(data, form_schema(shape), {_bare(spelling): choice for spelling, choice in others.items()})
    return spelt


def _spelt(value: Any, field: JsonSchema, others: Mapping[str, str]) -> Any:
    members = field.get("anyOf", (field,))
    for member in members:
        if isinstance(value, dict) and (fields := member.get("properties")):
            return {name: _spelt(part, fields.get(name, {}), others) for name, part in value.items()}
        if isinstance(value, list | tuple) and isinstance(member.get("items"), dict):
            return [_spelt(item, member["items"], others) for item in value]
        if isinstance(value, str) and value not in member.get("enum", (value,)):
            choices = dict.fromkeys(("", "none") if {"type": "null"} in members else ())
            choices |= {_bare(choice): choice for choice in member["enum"] if isinstance(choice, str)}
            typed = _bare(value)
            return others[typed] if others.get(typed, ()) in member["enum"] else choices.get(typed, value)
    return value


def _bare(text: str) -> str:
    return re.sub(r"[\s_()-]", "", text.lower())

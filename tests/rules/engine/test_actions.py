import pytest

from fracas_rules import kit


class Loudness(kit.Form):
    loud: bool = False


def alone(fight, actor):
    fight.append(actor)


def at_someone(fight, actor, target):
    fight.append(target)


def with_options(fight, actor, options: Loudness):
    fight.append(options)


def with_both(fight, actor, target, options: Loudness):
    fight.append((target, options))


@pytest.mark.parametrize(
    ("rule", "aim", "form", "given"),
    [
        (alone, "self", kit.NoOptions, "actor"),
        (at_someone, "foe", kit.NoOptions, "target"),
        (with_options, "self", Loudness, "options"),
        (with_both, "foe", Loudness, ("target", "options")),
    ],
)
def test_a_rules_parameters_say_whom_it_is_aimed_at_and_which_form_it_has(rule, aim, form, given):
    action, seen = kit.action("punch", "strike")(rule), []
    action.resolve(seen, "actor", "target", "options")
    assert (action.aim, action.chancy, action.options, seen) == (aim, aim == "foe", form, [given])


def test_an_actions_own_fields_overrule_those_that_it_shares():
    action = kit.action("punch", "strike", {"missile": True, "promise": "shared"}, promise="own")(at_someone)
    assert (action.missile, action.promise) == (True, "own")

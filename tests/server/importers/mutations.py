"""Documents with one value changed to something that no program would write."""

import copy

VALUES = [None, True, 0, -1, 1, 3, 5, 0.001, 499, 1e9, -1e9, 1e300, "", " ", "7", "nan", "\x01", "x" * 200, [], {}]
VALUES += [[None], [[]], {"x": None}, {"name": 1}]


def places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from places(inner)


def mutated(document, rng):
    document = copy.deepcopy(document)
    holder, key = rng.choice(list(places(document)))
    holder[key] = rng.choice(VALUES)
    return document

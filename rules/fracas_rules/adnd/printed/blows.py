"""The grammar of a printed line of attacks: "2 claws (1-3), bite 1d6 + poison, or by weapon type"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from fracas_rules.adnd.printed.armoury import is_natural, look_up
from fracas_rules.adnd.spelling import as_dice
from fracas_rules.kit import dice

FIGURE = re.compile(
    r"(?<![\w+])(?:[0-9]{0,2}d[0-9]{1,3}(?: ?[+-] ?[0-9]{1,2}(?![0-9]|d[0-9]|-[0-9]))?"
    r"|[0-9]{1,3} ?- ?[0-9]{1,3}(?: ?\+ ?[0-9]{1,2}(?![0-9]|d[0-9]|-[0-9]))?)(?![0-9]|d[0-9])",
    re.IGNORECASE,
)
_BY_WEAPON = re.compile(r"\b(?:(?:by|as|per) )*weapons?(?: types?)?\b", re.IGNORECASE)
_TIMES = re.compile(
    r"\(? ?(?<![a-z])x ?([0-9]{1,2})\b(?!-) ?\)?"
    # The 3 of "1-3 x 2" belongs to the damage.
    r"|(?<![0-9][+-])(?<![0-9] [+-] )\b([0-9]{1,2}) ?x(?![a-ce-z])",
    re.IGNORECASE,
)
_RIDERS = re.compile(
    r"\( ?(?:\+ ?[0-9]*[a-z -]|plus\b)[^()]*\)"
    r"|\((?![^()]*[0-9](?:d|-)[0-9])(?=[^()]*(?:[0-9] [a-z]|(?: [^ ()]+){4}|\b(?:see|save|vs|if)\b))[^()]*\)"
    r"|(?:\+(?! ?[0-9]{1,2}(?![0-9]|d[0-9]|-[0-9]))|\b(?:plus|if|when|vs)\b)"
    r"(?:[^/,;&()]|\([^()]*\))*?(?= or |[/,;&)]|$)",
    re.IGNORECASE,
)
_CAUSE = re.compile(
    r"(?<=[a-z),] )\+ ?[0-9]{1,2} (?:to|on|due|for|from|because)\b[^/,;&()]*?(?= or |[/,;&()]|$)"
    r"|\b(?:due to|for|from|because of|with) (?:\w+ )?str(?:ength)?\b(?: bonus)?(?: of [0-9/]+)?",
    re.IGNORECASE,
)
"""Why it does more, which is neither a weapon's magic nor its name: "axe +1 to damage due to strength of 17"."""
_FILLER = re.compile(
    r"\b(?:each|ea|all|damage|dmg|points?|pts|hp|of(?= damage)|for|piercing|slashing|bludgeoning|"
    r"attacks?|by|per|round|with|due to|an?)\b"
    r"|[()\[\]:@=]",
    re.IGNORECASE,
)
_TWICE = re.compile(r"(?<![\w+/-])([0-9][0-9d+/-]{2,60}) ?\(([0-9][0-9d+/ -]{2,60})\)", re.IGNORECASE)
_MOST_TIMES = 20


@dataclass
class Blow:
    """One kind of attack. After a weapon's name, a second figure is its damage against large foes."""

    name: str = ""
    figures: list[str] = field(default_factory=list)
    times: int = 1


Routine = list[Blow]
"""The blows of one round. A creature that has several routines picks one."""


def routines(text: str, passed_over: list[str], *, counts: bool = False) -> list[Routine]:
    """What is printed of poison and the like goes to `passed_over`.

    A lone number is damage. With `counts`, it is a number of attacks.
    """

    def rider(found: re.Match[str]) -> str:
        passed_over.append(re.sub(r"^\((.*)\)$", r"\1", found[0].strip()).strip(" +").removeprefix("plus "))
        return " "

    text = re.sub(r"\b([0-9]+) to ([0-9]+)\b", r"\1-\2", text)
    text = _TWICE.sub(_once, text)
    # "Bite 1d6 + 2 claws 1d3" is two attacks, where "1d6 + poison" is one.
    text = re.sub(r"(?<=[0-9)]) ?\+ (?=(?:[0-9] )?[a-z ]+ \(?[0-9]*d[0-9])", ", ", text, flags=re.IGNORECASE)
    passed_over += [each for each in _CAUSE.findall(text) if each.startswith("+")]
    text = _BY_WEAPON.sub("weapon", _RIDERS.sub(rider, _CAUSE.sub(" ", text)))
    text = re.sub(r"^weapon \(([^()0-9]+)\)$", lambda named: named[1].replace(",", " or "), text.strip())
    text = re.sub(r"\bweapon \(([^()]* or [^()]*)\)", r"\1", text)
    found = [
        [blow for phrase in _split(choice, r"[,;&]| and ") for blow in _phrase(phrase, counts)]
        for choice in _split(text, r"\bor\b")
    ]
    return [routine for routine in found if routine]


def christened(routine: Routine, names: Routine) -> Routine:
    """Blows that are bare figures, with the names that are printed apart from them."""
    figures = [figure for blow in routine for figure in blow.figures * blow.times]
    times = {each.name.lower().removesuffix("s"): each.times for each in names}
    # "2 claws, 1 bite" beside "1d4 claw, 1d6 bite".
    if len(routine) > 1 and all(blow.name.lower().removesuffix("s") in times for blow in routine):
        return [replace(blow, times=max(blow.times, times[blow.name.lower().removesuffix("s")])) for blow in routine]
    if any(blow.name not in ("", "weapon") for blow in routine) or not (figures and any(each.name for each in names)):
        return routine
    singly = [replace(each, times=1) for each in names for _ in range(each.times)]
    runs = [list(same) for _, same in groupby(figures)]
    if len(singly) == len(figures):
        return [replace(name, figures=[figure]) for name, figure in zip(singly, figures, strict=True)]
    # A battle axe's "1-8/1-8" is one blow, against man-sized and large foes. That of scimitars is two.
    one = names[0].name
    if len(singly) == 1 and len(figures) == 2 and look_up(one) and not (is_natural(one) or re.search("[^s]s$", one)):
        return [Blow(one, figures)]
    if len(names) == len(runs):
        return [Blow(name.name, run[:1], max(name.times, len(run))) for name, run in zip(names, runs, strict=True)]
    if len(names) == len(figures):
        return [replace(name, figures=[figure]) for name, figure in zip(names, figures, strict=True)]
    return [Blow(names[0].name, figures)] if len(names) == 1 else routine


def _once(found: re.Match[str]) -> str:
    """The second edition prints a range and then its dice: "2-8 (2d4)"."""
    first, second = ([_bounds(figure) for figure in each.split("/")] for each in found.groups())
    return (found[2] if "d" in found[2].lower() else found[1]) if first == second else found[0]


def _bounds(figure: str) -> object:
    try:
        rolled = dice(as_dice(figure.strip()))
    except ValueError:
        return figure
    return rolled.total(rolled.count), rolled.total(rolled.count * rolled.sides)


def _split(text: str, between: str) -> Iterator[str]:
    """At each match that is outside all brackets."""
    start = depth = 0
    for found in re.finditer(rf"([(\[])|([)\]])|{between}", text, re.IGNORECASE):
        if found[1] or found[2]:
            depth = depth + 1 if found[1] else max(0, depth - 1)
        elif not depth:
            yield text[start : found.start()]
            start = found.end()
    yield text[start:]


def _phrase(text: str, counts: bool) -> Routine:
    pieces = [blow for piece in re.split(r"[/,;]", text) if (blow := _piece(piece, counts))]
    named = [Blow(each.name, times=each.times) for each in pieces if each.name]
    bare = [Blow("", each.figures, 1 if each.name else each.times) for each in pieces if each.figures]
    if all(each.name and each.figures for each in pieces) or not bare or "weapon" in (each.name for each in named):
        return pieces
    if not named:
        return [Blow("", [figure for each in bare for figure in each.figures * each.times])]
    # In "1-4/1-4/2-8 (bite)" the name belongs to the figure beside it.
    if len(named) == 1 and len(bare) > 2 and len({each.figures[0] for each in bare}) > 1:
        return pieces
    together = christened(bare, named)
    return pieces if together is bare else together


def _piece(text: str, counts: bool) -> Blow | None:
    blow = Blow()
    if times := _TIMES.search(text):
        blow.times, text = int(times[1] or times[2]), text.replace(times[0], " ", 1)
    blow.figures = [as_dice(each.replace(" ", "")) for each in FIGURE.findall(text)][:2]
    words = _FILLER.sub(" ", FIGURE.sub(" ", text)).split()
    numbers = [word for word in words if word.isdecimal() and len(word) < 4]
    if len(numbers) == len(words) > 1:
        return Blow(" ".join(words))
    if numbers and words[0] == numbers[0] and not times and (counts or blow.figures or len(numbers) > 1):
        blow.times = int(numbers.pop(0))
        del words[0]
    if numbers and not blow.figures and (not counts or "(" in text):
        blow.figures = [numbers[0]]
        words.remove(numbers[0])
    blow.name, blow.times = " ".join(words).strip(' .-"'), min(blow.times, _MOST_TIMES)
    return blow if blow.times and (blow.name or blow.figures) else None

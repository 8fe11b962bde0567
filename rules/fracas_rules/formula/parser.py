"""Reads a formula, by recursive descent.

formula  = [times "#"] sum [comparison sum] [["#"] flavour]
sum      = product {("+" | "-") product}
product  = signed {("*" | "x" | "/") signed}
signed   = {"+" | "-"} (dice | amount | function brackets | group) ["[" label "]"]
dice     = [amount] "d" (amount | "%" | "f") {modifier}
modifier = name [amount] [comparison ["-"] amount]
amount   = number | "@" name | brackets
brackets = "(" sum ")" | "[[" ["/r"] sum "]]"
group    = ("max" | "min") "(" sum {"," sum} ")" | "{" sum {"," sum} "}" [name [number]]
"""

import re
from collections.abc import Callable

from fracas_rules.formula import dialects, limits
from fracas_rules.formula.errors import Fault
from fracas_rules.formula.syntax import (
    CLAMPING,
    COUNTING,
    SELECTING,
    Call,
    Chain,
    Check,
    Dice,
    Effect,
    Formula,
    Group,
    Labelled,
    Modifier,
    Node,
    Number,
    Operation,
)

EFFECTS = {
    "kh": Effect.KEEP_HIGHEST,
    "kl": Effect.KEEP_LOWEST,
    "k": Effect.KEEP_HIGHEST,
    "dh": Effect.DROP_HIGHEST,
    "dl": Effect.DROP_LOWEST,
    "d": Effect.DROP_LOWEST,
    "rr": Effect.REROLL,
    "ro": Effect.REROLL_ONCE,
    "r": Effect.REROLL_ONCE,
    "xo": Effect.EXPLODE_ONCE,
    "x": Effect.EXPLODE,
    "!": Effect.EXPLODE,
    "cs": Effect.COUNT_SUCCESSES,
    "cf": Effect.COUNT_FAILURES,
    "min": Effect.AT_LEAST,
    "max": Effect.AT_MOST,
}
_NAME = "|".join(sorted(EFFECTS, key=len, reverse=True))
# Names may run together, as in `xkh`, but the `d` of `damage` is not one.
_MODIFIER = f"(?=(?:{_NAME})++(?![a-z]))(?:{_NAME})"

# What word processors and phones put in place of plain characters. One for one, so that positions hold.
_PLAIN = str.maketrans("−–—‐‑×÷\u200b\ufeff", "-----*/  ")  # noqa: RUF001
_COMPARISONS = {"≤": "<=", "≥": ">=", "==": "="}
_COMPARISON = "[<>=]=?|≤|≥"
_ROLL_COMMAND = r"/r(?:oll)?(?![a-ce-z])"
# The number of a `5 # bonus` is the formula, so only dice after the sign make it a number of times.
_TIMES = r"\d+\s*#(?=[\s(\[{]*(?:\d*\s*d[\d%]|\d+df|(?:floor|ceil|round|abs|max|min)\())"
# Words after a formula are its flavour, unless they look like more of it.
_MORE_FORMULA = re.compile(r"(?<![a-z])\d*d[\d%]|(?:[-+*/<>=]|\b(?:plus|minus|times|x))\s*[\d(@]", re.IGNORECASE)
_ADVANTAGE = re.compile(r"\b(?:adv|dis|disadv|(?:dis)?advantage)\b", re.IGNORECASE)


Names = Callable[[str], float]
"""Gives the number that `@name` stands for, or raises a LookupError whose message says why there is none."""

_REFERENCE = re.compile(r"@\w+(?:[.-]\w+)*")
# A hyphen in a name may instead take something away, as in `@str-2`.
_MINUS = re.compile(r"-(?=\d|d[\d%(@]|df\b|(?:floor|ceil|round|abs)\s*\()", re.IGNORECASE)


def parse(text: str, names: Names | None = None) -> Formula:
    if len(text) > limits.LENGTH:
        raise Fault(f"A formula can be at most {limits.LENGTH} characters long", limits.LENGTH)
    # Bytes that are not text reach Python from a command line as surrogates, which nothing can encode.
    if broken := re.search("[\ud800-\udfff]", text):
        raise Fault("This is not valid text", broken.start())
    return _Parser(text, names).formula()


class _Parser:
    def __init__(self, text: str, names: Names | None) -> None:
        self.typed = text
        self.names = names
        self.text = text.translate(_PLAIN)
        self.at = 0
        self.depth = 0
        self.notes: list[str] = []
        self.advance(0)

    def advance(self, to: int) -> None:
        """Moves on, and past any spaces, so that `at` is always the start of the next part."""
        self.at = len(self.text) - len(self.text[to:].lstrip())

    def take(self, pattern: str) -> str:
        """Consumes a match and returns it in lower case, or else returns nothing."""
        match = re.compile(pattern, re.ASCII | re.IGNORECASE).match(self.text, self.at)
        if match is None:
            return ""
        self.advance(match.end())
        return match[0].lower()

    def expected(self, what: str) -> Fault:
        found = self.text[self.at : self.at + 1]
        if found.isnumeric() and not found.isascii():
            return Fault("Write numbers with the digits 0 to 9", self.at)
        return Fault(f"Expected {what}", self.at)

    def formula(self) -> Formula:
        self.take(_ROLL_COMMAND)
        if self.text.startswith("/", self.at):
            raise Fault("A command such as /gmr goes at the start of the message", self.at)
        times, start = self.times(), self.at
        if self.text[self.at : self.at + 1] in ("", "#"):
            raise Fault("Expected a formula, such as 2d6+1", self.at)
        root = self.check(self.sum())
        text = self.typed[start : self.at].strip()
        return Formula(root, text, self.flavour(), times, tuple(dict.fromkeys(self.notes)))

    def times(self) -> int:
        start, times = self.at, int(self.take(_TIMES).rstrip("#") or 1)
        if not 1 <= times <= limits.INLINE_ROLLS:
            raise Fault(f"A formula can be rolled from 1 to {limits.INLINE_ROLLS} times", start)
        return times

    def check(self, left: Node) -> Node:
        at, comparison = self.at, self.take(_COMPARISON)
        if not comparison:
            return left
        dialects.refuse_uncounted(left, comparison, at)
        return Check(left.at, left, _COMPARISONS.get(comparison, comparison), self.sum())

    def flavour(self) -> str:
        start, rest = self.at, self.text[self.at :]
        if not rest or self.take("#"):
            return self.typed[self.at :].strip()
        if rest[0] == ")":
            raise Fault("This bracket was never opened", start)
        if not (rest[0].isalpha() or rest.startswith("&{")):
            raise self.expected("one of + - * /")
        if rest[0].isalpha() and not self.text[start - 1].isspace():
            raise Fault("Expected a modifier or one of + - * /; a comment goes after #", start)
        if _MORE_FORMULA.search(rest.partition("#")[0]):
            raise Fault("More of the formula follows these words. A label goes in [ ], and a comment after #", start)
        if _ADVANTAGE.search(rest):
            self.notes.append("Words after a formula change nothing. Advantage is 2d20kh, and disadvantage 2d20kl.")
        return self.typed[start:].strip()

    def sum(self) -> Node:
        return self.chain("[-+]", self.product)

    def product(self) -> Node:
        return self.chain(r"[*/]|x(?=\s*[\d.(@])", self.signed)

    def chain(self, operators: str, operand: Callable[[], Node]) -> Node:
        start, first = self.at, operand()
        operations: list[Operation] = []
        while True:
            at, operator = self.at, self.take(operators)
            if not operator:
                return Chain(start, first, tuple(operations)) if operations else first
            operations.append(Operation(at, operator.replace("x", "*"), operand()))

    def signed(self) -> Node:
        start, negative = self.at, False
        while sign := self.take("[-+]"):
            negative ^= sign == "-"
        node = self.labelled(self.term())
        return Call(start, "-", node) if negative else node

    def term(self) -> Node:
        start = self.at
        if function := self.take("floor|ceil|round|abs"):
            brackets = self.brackets()
            if brackets is None:
                raise self.expected(f"a bracket after {function}")
            return Call(start, function, brackets.argument)
        if opening := self.take(r"\{|(?:max|min)\s*\("):
            return self.group(start, opening)
        amount = self.amount()
        if self.take("d(?![a-eg-z])"):
            return self.dice(start, amount or Number(start, "1"))
        if amount is None:
            raise self.expected("a number, dice or a bracket")
        return amount

    def labelled(self, node: Node) -> Node:
        start = self.at
        if not self.take(r"\["):
            return node
        if not self.take(r"[^\[\]]*\]"):
            raise Fault("This label is never closed with ]", start)
        end = self.text.index("]", start)
        return Labelled(node.at, node, self.typed[start + 1 : end].strip())

    def amount(self) -> Node | None:
        start = self.at
        if digits := self.take(r"\d*\.\d+|\d+"):
            return Number(start, digits)
        return self.reference(self.names) if self.names and self.text.startswith("@", start) else self.brackets()

    def reference(self, names: Names) -> Number:
        """The longest name that is known."""
        start, found = self.at, _REFERENCE.match(self.text, self.at)
        if found is None:
            raise Fault("Expected a name after @", start)
        ends = [minus.start() for minus in _MINUS.finditer(self.text, start) if minus.start() < found.end()]
        for end in (found.end(), *reversed(ends)):
            try:
                number = names(self.text[start + 1 : end])
            except LookupError as error:
                cause = str(error.args[0])
            else:
                self.advance(end)
                return Number(start, str(number), named=True)
        raise Fault(cause, start)

    def brackets(self) -> Call | None:
        start, opening = self.at, self.take(r"\(|\[\[")
        if not opening:
            return None
        if opening == "[[":
            self.take(_ROLL_COMMAND)
        (inner,) = self.enclosed(start, r"\)" if opening == "(" else r"\]\]", several=False)
        return Call(start, "", inner)

    def enclosed(self, start: int, closing: str, *, several: bool) -> tuple[Node, ...]:
        self.depth += 1
        if self.depth > limits.NESTING:
            raise Fault(f"Brackets can be nested at most {limits.NESTING} deep", start)
        members = [self.sum()]
        while several and self.take(","):
            members.append(self.sum())
        if self.text[self.at : self.at + 1] in ("", "#"):
            raise Fault("This bracket is never closed", start)
        if not self.take(closing):
            raise self.expected("a closing bracket or one of + - * /")
        self.depth -= 1
        return tuple(members)

    def group(self, start: int, opening: str) -> Group:
        members = self.enclosed(start, r"\}" if opening == "{" else r"\)", several=True)
        if opening != "{":
            effect = Effect.KEEP_HIGHEST if opening.startswith("max") else Effect.KEEP_LOWEST
            return Group(start, members, effect, 1, f"{opening[:3]}(%s)")
        at, name = self.at, self.take(r"(?:k[hl]?|d[hl]?)(?![a-z])")
        digits = self.take(r"\d+") if name else ""
        if name and not 0 < int(digits or 1) < len(members):
            raise Fault("This keeps all of the group or none of it. To keep some dice, write 4d6kh3", at)
        return Group(start, members, EFFECTS.get(name), int(digits or 1), "{%s}" + name + digits)

    def dice(self, start: int, count: Node) -> Dice:
        sides = self.sides()
        typed: list[dialects.Typed] = []
        while modifier := self.modifier():
            text = self.text[len(self.text[: modifier.at].rstrip()) : self.at]
            if dialects.multiplies(modifier, text, dialects.faces_of(sides)):
                self.at = modifier.at
                break
            if len(typed) == limits.MODIFIERS:
                raise Fault(f"Dice can have at most {limits.MODIFIERS} modifiers", modifier.at)
            typed.append((modifier, text))
        notation = "".join(self.text[start : self.at].split()).lower().replace("df", "dF")
        dice = Dice(start, count, sides, tuple(modifier for modifier, _ in typed), notation)
        return dialects.read_dice(dice, typed, self.notes, in_sum=self.text.startswith("+", self.at))

    def sides(self) -> Node | None:
        start = self.at
        if self.take("f"):
            return None
        if self.take(r"%|00(?![\d.])"):
            return Number(start, "100")
        sides = self.amount()
        if sides is None:
            raise self.expected("the number of sides, % or F")
        return sides

    def modifier(self) -> Modifier[Node] | None:
        start = self.at
        # Read as two explosions, it would give a plausible but wrong total.
        if self.take("!!"):
            raise Fault("Compounding dice are not supported; use ! or x to explode", start)
        name = self.take(_MODIFIER)
        if not name:
            return None
        effect, amount = EFFECTS[name], self.amount()
        if effect in CLAMPING and amount is None:
            raise self.expected(f"a number after {name}")
        if effect in SELECTING | CLAMPING or (effect in COUNTING and amount):
            return Modifier(start, effect, amount)
        comparison = self.take(_COMPARISON)
        if not comparison:
            return Modifier(start, effect, amount)
        return Modifier(start, effect, self.target(), _COMPARISONS.get(comparison, comparison), times=amount)

    def target(self) -> Node:
        start, negative = self.at, self.take("-")
        amount = self.amount()
        if amount is None:
            raise self.expected("a number to compare with")
        return Call(start, "-", amount) if negative else amount

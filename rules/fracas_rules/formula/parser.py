"""Reads a formula, by recursive descent.

formula  = sum ["#" flavour]
sum      = product {("+" | "-") product}
product  = signed {("*" | "/") signed}
signed   = {"+" | "-"} (dice | amount | function brackets) ["[" label "]"]
dice     = [amount] "d" (amount | "%" | "f") {modifier}
modifier = name [amount] [comparison ["-"] amount]
amount   = number | "@" name | brackets
brackets = "(" sum ")"
"""

import re
from collections.abc import Callable

from fracas_rules.formula import limits
from fracas_rules.formula.errors import Fault
from fracas_rules.formula.syntax import (
    CLAMPING,
    COUNTING,
    SELECTING,
    Call,
    Chain,
    Dice,
    Effect,
    Formula,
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
        if self.text[self.at : self.at + 1] in ("", "#"):
            raise Fault("Expected a formula, such as 2d6+1", self.at)
        root = self.sum()
        end = self.at
        if self.take(r"\)"):
            raise Fault("This bracket was never opened", end)
        if self.text[end : end + 1].isalpha():
            raise Fault("Expected a modifier or one of + - * /; a comment goes after #", end)
        if end < len(self.text) and not self.take("#"):
            raise self.expected("one of + - * /")
        return Formula(root, self.typed[:end].strip(), self.typed[self.at :].strip())

    def sum(self) -> Node:
        return self.chain("[-+]", self.product)

    def product(self) -> Node:
        return self.chain("[*/]", self.signed)

    def chain(self, operators: str, operand: Callable[[], Node]) -> Node:
        start, first = self.at, operand()
        operations: list[Operation] = []
        while True:
            at, operator = self.at, self.take(operators)
            if not operator:
                return Chain(start, first, tuple(operations)) if operations else first
            operations.append(Operation(at, operator, operand()))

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
                return Number(start, str(number))
        raise Fault(cause, start)

    def brackets(self) -> Call | None:
        start = self.at
        if not self.take(r"\("):
            return None
        self.depth += 1
        if self.depth > limits.NESTING:
            raise Fault(f"Brackets can be nested at most {limits.NESTING} deep", start)
        inner = self.sum()
        if self.text[self.at : self.at + 1] in ("", "#"):
            raise Fault("This bracket is never closed", start)
        if not self.take(r"\)"):
            raise self.expected("a closing bracket or one of + - * /")
        self.depth -= 1
        return Call(start, "", inner)

    def dice(self, start: int, count: Node) -> Dice:
        sides = self.sides()
        modifiers: list[Modifier[Node]] = []
        while modifier := self.modifier():
            if len(modifiers) == limits.MODIFIERS:
                raise Fault(f"Dice can have at most {limits.MODIFIERS} modifiers", modifier.at)
            modifiers.append(modifier)
        notation = "".join(self.text[start : self.at].split()).lower().replace("df", "dF")
        return Dice(start, count, sides, tuple(modifiers), notation)

    def sides(self) -> Node | None:
        start = self.at
        if self.take("f"):
            return None
        if self.take("%"):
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
        comparison = self.take("[<>=]=?|≤|≥")
        if not comparison:
            return Modifier(start, effect, amount)
        return Modifier(start, effect, self.target(), _COMPARISONS.get(comparison, comparison), times=amount)

    def target(self) -> Node:
        start, negative = self.at, self.take("-")
        amount = self.amount()
        if amount is None:
            raise self.expected("a number to compare with")
        return Call(start, "-", amount) if negative else amount

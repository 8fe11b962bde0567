"""Going back from a prompt to the choice that led straight to it, as from the rows of a called shot."""

from msgspec.structs import replace

from fracas_schema.commands import PromptBack
from fracas_schema.documents import Prompt
from fracas_schema.values import Refusal
from fracas_server.table import exchanges
from fracas_server.table.commands.combat import open_prompt
from fracas_server.table.guards import require_free
from fracas_server.table.transaction import Transaction

_NO_WAY_BACK = "There is no going back from this prompt."


def choice_before(prompt: Prompt) -> str | None:
    """The key of the exchange's last answer, if the same fighter chose it and no die has been rolled since."""
    key, answer = next(reversed(prompt.exchange.answers.items()), ("", None))
    own = answer and answer.choice and not answer.by and key.startswith(f"{prompt.question.who}:")
    return key if own and prompt.question.kind == "choice" else None


def back(transaction: Transaction, do: PromptBack) -> None:
    prompt = open_prompt(transaction.state, transaction.audience, do.prompt)
    require_free(transaction)
    key, exchange = choice_before(prompt), prompt.exchange
    if key is None or exchange.fingerprint != transaction.state.rules.fingerprint:
        raise Refusal("illegal", _NO_WAY_BACK)
    answers = {other: answer for other, answer in exchange.answers.items() if other != key}
    stretch = exchanges.advance(transaction, replace(exchange, answers=answers))
    if stretch.question is None or stretch.question.key != key:
        raise Refusal("illegal", _NO_WAY_BACK)
    exchanges.publish(transaction, stretch, after=prompt)

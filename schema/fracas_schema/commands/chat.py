"""Chat, and the players' requests to try what the rules lack."""

from fracas_schema.commands.base import Do, Ids
from fracas_schema.values import Cell, Data, Id, Reason, Text


class ChatSay(Do, frozen=True, kw_only=True, tag="chat.say"):
    """Say something. The text may hold `[[rolls]]`, or be a slash command.

    `@name` in a roll is a number from the sheet of `token`, or by default of the speaker's one fighter.
    """

    text: Text
    token: Id | None = None


class RequestMake(Do, frozen=True, kw_only=True, tag="request.make"):
    """Describe something that the rules lack. It goes to the GM's queue.

    Everyone reads it once it is answered, unless it is `private`: then only the sender and the GMs ever do.
    """

    text: Text
    private: bool = False


class RequestAnswer(Do, frozen=True, kw_only=True, tag="request.answer"):
    """Answer with an outcome in `text`, or with one of `roll`, `power` and `effect`, which `text` may explain.

    The player makes the `roll`. The `power` is used once by `token`, on `target` or at `to`. The `effect` is given to
    `tokens`. Both default to the asker's one token. `private` keeps the words and the roll to the asker and the GMs.
    """

    request: Id
    text: Text = ""
    roll: Reason | None = None
    private: bool = False
    power: Data | None = None
    token: Id | None = None
    target: Id | None = None
    to: Cell | None = None
    effect: Data | None = None
    tokens: Ids = ()


class RequestRoll(Do, frozen=True, kw_only=True, tag="request.roll"):
    """Make the roll that the GM asked for. `@name` reads the sheet of `token`, or of the asker's one fighter."""

    request: Id
    token: Id | None = None


class RequestDrop(Do, frozen=True, kw_only=True, tag="request.drop"):
    """Withdraw or dismiss a request. Its player is told of a dismissal in private, with the `reason`."""

    request: Id
    reason: Reason = ""

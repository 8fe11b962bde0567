"""What a client can ask about a table. A query changes nothing and is never journalled."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from fracas_schema.commands import CombatAct, Ids, ImportChoices
from fracas_schema.library import EntryKind
from fracas_schema.values import Cell, CreatureKind, Data, Id, Reason


class Ask(Struct, frozen=True, kw_only=True, tag_field="type", forbid_unknown_fields=True):
    """The base of all queries."""


class AskRules(Ask, frozen=True, kw_only=True, tag="rules"):
    """The rule set's forms. Answered by `RulesAnswer`."""


class AskReference(Ask, frozen=True, kw_only=True, tag="reference"):
    """The rules reference, with this table's house rules. Answered by `ReferenceAnswer`."""


class AskHouseRules(Ask, frozen=True, kw_only=True, tag="house-rules"):
    """The settings and house rules as one file. Answered by `FileAnswer`."""


class AskEdits(Ask, frozen=True, kw_only=True, tag="edits"):
    """For the GM: the direct edits that suit a token, with its own choices. Answered by `EditsAnswer`."""

    token: Id
    more: Ids = ()
    """The rest of a selection. An edit is listed if it suits any of them, with the choices of all."""


class AskActions(Ask, frozen=True, kw_only=True, tag="actions"):
    """Every action of one of the viewer's tokens in the combat: why not, and the odds. Answered by `ActionsAnswer`."""

    token: Id
    target: Id | None = None
    buttons: bool = False
    """List an action once for each weapon or power. While there is no combat, list what can be done without one."""


class AskDescribe(Ask, frozen=True, kw_only=True, tag="describe"):
    """A weapon, a power or an effect in words, or what a sheet describes, for a form. Answered by `Description`."""

    kind: Literal["weapon", "power", "effect", "sheet"]
    data: Data


class AskOdds(Ask, frozen=True, kw_only=True, tag="odds"):
    """One action with the given options. Answered by `ActionView`."""

    do: CombatAct


class AskPromptOdds(Ask, frozen=True, kw_only=True, tag="prompt-odds"):
    """The odds of each answer to the open prompt. Answered by `PromptOddsAnswer`."""

    prompt: Id


class AskReach(Ask, frozen=True, kw_only=True, tag="reach"):
    """Where one of the viewer's tokens in the combat can move to on its turn. Answered by `ReachAnswer`."""

    token: Id


class AskPath(Ask, frozen=True, kw_only=True, tag="path"):
    """The way that one of the viewer's tokens would walk to a cell. Answered by `PathAnswer`."""

    token: Id
    to: Cell


class AskImport(Ask, frozen=True, kw_only=True, tag="import"):
    """For the GM: what the same `import.apply` would bring in and leave out. Answered by `ImportPreview`."""

    upload: Id
    picture: Id | None = None
    choices: ImportChoices | None = None
    """With any, even none that change anything, a bad row is shown and not refused."""


class AskLosses(Ask, frozen=True, kw_only=True, tag="losses"):
    """For the GM: what each character lost in a combat, or in the latest, as text. Answered by `FileAnswer`."""

    fight: Id | None = None


class AskFighter(Ask, frozen=True, kw_only=True, tag="fighter"):
    """For the GM: what `fighter.edit` can change. Answered by `FighterAnswer`."""

    fighter: Id


class AskSheet(Ask, frozen=True, kw_only=True, tag="sheet"):
    """A sheet laid out for reading: of a `token`, a `proposal`, or bare `data`. Answered by `SheetAnswer`."""

    token: Id | None = None
    proposal: Id | None = None
    data: Data | None = None


class AskCharacter(Ask, frozen=True, kw_only=True, tag="character"):
    """One's own fighter, with wounds and portrait, as a file for another table. Answered by `FileAnswer`."""

    token: Id


class AskCharacterFile(Ask, frozen=True, kw_only=True, tag="character-file"):
    """The character in an upload, as `character.propose` would take it. Answered by `CharacterPreview`."""

    upload: Id


class AskLibrary(Ask, frozen=True, kw_only=True, tag="library"):
    """For the GM: the entries that have every word of `search`. Answered by `LibraryAnswer`."""

    search: Reason = ""
    kind: EntryKind | None = None
    group: CreatureKind | None = None
    stock: bool = True


class AskLibraryExport(Ask, frozen=True, kw_only=True, tag="library-export"):
    """For the GM: this table's own entries, as a file. Answered by `FileAnswer`."""


class AskLibraryFile(Ask, frozen=True, kw_only=True, tag="library-file"):
    """For the GM: what `library.import` would make of an upload. Answered by `LibraryPreview`."""

    upload: Id


class AskRoster(Ask, frozen=True, kw_only=True, tag="roster"):
    """For the GM: every fighter, as a file that imports again. Answered by `FileAnswer`."""

    format: Literal["csv", "json"] = "csv"
    template: bool = False
    """In place of the table's fighters, a few examples to write over."""


class AskExport(Ask, frozen=True, kw_only=True, tag="export"):
    """For the GM: the whole table as one file. Answered by `Download`."""


class AskLog(Ask, frozen=True, kw_only=True, tag="log"):
    """The 50 cards before a card, or the latest. Answered by `LogAnswer`."""

    before: Id | None = None


class AskLogExport(Ask, frozen=True, kw_only=True, tag="log-export"):
    """The whole log and a recap of injuries, as Markdown. Answered by `FileAnswer`."""


class AskHistory(Ask, frozen=True, kw_only=True, tag="history"):
    """For the GM: play that can be rewound, newest first, from below an entry. Answered by `HistoryAnswer`."""

    before: int | None = None


class AskRewind(Ask, frozen=True, kw_only=True, tag="rewind"):
    """For the GM: what the same `ruling.rewind` would undo. Answered by `RewindAnswer`."""

    entry: int | None = None
    card: Id | None = None
    bookmark: Id | None = None
    spare: bool = False


class AskUndo(Ask, frozen=True, kw_only=True, tag="undo"):
    """For the GM: what `seat.undo` would take back. Answered by `UndoAnswer`."""


class AskRulings(Ask, frozen=True, kw_only=True, tag="rulings"):
    """For the GM: the 50 cards with a ruling before a card, undone ones too. Answered by `RulingsAnswer`."""

    before: Id | None = None


class AskFights(Ask, frozen=True, kw_only=True, tag="fights"):
    """The combats that can be replayed, newest first. Answered by `FightsAnswer`."""


class AskRecap(Ask, frozen=True, kw_only=True, tag="recap"):
    """One combat, or else the latest, summed up from what this viewer saw. Answered by `RecapAnswer`."""

    fight: Id | None = None


class AskReplay(Ask, frozen=True, kw_only=True, tag="replay"):
    """One combat, as this viewer could see it then. Answered by `ReplayAnswer`."""

    fight: Id


class AskSimulate(Ask, frozen=True, kw_only=True, tag="simulate"):
    """For the GM: play the combat, or one of all on their scene, many times. Sends `progress`, then `Simulation`."""

    fights: Annotated[int, Meta(ge=1, le=20_000)] = 1000
    seed: Annotated[int, Meta(ge=0, le=2**53)] = 1


class AskForecast(Ask, frozen=True, kw_only=True, tag="forecast"):
    """Each side's chance of victory as spectators see the combat, if the GM shows it. Answered by `ForecastAnswer`."""


class AskClock(Ask, frozen=True, kw_only=True, tag="clock"):
    """The server's time. A browser cannot ping, so it asks this of a quiet socket. Answered by `ClockAnswer`."""


class AskLinks(Ask, frozen=True, kw_only=True, tag="links"):
    """Keys: all for the first GM, all but other GMs' for a co-GM, a player's own. Answered by `LinksAnswer`."""


class AskTables(Ask, frozen=True, kw_only=True, tag="tables"):
    """For the host link: the server's tables and rule sets. Answered by `TablesAnswer`."""


class AskAddress(Ask, frozen=True, kw_only=True, tag="address"):
    """For a GM or the host link: where others can reach the server. Answered by `AddressAnswer`."""

    after: Id | None = None
    """The `stamp` of an earlier answer. The next one then waits for a change, beside the socket's other messages."""


AnyAsk = (
    AskRules
    | AskReference
    | AskHouseRules
    | AskEdits
    | AskActions
    | AskDescribe
    | AskOdds
    | AskPromptOdds
    | AskReach
    | AskPath
    | AskImport
    | AskLosses
    | AskFighter
    | AskSheet
    | AskCharacter
    | AskCharacterFile
    | AskLibrary
    | AskLibraryExport
    | AskLibraryFile
    | AskRoster
    | AskExport
    | AskLog
    | AskLogExport
    | AskHistory
    | AskRewind
    | AskUndo
    | AskRulings
    | AskFights
    | AskRecap
    | AskReplay
    | AskSimulate
    | AskForecast
    | AskClock
    | AskLinks
    | AskTables
    | AskAddress
)

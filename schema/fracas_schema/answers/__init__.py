"""The answers to queries. On the wire their fields stand beside `type: "answer"` and the query's `id`."""

from fracas_schema.answers.actions import (
    ActionsAnswer,
    ActionView,
    AreaView,
    OddsView,
    PathAnswer,
    PromptOddsAnswer,
    ReachAnswer,
    RollPreview,
    Share,
)
from fracas_schema.answers.files import (
    Download,
    FileAnswer,
    ImportCell,
    ImportColumn,
    ImportFact,
    ImportField,
    ImportPreview,
    ImportRow,
    RosterPreview,
)
from fracas_schema.answers.history import (
    FightsAnswer,
    FightSummary,
    Frame,
    HistoryAnswer,
    LogAnswer,
    Moment,
    ReplayAnswer,
    RewindAnswer,
    RulingsAnswer,
    UndoAnswer,
)
from fracas_schema.answers.library import EntryView, LibraryAnswer, LibraryListing, LibraryPreview
from fracas_schema.answers.recaps import RecapAnswer, RecapFighter, RecapMoment, RecapRoll, RecapSide
from fracas_schema.answers.rules import (
    Article,
    ChartView,
    Description,
    EditsAnswer,
    EditView,
    ReferenceAnswer,
    RulesAnswer,
    StockFighter,
    StockItem,
    StockProp,
)
from fracas_schema.answers.server import (
    AddressAnswer,
    BackupsView,
    ClockAnswer,
    LinksAnswer,
    LinkView,
    RuleSetListing,
    TableListing,
    TablesAnswer,
    TunnelState,
)
from fracas_schema.answers.sheets import (
    CharacterPreview,
    FighterAnswer,
    SheetAnswer,
    SheetLine,
    SheetPart,
    SheetSection,
)
from fracas_schema.answers.simulations import Fate, ForecastAnswer, Rate, Simulation

AnyAnswer = (
    RulesAnswer
    | Description
    | ReferenceAnswer
    | EditsAnswer
    | FileAnswer
    | FighterAnswer
    | SheetAnswer
    | CharacterPreview
    | LibraryAnswer
    | LibraryPreview
    | ActionView
    | ActionsAnswer
    | PromptOddsAnswer
    | ReachAnswer
    | PathAnswer
    | ImportPreview
    | Download
    | LogAnswer
    | HistoryAnswer
    | RewindAnswer
    | UndoAnswer
    | RulingsAnswer
    | FightsAnswer
    | RecapAnswer
    | ReplayAnswer
    | Simulation
    | ForecastAnswer
    | ClockAnswer
    | LinksAnswer
    | TablesAnswer
    | AddressAnswer
)

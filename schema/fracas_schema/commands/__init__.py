"""What a client can ask a table to do. A command is journalled, or refused and without effect."""

from fracas_schema.commands.base import Do, Faces, Ids
from fracas_schema.commands.board import (
    DoorSet,
    DrawingCreate,
    DrawingDelete,
    FloorPaint,
    FogForget,
    FogPaint,
    SceneCreate,
    SceneDelete,
    SceneEdit,
    ScenePicture,
    ScenePrepare,
    SceneRename,
    SceneShow,
    Segment,
    SidePaint,
    WallCreate,
    WallDelete,
    WallEdit,
    ZonePaint,
)
from fracas_schema.commands.characters import CharacterAdmit, CharacterDrop, CharacterNotes, CharacterPropose, SheetRoll
from fracas_schema.commands.chat import ChatSay, RequestAnswer, RequestDrop, RequestMake, RequestRoll
from fracas_schema.commands.combat import (
    BoutSettle,
    CombatAct,
    CombatAutoplay,
    CombatEnd,
    CombatJoin,
    CombatLeave,
    CombatStart,
    PromptAnswer,
    PromptBack,
    PromptCancel,
)
from fracas_schema.commands.hosting import (
    AnyHostDo,
    LibraryShare,
    ServerShare,
    TableArchive,
    TableCopy,
    TableCreate,
    TableDelete,
    TableImport,
    TableRename,
)
from fracas_schema.commands.imports import ColumnChoice, ImportApply, ImportChoices, Mend
from fracas_schema.commands.library import LibraryDelete, LibraryImport, LibraryPlace, LibrarySave
from fracas_schema.commands.rulings import (
    BookmarkCreate,
    BookmarkDelete,
    RulingAccept,
    RulingChange,
    RulingDiscard,
    RulingEdit,
    RulingInitiative,
    RulingKeep,
    RulingRedo,
    RulingRewind,
    RulingTurn,
    RulingUndo,
    RulingVeto,
)
from fracas_schema.commands.seats import (
    LinkReplace,
    SeatAdmit,
    SeatCreate,
    SeatDeny,
    SeatEdit,
    SeatMerge,
    SeatRemove,
    SeatUndo,
)
from fracas_schema.commands.settings import DisplaySet, RulesChart, RulesImport, RulesSet, TableControl
from fracas_schema.commands.tokens import (
    FighterDelete,
    FighterEdit,
    FighterPlace,
    TokenCreate,
    TokenDelete,
    TokenDuplicate,
    TokenEdit,
    TokenMove,
    TokenOrders,
    TokenPortrait,
    TokensDelete,
    TokensHide,
    TokensMove,
)

AnyDo = (
    TokenCreate
    | TokenEdit
    | TokenMove
    | TokenDelete
    | TokenOrders
    | TokenPortrait
    | TokenDuplicate
    | TokensMove
    | TokensHide
    | TokensDelete
    | FighterPlace
    | FighterEdit
    | FighterDelete
    | CharacterPropose
    | CharacterAdmit
    | CharacterDrop
    | CharacterNotes
    | SheetRoll
    | LibrarySave
    | LibraryDelete
    | LibraryImport
    | LibraryPlace
    | CombatStart
    | BoutSettle
    | CombatJoin
    | CombatLeave
    | CombatEnd
    | CombatAct
    | CombatAutoplay
    | PromptAnswer
    | PromptBack
    | PromptCancel
    | RulingUndo
    | RulingRedo
    | RulingRewind
    | RulingChange
    | RulingKeep
    | RulingAccept
    | RulingVeto
    | RulingDiscard
    | RulingEdit
    | RulingTurn
    | RulingInitiative
    | BookmarkCreate
    | BookmarkDelete
    | ChatSay
    | RequestMake
    | RequestAnswer
    | RequestRoll
    | RequestDrop
    | SeatCreate
    | SeatEdit
    | SeatUndo
    | SeatRemove
    | SeatAdmit
    | SeatDeny
    | SeatMerge
    | LinkReplace
    | TableControl
    | DisplaySet
    | RulesSet
    | RulesChart
    | RulesImport
    | SceneCreate
    | SceneEdit
    | SceneRename
    | ScenePrepare
    | SceneShow
    | SceneDelete
    | ScenePicture
    | WallCreate
    | WallEdit
    | WallDelete
    | DoorSet
    | ZonePaint
    | FloorPaint
    | SidePaint
    | FogPaint
    | FogForget
    | DrawingCreate
    | DrawingDelete
    | ImportApply
    | AnyHostDo
)

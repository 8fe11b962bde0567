// Generated from fracas_schema by `npm run types`. Do not edit.

export interface ActionView {
  action: string;
  label: string;
  icon: string;
  group: string;
  summary: string;
  needs_target: boolean;
  needs_cell: boolean;
  why_not: string | null;
  relevant: boolean;
  options: {
    [k: string]: unknown;
  } | null;
  do: CombatAct;
  odds: OddsView | null;
  aim: "ally" | "area" | "foe" | "friend" | "self";
  variant: string | null;
  weapon: string | null;
  supply: string | null;
  promise: string;
  area: AreaView | null;
  endangered: string[];
}

export interface ActionsAnswer {
  actions: ActionView[];
}

export interface AddressAnswer {
  stamp: string;
  public: string | null;
  local: string | null;
  tunnel: "down" | "off" | "starting" | "up";
  problem: string | null;
}

/**
 * A modifier from the GM. It replaces the roll's modifier of the same label, if there is one.
 */
export interface Adjustment {
  label: string;
  value: number;
}

export type AnyAsk =
  | AskRules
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
  | AskAddress;

export type AnyDo =
  | TokenCreate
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
  | TableCreate
  | TableRename
  | TableArchive
  | TableCopy
  | TableImport
  | TableDelete
  | ServerShare
  | LibraryShare;

/**
 * An area as it is aimed, as far as the viewer knows the ground and can see who is on it.
 */
export interface AreaView {
  shape: "burst" | "cone" | "line";
  range: number;
  cells: [number, number][];
  caught: string[];
  endangered: string[];
  aimable: boolean;
}

/**
 * A rule in words.
 */
export interface Article {
  id: string;
  section: string;
  title: string;
  text: string;
  origin: "base" | "house" | "printed" | "reconstructed";
}

/**
 * Every action of one of the viewer's tokens in the combat: why not, and the odds. Answered by `ActionsAnswer`.
 */
export interface AskActions {
  type: "actions";
  token: string;
  target?: string | null;
  buttons?: boolean;
}

/**
 * For a GM or the host link: where others can reach the server. Answered by `AddressAnswer`.
 */
export interface AskAddress {
  type: "address";
  after?: string | null;
}

/**
 * One's own fighter, with wounds and portrait, as a file for another table. Answered by `FileAnswer`.
 */
export interface AskCharacter {
  type: "character";
  token: string;
}

/**
 * The character in an upload, as `character.propose` would take it. Answered by `CharacterPreview`.
 */
export interface AskCharacterFile {
  type: "character-file";
  upload: string;
}

/**
 * The server's time. A browser cannot ping, so it asks this of a quiet socket. Answered by `ClockAnswer`.
 */
export interface AskClock {
  type: "clock";
}

/**
 * A weapon, a power or an effect in words, or what a sheet describes, for a form. Answered by `Description`.
 */
export interface AskDescribe {
  type: "describe";
  kind: "effect" | "power" | "sheet" | "weapon";
  data: {
    [k: string]: unknown;
  };
}

/**
 * For the GM: the direct edits that suit a token, with its own choices. Answered by `EditsAnswer`.
 */
export interface AskEdits {
  type: "edits";
  token: string;
  more?: string[];
}

/**
 * For the GM: the whole table as one file. Answered by `Download`.
 */
export interface AskExport {
  type: "export";
}

/**
 * For the GM: what `fighter.edit` can change. Answered by `FighterAnswer`.
 */
export interface AskFighter {
  type: "fighter";
  fighter: string;
}

/**
 * The combats that can be replayed, newest first. Answered by `FightsAnswer`.
 */
export interface AskFights {
  type: "fights";
}

/**
 * Each side's chance of victory as spectators see the combat, if the GM shows it. Answered by `ForecastAnswer`.
 */
export interface AskForecast {
  type: "forecast";
}

/**
 * For the GM: play that can be rewound, newest first, from below an entry. Answered by `HistoryAnswer`.
 */
export interface AskHistory {
  type: "history";
  before?: number | null;
}

/**
 * The settings and house rules as one file. Answered by `FileAnswer`.
 */
export interface AskHouseRules {
  type: "house-rules";
}

/**
 * For the GM: what the same `import.apply` would bring in and leave out. Answered by `ImportPreview`.
 */
export interface AskImport {
  type: "import";
  upload: string;
  picture?: string | null;
  choices?: ImportChoices | null;
}

/**
 * For the GM: the entries that have every word of `search`. Answered by `LibraryAnswer`.
 */
export interface AskLibrary {
  type: "library";
  search?: string;
  kind?: ("effect" | "fighter" | "power" | "weapon") | null;
  group?: ("animal" | "monster" | "person") | null;
  stock?: boolean;
}

/**
 * For the GM: this table's own entries, as a file. Answered by `FileAnswer`.
 */
export interface AskLibraryExport {
  type: "library-export";
}

/**
 * For the GM: what `library.import` would make of an upload. Answered by `LibraryPreview`.
 */
export interface AskLibraryFile {
  type: "library-file";
  upload: string;
}

/**
 * Keys: all for the first GM, all but other GMs' for a co-GM, a player's own. Answered by `LinksAnswer`.
 */
export interface AskLinks {
  type: "links";
}

/**
 * The 50 cards before a card, or the latest. Answered by `LogAnswer`.
 */
export interface AskLog {
  type: "log";
  before?: string | null;
}

/**
 * The whole log and a recap of injuries, as Markdown. Answered by `FileAnswer`.
 */
export interface AskLogExport {
  type: "log-export";
}

/**
 * For the GM: what each character lost in a combat, or in the latest, as text. Answered by `FileAnswer`.
 */
export interface AskLosses {
  type: "losses";
  fight?: string | null;
}

/**
 * One action with the given options. Answered by `ActionView`.
 */
export interface AskOdds {
  type: "odds";
  do: CombatAct;
}

/**
 * The way that one of the viewer's tokens would walk to a cell. Answered by `PathAnswer`.
 */
export interface AskPath {
  type: "path";
  token: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  to: [number, number];
}

/**
 * The odds of each answer to the open prompt. Answered by `PromptOddsAnswer`.
 */
export interface AskPromptOdds {
  type: "prompt-odds";
  prompt: string;
}

/**
 * Where one of the viewer's tokens in the combat can move to on its turn. Answered by `ReachAnswer`.
 */
export interface AskReach {
  type: "reach";
  token: string;
}

/**
 * One combat, or else the latest, summed up from what this viewer saw. Answered by `RecapAnswer`.
 */
export interface AskRecap {
  type: "recap";
  fight?: string | null;
}

/**
 * The rules reference, with this table's house rules. Answered by `ReferenceAnswer`.
 */
export interface AskReference {
  type: "reference";
}

/**
 * One combat, as this viewer could see it then. Answered by `ReplayAnswer`.
 */
export interface AskReplay {
  type: "replay";
  fight: string;
}

/**
 * For the GM: what the same `ruling.rewind` would undo. Answered by `RewindAnswer`.
 */
export interface AskRewind {
  type: "rewind";
  entry?: number | null;
  card?: string | null;
  bookmark?: string | null;
  spare?: boolean;
}

/**
 * For the GM: every fighter, as a file that imports again. Answered by `FileAnswer`.
 */
export interface AskRoster {
  type: "roster";
  format?: "csv" | "json";
  template?: boolean;
}

/**
 * The rule set's forms. Answered by `RulesAnswer`.
 */
export interface AskRules {
  type: "rules";
}

/**
 * For the GM: the 50 cards with a ruling before a card, undone ones too. Answered by `RulingsAnswer`.
 */
export interface AskRulings {
  type: "rulings";
  before?: string | null;
}

/**
 * A sheet laid out for reading: of a `token`, a `proposal`, or bare `data`. Answered by `SheetAnswer`.
 */
export interface AskSheet {
  type: "sheet";
  token?: string | null;
  proposal?: string | null;
  data?: {
    [k: string]: unknown;
  } | null;
}

/**
 * For the GM: play the combat, or one of all on their scene, many times. Sends `progress`, then `Simulation`.
 */
export interface AskSimulate {
  type: "simulate";
  fights?: number;
  seed?: number;
}

/**
 * For the host link: the server's tables and rule sets. Answered by `TablesAnswer`.
 */
export interface AskTables {
  type: "tables";
}

/**
 * For the GM: what `seat.undo` would take back. Answered by `UndoAnswer`.
 */
export interface AskUndo {
  type: "undo";
}

export interface AttacksView {
  left: number;
  of: number;
}

export interface BackupsView {
  folder: string;
  automatic: boolean;
  latest: number | null;
  problem: string | null;
}

/**
 * A cone or a line runs from the card's actor towards `at`.
 */
export interface BlastView {
  shape: "burst" | "cone" | "line";
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
  size: number;
}

/**
 * Damage that reached a fighter.
 */
export interface BlowView {
  token: string;
  location: string | null;
  damage: number | string;
  words: string;
  part: ("abdomen" | "chest" | "head" | "left-arm" | "left-leg" | "right-arm" | "right-leg") | null;
  harmless: boolean;
  critical: boolean;
}

/**
 * Name the present moment, to rewind to later.
 */
export interface BookmarkCreate {
  type: "bookmark.create";
  name: string;
}

/**
 * Forget a bookmark.
 */
export interface BookmarkDelete {
  type: "bookmark.delete";
  bookmark: string;
}

export interface BookmarkView {
  name: string;
  at: number;
}

/**
 * How a sporting combat is won. A side that is out has lost whatever this says.
 */
export interface Bout {
  ends: "first-blood" | "knock-out" | "points" | "rounds";
  points?: number;
  rounds?: number;
}

/**
 * After a bout, keep its wounds, or put its fighters back as they were before it.
 */
export interface BoutSettle {
  type: "bout.settle";
  wounds: "keep" | "wipe";
}

/**
 * What became of one of the fighters on a card about several. Only those who could see them read it.
 */
export interface CardRow {
  token: string;
  text: string;
  lines: string[];
  tone: "begin" | "end" | "hit" | "miss" | "out" | "pending" | "plain" | "stopped";
}

export interface CardView {
  id: string;
  at: number;
  kind: "action" | "chat" | "emote" | "note" | "request" | "roll" | "ruling";
  text: string;
  lines: string[];
  icon: string;
  tone: "begin" | "end" | "hit" | "miss" | "out" | "pending" | "plain" | "stopped";
  actor: string | null;
  target: string | null;
  steps: StepView[];
  blows: BlowView[];
  move: MoveView | null;
  winner: string | null;
  rows: CardRow[];
  rolls: FormulaRoll[];
  rulings: RulingView[];
  speaker: string | null;
  addressee: string | null;
  privacy: "blind" | "gm" | "public" | "self" | "whisper";
  amendable: boolean;
}

/**
 * Accept a proposal. A new character gets a token beside the party, on the scene that is shown.
 */
export interface CharacterAdmit {
  type: "character.admit";
  proposal: string;
}

/**
 * Withdraw one's own proposal or, as a GM, send one back with a `reason`, for its player to change.
 */
export interface CharacterDrop {
  type: "character.drop";
  proposal: string;
  reason?: string;
}

/**
 * Replace the notes that a fighter's player and the GMs share. It is `stale` if they are no longer `base`.
 */
export interface CharacterNotes {
  type: "character.notes";
  token: string;
  text: string;
  base?: string | null;
}

export interface CharacterPreview {
  name: string;
  sheet: {
    [k: string]: unknown;
  };
  size: number;
  health: string;
  icon: string | null;
  portrait: Uint8Array | null;
  warnings: string[];
}

/**
 * Send the GM a new character or, with `token`, a change to one. A GM's own is admitted at once.
 *
 * A new one starts from the file `upload`, or else with `keep` from the sender's proposal that waits, and replaces
 * that. The other fields go on top. `portrait` is an upload. `base` is as in `token.edit`.
 */
export interface CharacterPropose {
  type: "character.propose";
  token?: string | null;
  upload?: string | null;
  keep?: boolean;
  name?: string;
  sheet?: {
    [k: string]: unknown;
  };
  base?: {
    [k: string]: unknown;
  };
  portrait?: string | null;
  icon?: string | null;
  size?: number;
}

export interface ChartView {
  id: string;
  section: string;
  title: string;
  note: string;
  row: {
    [k: string]: unknown;
  };
  rows: {
    [k: string]: unknown;
  }[];
  edited: string[];
}

/**
 * Say something. The text may hold `[[rolls]]`, or be a slash command.
 *
 * `@name` in a roll is a number from the sheet of `token`, or by default of the speaker's one fighter.
 */
export interface ChatSay {
  type: "chat.say";
  text: string;
  token?: string | null;
}

export interface ChoiceView {
  id: string;
  label: string;
  cost: string;
  icon: string;
  do: PromptAnswer;
}

/**
 * Someone is waiting for `seat.admit` with this `name`. Their own screen shows the same `code`.
 */
export interface ClaimView {
  name: string;
  code: string;
  until: number;
}

/**
 * The GMs have been asked. Like `presence`, it goes only to those who asked for that.
 */
export interface Claimed {
  type: "claimed";
  code: string;
  until: number;
}

export type ClientMessage = Hello | Command | Query | Upload | Ping;

export interface ClockAnswer {
  now: number;
}

export interface ColumnChoice {
  heading: string;
  field: string;
}

/**
 * Take one of the rule set's actions, or `move`, `pass`, `delay` or `yield`.
 *
 * `token` defaults to the one whose turn it is. The GM alone may give `situation`, `modifiers` (by question, as the
 * odds name them), `review`, and `ruling`, which allows acting out of turn or out of reach. While there is no combat,
 * a `token` can still give first aid, ready a weapon or use a power that does no harm.
 */
export interface CombatAct {
  type: "combat.act";
  action: string;
  turn?: string | null;
  token?: string | null;
  target?: string | null;
  to?: [number, number] | null;
  options?: {
    [k: string]: unknown;
  };
  situation?: {
    [k: string]: unknown;
  };
  modifiers?: {
    [k: string]: Adjustment[];
  };
  review?: boolean;
  ruling?: boolean;
  reason?: string;
}

/**
 * Hand tokens to the simulator's policy for their next turn or for the fight, or take them back.
 */
export interface CombatAutoplay {
  type: "combat.autoplay";
  tokens: string[];
  span: "fight" | "off" | "turn";
}

/**
 * End the combat with no winner.
 */
export interface CombatEnd {
  type: "combat.end";
}

/**
 * Bring a token into the combat. A player may join with their own, on its own side.
 */
export interface CombatJoin {
  type: "combat.join";
  token: string;
  side?: string | null;
  surprised?: boolean;
}

/**
 * Take a token out of the combat. A player may flee with their own, on its turn.
 */
export interface CombatLeave {
  type: "combat.leave";
  token: string;
}

/**
 * Begin a combat between `tokens`, or all on the scene. `sides` moves tokens to other sides first.
 *
 * Objects take no part. With `share_initiative`, NPCs of one side whose names differ only by a number roll once.
 */
export interface CombatStart {
  type: "combat.start";
  tokens?: string[] | null;
  sides?: {
    [k: string]: string;
  };
  surprised?: string[];
  bout?: Bout | null;
  share_initiative?: boolean;
}

export interface CombatView {
  round: number;
  clock: string;
  order: PlaceView[];
  unseen: UnseenPlaceView[];
  current: string | null;
  turn: string | null;
  attacks: AttacksView | null;
  bout: Bout | null;
  scores: {
    [k: string]: number;
  };
}

export interface Command {
  type: "command";
  id: string;
  do:
    | TokenCreate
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
    | TableCreate
    | TableRename
    | TableArchive
    | TableCopy
    | TableImport
    | TableDelete
    | ServerShare
    | LibraryShare;
}

/**
 * A state that anyone who sees the token can see. `detail` is only for those who may see the sheet.
 */
export interface Condition {
  id: string;
  label: string;
  icon: string;
  detail?: string;
  rounds?: number | null;
  secret?: boolean;
  helpless?: boolean;
}

/**
 * A weapon, a power or an effect in words, or what is wrong with it.
 */
export interface Description {
  icon: string;
  text: string;
  problem: string | null;
  area: [number, number][];
  origin: [number, number] | null;
  body?: ("animal" | "object" | "person") | null;
  prop?: {
    [k: string]: unknown;
  } | null;
}

/**
 * Point the display's camera, or with `invite` have it show the player link. These are never undone.
 */
export interface DisplaySet {
  type: "display.set";
  camera?: ("action" | "board") | [[number, number], [number, number]];
  invite?: boolean;
}

export interface DisplayView {
  camera: ("action" | "board") | [[number, number], [number, number]];
  invite: boolean;
}

export interface Done {
  type: "done";
  id: string;
  created?: string | null;
  key?: string | null;
  undone?: string | null;
}

/**
 * Open, close or lock a door. A player opens or closes one beside their token; in a combat, on its turn.
 */
export interface DoorSet {
  type: "door.set";
  wall: string;
  door: "closed" | "locked" | "open";
}

/**
 * A file to fetch over HTTP. The relative `url` works once, within a minute.
 */
export interface Download {
  filename: string;
  url: string;
}

/**
 * What the GM is about to publish.
 */
export interface DraftView {
  id: string;
  cards: CardView[];
  next: string | null;
  amends: boolean;
  undoes: string[];
  vetoes: boolean;
  keep: boolean;
  cannot_keep: string | null;
  outcomes: Outcome[];
}

/**
 * A line has two or more points, a rectangle or an ellipse two corners, and a label one. The GM may hide it.
 */
export interface DrawingCreate {
  type: "drawing.create";
  shape: "ellipse" | "label" | "line" | "rectangle";
  points: [number, number][];
  colour?: "amber" | "blue" | "green" | "red" | "violet" | "white";
  text?: string;
  hidden?: boolean;
}

/**
 * Remove drawings: a player their own.
 */
export interface DrawingDelete {
  type: "drawing.delete";
  drawings: string[];
}

export interface DrawingView {
  shape: "ellipse" | "label" | "line" | "rectangle";
  points: [number, number][];
  colour: "amber" | "blue" | "green" | "red" | "violet" | "white";
  text: string;
  hidden: boolean;
  yours: boolean;
}

/**
 * A direct edit, for `ruling.edit`.
 */
export interface EditView {
  edit: string;
  label: string;
  icon: string;
  summary: string;
  options: {
    [k: string]: unknown;
  };
  other: string | null;
  tokens: string[];
}

export interface EditsAnswer {
  edits: EditView[];
}

export interface EntryView {
  id: string;
  source: "own" | "shared" | "stock";
  table: string | null;
  kind: "effect" | "fighter" | "power" | "weapon";
  name: string;
  summary: string;
  words: string;
  icon: string | null;
  portrait: string | null;
  group: "animal" | "monster" | "person";
  size: number;
  notes: string;
  data: {
    [k: string]: unknown;
  };
  problem: string | null;
}

/**
 * How one fighter tends to end the fight.
 */
export interface Fate {
  token: string;
  out: Rate;
  health: number;
  endings: Share[];
  injuries: Share[];
}

export interface FightSummary {
  fight: string;
  at: number;
  over: boolean;
  winner: string | null;
  rounds: number;
}

export interface FighterAnswer {
  name: string;
  sheet: {
    [k: string]: unknown;
  };
  owner: string | null;
  side: string;
  alias: string;
  notes: string;
}

/**
 * Remove fighters from the roster. If one has a token on any scene, this takes `with_tokens`.
 */
export interface FighterDelete {
  type: "fighter.delete";
  fighters: string[];
  with_tokens?: boolean;
}

/**
 * `token.edit` for a fighter of the roster, who needs no token.
 */
export interface FighterEdit {
  type: "fighter.edit";
  fighter: string;
  name?: string;
  sheet?: {
    [k: string]: unknown;
  };
  base?: {
    [k: string]: unknown;
  };
  owner?: string | null;
  side?: string;
  alias?: string | null;
  notes?: string;
  icon?: string | null;
}

/**
 * One of the roster: every fighter of the table, on a scene or not.
 */
export interface FighterListing {
  name: string;
  side: string;
  owner: string | null;
  portrait: string | null;
  icon: string | null;
  token: string | null;
  placed: boolean;
  travels: boolean;
  is_object: boolean;
  hidden: boolean;
}

/**
 * Put fighters of the roster on the scene, in the free cells nearest `at` or the middle.
 *
 * Each is as large as their last token or their others and, unless `hidden` is given, hidden if that was.
 */
export interface FighterPlace {
  type: "fighter.place";
  fighters: string[];
  at?: [number, number] | null;
  hidden?: boolean | null;
}

export interface FightsAnswer {
  fights: FightSummary[];
}

/**
 * A number worked out from the sheet, such as base damage.
 */
export interface Figure {
  label: string;
  value: string;
}

export interface FileAnswer {
  filename: string;
  text: string;
}

/**
 * Lay a floor on some cells, or with null take it up. With null for `cells`, it is the ground under the rest.
 */
export interface FloorPaint {
  type: "floor.paint";
  floor:
    | (
        | "asphalt"
        | "carpet"
        | "cobbles"
        | "concrete"
        | "earth"
        | "grass"
        | "plain"
        | "planks"
        | "sand"
        | "snow"
        | "stone"
        | "tiles"
        | "water"
      )
    | null;
  cells: [number, number][] | null;
}

/**
 * The players forget the ground that they have explored.
 */
export interface FogForget {
  type: "fog.forget";
}

/**
 * Reveal cells to everyone, cover them from everyone, or give them back to sight. Null is every cell.
 */
export interface FogPaint {
  type: "fog.paint";
  paint: "clear" | "cover" | "reveal";
  cells: [number, number][] | null;
}

/**
 * Sets of cells, as run lengths along the rows from the top left: so many out, so many in, so many out…
 *
 * The GM is given the party's, to draw faintly.
 */
export interface FogView {
  visible: number[];
  explored: number[];
  revealed: number[];
  covered: number[];
}

export interface ForecastAnswer {
  wins: {
    [k: string]: number;
  };
  draws: number;
  fights: number;
}

/**
 * One die of a typed formula. `value` is what it counts for, after any clamp.
 */
export interface FormulaDie {
  face: number;
  value: number;
  counted: boolean;
  marks: ("clamped" | "dropped" | "exploded" | "failure" | "rerolled" | "success")[];
}

/**
 * A typed formula, rolled.
 */
export interface FormulaRoll {
  formula: string;
  flavour: string;
  terms: FormulaTerm[];
  working: string;
  total: number;
  verdict?: ("failure" | "success") | null;
  notes?: string[];
}

/**
 * One group of dice in a formula, such as `4d6kh3[fire]`.
 */
export interface FormulaTerm {
  notation: string;
  label: string;
  dice: FormulaDie[];
  total: number;
}

/**
 * One step of a replay, applied like an update.
 */
export interface Frame {
  set: [string[], unknown][];
  unset: string[][];
  cards: CardView[];
  retract: string[];
  trails: Trail[];
}

export interface GmView {
  review: boolean;
  open_rolls: boolean;
  spectators_see: "board" | "party";
  holding: boolean;
  npc_defence: "always" | "ask" | "never";
  side_colours: {
    [k: string]:
      "blue" | "gold" | "green" | "olive" | "orange" | "pink" | "red" | "sand" | "silver" | "teal" | "violet" | "white";
  };
  hints: ("blow" | "invite" | "ruling")[];
  undo: string | null;
  redo: string | null;
  draft: DraftView | null;
  bookmarks: {
    [k: string]: BookmarkView;
  };
  scenes: {
    [k: string]: SceneListing;
  };
  roster: {
    [k: string]: FighterListing;
  };
  bout_ended: boolean;
  claims: {
    [k: string]: ClaimView;
  };
}

export interface Grid {
  kind: "hex-columns-even" | "hex-columns-odd" | "hex-rows-even" | "hex-rows-odd" | "square";
  columns: number;
  rows: number;
  scale: number;
  units: "ft" | "m";
  diagonal?: "alternate" | "one" | "two";
}

/**
 * What a power has left, as far as the viewer can see it.
 */
export interface GroundView {
  name: string;
  kind: "cover" | "fire" | "footing" | "light" | "smoke";
  value: number;
  cells: [number, number][];
  rounds: number;
}

export interface Hello {
  type: "hello";
  key: string;
  name?: string | null;
  join?: string | null;
  reclaim?: boolean;
  peek?: boolean;
  presence?: boolean;
  view_as?: string | null;
}

export interface HistoryAnswer {
  moments: Moment[];
  more: boolean;
}

/**
 * This fighter's grip on another. `firm` is full control, as against a struggle.
 */
export interface Hold {
  on: string;
  label: string;
  firm: boolean;
}

/**
 * The host link is open: it may list, make and look after tables, and switch the tunnel.
 */
export interface HostWelcome {
  type: "host";
}

/**
 * Bring in an upload, as its preview said.
 *
 * A map or a bare picture makes a new scene, which the sender then looks at in private; `picture` is the upload of
 * a picture that the map only names. A roster adds fighters, and with `place` puts them on the scene.
 */
export interface ImportApply {
  type: "import.apply";
  upload: string;
  picture?: string | null;
  place?: boolean;
  choices?: ImportChoices | null;
  at?: [number, number] | null;
  side?: string | null;
  hidden?: boolean;
}

export interface ImportCell {
  heading: string;
  text: string;
  fault: string | null;
}

/**
 * What the GM has changed in a preview.
 */
export interface ImportChoices {
  part?: string | null;
  columns?: ColumnChoice[];
  mends?: Mend[];
  skip?: number[];
  skip_bad?: boolean;
  existing?: ("add" | "keep" | "update") | null;
}

export interface ImportColumn {
  heading: string;
  sample: string;
  field: string;
  likely: string;
}

/**
 * One field of a sheet, in words.
 */
export interface ImportFact {
  label: string;
  value: string;
  given: boolean;
  was: string | null;
}

export interface ImportField {
  field: string;
  label: string;
}

export interface ImportPreview {
  kind: "map" | "picture" | "roster";
  name: string;
  format: string;
  brings: string[];
  leaves: string[];
  warnings: string[];
  wants_picture: string | null;
  fighters: string[];
  parts?: string[];
  part?: string | null;
  roster?: RosterPreview | null;
}

export interface ImportRow {
  place: string;
  name: string;
  names: string[];
  known: number;
  facts: ImportFact[];
  cells: ImportCell[];
  remarks: string[];
  faults: string[];
  skipped: boolean;
}

/**
 * What a key opens. `join` is the player link, which makes a new seat.
 */
export interface Invitation {
  type: "invitation";
  opens: "display" | "host" | "join" | "seat" | "spectator";
  table: string | null;
  name: string | null;
  players?: string[];
}

/**
 * A weapon that lies on the board.
 */
export interface ItemView {
  name: string;
  icon: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
}

/**
 * This table's own first, then the shared ones, then the stock.
 */
export interface LibraryAnswer {
  entries: EntryView[];
  more: boolean;
  own: number;
  shared: boolean;
}

/**
 * Remove entries of this table's own, for good.
 */
export interface LibraryDelete {
  type: "library.delete";
  entries: string[];
}

/**
 * Add an exported library. If it has other versions of entries that are here, `clashes` says which stand.
 */
export interface LibraryImport {
  type: "library.import";
  upload: string;
  clashes?: ("keep" | "replace") | null;
}

/**
 * For the host: one table's library.
 */
export interface LibraryListing {
  table: string;
  entries: number;
  shared: boolean;
}

/**
 * Make `count` fighters from an entry, numbered, on the free cells nearest to `at` or to the middle.
 */
export interface LibraryPlace {
  type: "library.place";
  entry: string;
  count?: number;
  at?: [number, number] | null;
  side?: string | null;
  hidden?: boolean;
  roll_hit_points?: boolean;
}

export interface LibraryPreview {
  new: string[];
  same: number;
  clashes: string[];
}

/**
 * Keep a `fighter` of the roster, an `entry` of any library, or `data` of a `kind`. The other fields go on top.
 *
 * An entry of this table's own is changed, and any other copied. One of the same kind and name needs `replace`.
 */
export interface LibrarySave {
  type: "library.save";
  fighter?: string | null;
  entry?: string | null;
  kind?: ("effect" | "fighter" | "power" | "weapon") | null;
  data?: {
    [k: string]: unknown;
  };
  name?: string;
  summary?: string;
  group?: "animal" | "monster" | "person";
  size?: number;
  icon?: string | null;
  notes?: string;
  replace?: boolean;
}

/**
 * Let the GMs of every table with the same rule set use a table's library, or stop.
 */
export interface LibraryShare {
  type: "library.share";
  table: string;
  shared?: boolean;
}

/**
 * Give a link a new key and drop whoever is on the old one. `link` is an id from the `links` query.
 *
 * A table has no "display" link until this makes one.
 */
export interface LinkReplace {
  type: "link.replace";
  link: string;
}

/**
 * A link is the page's address, `#`, and the key.
 */
export interface LinkView {
  link: string;
  kind: "display" | "gm" | "player" | "seat" | "spectator";
  seat: string | null;
  key: string;
}

export interface LinksAnswer {
  links: LinkView[];
}

export interface LogAnswer {
  cards: CardView[];
  more: boolean;
}

export interface MapPicture {
  id: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  pixels: [number, number];
  placement: Placement;
}

/**
 * Other text for one cell.
 */
export interface Mend {
  row: number;
  heading: string;
  text: string;
}

export interface ModView {
  label: string;
  value: number;
  origin: "base" | "house" | "printed" | "reconstructed";
}

/**
 * One undo's worth of play.
 */
export interface Moment {
  entry: number;
  at: number;
  label: string;
}

/**
 * What was tried, for the board to act out.
 */
export interface MoveView {
  label: string;
  manner: "aid" | "area" | "bolt" | "burst" | "escape" | "flight" | "hold" | "shot" | "strike" | "throw";
  weapon: string | null;
  blast: BlastView | null;
}

export interface OddsView {
  chance: number;
  against: string | null;
  undefended: number | null;
  unknown: boolean;
  rolls: RollPreview[];
  location: Share[];
  damage: Share[];
  effects: Share[];
}

export interface Offer {
  label: string;
  do: CombatAct | PromptAnswer | RulingAccept;
}

export interface OrdersView {
  defend: "always" | "ask" | "never";
  inherited: boolean;
  physical: boolean;
  autoplay: "fight" | "off" | "turn";
  turn_shown: boolean;
}

/**
 * For the GM: what a correction makes of one later act.
 */
export interface Outcome {
  label: string;
  fate: "changed" | "dropped" | "same" | "untouched";
  before: string[];
  after: string[];
  why: string[];
}

export interface PathAnswer {
  cells: [number, number][];
  costs: number[];
  allowance: number | null;
  label: string;
  why_not: string | null;
}

/**
 * A result that the GM can choose in place of the one that came up.
 */
export interface Pick {
  id: string;
  label: string;
}

/**
 * A seat points at the shown scene. It gets no answer, and is not journalled.
 */
export interface Ping {
  type: "ping";
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
}

/**
 * Like `presence`, it goes only to those who asked for that, and the sender is one of them.
 */
export interface Pinged {
  type: "pinged";
  seat: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
}

export interface PlaceView {
  token: string;
  initiative: number | null;
  state: "acting" | "delayed" | "done" | "idle" | "out" | "waiting" | "yielded";
  fled: boolean;
  band: string | null;
}

/**
 * Where a picture lies on the board, in cell widths, so that scaling the picture cannot make the grid drift.
 */
export interface Placement {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface PowerView {
  name: string;
  icon: string;
  summary: string;
  left: number | null;
  uses: number | null;
}

/**
 * Who is connected.
 */
export interface Presence {
  type: "presence";
  seats: string[];
  spectators: number;
}

/**
 * How far a long query has come.
 */
export interface Progress {
  type: "progress";
  id: string;
  done: number;
  total: number;
}

/**
 * Answer with one of the prompt's choices or, for physical dice, with the faces that came up.
 */
export interface PromptAnswer {
  type: "prompt.answer";
  prompt: string;
  choice?: string | null;
  faces?: number[] | null;
}

/**
 * Take back the choice that led straight to this prompt, and be asked it again.
 */
export interface PromptBack {
  type: "prompt.back";
  prompt: string;
}

/**
 * Call off the open exchange. All is as it was before the action.
 */
export interface PromptCancel {
  type: "prompt.cancel";
  prompt: string;
  reason?: string;
}

export interface PromptOddsAnswer {
  choices: {
    [k: string]: OddsView;
  };
}

/**
 * An open question, for those who may answer it.
 */
export interface PromptView {
  id: string;
  kind: "attack" | "choice" | "defence" | "dice";
  token: string;
  text: string;
  choices: ChoiceView[];
  dice: string | null;
  sides: number[];
  back: boolean;
}

/**
 * An object, as anyone can tell it by looking.
 */
export interface PropView {
  icon: string;
  movement: "blocks" | "free" | "slows";
  cover: number;
  weapon: string | null;
  carried: boolean;
}

/**
 * A new character, or a change to one, for its seat and the GMs.
 */
export interface ProposalView {
  seat: string;
  at: number;
  name: string;
  portrait: string | null;
  icon: string | null;
  sheet: {
    [k: string]: unknown;
  };
  fighter: string | null;
  token: string | null;
  changes: SheetChange[];
  warnings: string[];
  returned: string | null;
}

export interface Query {
  type: "query";
  id: string;
  ask:
    | AskRules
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
    | AskAddress;
}

/**
 * How often something happened, with its 95% confidence interval.
 */
export interface Rate {
  count: number;
  rate: number;
  low: number;
  high: number;
}

export interface ReachAnswer {
  cells: [number, number][];
}

export interface RecapAnswer {
  fight: string;
  at: number;
  over: boolean;
  winner: string | null;
  left_standing: string | null;
  rout: boolean;
  verdict: string | null;
  rounds: number;
  round_name: string;
  fighters: RecapFighter[];
  sides: RecapSide[];
  turning_point: RecapMoment | null;
  luckiest: RecapRoll | null;
  unluckiest: RecapRoll | null;
}

export interface RecapFighter {
  token: string;
  last_seen: TokenView;
  gave_up: ("fled" | "yielded") | null;
  attacks: number;
  landed: number;
  dealt: number;
  felled: number;
  wounds: BlowView[];
}

export interface RecapMoment {
  text: string;
  step: number;
}

export interface RecapRoll {
  by: string;
  label: string;
  dice: string;
  total: number;
  chance: number;
  text: string;
}

export interface RecapSide {
  side: string;
  strength: number[];
}

/**
 * A place in the rules reference: a chart and one of its rows, or an article.
 */
export interface Ref {
  chart: string;
  row?: string | null;
}

/**
 * A step's `ref.chart` is the id of a chart or of an article.
 */
export interface ReferenceAnswer {
  articles: Article[];
  charts: ChartView[];
}

export interface Refused {
  type: "refused";
  id: string | null;
  code: "busy" | "forbidden" | "illegal" | "invalid" | "limit" | "not-found" | "stale" | "unavailable";
  message: string;
}

export interface ReplayAnswer {
  start: View;
  frames: Frame[];
}

/**
 * Answer with an outcome in `text`, or with one of `roll`, `power` and `effect`, which `text` may explain.
 *
 * The player makes the `roll`. The `power` is used once by `token`, on `target` or at `to`. The `effect` is given to
 * `tokens`. Both default to the asker's one token. `private` keeps the words and the roll to the asker and the GMs.
 */
export interface RequestAnswer {
  type: "request.answer";
  request: string;
  text?: string;
  roll?: string | null;
  private?: boolean;
  power?: {
    [k: string]: unknown;
  } | null;
  token?: string | null;
  target?: string | null;
  to?: [number, number] | null;
  effect?: {
    [k: string]: unknown;
  } | null;
  tokens?: string[];
}

/**
 * Withdraw or dismiss a request. Its player is told of a dismissal in private, with the `reason`.
 */
export interface RequestDrop {
  type: "request.drop";
  request: string;
  reason?: string;
}

/**
 * Describe something that the rules lack. It goes to the GM's queue.
 *
 * Everyone reads it once it is answered, unless it is `private`: then only the sender and the GMs ever do.
 */
export interface RequestMake {
  type: "request.make";
  text: string;
  private?: boolean;
}

/**
 * Make the roll that the GM asked for. `@name` reads the sheet of `token`, or of the asker's one fighter.
 */
export interface RequestRoll {
  type: "request.roll";
  request: string;
  token?: string | null;
}

/**
 * In the GM's queue, or waiting for its player's `roll`.
 */
export interface RequestView {
  seat: string;
  at: number;
  text: string;
  roll: string | null;
  note: string;
  private: boolean;
}

export interface RewindAnswer {
  moments: Moment[];
  more: boolean;
  returns: Moment[];
  stays: Moment[];
}

/**
 * Why the chance is what it is: one of the rolls that decide it.
 */
export interface RollPreview {
  question: string;
  label: string;
  dice: string;
  mods: ModView[];
  needs: string | null;
}

export interface RosterPreview {
  columns: ImportColumn[];
  fields: ImportField[];
  rows: ImportRow[];
  existing: "add" | "keep" | "update";
  unmapped: boolean;
}

export interface RuleSetListing {
  rules: string;
  name: string;
  summary: string;
}

/**
 * Each schema is an object with no `$ref`. A property has a `title`, and an `enum` may have `labels` by value.
 */
export interface RulesAnswer {
  name: string;
  sheet: {
    [k: string]: unknown;
  };
  settings: {
    [k: string]: unknown;
  };
  values: {
    [k: string]: unknown;
  };
  situation: {
    [k: string]: unknown;
  };
  edits: EditView[];
  stock: StockFighter[];
  props: StockProp[];
  weapons: StockItem[];
  powers: StockItem[];
  effects: StockItem[];
  unit: string;
  bouts: string[];
  rolls_hit_points: boolean;
}

/**
 * Replace the given rows of a chart, matched by their `id`, or with null put the whole chart back.
 */
export interface RulesChart {
  type: "rules.chart";
  chart: string;
  rows:
    | {
        [k: string]: unknown;
      }[]
    | null;
}

/**
 * Replace the settings and house rules with those of an exported file: its bytes, or its text.
 */
export interface RulesImport {
  type: "rules.import";
  file: unknown;
}

/**
 * Change the given settings of the rule set.
 */
export interface RulesSet {
  type: "rules.set";
  settings: {
    [k: string]: unknown;
  };
}

/**
 * Publish the draft.
 */
export interface RulingAccept {
  type: "ruling.accept";
  draft: string;
}

/**
 * Change one step of the `draft`, or of a published `card`, which opens a draft.
 *
 * Give exactly one of `faces`, `reroll`, `modifier` and `pick`. Only what has not been published can be `secret`.
 * With `keep`, the play after a published card is run again, and not undone. A draft otherwise stays as it was opened.
 */
export interface RulingChange {
  type: "ruling.change";
  question: string;
  draft?: string | null;
  card?: string | null;
  faces?: number[] | null;
  reroll?: boolean;
  modifier?: Adjustment | null;
  pick?: string | null;
  reason?: string;
  secret?: boolean;
  keep?: boolean | null;
}

/**
 * Drop a draft that would have changed a published card. The card stands.
 */
export interface RulingDiscard {
  type: "ruling.discard";
  draft: string;
}

/**
 * Make one of the rule set's direct edits (harm, healing, a condition, a hold) on each of `tokens`.
 */
export interface RulingEdit {
  type: "ruling.edit";
  edit: string;
  tokens: string[];
  other?: string | null;
  options?: {
    [k: string]: unknown;
  };
  reason?: string;
  review?: boolean;
}

/**
 * Set a token's initiative, or with null give it back to the rules. No turn starts or ends.
 */
export interface RulingInitiative {
  type: "ruling.initiative";
  token: string;
  value: number | null;
  reason?: string;
}

/**
 * Say whether the draft of a published card keeps the later play.
 */
export interface RulingKeep {
  type: "ruling.keep";
  draft: string;
  keep: boolean;
}

/**
 * Put back what the latest undo or rewind took.
 */
export interface RulingRedo {
  type: "ruling.redo";
}

/**
 * Go back to just before an `entry` of the history or a `card`, or to a `bookmark`.
 *
 * Later preparation stays if the point is a card, or with `spare`.
 */
export interface RulingRewind {
  type: "ruling.rewind";
  entry?: number | null;
  card?: string | null;
  bookmark?: string | null;
  spare?: boolean;
}

/**
 * Give the turn to a token.
 */
export interface RulingTurn {
  type: "ruling.turn";
  token: string;
  reason?: string;
}

/**
 * Undo the latest play, a whole exchange at a time.
 */
export interface RulingUndo {
  type: "ruling.undo";
}

/**
 * Strike out the `draft` or a published `card`. A secret veto of a draft shows nothing.
 *
 * With `keep`, the play after a published card is run again, and not undone. With `preview`, its veto is a draft.
 */
export interface RulingVeto {
  type: "ruling.veto";
  draft?: string | null;
  card?: string | null;
  reason?: string;
  secret?: boolean;
  keep?: boolean | null;
  preview?: boolean;
}

export interface RulingView {
  summary: string;
  reason: string;
  detail: string;
  secret: boolean;
}

export interface RulingsAnswer {
  cards: CardView[];
  more: boolean;
  undone: string[];
}

/**
 * Make an empty scene, which the sender then looks at in private.
 */
export interface SceneCreate {
  type: "scene.create";
  name: string;
  grid?: Grid | null;
}

/**
 * Remove a scene that is not shown, with all on it. Its fighters stay in the roster.
 */
export interface SceneDelete {
  type: "scene.delete";
  scene: string;
}

/**
 * Change the scene. A smaller grid moves the tokens that would be off it to its edge. `sight_range` is in cells.
 */
export interface SceneEdit {
  type: "scene.edit";
  name?: string;
  grid?: Grid;
  placement?: Placement;
  sight?: "off" | "own" | "party";
  sight_range?: number;
}

export interface SceneListing {
  name: string;
  picture: string | null;
  grid: "hex-columns-even" | "hex-columns-odd" | "hex-rows-even" | "hex-rows-odd" | "square";
  shown: boolean;
}

/**
 * Lay an uploaded picture under the scene, or with null take it away.
 */
export interface ScenePicture {
  type: "scene.picture";
  upload: string | null;
}

/**
 * Look at a scene in private, or with null go back to the one that is shown.
 */
export interface ScenePrepare {
  type: "scene.prepare";
  scene: string | null;
}

/**
 * Rename any scene, without looking at it.
 */
export interface SceneRename {
  type: "scene.rename";
  scene: string;
  name: string;
}

/**
 * Show a scene to everyone. With `bring`, the party leaves the last scene, and each has a token on this one.
 */
export interface SceneShow {
  type: "scene.show";
  scene: string;
  bring?: boolean;
}

export interface SceneView {
  id: string;
  name: string;
  grid: Grid;
  picture: MapPicture | null;
  floor:
    | "asphalt"
    | "carpet"
    | "cobbles"
    | "concrete"
    | "earth"
    | "grass"
    | "plain"
    | "planks"
    | "sand"
    | "snow"
    | "stone"
    | "tiles"
    | "water";
  sight: "off" | "own" | "party";
  sight_range: number;
  shown: boolean;
}

/**
 * Let in whoever is waiting to reclaim the seat of this name.
 */
export interface SeatAdmit {
  type: "seat.admit";
  name: string;
}

/**
 * Make a seat with a link of its own, for a co-GM or a player.
 */
export interface SeatCreate {
  type: "seat.create";
  name: string;
  role: "gm" | "player";
}

/**
 * Turn away whoever is waiting to reclaim the seat of this name.
 */
export interface SeatDeny {
  type: "seat.deny";
  name: string;
}

/**
 * Rename a seat (a player may rename their own), or change its role.
 */
export interface SeatEdit {
  type: "seat.edit";
  seat: string;
  name?: string;
  role?: "gm" | "player";
}

/**
 * Make two players' seats one. All that `seat` had goes to `into`, and its link opens that from now on.
 */
export interface SeatMerge {
  type: "seat.merge";
  seat: string;
  into: string;
}

/**
 * Remove a seat and its link. Its fighters stay player characters, for the GM to play or assign.
 *
 * A co-GM may have copied others' links. `replace_links` replaces all but the sender's and the first GM's.
 */
export interface SeatRemove {
  type: "seat.remove";
  seat: string;
  replace_links?: boolean;
}

/**
 * Take back the sender's last act on the scene before them, or for a GM on the shown scene the last play.
 */
export interface SeatUndo {
  type: "seat.undo";
}

export interface SeatView {
  name: string;
  role: "gm" | "player" | "spectator";
}

export interface Segment {
  /**
   * @minItems 2
   * @maxItems 2
   */
  a: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  b: [number, number];
}

export type ServerMessage =
  Invitation | Claimed | Welcome | HostWelcome | Update | Done | Refused | Progress | Presence | Pinged;

/**
 * Start or stop the tunnel.
 */
export interface ServerShare {
  type: "server.share";
  on: boolean;
}

/**
 * One bar of a chart.
 */
export interface Share {
  label: string;
  share: number;
}

export interface SheetAnswer {
  token: TokenView;
  sections: SheetSection[];
  notes: string | null;
}

export interface SheetChange {
  label: string;
  old: string;
  new: string;
}

export interface SheetLine {
  label: string;
  parts: SheetPart[];
}

/**
 * A run of a line's text.
 */
export interface SheetPart {
  text: string;
  roll: string | null;
  how: string;
  way: ("over" | "plus" | "under") | null;
}

/**
 * Roll a number of a sheet, by the id that the `sheet` query gives it. A positive `modifier` is always good.
 *
 * `way` rolls a plain number otherwise than the rules would. The roll of an NPC or a hidden token is always private.
 */
export interface SheetRoll {
  type: "sheet.roll";
  token: string;
  roll: string;
  modifier?: number;
  way?: ("over" | "plus" | "under") | null;
  private?: boolean;
}

/**
 * A line of `weapons` or `powers` has the name of one in the token's `sheet` for its label.
 */
export interface SheetSection {
  kind: "extras" | "figures" | "powers" | "scores" | "traits" | "weapons";
  title: string;
  lines: SheetLine[];
}

/**
 * The part of a token that others do not see of an NPC.
 */
export interface SheetView {
  values: {
    [k: string]: unknown;
  };
  health: string;
  wounds: Wound[];
  figures: Figure[];
  weapons: WeaponView[];
  powers: PowerView[];
  notes_mark: number;
}

/**
 * Give a side its colour on every scene, or with null leave that to the page. It is never undone.
 */
export interface SidePaint {
  type: "side.paint";
  side: string;
  colour:
    | (
        | "blue"
        | "gold"
        | "green"
        | "olive"
        | "orange"
        | "pink"
        | "red"
        | "sand"
        | "silver"
        | "teal"
        | "violet"
        | "white"
      )
    | null;
}

export interface Simulation {
  fights: number;
  seed: number;
  wins: {
    [k: string]: Rate;
  };
  draws: Rate;
  lengths: [number, number][];
  round_name: string;
  fates: Fate[];
}

/**
 * One roll, choice or look-up on a card.
 */
export interface StepView {
  label: string;
  result: string;
  origin: "base" | "house" | "printed" | "reconstructed";
  ref: Ref | null;
  dice: string | null;
  faces: number[];
  total: number | null;
  mods: ModView[];
  comes_to: number | null;
  needs: string | null;
  partial: boolean;
  physical: boolean;
  ruled: boolean;
  question: string | null;
  modifiable: boolean;
  picks: Pick[];
  row: string | null;
  trial: TrialView | null;
}

/**
 * A ready-made NPC, for `token.create`.
 */
export interface StockFighter {
  name: string;
  summary: string;
  sheet: {
    [k: string]: unknown;
  };
  size?: number;
  kind?: "animal" | "monster" | "person";
  icon?: string | null;
}

/**
 * A ready-made weapon, power or effect.
 */
export interface StockItem {
  name: string;
  icon: string;
  summary: string;
  data: {
    [k: string]: unknown;
  };
}

export interface StockProp {
  name: string;
  summary: string;
  sheet: {
    [k: string]: unknown;
  };
  size?: number;
  kind?: "animal" | "monster" | "person";
  icon?: string | null;
  prop: PropView;
}

/**
 * Put a table away, or bring it back. Its links work either way.
 */
export interface TableArchive {
  type: "table.archive";
  table: string;
  archived?: boolean;
}

/**
 * Change how the table is run. These are never undone.
 */
export interface TableControl {
  type: "table.control";
  name?: string;
  review?: boolean;
  paused?: boolean;
  open_rolls?: boolean;
  physical_dice?: boolean;
  prompt_seconds?: number | null;
  spectators_see?: "board" | "party";
  holding?: boolean;
  delay?: number;
  forecast?: boolean;
  npc_defence?: "always" | "ask" | "never";
  approve_changes?: boolean;
  hints?: ("blow" | "invite" | "ruling")[];
}

/**
 * A new table with the same history, and new links.
 */
export interface TableCopy {
  type: "table.copy";
  table: string;
  name?: string | null;
}

/**
 * Make a table. `demo` gives it a plain duel, or `showcase` a furnished fight.
 */
export interface TableCreate {
  type: "table.create";
  name: string;
  rules: string;
  demo?: boolean;
  showcase?: boolean;
}

/**
 * Back a table up, and then delete it. `created` is the backup's path on the server.
 */
export interface TableDelete {
  type: "table.delete";
  table: string;
}

/**
 * A new table from an uploaded export.
 */
export interface TableImport {
  type: "table.import";
  upload: string;
  name?: string | null;
}

export interface TableListing {
  table: string;
  name: string;
  rules: string;
  played: number;
  keys: {
    [k: string]: string;
  };
  archived?: boolean;
  imported?: number | null;
}

export interface TableRename {
  type: "table.rename";
  table: string;
  name: string;
}

export interface TableView {
  name: string;
  rules: string;
  rules_name: string;
  fingerprint: string;
  paused: boolean;
  holding: boolean;
  physical_dice: boolean;
  forecast: boolean;
  approve_changes: boolean;
  prompt_seconds: number | null;
  delay: number;
}

export interface TablesAnswer {
  tables: TableListing[];
  rule_sets: RuleSetListing[];
  libraries: LibraryListing[];
  backups: BackupsView;
}

/**
 * Make a fighter and place their token. With no `side`, an owned one joins "Party" and an NPC "Foes".
 */
export interface TokenCreate {
  type: "token.create";
  name: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
  sheet?: {
    [k: string]: unknown;
  } | null;
  hidden?: boolean;
  owner?: string | null;
  side?: string | null;
  alias?: string | null;
  notes?: string;
  elevation?: number;
  size?: number;
  icon?: string | null;
  count?: number | null;
  roll_hit_points?: boolean;
}

/**
 * Remove a token, and its fighter too unless they stand on another scene or `keep_fighter` is set.
 */
export interface TokenDelete {
  type: "token.delete";
  token: string;
  keep_fighter?: boolean;
}

/**
 * Make an unhurt copy of each token's fighter, numbered, in the nearest free cell.
 */
export interface TokenDuplicate {
  type: "token.duplicate";
  tokens: string[];
}

/**
 * Change the given fields. Outside combat a player may change their name and sheet.
 *
 * `sheet` is replaced whole or, given the `base` that it was edited from, only where it differs from that.
 */
export interface TokenEdit {
  type: "token.edit";
  token: string;
  name?: string;
  sheet?: {
    [k: string]: unknown;
  };
  base?: {
    [k: string]: unknown;
  };
  hidden?: boolean;
  owner?: string | null;
  side?: string;
  alias?: string | null;
  notes?: string;
  elevation?: number;
  size?: number;
  icon?: string | null;
}

/**
 * The GM places any token anywhere. For a player whose token is in a combat, this is the `move` action.
 */
export interface TokenMove {
  type: "token.move";
  token: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  to: [number, number];
}

/**
 * Set a token's standing order for defences (null for the table's), and whether its player types in dice.
 *
 * With the GM's `turn_shown`, those who cannot see the token are told when it acts, but not where it is.
 */
export interface TokenOrders {
  type: "token.orders";
  token: string;
  defend?: ("always" | "ask" | "never") | null;
  physical?: boolean;
  turn_shown?: boolean;
}

/**
 * Give a token's fighter an uploaded portrait, or with null take it away. A player may, for their own.
 */
export interface TokenPortrait {
  type: "token.portrait";
  token: string;
  upload: string | null;
}

export interface TokenView {
  name: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
  size: number;
  portrait: string | null;
  icon: string | null;
  elevation: number;
  side: string;
  colour:
    | (
        | "blue"
        | "gold"
        | "green"
        | "olive"
        | "orange"
        | "pink"
        | "red"
        | "sand"
        | "silver"
        | "teal"
        | "violet"
        | "white"
      )
    | null;
  owner: string | null;
  npc: boolean;
  yours: boolean;
  hidden: boolean;
  health: number;
  health_word: string;
  out: string | null;
  posture: "kneeling" | "prone" | "standing";
  body: "animal" | "object" | "person";
  prop: PropView | null;
  conditions: Condition[];
  holds: Hold[];
  sheet: SheetView | null;
  orders: OrdersView | null;
  alias: string | null;
  notes: string | null;
}

/**
 * `token.delete` for several tokens at once.
 */
export interface TokensDelete {
  type: "tokens.delete";
  tokens: string[];
  keep_fighters?: boolean;
}

/**
 * Hide or reveal several tokens at once.
 */
export interface TokensHide {
  type: "tokens.hide";
  tokens: string[];
  hidden: boolean;
}

/**
 * Place several tokens at once.
 */
export interface TokensMove {
  type: "tokens.move";
  to: {
    /**
     * @minItems 2
     * @maxItems 2
     */
    [k: string]: [number, number];
  };
}

/**
 * The cells that a token went through, the first and the last included.
 */
export interface Trail {
  token: string;
  cells: [number, number][];
}

/**
 * How a roll that succeeds or fails went. Whoever is not told what it `needs` gets no range and no chance.
 */
export interface TrialView {
  by: string | null;
  grade: "critical" | "failure" | "fumble" | "success";
  least: number | null;
  most: number | null;
  chance: number | null;
  late: boolean;
}

export interface UndoAnswer {
  label: string | null;
}

/**
 * The place in the turn order of a fighter whom the viewer cannot see, and whose turn the GM shows.
 */
export interface UnseenPlaceView {
  name: string;
  after: number;
  acting: boolean;
}

/**
 * Apply `unset`, `set`, `retract` and `cards`, in that order.
 */
export interface Update {
  type: "update";
  set?: [string[], unknown][];
  unset?: string[][];
  cards?: CardView[];
  retract?: string[];
  trails?: Trail[];
}

/**
 * One chunk of a file, in order, answered by `done` or `refused`. It is kept for this socket alone, in memory.
 */
export interface Upload {
  type: "upload";
  id: string;
  upload: string;
  filename: string;
  size: number;
  offset: number;
  data: unknown;
}

export interface View {
  table: TableView;
  scene: SceneView | null;
  tokens: {
    [k: string]: TokenView;
  };
  walls: {
    [k: string]: WallView;
  };
  zones: {
    [k: string]: ZoneView;
  };
  floors: {
    [k: string]: number[];
  };
  grounds: GroundView[];
  items: ItemView[];
  drawings: {
    [k: string]: DrawingView;
  };
  fog: FogView | null;
  combat: CombatView | null;
  waiting: Waiting | null;
  prompt: PromptView | null;
  offers: Offer[];
  seats: {
    [k: string]: SeatView;
  };
  requests: {
    [k: string]: RequestView;
  };
  proposals: {
    [k: string]: ProposalView;
  };
  gm: GmView | null;
  display: DisplayView | null;
  log: CardView[];
}

/**
 * Whom the table is waiting for.
 */
export interface Waiting {
  text: string;
  token: string | null;
  yours: boolean;
  deadline: number | null;
}

/**
 * Draw walls, windows or doors. With `cut`, the one segment takes the place of whatever lies along it.
 */
export interface WallCreate {
  type: "wall.create";
  segments: Segment[];
  kind?: "door" | "wall" | "window";
  door?: "closed" | "locked" | "open";
  secret?: boolean;
  clear?: boolean;
  cut?: boolean;
}

/**
 * Remove some walls.
 */
export interface WallDelete {
  type: "wall.delete";
  walls: string[];
}

/**
 * Change some walls. `segment` moves one, and `cut` is as in `wall.create`.
 */
export interface WallEdit {
  type: "wall.edit";
  walls: string[];
  kind?: "door" | "wall" | "window";
  door?: "closed" | "locked" | "open";
  secret?: boolean;
  clear?: boolean;
  segment?: Segment;
  cut?: boolean;
}

/**
 * To all but the GM, a secret door that is shut is a wall, and a locked door is a closed one.
 */
export interface WallView {
  /**
   * @minItems 2
   * @maxItems 2
   */
  a: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  b: [number, number];
  kind: "door" | "wall" | "window";
  door: ("closed" | "locked" | "open") | null;
  secret: boolean;
  clear: boolean;
}

export interface WeaponView {
  name: string;
  icon: string;
  summary: string;
  state: "broken" | "dropped" | "in-hand" | "stowed" | "taken";
  natural: boolean;
  left: number | null;
  load: number | null;
}

export interface Welcome {
  type: "welcome";
  role: "gm" | "player" | "spectator";
  seat: string | null;
  key: string;
  now: number;
  view: View;
}

/**
 * An injury, drawn on `parts` of the body outline. `severity` runs from 1, a scratch, to 4, critical.
 */
export interface Wound {
  parts: ("abdomen" | "chest" | "head" | "left-arm" | "left-leg" | "right-arm" | "right-leg")[];
  label: string;
  detail: string;
  severity: number;
}

/**
 * Paint cells with an effect. A value of 0 wipes it from them.
 */
export interface ZonePaint {
  type: "zone.paint";
  kind: "cover" | "footing" | "height" | "light";
  value: number;
  cells: [number, number][];
}

export interface ZoneView {
  kind: "cover" | "footing" | "height" | "light";
  value: number;
  cells: [number, number][];
}

import type * as wire from "../wire.ts";

interface Answers {
  rules: wire.RulesAnswer;
  reference: wire.ReferenceAnswer;
  "house-rules": wire.FileAnswer;
  edits: wire.EditsAnswer;
  actions: wire.ActionsAnswer;
  describe: wire.Description;
  odds: wire.ActionView;
  "prompt-odds": wire.PromptOddsAnswer;
  path: wire.PathAnswer;
  import: wire.ImportPreview;
  losses: wire.FileAnswer;
  fighter: wire.FighterAnswer;
  sheet: wire.SheetAnswer;
  character: wire.FileAnswer;
  "character-file": wire.CharacterPreview;
  library: wire.LibraryAnswer;
  "library-export": wire.FileAnswer;
  "library-file": wire.LibraryPreview;
  roster: wire.FileAnswer;
  export: wire.Download;
  reach: wire.ReachAnswer;
  log: wire.LogAnswer;
  "log-export": wire.FileAnswer;
  history: wire.HistoryAnswer;
  rewind: wire.RewindAnswer;
  undo: wire.UndoAnswer;
  rulings: wire.RulingsAnswer;
  fights: wire.FightsAnswer;
  recap: wire.RecapAnswer;
  replay: wire.ReplayAnswer;
  simulate: wire.Simulation;
  forecast: wire.ForecastAnswer;
  clock: wire.ClockAnswer;
  links: wire.LinksAnswer;
  tables: wire.TablesAnswer;
  address: wire.AddressAnswer;
}

export type AnswerTo<Ask extends wire.AnyAsk> = Answers[Ask["type"]];

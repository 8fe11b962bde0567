import type { CardView, CombatView, ForecastAnswer, Frame, SheetView, StepView, TokenView, View } from "../../wire.ts";

/** A made-up bout for the preview, which so has every part to show, and nothing of the table's. */
export const SAMPLE_FORECAST: ForecastAnswer = { wins: { Blue: 0.58, Red: 0.42 }, draws: 0, fights: 300 };

/** With only the fields that the overlay reads. */
const asRead = <Whole>(fields: Partial<Whole>) => fields as Whole;

function fighter(name: string, side: string, icon: string, damage: string, npc: boolean): TokenView {
  const sheet = asRead<SheetView>({ figures: [{ label: "Base damage", value: damage }], weapons: [] });
  const looks = { health: 1, health_word: "Unhurt", out: null, posture: "standing", body: "person" } as const;
  return asRead<TokenView>({ name, side, icon, npc, sheet, ...looks, hidden: false, conditions: [], holds: [] });
}

function card(id: string, text: string, more: Partial<CardView>): CardView {
  const empty = { lines: [], steps: [], blows: [], rows: [], rolls: [], rulings: [], move: null };
  return asRead<CardView>({ id, text, kind: "note", icon: "turn", tone: "plain", ...empty, ...more });
}

function roll(by: string, label: string, face: number, most: number): StepView {
  const [result, grade] = face <= most ? (["Success", "success"] as const) : (["Failure", "failure"] as const);
  const trial = { by, grade, least: null, most, chance: most / 10, late: false };
  return asRead<StepView>({ label, result, dice: "1D10", faces: [face], trial });
}

const COMBAT: CombatView = {
  round: 1,
  clock: "Round 1",
  unseen: [],
  current: "blue",
  turn: null,
  attacks: null,
  order: [
    { token: "blue", initiative: null, state: "acting", fled: false, band: null },
    { token: "red", initiative: null, state: "waiting", fled: false, band: null },
  ],
  bout: { ends: "points", points: 3 },
  scores: { Blue: 0, Red: 0 },
};

/** As the bout opens. `like` gives the fields that the overlay does not read. */
export function sampleView(like: View): View {
  const tokens = {
    blue: fighter("Bobbi", "Blue", "punch", "1D6", false),
    red: fighter("Viktor", "Red", "kick", "1D6+1", true),
  };
  return { ...like, tokens, combat: COMBAT, waiting: null, log: [card("begin", "A bout begins", { tone: "begin" })] };
}

export const SAMPLE_BLOW: Partial<Frame> = {
  set: [
    [["tokens", "red", "health"], 0.6],
    [["tokens", "red", "health_word"], "Hurt"],
    [["combat", "scores", "Blue"], 1],
  ],
  cards: [
    card("kick", "Bobbi kicks Viktor in the abdomen: 7 damage", {
      kind: "action",
      icon: "kick",
      tone: "hit",
      actor: "blue",
      target: "red",
      move: { label: "Kick", manner: "strike", weapon: null, blast: null },
      steps: [roll("blue", "Attack", 3, 7), roll("red", "Block", 9, 4)],
      blows: [
        { token: "red", location: "abdomen", damage: 7, words: "", part: null, harmless: false, critical: false },
      ],
    }),
    card("round", "Round 2 begins", {}),
  ],
};

export const SAMPLE_END: Partial<Frame> = {
  set: [[["combat"], null]],
  cards: [card("end", "The bout is over: Blue wins by 3 points to 1", { tone: "end", winner: "Blue" })],
};

import type { SceneView } from "../wire.ts";

export type Floor = SceneView["floor"];

/** A texture repeats after so many units of the board, which is a whole number of squares. */
export const TILE = 400;

/** A filled path or, with a width, a stroked one. */
export type Layer = [d: string, colour: string, width?: number];
/** Gives a whole number from `least` to `most`, and the same ones on every screen. */
type Dice = (least: number, most: number) => number;

function seeded(seed: number): Dice {
  let state = seed;
  return (least, most) => {
    state = (state * 48271) % 2147483647;
    return least + (state % (most - least + 1));
  };
}

const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);

/** A slab with its corners chipped. */
const slab = (x: number, y: number, width: number, height: number, chip: number) =>
  `M${x + chip} ${y}h${width - 2 * chip}l${chip} ${chip}v${height - 2 * chip}l${-chip} ${chip}` +
  `h${2 * chip - width}l${-chip} ${-chip}v${2 * chip - height}z`;

/** A shape, and again wherever it hangs over the edge of the tile and comes in on the other side. */
function wrapped(x: number, y: number, reach: number, shape: (x: number, y: number) => string): string {
  const places = (at: number) => [at - TILE, at, at + TILE].filter((each) => each > -reach && each < TILE + reach);
  return places(x)
    .flatMap((across) => places(y).map((down) => shape(across, down)))
    .join("");
}

/** So many marks, each a path that goes on from where it falls. */
function strewn(roll: Dice, count: number, reach: number, mark: () => string): string {
  const one = (d: string) => wrapped(roll(0, TILE), roll(0, TILE), reach, (x, y) => `M${x} ${y}${d}`);
  return upTo(count)
    .map(() => one(mark()))
    .join("");
}

const specks = (roll: Dice, count: number) => strewn(roll, count, 8, () => `l${roll(0, 2)} ${roll(0, 1)}.1`);
const cracks = (roll: Dice, count: number) =>
  strewn(roll, count, 50, () => `l${roll(4, 14)} ${roll(4, 14)} ${roll(-8, 4)} ${roll(6, 12)} ${roll(4, 14)} 9`);
const blotches = (roll: Dice, count: number) =>
  strewn(roll, count, 150, () => {
    const [wide, high, lean] = [roll(20, 62), roll(14, 36), roll(-14, 14)];
    return `a${wide} ${high} ${lean} 0 0 ${2 * wide} ${lean}a${wide} ${high} ${-lean} 0 0 ${-2 * wide} ${-lean}z`;
  });
const mottled = (roll: Dice, pale: string, dark: string): Layer[] =>
  [dark, pale, dark, pale].map((colour) => [blotches(roll, 6), colour]);

/** Shares the shapes out among some shades. */
function shaded(roll: Dice, shapes: string[], shades: string[]): Layer[] {
  const picks = shapes.map(() => roll(0, shades.length - 1));
  return shades.map((shade, index) => [shapes.filter((_, place) => picks[place] === index).join(""), shade]);
}

function flagstones(roll: Dice): string[] {
  return upTo(16).flatMap((square) => {
    const [x, y, split, turned] = [(square % 4) * 100, (square >> 2) * 100, roll(38, 62), roll(0, 1)];
    const [first, second] = [roll(34, 66), roll(0, 2) ? roll(34, 66) : 100];
    const parts = [
      [0, 0, split, first],
      [0, first, split, 100 - first],
      [split, 0, 100 - split, second],
      [split, second, 100 - split, 100 - second],
    ] as const;
    return parts
      .map(([left, top, width, height]) =>
        turned ? ([top, left, height, width] as const) : ([left, top, width, height] as const),
      )
      .filter(([, , width, height]) => width && height)
      .map(([left, top, width, height]) => slab(x + left + 1, y + top + 1, width - 2, height - 2, roll(2, 4)));
  });
}

/** Rows of pieces, `across` to a row, each row shifted against the last. */
function courses(roll: Dice, height: number, across: number, gap: number, chip: number): string[] {
  const length = TILE / across;
  return upTo(TILE / height).flatMap((row) => {
    const shift = ((row % 2) * length) / 2 + roll(0, length / 2 - 1);
    return upTo(across).map((piece) =>
      wrapped((shift + piece * length) % TILE, row * height, length, (x, y) =>
        slab(x, y + gap / 2, length - gap, height - gap, chip),
      ),
    );
  });
}

const squares = (size: number, shape: (x: number, y: number) => string, only = (_: number) => true) =>
  upTo((TILE / size) ** 2)
    .map((index) => [index % (TILE / size), Math.floor(index / (TILE / size))] as const)
    .filter(([column, row]) => only(column + row))
    .map(([column, row]) => shape(column * size, row * size))
    .join("");

interface Look {
  /** What shows between and under the layers. */
  colour: string;
  /** It grows or lies there, and so has a wandering edge of this colour. Other floors are built, and end squarely. */
  fringe?: string;
  layers: (roll: Dice) => Layer[];
}

/** In the order in which they are laid. All are dim, so that tokens stand out. */
export const FLOORS: Record<Floor, Look> = {
  earth: {
    colour: "#43382c",
    fringe: "#43382c80",
    layers: (roll) => [
      ...mottled(roll, "#ffe0b008", "#0000000f"),
      [specks(roll, 70), "#00000033", 3],
      [specks(roll, 26), "#6b5d4b", 5],
      [cracks(roll, 4), "#00000030", 1.5],
    ],
  },
  sand: {
    colour: "#6c5d41",
    fringe: "#6c5d4180",
    layers: (roll) => [
      ...mottled(roll, "#fff0c009", "#0000000a"),
      [strewn(roll, 22, 70, () => `q15 ${roll(-9, -4)} 30 0t${roll(18, 34)} 0`), "#00000021", 2],
      [specks(roll, 60), "#8a7a58", 2.5],
    ],
  },
  grass: {
    colour: "#2e412c",
    fringe: "#2e412c8c",
    layers: (roll) => [
      ...mottled(roll, "#c8ff8009", "#00000012"),
      [strewn(roll, 46, 20, () => `l-4-${roll(6, 9)}m8 8l1-${roll(9, 13)}m3 12l5-8`), "#46603b", 1.8],
      [strewn(roll, 34, 20, () => `l-3-${roll(5, 8)}m7 7l3-9`), "#223221", 1.8],
      [specks(roll, 6), "#a5a46c", 3.5],
    ],
  },
  snow: {
    colour: "#727e8f",
    fringe: "#727e8f80",
    layers: (roll) => [
      ...mottled(roll, "#ffffff0d", "#1020500d"),
      [strewn(roll, 14, 70, () => `q22 ${roll(-12, -5)} ${roll(36, 60)} 2`), "#ffffff1f", 2.5],
      [specks(roll, 50), "#a9b4c4", 2.5],
    ],
  },
  water: {
    colour: "#173548",
    fringe: "#6fb4c933",
    layers: (roll) => [
      ...mottled(roll, "#60d0ff08", "#00000014"),
      [strewn(roll, 26, 60, () => `q7 6 14 0q7 6 14 0${roll(0, 1) ? "q7 6 14 0" : ""}`), "#3a6b8499", 2],
    ],
  },
  plain: { colour: "#1a1f2a", layers: () => [] },
  asphalt: {
    colour: "#2a2c31",
    layers: (roll) => [
      ...mottled(roll, "#ffffff04", "#0000000f"),
      [specks(roll, 150), "#ffffff14", 2],
      [cracks(roll, 8), "#00000059", 1.8],
    ],
  },
  cobbles: {
    colour: "#2d2e33",
    layers: (roll) => shaded(roll, courses(roll, 25, 10, 3, 6), ["#37393f", "#3b3c41", "#35373d", "#3b3a3b"]),
  },
  stone: {
    colour: "#1f2229",
    layers: (roll) => [
      ...shaded(roll, flagstones(roll), ["#2c3039", "#2f333c", "#2a2e37", "#31343b"]),
      [cracks(roll, 6), "#00000038", 1.3],
      [specks(roll, 50), "#ffffff0d", 2.5],
    ],
  },
  concrete: {
    colour: "#303236",
    layers: (roll) => [
      [squares(200, (x, y) => slab(x + 1, y + 1, 198, 198, 2)), "#484a4d"],
      ...mottled(roll, "#ffffff05", "#0000000d"),
      [cracks(roll, 6), "#00000040", 1.4],
      [specks(roll, 70), "#00000026", 2.5],
    ],
  },
  tiles: {
    colour: "#282a2e",
    layers: (roll) => [
      [squares(50, (x, y) => slab(x + 1, y + 1, 48, 48, 1)), "#33383f"],
      [
        squares(
          50,
          (x, y) => slab(x + 1, y + 1, 48, 48, 1),
          (sum) => sum % 2 === 0,
        ),
        "#4c4c4b",
      ],
      [cracks(roll, 5), "#00000040", 1.3],
    ],
  },
  planks: {
    colour: "#261b13",
    layers: (roll) => [
      ...shaded(roll, courses(roll, 25, 2, 1.6, 1), ["#4d3827", "#533d2a", "#483425", "#4f3b2b"]),
      [strewn(roll, 60, 80, () => `h${roll(20, 76)}`), "#0000001f", 1.2],
      [specks(roll, 12), "#00000038", 5],
    ],
  },
  carpet: {
    colour: "#4e2229",
    layers: () => [
      [squares(50, (x, y) => `M${x + 25} ${y}l25 25-25 25-25-25z`), "#c9974f29", 1.6],
      [squares(50, (x, y) => `M${x + 25} ${y + 18}l7 7-7 7-7-7z`), "#c9974f33"],
    ],
  },
};

const drawn = new Map<Floor, Layer[]>();

export function layersOf(floor: Floor): Layer[] {
  const layers = drawn.get(floor) ?? FLOORS[floor].layers(seeded(20_011));
  drawn.set(floor, layers);
  return layers;
}

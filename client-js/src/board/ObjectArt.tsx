import type { JSX } from "preact";

const INK = "#16110c";
const WOOD = "#8a6238";
const PALE_WOOD = "#a67b48";
const DARK_WOOD = "#5b3f24";
const IRON = "#3a3d44";
const GLASS = "#22303c";

const shape = (d: string, fill: string) => <path d={d} fill={fill} stroke={INK} stroke-width={1.5} />;
const patch = (d: string, fill: string) => <path d={d} fill={fill} />;
const lines = (d: string, stroke = "#00000059", width = 1.2) => (
  <path d={d} fill="none" stroke={stroke} stroke-width={width} />
);
const disc = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
const box = (x: number, y: number, width: number, height: number, r = 0) =>
  `M${x + r} ${y}h${width - 2 * r}q${r} 0 ${r} ${r}v${height - 2 * r}q0 ${r} ${-r} ${r}` +
  `h${2 * r - width}q${-r} 0 ${-r} ${-r}v${2 * r - height}q0 ${-r} ${r} ${-r}z`;

/** A round shape with a scalloped edge. */
function foliage(x: number, y: number, r: number, lobes: number): string {
  const at = (lobe: number) => {
    const [angle, reach] = [(2 * Math.PI * lobe) / lobes + r, r * (1 + 0.09 * Math.sin((lobe % lobes) * 2.4))];
    return `${(x + reach * Math.cos(angle)).toFixed(1)} ${(y + reach * Math.sin(angle)).toFixed(1)}`;
  };
  const bulge = (3.7 * r) / lobes;
  return `M${at(0)}${Array.from({ length: lobes }, (_, lobe) => `A${bulge} ${bulge} 0 0 1 ${at(lobe + 1)}`).join("")}z`;
}

const ROCK = "M-33-12l13-19 25-4 22 12 9 24-10 24-25 9-26-9-10-17z";
const HULL = "M-40-13q22-7 47-5q21 3 34 18q-13 15-34 18q-25 2-47-5z";
const sacks = (y: number, xs: number[], length: number) => xs.map((x) => box(x, y, length, 17, 7)).join("");

/** Each is its outline, which casts the shadow, and then what is drawn. A cell is 84 across, with 0 at its middle. */
const DRAWINGS: Record<string, [outline: string, ...parts: JSX.Element[]]> = {
  crate: [
    box(-30, -30, 60, 60),
    shape(box(-30, -30, 60, 60, 1), PALE_WOOD),
    shape(box(-22, -22, 44, 44), WOOD),
    lines("M-11-22v44M0-22v44M11-22v44"),
    shape("M-22 15L15-22h7v7L-15 22h-7z", PALE_WOOD),
    lines("M-26-26h.1M26-26h.1M-26 26h.1M26 26h.1", IRON, 3),
  ],
  barrel: [
    disc(0, 0, 27),
    shape(disc(0, 0, 27), DARK_WOOD),
    shape(disc(0, 0, 23), "#6d717a"),
    shape(disc(0, 0, 19.5), WOOD),
    lines("M-10-16v32M0-19v38M10-16v32"),
    patch(disc(5, 8, 3), INK),
  ],
  table: [
    box(-41, -27, 82, 54, 4),
    shape(box(-41, -27, 82, 54, 4), WOOD),
    lines("M-41-13h82M-41 0h82M-41 14h82"),
    shape(disc(-17, 3, 10), "#c9c2b0"),
    lines(disc(-17, 3, 6), "#00000033"),
    shape(disc(14, -11, 5), "#9aa0a8"),
    shape(disc(24, 11, 5), "#9aa0a8"),
    patch(disc(14, -11, 2.6) + disc(24, 11, 2.6), "#6b4112"),
  ],
  chair: [
    box(-19, -21, 38, 40, 5),
    shape(box(-17, -15, 34, 34, 5), WOOD),
    lines("M-6-12v29M6-12v29"),
    shape("M-20-11v-7q20-11 40 0v7q-20-9-40 0z", DARK_WOOD),
  ],
  sandbags: [
    box(-42, -21, 84, 42, 8),
    shape(sacks(-21, [-42, -14, 14], 28) + sacks(4, [-42, -14, 14], 28), "#85785a"),
    shape(sacks(-9, [-40, -13, 14], 27), "#a39470"),
    lines("M-34-1h14M-7-1H7M20-1h14", "#00000030"),
  ],
  wall: [
    box(-42, -15, 84, 30),
    shape(box(-42, -15, 84, 30), "#7c5245"),
    patch("M-42-14h27v14h-27zM0 0h28v14H0z", "#ffffff14"),
    lines("M-42 0h84M-14-15V0M14-15V0M-28 0v15M0 0v15M28 0v15", "#2a1d19", 1.8),
  ],
  barrier: [
    box(-42, -6, 84, 12),
    shape(box(-34, -17, 9, 34, 2) + box(25, -17, 9, 34, 2), IRON),
    shape(box(-42, -6, 84, 12), "#d9d5ca"),
    patch("M-36-5h14l-5 10h-14zM-8-5H6L1 5h-14zM20-5h14l-5 10H15z", "#b93a32"),
  ],
  pillar: [
    box(-31, -31, 62, 62, 3),
    shape(box(-31, -31, 62, 62, 3), "#5d606a"),
    shape(disc(0, 0, 27), "#7d808a"),
    shape(foliage(0, 0, 19, 14), "#9a9ca4"),
    lines("M-13-4a14 14 0 0 1 10-9", "#ffffff59", 2.5),
  ],
  car: [
    box(-40, -19, 80, 38, 10),
    patch(box(-30, -21, 14, 42, 2) + box(16, -21, 14, 42, 2), "#0d0e11"),
    shape(box(-40, -18.5, 80, 37, 10), "#6b4a41"),
    patch("M-28-13q-4 13 0 26l41 2q9-15 0-30z", GLASS),
    patch(box(-21, -13, 28, 26, 4), "#805a4e"),
    lines("M21-10l15 2M21 10l15-2M11-9l5 6-3 5", "#ffffff2e", 0.8),
    patch(box(36, -14, 3, 7, 1) + box(36, 7, 3, 7, 1), "#e8dca8"),
  ],
  truck: [
    box(-41, -19, 82, 38, 3),
    patch([-34, -21, 22].map((x) => box(x, -21, 11, 42, 2)).join(""), "#0d0e11"),
    <path key="cab" d={box(10, -15.5, 31, 31, 5)} fill="#4d5839" stroke={INK} stroke-width={0.8} />,
    patch("M23-13l5 1q2 12 0 24l-5 1z", GLASS),
    patch(box(12, -13, 11, 26, 2), "#5c6945"),
    <path key="tilt" d={box(-41, -19, 50, 38, 2)} fill="#66704b" stroke={INK} stroke-width={0.8} />,
    patch("M-40.5 6H8.5v12.5h-49z", "#00000024"),
    lines("M-31-19v38M-21-19v38M-11-19v38M-1-19v38M31-6h8M31 0h8M31 6h8", "#00000047", 0.8),
    patch(box(39, -13, 2, 4, 1) + box(39, 9, 2, 4, 1), "#e8dca8"),
  ],
  cart: [
    box(-38, -22, 54, 44),
    shape(box(-25, -30, 30, 6, 2) + box(-25, 24, 30, 6, 2), IRON),
    shape(box(12, -13, 29, 3.5, 1) + box(12, 9.5, 29, 3.5, 1), DARK_WOOD),
    shape(box(-38, -22, 54, 44, 1), DARK_WOOD),
    patch(box(-34, -18, 46, 36), WOOD),
    lines("M-34-9h46M-34 0h46M-34 9h46", "#00000059", 0.8),
    shape(box(-31, -15, 19, 13, 5) + box(-28, 0, 19, 13, 5), "#b3a37c"),
  ],
  tree: [
    foliage(0, 0, 42, 11),
    <path key="crown" d={foliage(0, 0, 42, 11)} fill="#27492b" stroke="#101d12" stroke-width={1.5} />,
    patch(foliage(-3, -4, 31, 9), "#335c33"),
    patch(foliage(-7, -9, 18, 7), "#42703b"),
    patch(foliage(17, 12, 9, 6) + foliage(-10, -13, 7, 5), "#53824580"),
  ],
  bush: [
    foliage(0, 0, 27, 9),
    <path key="leaves" d={foliage(0, 0, 27, 9)} fill="#3a5a30" stroke="#101d12" stroke-width={1.5} />,
    patch(foliage(-4, -5, 16, 7) + foliage(11, 10, 8, 5), "#4d733b"),
    lines("M-12 8h.1M6-14h.1M16 0h.1M-14-8h.1M0 17h.1", "#b8564e", 3.5),
  ],
  boulder: [
    ROCK,
    shape(ROCK, "#565a62"),
    patch("M-32-12l12-18 25-4 21 12-12 20-22 12z", "#72767e"),
    patch("M-18-14l12-10 17 4-5 14-13 5z", "#858990"),
    lines("M14-2l12 26M-8 10l-3 19", "#00000047"),
  ],
  campfire: [
    disc(0, 0, 24),
    patch(disc(0, 0, 62), "#ff9a3c14"),
    patch(disc(0, 0, 44), "#ff9a3c1f"),
    shape(foliage(0, 0, 24, 10), "#666971"),
    patch(disc(0, 0, 19), "#1c1512"),
    lines("M-14-10l28 20M-13 12l26-23", DARK_WOOD, 6),
    patch("M0-17l5 8 9-2-3 9 6 7-10 2-2 9-7-7-10 3 2-10-6-7 10-1z", "#ee7a2c"),
    patch(foliage(0, 0, 6, 5), "#ffd772"),
  ],
  bed: [
    box(-40, -24, 80, 48, 3),
    shape(box(-40, -24, 80, 48, 3), DARK_WOOD),
    patch(box(-36, -20, 72, 40, 3), "#b5ae9c"),
    shape(box(-33, -14, 16, 28, 5), "#d5cfbf"),
    shape(box(-12, -22, 49, 44, 3), "#4a5c72"),
    patch(box(-11, -21, 9, 42), "#ffffff24"),
  ],
  chest: [
    box(-28, -19, 56, 38, 3),
    shape(box(-28, -19, 56, 38, 3), WOOD),
    lines("M-28-7h56M-28 6h56"),
    shape(box(-21, -20, 7, 40) + box(14, -20, 7, 40), "#6d717a"),
    shape(box(-5, 12, 10, 10, 2), "#d4a944"),
  ],
  sailboat: [
    HULL,
    <path key="hull" d={HULL} fill={DARK_WOOD} stroke={INK} stroke-width={0.7} />,
    patch("M-37-11q20-6 44-4q18 3 29 15q-11 12-29 15q-24 2-44-4z", WOOD),
    lines("M-37-6H26M-37 0h72M-37 6H26", "#00000047", 0.5),
    patch(box(-27, -13, 6, 26) + box(-8, -15, 6, 30) + box(12, -13, 6, 26), PALE_WOOD),
    lines("M-34 7L-2 11M-33-9L0-7", "#d6c49a", 1.4),
  ],
  sarcophagus: [
    box(-40, -23, 80, 46, 3),
    shape(box(-40, -23, 80, 46, 3), "#62656e"),
    shape("M-35-10l14-8 56 6v24l-56 6-14-8z", "#898c94"),
    lines(`${disc(-23, 0, 6)}M-12 0h40M-4-8V8`, "#00000059", 2),
  ],
};

export interface ObjectArtProps {
  icon: string;
  /** It lies down the board, and not across it. */
  upright: boolean;
  /** For an icon that has no drawing. */
  otherwise: JSX.Element;
}

/** An object as it looks from above. */
export function ObjectArt({ icon, upright, otherwise }: ObjectArtProps) {
  const drawing = Object.hasOwn(DRAWINGS, icon) && DRAWINGS[icon];
  if (!drawing) return otherwise;
  const [outline, ...parts] = drawing;
  const turn = upright ? "rotate(90)" : "";
  return (
    <g class="object-art" data-drawing={icon}>
      <path d={outline} fill="#00000061" transform={`translate(3 4) ${turn}`} />
      <g transform={turn}>{parts}</g>
    </g>
  );
}

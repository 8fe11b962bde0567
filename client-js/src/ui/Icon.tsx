import {
  ArrowDownToLine,
  ArrowLeftToLine,
  ArrowRightToLine,
  ArrowUpFromLine,
  Bandage,
  Bed,
  BicepsFlexed,
  BoneFracture,
  Brain,
  Check,
  ChevronsRight,
  CircleDot,
  CloudFog,
  Crosshair,
  createLucideIcon,
  Dices,
  Eclipse,
  EyeOff,
  FaceAngry,
  FaceSlightlyFrowning,
  Flag,
  FlagTriangleRight,
  Flame,
  FlaskRound,
  Footprints,
  Gavel,
  Ghost,
  Hand,
  HandFist,
  HandGrab,
  HeartCrack,
  HeartPulse,
  Hourglass,
  Info,
  Link,
  type LucideIcon,
  Moon,
  PackageX,
  PersonStanding,
  Play,
  PocketKnife,
  Rabbit,
  Redo,
  RefreshCw,
  Reply,
  Scale,
  Shield,
  ShieldPlus,
  SkipForward,
  Skull,
  Snail,
  Snowflake,
  Sparkles,
  Sun,
  Sword,
  Swords,
  Target,
  Unlink,
  WandSparkles,
  Wind,
  X,
  Zap,
} from "lucide-preact";
import { outlineOf } from "./outlines.ts";

type Point = [x: number, y: number];

/** A stick figure in lucide's manner, for the postures and blows that it has no icon for. */
const figure = (name: string, [cx, cy]: Point, d: string) =>
  createLucideIcon(name, [
    ["circle", { cx, cy, r: 2, key: "head" }],
    ["path", { d, key: "body" }],
  ]);

const Kick = figure("kick", [5, 5], "M7 9l4 5-1 8M11 14l11-6M7 9l5-2M7 9l-4 4");
const Kneel = figure("kneel", [11, 4], "M11 8v7h6v6M11 15l-1 6H4M11 10l5 1");
const Lie = figure("lie", [4, 14], "M9 15h5l4-3 4 4M2 20h20");
const Flee = figure("flee", [15, 4], "M13 8l-3 6 4 3-1 5M10 14l-2 4H3M13 8l3 4h4M13 8H9l-3 3");
const Strangle = figure("strangle", [12, 5], "M12 9v4M6 21v-2a6 6 0 0 1 12 0v2M2 7l3 4h4M22 7l-3 4h-4");

const sack = (x: number, y: number) => `M${x + 3} ${y}h4a3 3 0 0 1 0 6h-4a3 3 0 0 1 0-6`;
const Sandbags = createLucideIcon("sandbags", [["path", { d: sack(2, 13) + sack(12, 13) + sack(7, 7), key: "sacks" }]]);

const VOCABULARY: Record<string, LucideIcon> = {
  punch: HandFist,
  kick: Kick,
  headbutt: Brain,
  grab: HandGrab,
  escape: Unlink,
  crush: BicepsFlexed,
  drag: ArrowLeftToLine,
  release: Hand,
  throw: Redo,
  charge: ChevronsRight,
  blade: PocketKnife,
  sword: Sword,
  shoot: Crosshair,
  spray: Sparkles,
  hurl: Redo,
  push: ArrowRightToLine,
  shield: Shield,
  dodge: Wind,
  retreat: ArrowLeftToLine,
  counter: Reply,
  close: ArrowRightToLine,
  move: Footprints,
  stand: PersonStanding,
  kneel: Kneel,
  lie: Lie,
  flee: Flee,
  pass: SkipForward,
  delay: Hourglass,
  yield: Flag,
  pickup: ArrowUpFromLine,
  aim: Target,
  reload: RefreshCw,
  aid: Bandage,
  heal: HeartPulse,
  harm: HeartCrack,
  stun: Sparkles,
  surprise: Zap,
  hold: Link,
  prone: Lie,
  out: Moon,
  dead: Skull,
  dice: Dices,
  turn: Play,
  flag: Flag,
  gavel: Gavel,
  sick: FaceSlightlyFrowning,
  rage: FaceAngry,
  fear: Ghost,
  limb: BoneFracture,
  balance: Scale,
  info: Info,
  check: Check,
  cross: X,
  hidden: EyeOff,
  sandbags: Sandbags,
  bless: Sun,
  curse: Eclipse,
  sleep: Moon,
  poison: FlaskRound,
  fire: Flame,
  smoke: CloudFog,
  bolt: WandSparkles,
  lightning: Zap,
  ice: Snowflake,
  haste: Rabbit,
  slow: Snail,
  ward: ShieldPlus,
  blind: EyeOff,
  morale: FlagTriangleRight,
  rest: Bed,
  broken: PackageX,
  draw: Swords,
  drop: ArrowDownToLine,
  strangle: Strangle,
  skull: Skull,
};

/** The words of the vocabulary that are drawn as an icon of art.json with another name. */
const PICTURED: Record<string, string> = {
  axe: "battle-axe",
  bow: "pocket-bow",
  club: "wood-club",
  spear: "spear-hook",
  dagger: "plain-dagger",
  staff: "wizard-staff",
  pistol: "pistol-gun",
  rifle: "ak47",
  shotgun: "sawed-off-shotgun",
  grenade: "stick-grenade",
  bottle: "broken-bottle",
  claw: "claw-slashes",
  bite: "fangs",
  horse: "horse-head",
  web: "cobweb",
  blast: "spiky-explosion",
  chair: "wooden-chair",
  crate: "wooden-crate",
  wall: "brick-wall",
  pillar: "ionic-column",
  car: "city-car",
  cart: "old-wagon",
  tree: "oak",
  bush: "berry-bush",
  boulder: "rock",
};

/** A name from the server's vocabulary or from art.json, or a lucide icon. */
export type IconSource = string | LucideIcon;

interface Props {
  icon: IconSource;
  size?: number;
  /** Inside an SVG: where its centre goes. */
  at?: Point;
}

export function Icon({ icon, size = 16, at }: Props) {
  const frame = { class: "icon", ...(at && { x: at[0] - size / 2, y: at[1] - size / 2 }) };
  const line = (Drawing: LucideIcon) => <Drawing size={size} {...frame} aria-hidden="true" />;
  if (typeof icon !== "string") return line(icon);
  if (Object.hasOwn(VOCABULARY, icon)) return line(VOCABULARY[icon] as LucideIcon);
  const outline = outlineOf(Object.hasOwn(PICTURED, icon) ? (PICTURED[icon] as string) : icon).value;
  if (outline === null) return line(CircleDot);
  return (
    <svg width={size} height={size} viewBox="0 0 512 512" data-art={icon} {...frame} aria-hidden="true">
      {outline && <path d={outline} fill="currentColor" stroke="none" />}
    </svg>
  );
}

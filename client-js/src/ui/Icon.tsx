import rifle from "game-icon:ak47";
import claw from "game-icon:claw-slashes";
import web from "game-icon:cobweb";
import crossbow from "game-icon:crossbow";
import dart from "game-icon:dart";
import bite from "game-icon:fangs";
import hoof from "game-icon:hoof";
import horse from "game-icon:horse-head";
import pillar from "game-icon:ionic-column";
import cart from "game-icon:old-wagon";
import pistol from "game-icon:pistol-gun";
import dagger from "game-icon:plain-dagger";
import shotgun from "game-icon:sawed-off-shotgun";
import sling from "game-icon:sling";
import spear from "game-icon:spear-hook";
import blast from "game-icon:spiky-explosion";
import table from "game-icon:table";
import staff from "game-icon:wizard-staff";
import club from "game-icon:wood-club";
import crate from "game-icon:wooden-crate";
import {
  Armchair,
  ArrowDownToLine,
  ArrowLeftToLine,
  ArrowRightToLine,
  ArrowUpFromLine,
  Axe,
  Bandage,
  Barrel,
  Bed,
  BicepsFlexed,
  Bomb,
  BoneFracture,
  BottleWine,
  BowArrow,
  Brain,
  BrickWall,
  Car,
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
  PawPrint,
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
  Shrub,
  SkipForward,
  Skull,
  Snail,
  Snowflake,
  Sparkles,
  Stone,
  Sun,
  Sword,
  Swords,
  Target,
  TreeDeciduous,
  Truck,
  Unlink,
  WandSparkles,
  Wind,
  X,
  Zap,
} from "lucide-preact";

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

/** A filled shape from game-icons.net, in the frame of a lucide icon. */
const filled = (d: string) =>
  createLucideIcon("game-icon", [
    ["path", { d, fill: "currentColor", stroke: "none", transform: `scale(${24 / 512})`, key: "shape" }],
  ]);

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
  axe: Axe,
  bow: BowArrow,
  bottle: BottleWine,
  chair: Armchair,
  barrel: Barrel,
  sandbags: Sandbags,
  wall: BrickWall,
  car: Car,
  truck: Truck,
  tree: TreeDeciduous,
  boulder: Stone,
  bush: Shrub,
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
  paw: PawPrint,
  skull: Skull,
  club: filled(club),
  spear: filled(spear),
  dagger: filled(dagger),
  crossbow: filled(crossbow),
  sling: filled(sling),
  dart: filled(dart),
  staff: filled(staff),
  pistol: filled(pistol),
  rifle: filled(rifle),
  shotgun: filled(shotgun),
  grenade: Bomb,
  claw: filled(claw),
  bite: filled(bite),
  hoof: filled(hoof),
  table: filled(table),
  crate: filled(crate),
  cart: filled(cart),
  pillar: filled(pillar),
  web: filled(web),
  horse: filled(horse),
  blast: filled(blast),
};

/** What a GM may pick for a power, an effect or a prop, with like things together. */
export const PICKABLE_ICONS: readonly string[] = `
  bolt blast fire smoke lightning ice web poison bless curse ward haste slow sleep blind stun fear rage sick hold
  heal aid morale shield aim skull punch kick strangle claw bite hoof paw horse
  sword dagger blade axe club spear staff bow crossbow sling dart pistol rifle shotgun shoot spray grenade
  bottle chair table crate barrel sandbags wall pillar car truck cart tree bush boulder`
  .trim()
  .split(/\s+/);

const drawingOf = (name: string) => (Object.hasOwn(VOCABULARY, name) && VOCABULARY[name]) || CircleDot;

/** A name from the server's vocabulary, or a lucide icon. */
export type IconSource = string | LucideIcon;

interface Props {
  icon: IconSource;
  size?: number;
  /** Inside an SVG: where its centre goes. */
  at?: Point;
}

export function Icon({ icon, size = 16, at }: Props) {
  const Drawing = typeof icon === "string" ? drawingOf(icon) : icon;
  const place = at && { x: at[0] - size / 2, y: at[1] - size / 2 };
  return <Drawing size={size} class="icon" aria-hidden="true" {...place} />;
}

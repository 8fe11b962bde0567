// The oldest browsers that the page must work in. OBS 30 has Chromium 103. docs/hosting.md names them too.
export const OLDEST = { chrome: 103, firefox: 128, safari: 16 };

export const target = ["es2022", ...Object.entries(OLDEST).map(([name, version]) => name + version)];

const DYNAMIC_HEIGHT = /(?<=\d)[dsl]vh\b/g;
const COLOUR = String.raw`(?:[^\s,()]+(?:\((?:[^()]|\([^()]*\))*\))?)`;
const MIX = new RegExp(String.raw`color-mix\(in \w+, ?(${COLOUR}) ?([\d.]+)%, ?(${COLOUR})\)`, "g");

/**
 * What esbuild cannot lower, in its flat output. A rule with `dvh` or `color-mix` is followed by a copy for a browser
 * that has neither, in which `dvh` is `vh` and a mix is the colour that it has more of.
 */
export function withFallbacks(css) {
  return css.replace(/[^{};]+\{[^{}]*\}/g, (rule) => {
    const plain = rule
      .replace(DYNAMIC_HEIGHT, "vh")
      .replace(MIX, (_, first, share, second) => (share >= 50 ? first : second));
    if (plain.includes("color-mix(")) throw new Error(`Write color-mix(in srgb, COLOUR N%, COLOUR) in ${rule}`);
    return plain === rule ? rule : `${rule}@supports not (color:color-mix(in srgb,red,red)){${plain}}`;
  });
}

// Fails if the sources use something that one of the oldest browsers lacks, going by MDN's tables.
import { readdir, readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { OLDEST } from "./browsers.mjs";

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const folder = resolve(process.argv[2] ?? fileURLToPath(new URL("src", import.meta.url)));

/** The build lowers these, or `ui/arrays.ts` supplies them. */
const PROVIDED = ["color-mix", "dvh", "svh", "lvh", "toSorted", "toReversed", "toSpliced"];
/** A browser that lacks one of these passes over it, and the page is only plainer. */
const HARMLESS =
  /^(-webkit-.*|-moz-.*|overflow-anchor|text-wrap.*|scrollbar-.*|user-invalid|hyphens|content-visibility|overscroll-.*|mask.*|user-select)$/;
/** Chromium has these from 105, so they may shape what people play on, but not what OBS puts on air. */
const OFF_AIR = ["has", "container", "container-type", "container-name"];
const ON_AIR = /^(ui|board|screens[\\/](overlay|display))[\\/]/;

/** The first of the oldest browsers to lack a feature, if any. esbuild adds the prefixes. */
function lacking({ __compat: feature }) {
  const since = (browser) =>
    [feature?.support[browser] ?? { version_added: "0" }]
      .flat()
      .filter(({ version_added, flags }) => version_added && !flags)
      .map(({ version_added }) => Number.parseFloat(version_added.replace("≤", "")));
  return Object.keys(OLDEST).find((browser) => !since(browser).some((version) => version <= OLDEST[browser]));
}

/** A name is too new if everything of that name is. Without types, `a.play()` could be any `play`. */
function tooNew(features) {
  const verdicts = features.filter(([, feature]) => feature.__compat).map(([name, each]) => [name, lacking(each)]);
  const old = new Set(verdicts.filter(([, browser]) => !browser).map(([name]) => name));
  return new Map(verdicts.filter(([name]) => !old.has(name)));
}

const entries = (group) => Object.entries(group).map(([name, each]) => [name.replace(/_static$/, ""), each]);
const members = (group) => Object.values(group).flatMap(entries);
const owned = (group) =>
  entries(group).flatMap(([owner, all]) => entries(all).map(([name, each]) => [`${owner}.${name}`, each]));
const unit = (names, feature) => names.split(" ").map((name) => [name, feature]);
const { length } = css.types;

const SEARCHES = {
  css: [
    [/^\s*([a-z][a-z-]*): /gm, tooNew(entries(css.properties))],
    [/[^\s:]::?([a-z-]+)|(?:^|\s)::?([a-z-]+)/gm, tooNew(entries(css.selectors))],
    [/@([a-z-]+)/g, tooNew(entries(css["at-rules"]))],
    [/(?<![:\w-])([a-z-]+)\(/g, tooNew([...entries(css.types), ...members(css.types)])],
    [
      /\d([a-z]+)\b/g,
      tooNew([
        ...entries(length),
        ...unit("dvw svw lvw dvmin dvmax", length.viewport_percentage_units_dynamic),
        ...unit("cqw cqh cqi cqb cqmin cqmax", length.container_query_length_units),
      ]),
    ],
  ],
  ts: [
    // A method of one word is too often one of ours.
    [/\.([a-z]+[A-Z]\w*)\(/g, tooNew([...members(api), ...members(javascript.builtins)])],
    [/\b([A-Z]\w+\.\w+)/g, tooNew([...owned(api), ...owned(javascript.builtins)])],
    [/\bnew ([A-Z]\w+)\(/g, tooNew(entries(api))],
  ],
};

const files = (await readdir(folder, { recursive: true })).filter((file) => /\.(css|tsx?)$/.test(file)).sort();
const texts = await Promise.all(files.map((file) => readFile(join(folder, file), "utf8")));
const ours = new Set(
  texts.flatMap((text) => [...text.matchAll(/(?:class |^ +(?:private |async )*)(\w+)[ (]/gm)].map(([, name]) => name)),
);

for (const [index, file] of files.entries()) {
  const kind = file.endsWith(".css") ? "css" : "ts";
  const lines = texts[index].split("\n");
  for (const [search, browsers] of SEARCHES[kind]) {
    for (const found of texts[index].matchAll(search)) {
      const name = found[1] ?? found[2];
      const browser = browsers.get(name);
      if (!browser || PROVIDED.includes(name) || HARMLESS.test(name)) continue;
      if (kind === "ts" ? ours.has(name) : OFF_AIR.includes(name) && !ON_AIR.test(file)) continue;
      const line = texts[index].slice(0, found.index + found[0].length).split("\n").length;
      if (`${lines[line - 2]}${lines[line - 1]}`.includes("where-supported")) continue;
      console.error(
        `${file}:${line}: ${browser} ${OLDEST[browser]} lacks ${name}. Do without it, or allow for its absence and say so in a comment with "where-supported".`,
      );
      process.exitCode = 1;
    }
  }
}

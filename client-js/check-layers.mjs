// Fails if a folder of src/ imports from one that is not in a lower layer. Biome forbids circles among files.
import { readdir, readFile } from "node:fs/promises";
import { posix, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const within = (parent, names) => names.split(" ").map((name) => `${parent}/${name}`);

/** Lowest first. The folders of one layer know nothing of each other. */
const LAYERS = [
  ["wire.ts"],
  ["ui"],
  // The board is handed what it draws, so it knows neither the socket nor the store.
  ["board", "net"],
  ["store"],
  within("features", "forms hints uploads"),
  within("features", "gear grid links"),
  within("features", "display reference requests rulings seats tokens"),
  within("features", "blows characters odds settings simulator tools turns"),
  within("features", "actions imports log prompts table-board"),
  within("features", "broadcast replays review roster"),
  within("features", "scenes"),
  within("screens", "display host join overlay table"),
  ["App.tsx"],
  ["main.tsx"],
];

const source = resolve(process.argv[2] ?? fileURLToPath(new URL("src", import.meta.url)));
const folderOf = (file) => /^(?:features\/|screens\/)?[^/]+/.exec(file)[0];
const layerOf = (folder) => LAYERS.findIndex((layer) => layer.includes(folder));

function* faultsOf(file, text) {
  const own = folderOf(file);
  if (layerOf(own) < 0) return yield `${own} is in no layer`;
  for (const [, path] of text.matchAll(/(?:from |import |import\()"(\.[^"]+)"/g)) {
    const other = folderOf(posix.join(posix.dirname(file), path));
    if (other !== own && layerOf(other) >= layerOf(own)) yield `${own} may not import ${other}`;
  }
}

for (const file of (await readdir(source, { recursive: true })).filter((name) => /\.tsx?$/.test(name)).sort()) {
  for (const fault of faultsOf(file.replaceAll("\\", "/"), await readFile(resolve(source, file), "utf8"))) {
    console.error(`${file}: ${fault}. See LAYERS in check-layers.mjs.`);
    process.exitCode = 1;
  }
}

// Bundles the client into the folder that the server serves, or into FRACAS_STATIC.
import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { target, withFallbacks } from "./browsers.mjs";

const here = fileURLToPath(new URL(".", import.meta.url));
const folder = resolve(process.env.FRACAS_STATIC || join(here, "../server/fracas_server/static"));

/** A running server may read the file at any moment, so it must never see half of one. */
async function publish(name, contents) {
  const draft = join(folder, `.${basename(name)}.${process.pid}`);
  await writeFile(draft, contents);
  await rename(draft, join(folder, name));
}

/** The outlines of the icons that src/ui/art.json picks from game-icons.net. The server hands them out by name. */
async function pickedArt() {
  const read = async (path) => JSON.parse(await readFile(join(here, path), "utf8"));
  const { icons } = await read("node_modules/@iconify-json/game-icons/icons.json").catch(() => {
    throw new Error("The icons are not installed. Run: npm --prefix client-js ci");
  });
  const shelves = Object.values(await read("src/ui/art.json"));
  const names = shelves.flat().flatMap((line) => line.split(" "));
  const outlines = names.map((name) => {
    const outline = icons[name]?.body.match(/^<path fill="currentColor" d="([^"]+)"\/>$/)?.[1];
    if (!outline) throw new Error(`src/ui/art.json: no one-path icon is called ${name}`);
    return [name, outline];
  });
  return JSON.stringify(Object.fromEntries(outlines));
}

/**
 * Makes each lazily loaded part import the whole app. Otherwise esbuild cuts the app into a file for every set of parts
 * that share some of it, and the first load is dozens of requests.
 */
const oneCore = {
  name: "one-core",
  setup(bundler) {
    bundler.onResolve({ filter: /\.tsx?$/ }, ({ kind, path, resolveDir }) =>
      kind === "dynamic-import" ? { path: relative(here, join(resolveDir, path)), namespace: "part" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "part" }, ({ path }) => ({
      contents: `import "./src/App.tsx"; export * from ${JSON.stringify(join(here, path))};`,
      resolveDir: here,
    }));
  },
};

const bundle = await build({
  absWorkingDir: here,
  entryPoints: { app: "src/main.tsx" },
  outdir: folder,
  bundle: true,
  splitting: true,
  chunkNames: "parts/[name]-[hash]",
  minify: true,
  format: "esm",
  target,
  inject: ["src/ui/arrays.ts"],
  loader: { ".svg": "dataurl", ".png": "dataurl", ".woff2": "dataurl" },
  plugins: [oneCore],
  write: false,
}).catch((failure) => {
  // esbuild has already printed the errors that it found in the sources.
  if (failure.errors) process.exit(1);
  throw failure;
});

const parts = join(folder, "parts");
// app.css already holds the styles of every part.
const files = bundle.outputFiles.filter(({ path }) => dirname(path) !== parts || !path.endsWith(".css"));
await mkdir(parts, { recursive: true });
for (const { path, text } of files.reverse()) {
  await publish(relative(folder, path), path.endsWith(".css") ? withFallbacks(text) : text);
}
for (const name of await readdir(parts)) {
  if (!files.some(({ path }) => basename(path) === name)) await rm(join(parts, name), { force: true });
}
await publish("art.json", await pickedArt());
for (const name of ["icon.svg", "icon-192.png", "icon-512.png", "manifest.webmanifest", "index.html"])
  await publish(name, await readFile(join(here, "src", name)));

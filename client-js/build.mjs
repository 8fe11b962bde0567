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

/** `import club from "game-icon:wood-club"` is that icon's outline, so only the few that are used are bundled. */
const gameIcons = {
  name: "game-icons",
  async setup(bundler) {
    const { icons } = JSON.parse(
      await readFile(join(here, "node_modules/@iconify-json/game-icons/icons.json"), "utf8").catch(() => {
        throw new Error("The icons are not installed. Run: npm --prefix client-js ci");
      }),
    );
    bundler.onResolve({ filter: /^game-icon:/ }, ({ path }) => ({ path: path.split(":")[1], namespace: "game-icon" }));
    bundler.onLoad({ filter: /./, namespace: "game-icon" }, ({ path }) => {
      const outline = icons[path]?.body.match(/^<path fill="currentColor" d="([^"]+)"\/>$/)?.[1];
      return outline
        ? { contents: outline, loader: "text" }
        : { errors: [{ text: `No one-path icon is called ${path}` }] };
    });
  },
};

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
  plugins: [gameIcons, oneCore],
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
for (const name of ["icon.svg", "icon-192.png", "icon-512.png", "manifest.webmanifest", "index.html"])
  await publish(name, await readFile(join(here, "src", name)));

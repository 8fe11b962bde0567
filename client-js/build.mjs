// Bundles the client into the folder that the server serves, or into FRACAS_STATIC.
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = fileURLToPath(new URL(".", import.meta.url));
const folder = resolve(process.env.FRACAS_STATIC || join(here, "../server/fracas_server/static"));

/** A running server may read the file at any moment, so it must never see half of one. */
async function publish(name, contents) {
  const draft = join(folder, `.${name}.${process.pid}`);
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

const bundle = await build({
  absWorkingDir: here,
  entryPoints: { app: "src/main.tsx" },
  outdir: folder,
  bundle: true,
  minify: true,
  format: "esm",
  target: ["es2022", "chrome111", "firefox115", "safari16"],
  loader: { ".svg": "dataurl", ".png": "dataurl", ".woff2": "dataurl" },
  plugins: [gameIcons],
  write: false,
}).catch((failure) => {
  // esbuild has already printed the errors that it found in the sources.
  if (failure.errors) process.exit(1);
  throw failure;
});

await mkdir(folder, { recursive: true });
for (const file of bundle.outputFiles) await publish(basename(file.path), file.contents);
for (const name of ["icon.svg", "index.html"]) await publish(name, await readFile(join(here, "src", name)));

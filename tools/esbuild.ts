import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { type BuildOptions, build, type Plugin } from "esbuild";

/** The npm packages that went into any bundle so far. */
export const bundledPackages = new Set<string>();

let gzipped: Buffer | undefined;

export function gzippedWasm(): Buffer {
  gzipped ??= gzipSync(readFileSync("dist/seqlens.wasm"), { level: 9 });
  return gzipped;
}

/** Makes up the modules that wasm/js/bundled.d.ts and www/styles/text.d.ts declare. */
const madeUpModules: Plugin = {
  name: "made-up-modules",
  setup(bundler) {
    bundler.onResolve({ filter: /^go:wasm_exec$/ }, () => ({ namespace: "go", path: "wasm_exec.js" }));
    bundler.onLoad({ filter: /./, namespace: "go" }, ({ path }) => ({
      contents: readFileSync(join(go("env", "GOROOT"), "lib/wasm", path)),
    }));

    bundler.onResolve({ filter: /^script:/ }, ({ path, resolveDir }) => ({
      namespace: "script",
      path: relativeToRoot(resolve(resolveDir, path.slice("script:".length))),
    }));
    bundler.onLoad({ filter: /./, namespace: "script" }, async ({ path }) => ({
      loader: "text",
      contents: await bundleToText({ entryPoints: [path], external: ["node:*"] }),
    }));

    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { outputFiles } = await build({ entryPoints: [path], bundle: true, minify: true, write: false });
      return { loader: "text", contents: outputFiles[0]?.text ?? "" };
    });

    bundler.onResolve({ filter: /^packed:wasm$/ }, () => ({ namespace: "packed", path: "wasm" }));
    bundler.onLoad({ filter: /./, namespace: "packed" }, () => ({
      loader: "text",
      contents: gzippedWasm().toString("base64"),
    }));

    bundler.onResolve({ filter: /^packed:description$/ }, () => ({ namespace: "description", path: "core" }));
    bundler.onLoad({ filter: /./, namespace: "description" }, async () => ({
      loader: "json",
      contents: JSON.stringify(await describeCore()),
    }));
  },
};

/** Asks the wasm module that was just built, through a copy of the library. */
async function describeCore(): Promise<unknown> {
  const library = resolve(".cache/library.mjs");
  await bundle({ entryPoints: ["wasm/js/node.ts"], platform: "node", outfile: library });
  const { describe, init } = await import(pathToFileURL(library).href);
  await init({ wasmUrl: resolve("dist/seqlens.wasm") });
  return describe();
}

/** Bundles name their sources in comments, which must not show where they were built. */
function relativeToRoot(path: string): string {
  return `.${path.slice(process.cwd().length)}`;
}

export function go(...args: string[]): string {
  return execFileSync("go", args, { encoding: "utf8" }).trim();
}

export async function bundle(options: BuildOptions) {
  const result = await build({
    bundle: true,
    format: "esm",
    target: "es2023",
    metafile: true,
    legalComments: "none",
    ...options,
    plugins: [madeUpModules, ...(options.plugins ?? [])],
  });
  for (const input of Object.keys(result.metafile?.inputs ?? {})) {
    const folder = input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0];
    if (folder) bundledPackages.add(folder);
  }
  return result;
}

/** Bundles one minified classic script or style sheet. */
export async function bundleToText(options: BuildOptions): Promise<string> {
  const { outputFiles } = await bundle({ format: "iife", minify: true, write: false, ...options });
  return outputFiles?.[0]?.text ?? "";
}

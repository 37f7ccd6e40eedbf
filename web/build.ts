// Puts the script, the styles and the engine into one file. Arguments: the engine, then the page.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import { buildSync } from "esbuild";
import { encode } from "./src/base85";

const MOST_BYTES = 3_000_000;

/** The first versions that run WebAssembly under a policy with `wasm-unsafe-eval`. */
const OLDEST = { Safari: 16, iOS: 16, Chrome: 97, Edge: 97, Firefox: 102 };

// Brotli packs the engine a quarter smaller than gzip does, if its window takes in all of it.
const BROTLI = { [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS };

function bundle(entry: string, define: Record<string, string> = {}): string {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    define,
    target: Object.entries(OLDEST).map(([name, version]) => `${name.toLowerCase()}${version}`),
    // Else a pattern that is too new, such as a lookbehind, would fail only when it runs.
    logOverride: { "unsupported-regexp": "error" },
    // esbuild wants the newest Unicode for `\p{L}`, which all of these browsers read.
    supported: { "regexp-unicode-property-escapes": true },
    write: false,
  });
  return outputFiles[0]?.text ?? "";
}

function digest(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

const [engine, output] = process.argv.slice(2);
if (!engine || !output) throw new Error("name the engine's .wasm file, and the page to write");

const script = bundle("src/main.ts", { WORKER_SOURCE: JSON.stringify(bundle("src/worker.ts")) });
const support = bundle("src/support.ts");
const style = bundle("src/style/page.css") + bundle("src/style/support.css");
const browsers = Object.entries(OLDEST).map(([name, version]) => `${name} ${version}`);
// The browser itself then refuses any request, and any script but these.
const policy = [
  "default-src 'none'",
  `script-src ${digest(support)} ${digest(script)} 'wasm-unsafe-eval'`,
  "worker-src blob:",
  `style-src ${digest(style)}`,
  "img-src data:",
  "form-action 'none'",
  "base-uri 'none'",
].join("; ");
const parts: Record<string, string> = {
  policy,
  style,
  support,
  script,
  browsers: new Intl.ListFormat("en-GB", { type: "disjunction" }).format(browsers),
  engine: encode(brotliCompressSync(readFileSync(engine), { params: BROTLI })),
};
const page = readFileSync("index.html", "utf8").replace(
  /\{\{(\w+)\}\}/g,
  (_, name: string) => parts[name] ?? "",
);
const bytes = Buffer.byteLength(page);
if (bytes >= MOST_BYTES) throw new Error(`the page has ${bytes} bytes, and may have ${MOST_BYTES}`);
mkdirSync(dirname(output), { recursive: true });
writeFileSync(output, page);
console.log(`${output}: ${(bytes / 1e6).toFixed(2)} MB`);

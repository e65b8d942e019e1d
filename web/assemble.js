// @ts-check
// Puts the module, the scripts, the styles and the sample into one file. `ci/web` runs it.

import { createHash } from "node:crypto";
import { readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const MOST_BYTES = 8_000_000;
const OUTPUT = "../target/osbd-lint.html";

/** @param {string} path */
const text = (path) => readFileSync(path, "utf8");

/**
 * @param {string} entry
 * @param {Record<string, unknown>} constants
 */
function bundle(entry, constants = {}) {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    write: false,
    target: "es2022",
    define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
    alias: { bindings: "../target/web/bindings/linter.js", host: "./script/host.ts" },
  });
  return outputFiles[0].text;
}

const samplePaths = readdirSync("sample", { recursive: true, encoding: "utf8" }).sort();
const sampleFiles = samplePaths.filter((path) => statSync(`sample/${path}`).isFile());
const script = bundle("script/main.ts", {
  WORKER_SCRIPT: bundle("script/worker.ts"),
  SAMPLE_TEXTS: Object.fromEntries(sampleFiles.map((path) => [path, text(`sample/${path}`)])),
});

/** @type {Record<string, string | undefined>} */
const parts = {
  version: text("../Cargo.toml").match(/^version = "(.*)"/m)?.[1],
  style: text("../src/report/html/page.css") + text("page.css"),
  licences: text("../target/web/licences.txt").replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
  script,
  scriptHash: createHash("sha256").update(script).digest("base64"),
  module: gzipSync(readFileSync("../target/web/bindings/linter_bg.wasm"), { level: 9 }).toString("base64"),
};
const page = text("page.html").replace(/\{\{ (\w+) \}\}/g, (_, name) => {
  const part = parts[name];
  if (part === undefined) {
    throw new Error(`nothing to put in place of ${name}`);
  }
  return part;
});

const bytes = Buffer.byteLength(page);
if (bytes > MOST_BYTES) {
  throw new Error(`the page has ${bytes} bytes, and may have ${MOST_BYTES}`);
}
writeFileSync(OUTPUT, page);
console.log(`Wrote target/osbd-lint.html: ${(bytes / 1e6).toFixed(1)} MB.`);

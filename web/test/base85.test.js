import assert from "node:assert/strict";
import { test } from "node:test";
import { buildSync } from "esbuild";

const [module] = buildSync({ entryPoints: ["src/base85.ts"], write: false }).outputFiles;
const { encode, decode } = await import(`data:text/javascript,${encodeURIComponent(module.text)}`);

test("bytes of every length come back from base 85, whose text has no <", () => {
  for (let byte = 0; byte < 256; byte++) {
    for (let length = 0; length < 10; length++) {
      const bytes = new Uint8Array(length).fill(byte);
      assert.doesNotMatch(encode(bytes), /</);
      assert.deepEqual(decode(encode(bytes)), bytes);
    }
  }
});

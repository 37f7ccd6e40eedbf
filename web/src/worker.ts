// Runs the engine off the page's thread. It answers questions in the order in which they come.

import { decompress } from "brotli/decompress";
import { decode } from "./base85";
import type { Engine, FromWorker, Question, Reply, ToWorker } from "./protocol";

interface Exports {
  memory: WebAssembly.Memory;
  riddlekit_reserve(bytes: number): number;
  riddlekit_respond(bytes: number): number;
  riddlekit_reply(): number;
}

let compiled: Promise<WebAssembly.Module>;
let running: Exports | undefined;
let turn: Promise<void> = Promise.resolve();
let lastMark = "";

/** Unpacking is slow, so the page keeps the bytes for its next worker. */
async function compile(engine: Engine): Promise<WebAssembly.Module> {
  if (typeof engine !== "string") return WebAssembly.compile(engine);
  const unpacked = decompress(decode(engine)) as Uint8Array<ArrayBuffer>;
  postMessage({ unpacked } satisfies FromWorker);
  return WebAssembly.compile(unpacked);
}

/** Passes a report on, unless it is within a thousandth of the last one. */
function reportProgress(address: number, bytes: number, done: number, total: number): void {
  if (!running) return;
  const name = new Uint8Array(running.memory.buffer, address >>> 0, bytes);
  const stage = new TextDecoder().decode(name);
  const mark = `${stage} ${total} ${Math.floor((1000 * done) / total)}`;
  if (mark !== lastMark) postMessage({ progress: { stage, done, total } } satisfies FromWorker);
  lastMark = mark;
}

/** The reader of zip files links the hooks of wasm-bindgen, and never calls them. */
async function start(engine: WebAssembly.Module): Promise<Exports> {
  const imports: WebAssembly.Imports = {};
  for (const { module, name } of WebAssembly.Module.imports(engine)) {
    const missing = (): never => {
      throw new Error(`the page has no ${name}`);
    };
    imports[module] = { ...imports[module], [name]: missing };
  }
  imports.page = { riddlekit_progress: reportProgress };
  return (await WebAssembly.instantiate(engine, imports)).exports as unknown as Exports;
}

async function respond(question: Question, file = new ArrayBuffer(0)): Promise<Reply> {
  const request = new TextEncoder().encode(JSON.stringify(question));
  const attached = new Uint8Array(file);
  running ??= await start(await compiled);
  lastMark = "";
  // Addresses come as signed numbers, and any call may move the memory's buffer.
  const room = running.riddlekit_reserve(request.length + attached.length) >>> 0;
  new Uint8Array(running.memory.buffer).set(request, room);
  new Uint8Array(running.memory.buffer).set(attached, room + request.length);
  const length = running.riddlekit_respond(request.length);
  const first = running.riddlekit_reply() >>> 0;
  const reply = new TextDecoder().decode(new Uint8Array(running.memory.buffer, first, length));
  // A JavaScript number would round a longer count.
  return JSON.parse(reply.replace(/"count":(\d{16,})/, '"count":"$1"'));
}

function failed(cause: unknown): Reply {
  running = undefined;
  return { crashed: `the engine could not finish (${cause}), so nothing is proved` };
}

self.onmessage = ({ data }: MessageEvent<ToWorker>): void => {
  if ("engine" in data) {
    compiled = compile(data.engine);
    return;
  }
  turn = turn.then(async () => postMessage(await respond(data.question, data.file).catch(failed)));
};

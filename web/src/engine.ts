// Asking the engine. To stop a search is to end its worker; the next question starts another.

import { byId } from "./dom";
import { Refused, unfinished } from "./fault";
import type { Notes } from "./generated";
import type { Engine, FromWorker, Progress, Question, ToWorker, Verbs } from "./protocol";

declare const WORKER_SOURCE: string;

/** A quicker answer needs no sign that the page is waiting. */
const PATIENCE_MS = 400;

/** A question that was dropped because its answer is no longer wanted. */
class Abandoned extends Error {}

/** A search that the user has stopped. */
export class Interrupted extends Error {}

interface Waiting {
  resolve(value: unknown): void;
  reject(error: Error): void;
  onProgress: ((progress: Progress) => void) | undefined;
}

const source = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
const waiting: Waiting[] = [];
let engine: Engine | undefined;
let worker: Worker | undefined;
let patience: number | undefined;

function send(message: ToWorker): void {
  worker?.postMessage(message);
}

function start(): void {
  worker = new Worker(source);
  worker.onmessage = ({ data }: MessageEvent<FromWorker>): void => {
    if ("unpacked" in data) {
      engine = data.unpacked;
      return;
    }
    if ("progress" in data) {
      waiting[0]?.onProgress?.(data.progress);
      return;
    }
    const asker = waiting.shift();
    if ("value" in data) asker?.resolve(data.value);
    else if ("invalid" in data) asker?.reject(new Refused(data.invalid));
    else if ("stopped" in data) asker?.reject(new Error(unfinished(data.stopped.limit)));
    else asker?.reject(new Error(data.crashed));
    showWaiting();
  };
  worker.onerror = (): void => end(new Error("this browser could not start the engine"));
  send({ engine: engine ?? byId("engine").textContent ?? "" });
}

function showWaiting(): void {
  clearTimeout(patience);
  // An asker that follows the progress has its own sign.
  if (waiting.every(({ onProgress }) => onProgress)) byId("busy").hidden = true;
  else patience = window.setTimeout(() => byId("busy").removeAttribute("hidden"), PATIENCE_MS);
}

function end(cause: Error): void {
  if (waiting.length === 0) return;
  if (worker) worker.onmessage = null;
  worker?.terminate();
  worker = undefined;
  for (const asker of waiting.splice(0)) asker.reject(cause);
  showWaiting();
}

function enqueue<Verb extends keyof Verbs>(
  question: Question<Verb>,
  file?: ArrayBuffer,
  onProgress?: Waiting["onProgress"],
): Promise<Verbs[Verb] & Notes> {
  return new Promise((resolve, reject) => {
    if (!worker) start();
    waiting.push({ resolve: resolve as Waiting["resolve"], reject, onProgress });
    send({ question, file });
    showWaiting();
  });
}

export function ask<Verb extends keyof Verbs>(
  verb: Verb,
  settings: Question["settings"],
  file?: ArrayBuffer,
): Promise<Verbs[Verb] & Notes> {
  return enqueue({ verb, settings }, file);
}

/** For an asker that shows the progress itself, and offers to stop. */
export function askWithProgress<Verb extends keyof Verbs>(
  question: Question<Verb>,
  onProgress: (progress: Progress) => void,
): Promise<Verbs[Verb] & Notes> {
  return enqueue(question, undefined, onProgress);
}

/** Stops the search at the user's wish. */
export function stop(): void {
  end(new Interrupted("stopped: the search was not finished"));
}

/** Drops every open question without a word. */
export function abandon(): void {
  end(new Abandoned());
}

/** A handler for a failed question, which tells the user why unless it was abandoned. */
export function telling(tell: (error: Error) => void): (error: Error) => void {
  return (error) => {
    if (!(error instanceof Abandoned)) tell(error);
  };
}

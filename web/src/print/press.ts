// Keeps the pages in step with the form. The engine holds on to its last deal, so a change that
// leaves the deal alone waits its turn, and only a change of puzzles ends the work under way.

import { abandon, askWithProgress, Interrupted } from "../engine";
import type { Progress } from "../protocol";
import type { Order } from "./order";
import { type Proof, proofOf } from "./proof";

/** How long the typing must pause. New pages cost little, and a new deal may cost much. */
const PAGES_PAUSE_MS = 60;
const DEAL_PAUSE_MS = 220;

export interface Watcher {
  /** The pages that are shown are out of date. */
  begin(): void;
  advance(progress: Progress): void;
  /** What came of the latest order. */
  finish(outcome: Proof | Error): void;
}

export interface Press {
  follow(order: Order): void;
  /** Starts again on an order that was stopped. */
  resume(): void;
}

/** An order that cannot be sent until the teacher has typed more. */
export class Unfilled extends Error {}

export function press(first: Order, watcher: Watcher, leaving: AbortSignal): Press {
  let wanted = first;
  let pause: number | undefined;
  let isAsking = false;
  let isStopped = false;

  async function make({ question, promptIfBlank }: Order): Promise<Proof> {
    if (promptIfBlank) throw new Unfilled(promptIfBlank);
    return proofOf(await askWithProgress(question, watcher.advance));
  }

  async function run(): Promise<void> {
    if (isAsking || isStopped || leaving.aborted) return;
    const order = wanted;
    isAsking = true;
    const outcome = await make(order).catch((error: Error) => error);
    isAsking = false;
    isStopped = outcome instanceof Interrupted;
    if (leaving.aborted) return;
    if (order === wanted || isStopped) watcher.finish(outcome);
    else if (pause === undefined) run();
  }

  function schedule(delay: number): void {
    isStopped = false;
    watcher.begin();
    clearTimeout(pause);
    pause = window.setTimeout(() => {
      pause = undefined;
      run();
    }, delay);
  }

  function follow(order: Order): void {
    const isNewDeal = order.deal !== wanted.deal;
    wanted = order;
    if (isNewDeal) {
      abandon();
      schedule(DEAL_PAUSE_MS);
    } else if (!isStopped) {
      schedule(PAGES_PAUSE_MS);
    }
  }

  schedule(0);
  return { follow, resume: () => schedule(0) };
}

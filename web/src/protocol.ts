// What the engine in `crates/wasm` is asked. The types of its results are generated from Rust.

import type * as result from "./generated";

interface Results {
  "numbers solve": result.numbers.Solved;
  "numbers explain": result.numbers.Explained;
  "alphametic solve": result.alphametic.Solved;
  "alphametic explain": result.alphametic.Explained;
  "board solve": result.board.Solved;
  "network tree": result.Presented;
  "file text": result.Echoed;
  "play deal": result.play.Played;
  "play look": result.play.Played;
  "play hint": result.play.Hinted;
  "play show": result.play.Way;
  "play solution": result.play.Revealed;
}

export type Verbs = Results &
  Record<`${"numbers" | "alphametic"} grade`, result.Graded> &
  Record<`${"numbers" | "alphametic" | "board"} open`, result.play.Played> &
  Record<`${"numbers" | "alphametic" | "board" | "network"} sheet`, result.Pages>;

/** The text of a field, which stands in for a file that a sheet's options name. */
export interface Typed {
  name: string;
  /** That of the field, for messages. */
  label: string;
  text: string;
}

export interface Question<Verb extends keyof Verbs = keyof Verbs> {
  verb: Verb;
  /** By the names of the verb's options. It takes no notice of others, or of blank ones. */
  settings: Record<string, unknown>;
  typed?: Typed[];
}

/** How far the work on a sheet has come. */
export interface Progress {
  stage: string;
  done: number;
  total: number;
}

export type Reply =
  | { value: unknown }
  | { invalid: result.Refusal }
  | { stopped: result.Ending }
  | { crashed: string };

/** A file goes as bytes, as WebKit lets no worker of a page on disk read a Blob. */
export type ToWorker = { engine: Engine } | { question: Question; file: ArrayBuffer | undefined };

/** The engine as the page carries it, or its bytes. */
export type Engine = string | Uint8Array<ArrayBuffer>;

export type FromWorker = Reply | { progress: Progress } | { unpacked: Uint8Array<ArrayBuffer> };

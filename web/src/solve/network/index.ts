// Solve for networks: the form, and the questions that it asks the engine.

import type { Child } from "../../dom";
import { ask } from "../../engine";
import { Refused } from "../../fault";
import { field, select } from "../../fields";
import { remember, type Settings } from "../../link";
import type { Solver } from "../report";
import { offerChoices } from "./menu";
import { reading } from "./reading";
import { missingFile, report } from "./report";
import { source } from "./source";
import { roomFor } from "./viewer";

const TREES = { "": "Minimum spanning tree", true: "Maximum spanning tree" };

const METHODS = {
  "": "The finished tree",
  kruskal: "Kruskal, step by step",
  prim: "Prim, step by step",
};

export function network(linked: Settings, leaving: AbortSignal): Solver {
  const menus = reading(linked);
  const input = source(linked, leaving, menus.reset);
  const method = select("method", METHODS, linked.method);
  const start = select("start", { [linked.start ?? ""]: linked.start ?? "" });
  const startField = field("Start at", start, "wide");
  startField.hidden = true;

  /** The form's values, which the engine's answers may have changed. They go into the link. */
  function settle(): Settings {
    const values = Object.fromEntries(new FormData(method.form ?? undefined)) as Settings;
    remember("solve", { family: "network", ...values });
    return { ...values, [values.zero || "zero"]: "true" };
  }

  async function respond(): Promise<Child[]> {
    const missing = input.missing();
    if (missing) return missingFile(missing);
    const echoed = await ask("file text", ...input.question(settle()));
    input.echo(echoed.text);
    menus.offer(echoed);
    const result = method.form?.parentElement?.querySelector(".result");
    const [settings, bytes] = input.question(settle());
    try {
      const room = roomFor(result, settings.method ? "steps" : "tree");
      const presented = await ask("network tree", { ...settings, ...room }, bytes);
      const working = presented.tree?.working;
      startField.hidden = working?.start === undefined;
      if (working?.start !== undefined) {
        const places = working.starts.map((place): [string, string] => [place, place]);
        offerChoices(start, places, working.start);
      }
      menus.suit(presented.kind);
      const origin = {
        file: settings.file || undefined,
        decoding: echoed.reading,
        isInLink: !bytes || echoed.text !== undefined,
      };
      return report(presented, origin, menus.reveal);
    } catch (error) {
      if (error instanceof Refused) menus.suitRefusal(error.refusal);
      throw error;
    }
  }

  const fields = [
    ...input.fields,
    field("Find the", select("max", TREES, linked.max), "wide"),
    field("Show", method, "wide"),
    startField,
    menus.element,
  ];
  return { fields, respond };
}

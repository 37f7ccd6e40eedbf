// Where a network comes from: the text box, or a file that is dropped or chosen.

import { type Child, html } from "../../dom";
import { field, textarea } from "../../fields";
import { markStep, type Settings } from "../../link";

/** The engine refuses a longer file, and one byte more is enough for it to tell. */
const MOST_FILE_BYTES = 64 * 2 ** 20 + 1;

const EXAMPLE = `from,to,cost
Mill,Ford,4
Mill,Abbey,7
Ford,Abbey,2
Ford,Quay,9
Abbey,Quay,5
Abbey,Tower,8
Quay,Tower,3`;

interface Dropped {
  name: string;
  bytes: ArrayBuffer;
  /** What the text box and the link hold of it, which is nothing if it is long. */
  text: string;
}

/** It outlives the view, so that a link back to it finds it. */
let lastDropped: Dropped | undefined;

export interface Source {
  fields: Child[];
  /** The name of a file that the link was made for, and does not hold. */
  missing(): string | undefined;
  /** What to send to the engine. */
  question(settings: Settings): [Settings, ArrayBuffer | undefined];
  /** Shows the file's text, if it is short enough to have come back. */
  echo(text: string | undefined): void;
}

/** `onOtherFile` is called when a file of another name takes over. */
export function source(linked: Settings, leaving: AbortSignal, onOtherFile: () => void): Source {
  const typed = textarea("routes", linked.routes ?? (linked.file ? "" : EXAMPLE), 9);
  const chooser = html("input", { type: "file" });
  const isLinked = lastDropped?.name === linked.file && lastDropped?.text === typed.value;
  let file = isLinked ? lastDropped : undefined;
  const named = html("input", { type: "hidden", name: "file" });
  name(file || !typed.value ? linked.file : undefined);

  function name(fileName: string | undefined): void {
    named.value = fileName ?? "";
    typed.placeholder = file ? `${file.name} is too long to show here.` : "";
  }

  async function take(chosen: File | undefined): Promise<void> {
    if (!chosen) return;
    // A file cannot be read once it has been edited, and a chooser that still held it would not
    // report that it was chosen again. So its bytes are copied, and the chooser is emptied.
    const bytes = await chosen.slice(0, MOST_FILE_BYTES).arrayBuffer();
    if (leaving.aborted) return;
    markStep();
    if (chosen.name !== (named.value || lastDropped?.name)) onOtherFile();
    file = { name: chosen.name, bytes, text: "" };
    lastDropped = file;
    typed.value = "";
    chooser.value = "";
    name(chosen.name);
    chooser.form?.dispatchEvent(new Event("input"));
  }

  chooser.addEventListener("input", (event) => {
    event.stopPropagation();
    take(chooser.files?.[0]);
  });
  const onDrop = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") take(event.dataTransfer.files[0]);
  };
  addEventListener("dragover", onDrop, { signal: leaving });
  addEventListener("drop", onDrop, { signal: leaving });
  typed.addEventListener("input", () => {
    file = undefined;
    name(undefined);
  });

  const formats = "CSV, xlsx, ods, GraphML, GeoJSON, TSPLIB, DIMACS or Matrix Market";
  return {
    fields: [
      field("Routes, a matrix or points", typed, "wide"),
      field(`Or drop a file: ${formats}`, chooser, "wide drop"),
      named,
    ],
    missing: () => (file ? undefined : named.value || undefined),
    question: (settings) => [file ? { ...settings, routes: "" } : settings, file?.bytes],
    echo(text) {
      if (!file) return;
      typed.value = text ?? "";
      file.text = typed.value;
    },
  };
}

// The page starts as a message that names the browsers it needs, and this script takes that away.
// So a browser that cannot run even this script shows the message too.

/** Starts an empty WebAssembly module, as the engine's worker starts the engine. */
const TRIAL = `
  const empty = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);
  new WebAssembly.Instance(new WebAssembly.Module(empty));
  close();
`;

function showMessage(): void {
  document.documentElement.classList.add("unsupported");
}

/** Each of these came with the oldest version. An older Chrome fails the trial. */
function isRecent(): boolean {
  const sinceSafari16 = "requestSubmit" in HTMLFormElement.prototype;
  const sinceFirefox102 = "TransformStream" in window;
  return sinceSafari16 && sinceFirefox102;
}

/** A policy or a setting may block either the worker or its WebAssembly, which only trying shows. */
function tryWorker(): void {
  const source = URL.createObjectURL(new Blob([TRIAL], { type: "text/javascript" }));
  new Worker(source).onerror = showMessage;
}

/** The main script has been read by the time that the document has. */
function watchMainScript(): void {
  addEventListener("error", ({ error }: ErrorEvent): void => {
    if (document.readyState === "loading" && error instanceof SyntaxError) showMessage();
  });
}

if (isRecent() && window.WebAssembly && window.Worker) {
  tryWorker();
  watchMainScript();
  document.documentElement.classList.remove("unsupported");
}

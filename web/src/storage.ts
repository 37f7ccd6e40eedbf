// What the page keeps in the browser. None of it leaves the device.

/** Local storage outlasts the tab, and session storage does not. */
type Shelf = "localStorage" | "sessionStorage";

/**
 * A locked-down browser has no storage, and some have none for a page on disk. What they refuse goes
 * into the tab's history, which survives a reload.
 */
export const unstored: Record<string, string> = { ...history.state };

export function recall(shelf: Shelf, key: string): string | undefined {
  try {
    return unstored[key] ?? window[shelf].getItem(`riddlekit-${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function keep(shelf: Shelf, key: string, text: string): void {
  try {
    window[shelf].setItem(`riddlekit-${key}`, text);
    delete unstored[key];
  } catch {
    unstored[key] = text;
    rewriteEntry(location.hash);
  }
}

const RETRY_MS = 1000;

let retry: number | undefined;

/** The hash of the view on screen. `location.hash` differs between a click on a link and `hashchange`. */
let shownAddress = location.hash;

/** Call on each `hashchange`. The new history entry must carry `unstored` too. */
export function adoptEntry(): void {
  shownAddress = location.hash;
  rewriteEntry(shownAddress);
}

/** Rewrites the present entry of the history. Browsers refuse that for a while after many in a row. */
export function rewriteEntry(hash: string): void {
  clearTimeout(retry);
  // The user has followed a link, which the old view must not overwrite.
  if (location.hash !== shownAddress) return;
  try {
    history.replaceState(unstored, "", hash);
  } catch {
    // Some refuse in silence, so the address tells.
  }
  shownAddress = location.hash;
  if (shownAddress !== hash) retry = window.setTimeout(() => rewriteEntry(hash), RETRY_MS);
}

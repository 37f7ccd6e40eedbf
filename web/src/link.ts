// Links, such as `#play?id=numbers:24:3,3,8,8%3D24`. Nothing after the `#` reaches a server.

import { keep, recall, rewriteEntry } from "./storage";

export type Settings = Record<string, string | undefined>;

/** Browsers refuse to open a longer link, so the tab keeps it and the address only points there. */
const MOST_CHARACTERS = 500_000;

function parsed(hash: string): { view: string; settings: Settings } {
  const [view = "", ...query] = hash.slice(1).split("?");
  // A `+` that someone typed into a link is a plus sign, and not a space.
  const settings = new URLSearchParams(query.join("?").replaceAll("+", "%2B"));
  return { view, settings: Object.fromEntries(settings) };
}

export function current(): { view: string; settings: Settings } {
  const { kept } = parsed(location.hash).settings;
  return parsed((kept && recall("sessionStorage", `long:${kept}`)) || location.hash);
}

/** Whether the address holds all that is shown, and so can be given to others. */
export function isWholeInLink(): boolean {
  return parsed(location.hash).settings.kept === undefined;
}

export function link(view: string, settings: Settings): string {
  const filled = Object.entries(settings).filter(
    (pair): pair is [string, string] => pair[1] !== undefined,
  );
  const query = new URLSearchParams(filled).toString();
  return `#${view}?${query.replaceAll("+", "%20").replaceAll("%3A", ":").replaceAll("%2C", ",")}`;
}

/** Opens a link, even if it is the present one. */
export function go(hash: string): void {
  if (hash === location.hash) dispatchEvent(new Event("hashchange"));
  else location.hash = hash;
}

/** Keeps what is shown as a step in the history, so that Back returns to it after the next change. */
export function markStep(): void {
  history.pushState(history.state, "", location.hash);
}

/** Where the user last was in a place: a view such as `solve`, or a family such as `solve:board`. */
export function lastLink(place: string): string | undefined {
  return recall("sessionStorage", `link:${place}`);
}

/**
 * Makes the address say what is shown, with no new step in the history. The tabs of the view and of
 * the family then lead back to it.
 */
export function remember(view: string, settings: Settings, family = settings.family): void {
  let hash = link(view, settings);
  if (hash.length > MOST_CHARACTERS) {
    const kept = family ?? view;
    keep("sessionStorage", `long:${kept}`, hash);
    hash = link(view, { family, kept });
  }
  for (const place of family ? [view, `${view}:${family}`] : [view]) {
    keep("sessionStorage", `link:${place}`, hash);
    document.querySelector(`[data-view="${place}"]`)?.setAttribute("href", hash);
  }
  rewriteEntry(hash);
}

export function freshSeed(): string {
  return String(Math.floor(Math.random() * 1e6));
}

// Links, such as `#play?id=numbers:24:3,3,8,8%3D24`. Nothing after the `#` reaches a server.

import { keep, recall, rewriteEntry } from "./storage";

export type Settings = Record<string, string | undefined>;

export function current(): { view: string; settings: Settings } {
  const [view = "", ...query] = location.hash.slice(1).split("?");
  // A `+` that someone typed into a link is a plus sign, and not a space.
  const settings = new URLSearchParams(query.join("?").replaceAll("+", "%2B"));
  return { view, settings: Object.fromEntries(settings) };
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

/** Where the user last was in a place: a view such as `solve`, or a family such as `solve:board`. */
export function lastLink(place: string): string | undefined {
  return recall("sessionStorage", `link:${place}`);
}

/**
 * Makes the address say what is shown, with no new step in the history. The tabs of the view and of
 * the family then lead back to it.
 */
export function remember(view: string, settings: Settings, family = settings.family): void {
  const hash = link(view, settings);
  for (const place of family ? [view, `${view}:${family}`] : [view]) {
    keep("sessionStorage", `link:${place}`, hash);
    document.querySelector(`[data-view="${place}"]`)?.setAttribute("href", hash);
  }
  rewriteEntry(hash);
}

export function freshSeed(): string {
  return String(Math.floor(Math.random() * 1e6));
}

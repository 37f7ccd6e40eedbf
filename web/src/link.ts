// Links, such as `#play?id=numbers:24:3,3,8,8%3D24`. Nothing after the `#` reaches a server.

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

/** Makes the address, and the view's tab, say what is shown, with no new step in the history. */
export function remember(view: string, settings: Settings): void {
  history.replaceState(null, "", link(view, settings));
  document.querySelector(`[data-view="${view}"]`)?.setAttribute("href", location.hash);
}

/** A locked-down browser throws at the mere mention of its storage. */
export function withStorage<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export function freshSeed(): string {
  return String(Math.floor(Math.random() * 1e6));
}

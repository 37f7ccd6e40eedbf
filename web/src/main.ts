// Shows the view that the link names.

import { byId, capital, redraw } from "./dom";
import { abandon, stop } from "./engine";
import { among } from "./fields";
import { current, lastLink } from "./link";
import { play } from "./play/view";
import { print } from "./print";
import { solve } from "./solve/view";
import { adoptEntry } from "./storage";
import { setUpTheme } from "./theme";

const VIEWS = { play, solve, print };

let leaving = new AbortController();

function show(): void {
  leaving.abort();
  leaving = new AbortController();
  abandon();
  adoptEntry();
  const { view, settings } = current();
  const name = among(VIEWS, view) ?? "play";
  for (const other of Object.keys(VIEWS)) {
    const tab = document.querySelector(`[data-view="${other}"]`);
    tab?.setAttribute("aria-current", other === name ? "page" : "false");
    tab?.setAttribute("href", lastLink(other) ?? `#${other}`);
  }
  document.title = `${capital(name)} · riddlekit`;
  // A piece that had the focus is gone, and must not pass it on to a tab.
  document.querySelector<HTMLElement>(".round :focus")?.blur();
  redraw(byId("view"), VIEWS[name](settings, leaving.signal));
}

setUpTheme(byId("theme"));
byId("stop").addEventListener("click", stop);
addEventListener("keydown", (event) => event.key === "Escape" && stop());
addEventListener("hashchange", show);
show();

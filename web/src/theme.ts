// Light or dark: as the device has it, until the user chooses.

import { keep, recall } from "./storage";

export function setUpTheme(toggle: HTMLElement): void {
  const device = matchMedia("(prefers-color-scheme: dark)");
  let chosen = recall("localStorage", "theme");
  const isDark = (): boolean => (chosen ? chosen === "dark" : device.matches);
  const apply = (): void => {
    document.documentElement.classList.toggle("dark", isDark());
    toggle.setAttribute("aria-pressed", String(isDark()));
  };
  toggle.addEventListener("click", () => {
    chosen = isDark() ? "light" : "dark";
    keep("localStorage", "theme", chosen);
    apply();
  });
  device.addEventListener("change", apply);
  apply();
}

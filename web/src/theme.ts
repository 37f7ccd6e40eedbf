// Light or dark: as the device has it, until the user chooses.

import { withStorage } from "./link";

const STORED = "riddlekit-theme";

export function setUpTheme(toggle: HTMLElement): void {
  const device = matchMedia("(prefers-color-scheme: dark)");
  let chosen = withStorage(() => localStorage.getItem(STORED));
  const isDark = (): boolean => (chosen ? chosen === "dark" : device.matches);
  const apply = (): void => {
    document.documentElement.classList.toggle("dark", isDark());
    toggle.setAttribute("aria-pressed", String(isDark()));
  };
  toggle.addEventListener("click", () => {
    const theme = isDark() ? "light" : "dark";
    chosen = theme;
    withStorage(() => localStorage.setItem(STORED, theme));
    apply();
  });
  device.addEventListener("change", apply);
  apply();
}

// A menu whose choices come from the user's own file.

import { html } from "../../dom";

/** The choices keep their order, which an object with keys such as `2` and `1` would lose. */
export function offerChoices(
  menu: HTMLSelectElement,
  choices: [value: string, label: string][],
  chosen: string,
): void {
  const isSame = (option: HTMLOptionElement, index: number): boolean =>
    option.value === choices[index]?.[0] && option.text === choices[index][1];
  // To replace the choices would close the menu under the user's hand.
  if (menu.length !== choices.length || ![...menu.options].every(isSame)) {
    menu.replaceChildren(...choices.map(([value, label]) => html("option", { value }, label)));
  }
  menu.value = chosen;
}

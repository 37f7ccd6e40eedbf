// A sheet's pages as pictures that are ready to print.

import { counted, picture } from "../dom";
import type { Notes, Pages, Refusal } from "../generated";

export interface Proof {
  pictures: HTMLImageElement[];
  summary: string;
  /** How a list was read, and what was odd about it or the deal. */
  remarks: string[];
}

/** A list with lines that no sheet can have. */
export class Unfit extends Error {
  constructor(readonly lines: Refusal[]) {
    super();
  }
}

export async function proofOf(sheet: Pages & Notes): Promise<Proof> {
  const { pages, key_pages: keyPages, unfit, reading, warnings = [] } = sheet;
  if (unfit.length > 0) throw new Unfit(unfit);
  const pictures = pages.map((page, index) =>
    picture(page, `Page ${index + 1} of the sheet`, "sheet"),
  );
  // A picture that is still loading would print blank.
  await Promise.allSettled(pictures.map((page) => page.decode()));
  return {
    pictures,
    summary: `${counted(pages.length - keyPages, "page")} of puzzles, and ${counted(keyPages, "page")} of answers.`,
    remarks: reading ? [reading, ...warnings] : warnings,
  };
}

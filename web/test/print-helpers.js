// What the tests of the Print view share.

import { inflateSync } from "node:zlib";

export function printLink(settings) {
  return `#print?${String(new URLSearchParams(settings)).replaceAll("+", "%20")}`;
}

/** Opens another sheet in the same page, which spares starting the engine again. */
export function follow(page, settings) {
  const go = (hash) =>
    new Promise((resolve) => {
      addEventListener("hashchange", () => resolve(), { once: true });
      location.hash = hash;
    });
  return page.evaluate(go, printLink(settings));
}

export function settled(page) {
  return page.locator(".result[aria-busy=false]").waitFor();
}

/** The pieces of text on each page, once those are up to date. */
export async function pageTexts(page) {
  await settled(page);
  return page.locator(".sheet").evaluateAll((pictures) =>
    pictures.map(({ src }) => {
      const source = decodeURIComponent(src.slice(src.indexOf(",") + 1));
      const drawing = new DOMParser().parseFromString(source, "image/svg+xml");
      return [...drawing.querySelectorAll("text")].map((text) => text.textContent);
    }),
  );
}

/** The width of each page that the browser would print, in points. */
export async function printedWidths(page, options = { preferCSSPageSize: true }) {
  const pdf = (await page.pdf(options)).toString("latin1");
  // Firefox packs the descriptions of its pages.
  const packed = [...pdf.matchAll(/\/ObjStm.*?stream\r?\n(.*?)endstream/gs)];
  const unpacked = packed.map(([, bytes]) => inflateSync(Buffer.from(bytes, "latin1")));
  const boxes = [pdf, ...unpacked].join().matchAll(/MediaBox \[ ?0 0 ([\d.]+)/g);
  return [...boxes].map((box) => Math.round(box[1]));
}

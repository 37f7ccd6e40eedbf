// Bytes as text, five characters for every four. It is 6% shorter than base64, and the engine is
// nearly all of the page.

const BASE = 85;
const FIRST_DIGIT = "(".charCodeAt(0);

/** A `<` could end the element that holds the text, so it is written as this. */
const FOR_LESS_THAN = "~";

export function encode(bytes: Uint8Array): string {
  const digits = new Uint8Array(Math.ceil((bytes.length * 5) / 4));
  for (let group = 0; group * 4 < bytes.length; group++) {
    let value = 0;
    for (let at = 0; at < 4; at++) value = value * 256 + (bytes[group * 4 + at] ?? 0);
    // The last digits of a short group fall past the end, and are dropped.
    for (let at = 4; at >= 0; at--) {
      digits[group * 5 + at] = FIRST_DIGIT + (value % BASE);
      value = Math.floor(value / BASE);
    }
  }
  return new TextDecoder().decode(digits).replace(/</g, FOR_LESS_THAN);
}

export function decode(text: string): Uint8Array {
  const digits = new TextEncoder().encode(text.split(FOR_LESS_THAN).join("<"));
  const bytes = new Uint8Array(Math.floor((digits.length * 4) / 5));
  // With the highest digit for each that was dropped, a short group's own bytes come out right.
  const highest = FIRST_DIGIT + BASE - 1;
  for (let group = 0; group * 5 < digits.length; group++) {
    let value = 0;
    for (let at = 0; at < 5; at++)
      value = value * BASE + (digits[group * 5 + at] ?? highest) - FIRST_DIGIT;
    for (let at = 0; at < 4; at++) bytes[group * 4 + at] = value >>> (24 - 8 * at);
  }
  return bytes;
}

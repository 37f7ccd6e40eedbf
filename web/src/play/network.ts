// Networks: pick routes on the drawing, by their line or by their cost.

import { button, html, sized, svg } from "../dom";
import type { play } from "../generated";
import type { Act, Table } from "./table";

const PLACE_RADIUS = 20;
const MARGIN = PLACE_RADIUS + 4;

/** Costs that lie closer than this would cover each other, and are listed under the drawing. */
const COST_ROOM = 24;

function draw(view: play.Map, act: (pick: Act<play.Map>) => void): Node {
  const span = (axis: "x" | "y"): [start: number, length: number] => {
    const values = view.places.map((place) => place[axis]);
    const least = Math.min(...values);
    return [least - MARGIN, Math.max(...values) - least + 2 * MARGIN];
  };
  const [[left, width], [top, height]] = [span("x"), span("y")];
  const spot = (name: string): { x: number; y: number } =>
    view.places.find((place) => place.name === name) ?? { x: left, y: top };

  const middles = view.routes.map((route) => {
    const [from, to] = [spot(route.from), spot(route.to)];
    return { route, from, to, x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
  });
  const hasLongNames = view.places.some(({ name }) => name.length > 2);
  const marks = [...middles, ...view.places];
  const isListed =
    middles.some(
      (middle) =>
        middle.route.cost.length > 4 ||
        marks.some(
          (other) =>
            other !== middle && Math.hypot(other.x - middle.x, other.y - middle.y) < COST_ROOM,
        ),
    ) || hasLongNames;

  const lines: Node[] = [];
  const costs: Node[] = [];
  for (const { route, from, to, x, y } of middles) {
    const toggle = (): void => act(() => route.toggle);
    const ends = { x1: from.x, y1: from.y, x2: to.x, y2: to.y };
    const line = svg(
      "g",
      { class: route.picked ? "route picked" : "route" },
      svg("line", ends),
      svg("line", { ...ends, class: "reach" }),
    );
    line.addEventListener("click", toggle);
    lines.push(line);
    const attributes = {
      class: isListed ? "listed" : "cost",
      "aria-pressed": route.picked,
      "aria-label": isListed ? undefined : `${route.from} to ${route.to}, cost ${route.cost}`,
    };
    const text = isListed ? `${route.from}–${route.to}: ${route.cost}` : route.cost;
    const cost = button(`${route.from}-${route.to}`, attributes, toggle, text);
    costs.push(sized(cost, { x: (x - left) / width, y: (y - top) / height }));
  }
  // A name that no disc holds stands above a dot, and runs towards the middle.
  const anchor = (x: number): string =>
    ["start", "middle", "end"][Math.floor((3 * (x - left)) / width)] ?? "middle";
  const places = view.places.map(({ name, x, y }) =>
    svg(
      "g",
      {
        class: hasLongNames ? "place dot" : "place",
        "text-anchor": hasLongNames ? anchor(x) : "middle",
      },
      svg("circle", { cx: x, cy: y, r: hasLongNames ? 5 : PLACE_RADIUS }),
      svg("text", { x, y, dy: hasLongNames ? "-0.8em" : "0.35em" }, name),
    ),
  );
  const drawing = svg(
    "svg",
    { viewBox: `${left} ${top} ${width} ${height}`, "aria-hidden": true },
    ...lines,
    ...places,
  );
  const map = html(
    "div",
    { class: "map", role: "group", "aria-label": "Routes" },
    drawing,
    ...(isListed ? [] : costs),
  );
  return html(
    "div",
    { class: "paper" },
    html("p", { class: "target" }, html("span", {}, "Cost so far "), html("b", {}, view.total)),
    sized(map, { aspect: width / height }),
    isListed && html("div", { class: "actions" }, ...costs),
  );
}

export function networkTable(): Table<play.Map> {
  return { guide: () => "Pick a route to add it, and again to take it out.", draw };
}

// Texts and pins over a plot. Each goes where, at this size, it covers nothing.

import { toPixels } from "./axes.js";
import { classes, h } from "../common/dom.js";
import { textWidth } from "./lettering.js";

/** @typedef {import("./stage.js").Highlight} Highlight */
/** @typedef {{spot: Patch, from: Point, far: boolean, covers: number}} Placed */

/** @type {Record<string, Point>} */
const COMPASS = {
  ne: [1, -1],
  nw: [-1, -1],
  n: [0, -1],
  e: [1, 0],
  w: [-1, 0],
  s: [0, 1],
  se: [1, 1],
  sw: [-1, 1],
};
/** In ems from its point: beside it, and then two places at the end of a short line. */
const REACHES = [0.5, 1.4, 2.4];
/** In a crowd larger than this there is no free place to look for. */
const MOST_OBSTACLES = 200;
/** Up to this many dots, a name with no room nearby goes farther off, at the end of a line. */
const ALWAYS_NAMED = 10;
/** In pixels. No eye follows a shorter move, and a glide keeps the browser busy for many frames. */
const SHORTEST_GLIDE = 3;

/**
 * The area that a patch shares with the others.
 * @param {Patch} patch
 * @param {Patch[]} others
 */
export function covered([x, y, w, h], others) {
  let area = 0;
  for (const [u, v, a, b] of others) {
    const across = Math.min(x + w, u + a) - Math.max(x - w, u - a);
    if (across > 0) area += across * Math.max(Math.min(y + h, v + b) - Math.max(y - h, v - b), 0);
  }
  return area;
}

/**
 * The dots that are drawn; and the level and upright lines, with those still to be drawn, so that
 * a label need not move when they come.
 * @param {Layer[]} layers
 * @param {Box} box
 * @param {number} em
 */
export function obstacles(layers, box, em) {
  /** @type {Patch[]} */
  const dots = [];
  /** @type {Patch[]} */
  const lines = [];
  for (const { mark, items, roles, style } of layers) {
    if (items.length > MOST_OBSTACLES || style === "unseen") continue;
    items.forEach((item, i) => {
      if (mark === "dot" && roles[i] !== " " && style !== "ring") {
        const r = 1.2 * RADII[style] * em;
        dots.push([...toPixels(box, item[0], item[1]), r, r]);
      }
      for (let k = 1; mark === "line" && k < item.length; k++) {
        const [[x, y], [u, v]] = [item[k - 1], item[k]].map(([a, b]) => toPixels(box, a, b));
        if (x !== u && y !== v) continue;
        lines.push([(x + u) / 2, (y + v) / 2, Math.abs(x - u) / 2 + 2, Math.abs(y - v) / 2 + 2]);
      }
    });
  }
  return { dots, lines };
}

/**
 * The first place that covers nothing, or else the one that covers least.
 * @param {Point[]} anchors
 * @param {string} side the one to try first; "" is on the point
 * @param {Point} half half the label's width and height
 * @param {number} em
 * @param {(spot: Patch) => number} cost
 * @returns {Placed}
 */
function bestPlace(anchors, side, [w, h], em, cost) {
  /** @type {Placed} */
  let best = { spot: [...anchors[0], w, h], from: anchors[0], far: false, covers: Infinity };
  if (!side) {
    best.covers = cost(best.spot);
    if (!best.covers) return best;
  }
  for (const [ring, reach] of REACHES.entries()) {
    for (const from of anchors) {
      for (const name of new Set([side || "n", ...Object.keys(COMPASS)])) {
        const [dx, dy] = COMPASS[name];
        const gap = reach * em * (dx && dy ? 0.8 : 1);
        /** @type {Patch} */
        const spot = [from[0] + dx * (gap + w), from[1] + dy * (gap + h - 0.1 * em), w, h];
        const covers = cost(spot);
        if (covers + 0.05 * ring * em * em < best.covers)
          best = { spot, from, far: ring > 0, covers };
        if (!best.covers) return best;
      }
    }
  }
  return best;
}

/**
 * The nearest place anywhere in a patch that covers nothing, if there is one.
 * @param {Point} from
 * @param {Point} half half the label's width and height
 * @param {Patch} within
 * @param {Patch[]} taken
 * @returns {Placed | undefined}
 */
function nearestFree(from, [w, h], [x, y, across, down], taken) {
  /** @type {Patch[]} */
  const spots = [];
  for (let v = y - down + h; v <= y + down - h; v += h / 2)
    for (let u = x - across + w; u <= x + across - w; u += h) spots.push([u, v, w, h]);
  /** @param {Patch} spot */
  const gap = ([u, v]) => Math.hypot(Math.max(Math.abs(u - from[0]) - w, 0), v - from[1]);
  const spot = spots.sort((a, b) => gap(a) - gap(b)).find((spot) => !covered(spot, taken));
  return spot && { spot, from, far: true, covers: 0 };
}

/**
 * A line from a label's point to its edge.
 * @param {Placed} placed
 */
function leader({ from, spot: [x, y, w, h] }) {
  const end = [
    Math.min(Math.max(from[0], x - w), x + w),
    Math.min(Math.max(from[1], y - h), y + h),
  ];
  return `M${from}L${end}`;
}

/**
 * What puts an element at a pixel.
 * @param {number[]} pixel
 * @returns {(element: HTMLElement) => void}
 */
function movingTo([x, y]) {
  return ({ style }) => {
    const [u, v = 0] = style.translate.split(" ").map(parseFloat);
    const move = Math.hypot(x - u, y - v);
    if (move < 0.1) return; // A glide that is under way goes on.
    style.transitionDuration = move < SHORTEST_GLIDE ? "0s" : "";
    style.translate = `${x.toFixed(1)}px ${y.toFixed(1)}px`;
  };
}

/**
 * They lie over the drawing, where they can be focused and can glide. A pin is a cross, with its
 * tag beside it. A text that would cover another is left out; pointing at its mark still tells it.
 * @param {Layer[]} layers
 * @param {Box} box
 * @param {Room} room
 * @param {Highlight} highlight
 * @param {Patch[]} taken by what lies over the plot
 */
export function labelsView(layers, box, room, highlight, taken) {
  const [texts, pins] = ["text", "pin"].map((mark) =>
    layers.filter((layer) => layer.mark === mark),
  );
  if (![...texts, ...pins].some((layer) => layer.items.length || layer.spare))
    return { views: [], leaders: "" };
  const { em } = room;
  const { dots, lines } = obstacles(layers, box, em);
  const written = [...taken];
  const [left, right] = [box.left - 0.4 * em, Math.min(box.left + box.width + 3 * em, room.width)];
  const [top, bottom] = [box.top - 0.5 * em, box.top + box.height + 0.2 * em];
  /** @type {Patch[]} */
  const inside = [[(left + right) / 2, (top + bottom) / 2, (right - left) / 2, (bottom - top) / 2]];
  /** @type {Patch} With all the room to the right of the plot. */
  const withMargin = [(left + room.width) / 2, inside[0][1], (room.width - left) / 2, inside[0][3]];
  /** @param {Patch} spot */
  const spoils = (spot) => {
    const outside = 4 * spot[2] * spot[3] - covered(spot, inside);
    return covered(spot, written) + (outside > 0.01 ? outside : 0);
  };
  let leaders = "";

  /** @type {(label: Label, isPin: boolean, mustShow?: boolean) => Child} */
  const labelView = ([x, y, text, role, side, key, along], isPin, mustShow) => {
    const font = LABEL_FONT * em;
    const wide = (textWidth(text) * font) / 2;
    /** @type {Point} */
    const half = isPin
      ? [Math.max(wide + 0.3 * font, 0.7 * font), 0.7 * font]
      : [wide + 1, font / 2];
    const anchors = [[x, y], ...along].map(([a, b]) => toPixels(box, a, b));
    /** @param {Patch} spot */
    const cost = (spot) =>
      4 * spoils(spot) + covered(spot, dots) + (along.length ? 3 * covered(spot, lines) : 0);
    let placed = bestPlace(anchors, isPin ? "sw" : side, half, em, cost);
    if (mustShow && placed.covers > 0.05 * em * em) {
      const free = nearestFree(anchors[0], half, withMargin, [...written, ...dots]);
      placed = free ?? nearestFree(anchors[0], half, withMargin, written) ?? placed;
    }
    if (!isPin && placed.covers && spoils(placed.spot) > 0.05 * em * em) return null;
    written.push(placed.spot);
    if (placed.far) leaders += leader(placed);
    const props = {
      class: classes(isPin ? "pin" : "text", role, key && key === highlight.active && "active"),
      paint: movingTo(placed.spot),
      "data-key": key || undefined,
      tabindex: key ? 0 : undefined,
      "aria-hidden": key ? undefined : "true",
    };
    const cross = isPin && h("i", { class: classes("spot", role), paint: movingTo(anchors[0]) });
    return [cross, h("span", props, text)];
  };

  const textViews = texts.flatMap(({ items, spare, roles }) => {
    if (!spare) return items.map((label) => labelView(label, false));
    const names = [...items, ...spare];
    const mustShow = names.length <= ALWAYS_NAMED;
    return names.map((name, i) => labelView(name.with(3, roles[i]), false, mustShow));
  });
  const pinned = pins.flatMap((layer) => layer.items);
  for (const [x, y] of pinned) dots.push([...toPixels(box, x, y), 0.4 * em, 0.4 * em]);
  const pinViews = pinned.map((label) => labelView(label, true));
  return { views: [h("div", {}, textViews), h("div", {}, pinViews)], leaders };
}

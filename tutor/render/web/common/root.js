// The outer element of anything that the tutor shows in a browser, and its scenes.

import { showWhole } from "./hosts.js";
import { routeKeys } from "./keys.js";
import { unzipped } from "./unzip.js";

/**
 * @param {Element} host
 * @param {string} label
 * @returns {{root: HTMLElement, adapt: () => void, stop: () => void}}
 */
export function createRoot(host, label) {
  const root = document.createElement("div");
  // MathJax must not take a label such as $x_1$ for a formula.
  root.className = "ct-root mathjax_ignore tex2jax_ignore";
  root.tabIndex = 0;
  root.setAttribute("role", "group");
  root.setAttribute("aria-label", label);
  routeKeys();
  host.append(root);
  showWhole(root);

  let pending = 0;
  const adapt = () => {
    const narrowest = Number(getComputedStyle(root).getPropertyValue("--narrowest"));
    const isNarrow = root.clientWidth < narrowest && !root.matches(".ct-presenting");
    if (root.clientWidth) root.classList.toggle("ct-narrow", isNarrow);
  };
  const observer = new ResizeObserver(() => (pending = requestAnimationFrame(adapt)));
  observer.observe(root);
  adapt();
  const stop = () => {
    observer.disconnect();
    cancelAnimationFrame(pending);
    root.remove();
  };
  return { root, adapt, stop };
}

/**
 * Undo tutor/render/web/packing.py: base64, then gzip, then JSON.
 * @param {string} packed
 * @returns {Promise<any>}
 */
export async function unpack(packed) {
  return restored(await unzipped(packed).json());
}

/** @type {Record<string, string>} */
const PART_KINDS = { p: "plain", r: "root", e: "raised", f: "fraction" };

/**
 * As `parsed` in tutor/text/notation.py.
 * @param {string} text
 * @returns {NotationPart[]}
 */
function partsOf(text) {
  const [first, ...later] = text.split("\f");
  /** @type {any[]} */
  const unfinished = [["whole", first ? [first] : []]];
  for (const piece of later) {
    const [letter, words] = [piece[0], piece.slice(1)];
    if (letter in PART_KINDS) unfinished.push([PART_KINDS[letter], []]);
    else if (letter === "b") unfinished.at(-1).push([]);
    else {
      const [kind, ...insides] = unfinished.pop();
      const holder = unfinished.at(-1).at(-1);
      holder.push([kind, ...(kind === "plain" ? insides[0] : insides)]);
    }
    if (words) unfinished.at(-1).at(-1).push(words);
  }
  return unfinished[0][1];
}

/**
 * @param {string} text from `as_one_text` in tutor/text/notation.py
 * @param {boolean} coloured
 * @returns {Calculation}
 */
function calculationOf(text, coloured = true) {
  const [name, ...stages] = (coloured ? text : text.replace(/\x01\w|\x02/g, "")).split("\b");
  return { name, stages: stages.map((stage) => [stage[0], ...partsOf(stage.slice(1))]) };
}

/**
 * @param {string} row the text, the role and the key of each cell
 * @returns {Cell[]}
 */
function cellsOf(row) {
  const fields = row.split("\b");
  const length = Math.floor(fields.length / 3);
  return Array.from({ length }, (_, i) => [fields[3 * i], fields[3 * i + 1], fields[3 * i + 2]]);
}

/**
 * @param {any[]} fields
 * @returns {Slide}
 */
function slideOf([sentence, slots, working, key, panels, held, is_question, only, lanes = {}]) {
  for (const lane in lanes) lanes[lane] = slideOf(lanes[lane]);
  return { sentence, slots, working, key, panels, held, is_question, only, lanes };
}

/**
 * As `InTurn` in tutor/scene/slides.py.
 * @param {{rule: string, calculations: [string, Calculation][], slots: object, panels: Panels, asking: Panels}} run
 * @returns {Slide[]}
 */
function inTurn({ rule, calculations, slots, panels, asking }) {
  const keys = calculations.map(([key]) => key);
  const only = keys.length > 1 ? "full" : "";
  /** @type {any[][]} */
  const slides = [[rule, slots, null, "", asking, keys, true, ""]];
  calculations.forEach(([key, working], place) => {
    const ask = `What is ${working.name}?`;
    slides.push([ask, slots, null, key, asking, keys.slice(place), true, place ? "full" : ""]);
    slides.push([rule, slots, working, key, panels, keys.slice(place + 1), false, only]);
    if (only && !place) slides.push([rule, slots, working, key, panels, [], false, "short"]);
  });
  return slides.map(slideOf);
}

/**
 * Few notes are ever read, so each is restored only when it is shown.
 * @param {SlimNote} note
 * @returns {Note}
 */
export function noteOf({ lines, sources, draw }) {
  return {
    lines: lines.map((line) => (typeof line === "string" ? line : calculationOf(...line))),
    sources: sources ? sources.split("\b") : [],
    draw,
  };
}

/**
 * Undo tutor/render/web/slimming.py, but for the notes.
 * @param {{data: any, shared: any[]}} slimmed
 * @returns {any}
 */
export function restored({ data, shared }) {
  /** @param {any} layer */
  const layerOf = (layer) =>
    Array.isArray(layer) ? { ...shared[layer[0]], roles: layer[1] } : layer;
  /**
   * @param {any} value
   * @returns {any}
   */
  const restore = (value) => {
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.map(restore);
    if ("$" in value) {
      const found = shared[value.$];
      const isCalculation = typeof found === "string" && found.includes("\b");
      return isCalculation ? calculationOf(found, value.coloured) : found;
    }
    if (value.kind === "grid" && typeof value.columns === "string")
      return { ...value, columns: cellsOf(value.columns), rows: value.rows.map(cellsOf) };
    for (const name in value) if (name !== "notes") value[name] = restore(value[name]);
    if (value.kind === "plot") {
      Object.assign(value, { ...shared[value.like], ...value, layers: value.layers.map(layerOf) });
      delete value.like;
    }
    const { slides } = value;
    if (slides) value.slides = Array.isArray(slides) ? slides.map(slideOf) : inTurn(slides);
    return value;
  };
  shared.filter(({ kind, mark }) => kind || mark).forEach(restore);
  return restore(data);
}

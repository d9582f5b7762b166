// A matrix too large for numbers, as one pixel an entry.

import { h } from "./dom.js";

/**
 * @param {Layer} layer
 * @param {Box} box
 */
export function heatView({ items: clusters, heat }, box) {
  const { first, shades } = /** @type {HeatTable} */ (heat);
  const size = clusters.length;

  /** @param {HTMLCanvasElement & {showing?: number[]}} canvas */
  const paint = (canvas) => {
    if (canvas.showing === clusters) return;
    canvas.showing = clusters;
    canvas.width = canvas.height = size;
    const image = new ImageData(size, size);
    const pixels = new Uint8Array(image.data.buffer);
    for (let i = 0; i < size; i++) {
      for (let j = 0; j <= i; j++) {
        const [a, b] = [Math.max(clusters[i], clusters[j]), Math.min(clusters[i], clusters[j])];
        const at = 4 * (i * size + j);
        [pixels[at], pixels[at + 1], pixels[at + 2]] = [123, 104, 214]; // Reads on light and dark.
        pixels[at + 3] = i === j ? 0 : 20 + 5.5 * (shades[a].charCodeAt(first[b]) - 48);
      }
    }
    canvas.getContext("2d")?.putImageData(image, 0, 0);
  };
  const style = `left:${box.left}px;top:${box.top}px;width:${box.width}px;height:${box.height}px`;
  return h("canvas", { paint, style, "aria-hidden": "true" });
}

/**
 * What the entry at this point is: Python's template, filled with Python's printed values.
 * @param {Layer} layer
 * @param {Point} point
 */
export function heatTip({ items: clusters, heat }, [x, y]) {
  const [i, j] = [1 - y, x].map((at) => Math.floor(at * clusters.length));
  const { first, details } = /** @type {HeatTable} */ (heat);
  if (!details.names || j < 0 || j >= i || i >= clusters.length) return "";
  /** @type {(a: number, b: number) => string} */
  const value = (a, b) => details.values[Math.max(a, b)].split(" ")[first[Math.min(a, b)]];
  const [a, b] = [Math.max(clusters[i], clusters[j]), Math.min(clusters[i], clusters[j])];
  const { names, parts } = details;
  /** @type {Record<string, string>} */
  const fill = { a: names[a], b: names[b], ab: value(a, b) };
  if (a in parts) {
    const [p, q] = parts[a];
    Object.assign(fill, { p: names[p], q: names[q], pb: value(p, b), qb: value(q, b) });
  }
  return (a in parts ? details.derived : details.given).replace(
    /\{(\w+)\}/g,
    (_, name) => fill[name],
  );
}

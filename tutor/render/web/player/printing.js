// Print: while the browser prints, the solution takes the place of the whole page.

import { plotBox } from "../stage/axes.js";
import { button } from "../common/buttons.js";
import { division, h, hit, patch } from "../common/dom.js";
import { gridView } from "../stage/grid.js";
import { allSteps, cutBlocks } from "./paper.js";
import { plotView } from "../stage/plot.js";
import { lineView } from "../stage/words.js";

/** @typedef {import("./player.js").Player} Player */

/** In pixels: the width that A4 and Letter both have within their margins, and the type. */
const PAPER_WIDTH = 680;
const PAPER_EM = 11;
const UNLIT = { active: "", sources: [], held: [] };

/** @param {Grid} grid */
function paperGrid(grid) {
  // A wide table gets smaller type, so that none of it is left out.
  const em = Math.min(0.9 * PAPER_EM, (0.9 * PAPER_WIDTH) / grid.size[0]);
  const room = { width: PAPER_WIDTH, height: Infinity, em };
  const view = gridView({ ...grid, arrow: false }, room, UNLIT, { whole: true, about: UNLIT });
  return h("div", { class: "ct-panel" }, view);
}

/**
 * @param {Plot} given
 * @param {Scene["markers"]} markers
 */
function paperPlot(given, markers) {
  const plot = given.on_request ? { ...given, second: undefined } : given;
  const isTurned = plot.turned === true;
  const names = plot.turned === undefined ? 0 : plot.x.ticks.length;
  const isWide = isTurned || names > 10;
  const width = isWide ? PAPER_WIDTH - 10 : 0.44 * PAPER_WIDTH;
  const height = PAPER_EM * (isTurned ? Math.min(1.3 * names + 7, 70) : 17);
  const room = { width, height, em: PAPER_EM };
  const view = plotView(plot, plot.layers, plotBox(plot, room, isTurned), room, UNLIT, markers);
  return h(
    "div",
    { class: "ct-panel ct-plot", style: `width:${width}px;height:${height}px` },
    view,
  );
}

/**
 * @param {PaperBlock} block
 * @param {Scene["markers"]} markers
 * @returns {View[]}
 */
function blockViews({ heading, is_minor, lines = [], panels = [] }, markers) {
  if (heading) return [h(is_minor ? "h3" : "h2", {}, heading)];
  if (!panels.length) return lines.map(lineView);
  const views = panels.map((panel) =>
    panel.kind === "grid" ? paperGrid(panel) : paperPlot(panel, markers),
  );
  return [h("div", { class: "ct-figures" }, views)];
}

/**
 * @param {Player} player
 * @param {boolean} isBrief
 */
function printout(player, isBrief) {
  const { scene, cuts, cut } = player;
  const steps =
    isBrief && scene.brief ? scene.brief : allSteps(scene, (frame) => player.viewOf(frame).panels);
  const blocks = cuts && cut !== null ? [...steps, ...cutBlocks(cuts, cut)] : steps;
  const paper = division("ct-root ct-printout mathjax_ignore tex2jax_ignore");
  paper.style.cssText = `width:${PAPER_WIDTH}px;font-size:${PAPER_EM}px`;
  const views = blocks.flatMap((block) => blockViews(block, scene.markers));
  patch(paper, [h("h1", {}, scene.title), ...views]);
  return paper;
}

/**
 * Only a scene that has `brief` is printed. In a notebook, printing is the notebook's own affair.
 * @param {Scene} scene
 */
export function printButtons({ brief }) {
  return (
    brief && [
      button("print", "Print", { title: "All the steps, in full" }),
      brief.length > 0 &&
        button("print-brief", "Print brief", { title: "What a student would hand in" }),
    ]
  );
}

/**
 * The buttons, and the browser's own Print, which gives the steps in full.
 * @param {Player} player
 * @param {AbortSignal} signal
 */
export function listenForPrint(player, signal) {
  let isBrief = false;
  /** @type {HTMLElement | undefined} */
  let paper;
  const before = () => {
    paper?.remove();
    // A hidden player may hold an answer that the student has not asked to see.
    if (!player.scene.brief || !player.root.offsetWidth || player.root.closest("[hidden]")) return;
    if (player.presenting) player.present(false);
    paper = document.body.appendChild(printout(player, isBrief));
  };
  const after = () => {
    paper?.remove();
    isBrief = false;
  };
  window.addEventListener("beforeprint", before, { signal });
  window.addEventListener("afterprint", after, { signal });
  signal.addEventListener("abort", after);
  player.root.addEventListener("click", (event) => {
    const act = hit(event, "[data-act^=print]")?.dataset.act;
    if (!act) return;
    isBrief = act === "print-brief";
    window.print();
  });
}

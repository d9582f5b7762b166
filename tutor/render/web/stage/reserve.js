// Room kept on the page for the most that a run will show, so that nothing jumps as it plays.

import { division, patch } from "../common/dom.js";
import { calculationText } from "./math.js";
import { PAGE_GRID_FONT, leastSize, narrowed } from "./matrix.js";
import { isProse } from "./slots.js";
import { wordsView } from "./words.js";
import { keyHeight } from "./wrap.js";

/**
 * To lay out every frame's words would be slow, so only the longest are tried; more of them in a
 * slot of fewer pixels than NARROW_WORDS, where their length says less about their height.
 */
const [LONGEST_TRIED, LONGEST_TRIED_IF_NARROW] = [4, 16];
const NARROW_WORDS = 700;
/** On a phone a plot with more names than this is turned, and given a line for each. */
export const MOST_NAMES_ACROSS = 20;

/**
 * The ems that a panel needs on a phone, where it has the whole width.
 * @param {Panel | undefined} panel
 * @param {number} width in ems
 */
export function stackedHeight(panel, width) {
  if (panel?.kind === "grid") {
    const [wide, tall] = leastSize(narrowed(panel, (width - 0.2) / PAGE_GRID_FONT));
    return tall * 0.9 + (wide > width ? 5.2 : 3.2) + keyHeight(panel, width);
  }
  if (panel?.kind !== "plot") return 0;
  if (panel.size) return panel.size[1];
  if (panel.aspect) return Math.min((width - 4) / panel.aspect + 6.5, 22);
  const names = panel.x.roles ? panel.x.ticks.length : 0;
  return names > MOST_NAMES_ACROSS ? 0.8 * names + 8 : Math.max(20, 1.1 * names + 6);
}

/** @param {Line[]} lines */
const length = (lines) =>
  lines.reduce(
    (total, line) => total + 40 + (typeof line === "string" ? line : calculationText(line)).length,
    0,
  );

/**
 * Measure a slot's longest words, and keep that room.
 * @param {HTMLElement} slot
 * @param {[Words, Child][]} all each with the controls that go under it
 */
function keepRoomInSlot(slot, all) {
  /** @type {((told: [Words, Child]) => number)[]} */
  const sizes = [
    ([{ lines }, extra]) => length(lines) + (extra ? 150 : 0),
    ([{ lines, calculations }]) => length(lines) + length(calculations.map(([, line]) => line)),
  ];
  const isNarrow = slot.clientWidth < NARROW_WORDS;
  if (isNarrow) sizes.push(([{ calculations }]) => length(calculations.map(([, line]) => line)));
  const longest = sizes.flatMap((size) =>
    [...new Map(all.map((told) => [size(told), told]))]
      .sort(([a], [b]) => b - a)
      .slice(0, isNarrow ? LONGEST_TRIED_IF_NARROW : LONGEST_TRIED)
      .map(([, told]) => told),
  );
  const trial = division("ct-trial");
  patch(
    trial,
    [...new Set(longest)].map(([words, extra]) => wordsView(words, { active: "" }, extra)),
  );
  slot.append(trial);
  /** @param {string} selector */
  const tallest = (selector) =>
    Math.max(
      0,
      ...[...trial.querySelectorAll(selector)].map((part) => part.getBoundingClientRect().height),
    );
  const parts = ["words", "said", "first", "rest", "calculations"];
  const heights = parts.map((part) => Math.ceil(tallest(`.ct-${part}`)));
  trial.remove();
  parts.forEach((part, i) => slot.style.setProperty(`--${part}`, `${heights[i]}px`));
}

/**
 * @typedef {import("./stage.js").Stage} Stage
 * @typedef {{panels: Panels, extra: Child}[]} Moments all that will be shown in the stage's layout
 */

/**
 * On a phone, where the slots are stacked.
 * @param {Stage} stage
 * @param {Moments} moments
 */
export function keepRoomForPanels(stage, moments) {
  for (const [name, { element, room }] of stage.slots) {
    const needs = moments.map(({ panels }) => stackedHeight(panels[name], stage.width / room.em));
    element.style.setProperty("--needs", String(Math.max(0, ...needs)));
  }
}

/**
 * @param {Stage} stage
 * @param {Moments} moments
 */
export function keepRoomForWords(stage, moments) {
  for (const [name, { element }] of stage.slots) {
    const isNarration = element.classList.contains("ct-narration");
    /** @type {[Words, Child][]} */
    const told = [];
    for (const { panels, extra } of moments) {
      const panel = panels[name];
      if (isProse(panel)) told.push([panel, isNarration && extra]);
    }
    if (told.length) keepRoomInSlot(element, told);
  }
}

// The stage: the panels in their slots, and pointing.

import { fromPixels, hasRoomForRows, plotBox } from "./axes.js";
import { classes, division, h, hit, patch } from "../common/dom.js";
import { gridView, neighbour } from "./grid.js";
import { drawThreads, joinRows } from "./motion.js";
import { placeNote, sight } from "./note.js";
import { plotTip, plotView } from "./plot.js";
import { MOST_NAMES_ACROSS } from "./reserve.js";
import { noteOf } from "../common/root.js";
import { widestMatrix, withRoomForTables } from "./room.js";
import { isProse, laneOf, laySlots, narrationSlot } from "./slots.js";
import { lineView, wordsView } from "./words.js";

/**
 * @typedef {object} Showing
 * @property {Row[]} layout
 * @property {Panels} panels
 * @property {Record<string, string[]>} [held] by lane, the keys whose numbers are held back
 * @property {Record<string, string>} [picked] by lane, the key that is lit until one is pointed at
 * @property {boolean} [silent] whether notes are off, since one could answer a question
 * @property {boolean} [turned] whether plots that can turn are turned from how they start
 * @property {boolean} [second] whether axes that wait for a request are shown
 * @property {boolean} [large] whether this is a slide
 * @property {boolean} [whole] whether a table that does not fit starts whole, and scrolls
 * @property {Child} [extra] controls to go under the narration
 * @property {(slot: string, plot: Plot, box: Box, room: Room) => {view: Child, taken: Patch[], unseen: Layer} | null} [overlay]
 *   more to lay over a plot, the room that it takes, and lines for labels to keep off
 */

/**
 * @typedef {object} Highlight What a panel needs to know beyond its own data.
 * @property {string} active the key pointed at
 * @property {string[]} sources the keys that its number came from
 * @property {string[]} held keys whose numbers are held back
 */

/** @typedef {{slot: string, key: string, tip: string, pinned: boolean, top: number, bottom: number}} Pointed */

export class Stage {
  /** @param {Pick<Scene, "notes" | "markers">} scene */
  constructor(scene) {
    this.scene = scene;
    const element = (this.element = division("ct-stage"));
    this.rows = element.appendChild(division("ct-rows"));
    this.threads = element.appendChild(division("ct-threads"));
    this.shadows = element.appendChild(division("ct-shadows"));
    this.threads.ariaHidden = this.shadows.ariaHidden = "true";
    // It is always there, so that a screen reader hears what appears in it.
    this.note = element.appendChild(division("ct-note"));
    this.note.setAttribute("aria-live", "polite");
    /** @type {Showing} */
    this.showing = { layout: [], panels: {} };
    /** @type {Map<string, import("./slots.js").Slot>} */
    this.slots = new Map();
    /** @type {Pointed | null} */
    this.pointed = null;
    /** The slots whose tables were switched between a part and the whole. */
    this.opened = new Set();
    this.laid = "";
    /** The rows as they stand, once the tables have their room. */
    this.arranged = "";
    /** All that will be shown in the present layout. */
    this.expected = () => [this.showing.panels];
    this.width = 0;
    this.isStacked = false;
    this.joined = "";
    /** @type {Animation[]} Those of the shadows. */
    this.motions = [];
    this.pending = 0;
    /** Told when the slots are new, or their width is. */
    this.resized = () => {};
    this.observer = new ResizeObserver(() => {
      // Painting may change a height, which must not happen while sizes are being reported.
      cancelAnimationFrame(this.resizing);
      this.resizing = requestAnimationFrame(() => {
        if (this.fit(false)) this.paint();
      });
    });
    this.resizing = 0;

    element.addEventListener("pointermove", (event) => {
      if (!this.pointed?.pinned && (event.movementX || event.movementY)) this.point(event);
    });
    element.addEventListener("pointerover", (event) => {
      if (!this.pointed?.pinned) this.point(event);
    });
    element.addEventListener("pointerleave", () => {
      if (!this.pointed?.pinned) this.point(null);
    });
    element.addEventListener("click", (event) => {
      if (!this.open(event)) this.point(event, true);
    });
    element.addEventListener("focusin", (event) => this.point(event));
    element.addEventListener("keydown", (event) => this.walk(event));
    element.addEventListener("mousedown", (event) => {
      // A clicked number must not keep the focus, or the arrow keys would stop stepping.
      if (!hit(event, "[data-key]")) return;
      event.preventDefault();
      hit(event, ".ct-root")?.focus({ preventScroll: true });
    });
  }

  /** Find each slot's room, and say whether any has changed. */
  measure() {
    let changed = false;
    for (const slot of this.slots.values()) {
      const { clientWidth: width, clientHeight: height } = slot.element;
      if (!width) continue;
      const em = parseFloat(getComputedStyle(slot.element).fontSize);
      const room = { width, height, em, large: this.showing.large };
      changed ||= JSON.stringify(room) !== JSON.stringify(slot.room);
      slot.room = room;
    }
    this.width = this.rows.clientWidth;
    return changed;
  }

  /**
   * Measure, once room has been kept for what is to come.
   * @param {boolean} afresh
   */
  fit(afresh) {
    const { width } = this;
    const changed = this.measure();
    if (!this.width) return false; // It is hidden, and will be fitted when it is shown.
    const wasStacked = this.isStacked;
    this.isStacked = this.element.closest(".ct-narrow") !== null;
    if (!afresh && width === this.width && wasStacked === this.isStacked) return changed;
    if (!this.showing.large) this.giveTablesRoom();
    this.resized();
    this.measure();
    return true;
  }

  giveTablesRoom() {
    const { layout } = this.showing;
    const moments = this.expected();
    const em = parseFloat(getComputedStyle(this.rows).fontSize);
    // Beside an editor, the player takes a line of its own if its matrix needs one.
    const beside = /** @type {HTMLElement | null} */ (this.element.closest(".ct-beside"));
    beside?.style.setProperty("--widest-matrix", `${Math.ceil(widestMatrix(moments) * em)}px`);
    const width = this.rows.clientWidth / em;
    this.lay(this.isStacked ? layout : withRoomForTables(layout, moments, width));
  }

  /** @param {Row[]} layout */
  lay(layout) {
    const arranged = JSON.stringify(layout);
    if (arranged === this.arranged) return;
    this.arranged = arranged;
    this.observer.disconnect();
    this.slots = laySlots(this.rows, layout, this.slots);
    for (const { element } of this.slots.values()) this.observer.observe(element);
    this.element.classList.toggle("ct-lanes", [...this.slots.keys()].some(laneOf));
  }

  /** What is to come has changed, so the next showing keeps room for it afresh. */
  reset() {
    this.laid = "";
  }

  /** @param {Showing} showing */
  show(showing) {
    this.showing = showing;
    this.pointed = null;
    const laid = JSON.stringify(showing.layout);
    const moved = laid !== this.laid;
    if (moved) {
      this.laid = laid;
      // Slots that stay are moved only once, when `fit` knows where they go.
      const names = showing.layout.flatMap(([, shares]) => Object.keys(shares));
      const stay = names.length === this.slots.size && names.every((name) => this.slots.has(name));
      if (!stay || showing.large) this.lay(showing.layout);
    }
    // Measuring forces a layout, which a step on the page does without.
    if (moved || showing.large) {
      this.paintWords();
      this.fit(moved);
    }
    this.paint();
  }

  /**
   * @param {string} slot
   * @param {string} key
   */
  noteOn(slot, key) {
    const note = this.scene.notes[laneOf(slot)]?.[key];
    return note && noteOf(note);
  }

  /**
   * What is lit in a slot's lane: what is pointed at, or else what the slide is about.
   * @param {string} slot
   * @param {Pointed | null} pointed
   * @returns {Highlight}
   */
  highlight(slot, pointed = this.pointed) {
    const lane = laneOf(slot);
    const here = pointed && laneOf(pointed.slot) === lane;
    const active = here ? pointed.key : (this.showing.picked?.[lane] ?? "");
    const sources = this.noteOn(slot, active)?.sources ?? [];
    return { active, sources, held: this.showing.held?.[lane] ?? [] };
  }

  paintWords() {
    const { panels, extra } = this.showing;
    const narration = narrationSlot(panels);
    for (const [name, { element }] of this.slots) {
      const panel = panels[name];
      element.classList.toggle("ct-prose", isProse(panel));
      element.classList.toggle("ct-narration", name === narration);
      if (panel?.kind !== "words") continue;
      patch(element, [wordsView(panel, this.highlight(name), name === narration && extra)]);
    }
  }

  paint() {
    const { panels } = this.showing;
    this.paintWords();
    for (const [name, slot] of this.slots) {
      const panel = panels[name];
      if (panel?.kind === "words") continue;
      /** @type {Child} */
      let view = null;
      if (panel?.kind === "plot" && slot.room.width) view = this.plotted(name, panel, slot);
      if (panel?.kind === "grid" && slot.room.width) {
        const whole = this.opened.has(name) !== Boolean(this.showing.whole);
        const fit = { whole, about: this.highlight(name, null) };
        view = gridView(panel, slot.room, this.highlight(name), fit);
      }
      const props = { class: classes("panel", panel?.kind === "plot" && "plot") };
      patch(slot.element, [h("div", props, view)]);
    }
    this.paintNote();
    cancelAnimationFrame(this.pending);
    this.pending = requestAnimationFrame(() => this.move());
  }

  /**
   * @param {string} name
   * @param {Plot} given
   * @param {import("./slots.js").Slot} slot
   */
  plotted(name, given, slot) {
    const { second, turned, overlay } = this.showing;
    const plot = given.on_request && !second ? { ...given, second: undefined } : given;
    const highlight = this.highlight(name);
    const drawn = plot.shows_notes && this.noteOn(name, highlight.active)?.draw;
    const layers = drawn
      ? [...plot.layers.filter((layer) => !layer.example), ...drawn]
      : plot.layers;
    const isCrowded = plot.x.ticks.length > MOST_NAMES_ACROSS && slot.room.height > slot.room.width;
    const isTurned = plot.size
      ? hasRoomForRows(plot, slot.room)
      : plot.turned !== undefined && (plot.turned || isCrowded) !== Boolean(turned);
    const box = (slot.box = plotBox(plot, slot.room, isTurned));
    const over = overlay?.(name, plot, box, slot.room);
    const { markers } = this.scene;
    const all = over ? [...layers, over.unseen] : layers;
    return [plotView(plot, all, box, slot.room, highlight, markers, over?.taken), over?.view];
  }

  /** Just before the step is painted. Shadows start a frame later, so as not to hold it up. */
  move() {
    const { panels } = this.showing;
    const lanes = [...new Set([...this.slots.keys()].map(laneOf))];
    /** @param {string} lane */
    const slotsOf = (lane) =>
      [...this.slots].filter(([name]) => laneOf(name) === lane).map(([, slot]) => slot.element);
    drawThreads(this.threads, this.showing.large ? lanes.map(slotsOf) : []);
    const joins = new Map();
    for (const name of this.slots.keys()) {
      const panel = panels[name];
      if (panel?.kind === "grid" && panel.joins) joins.set(laneOf(name), panel.joins);
    }
    const joined = JSON.stringify([...joins]);
    if (joined === this.joined) return;
    this.settle();
    const start = () => {
      this.joined = joined;
      this.motions = [...joins].flatMap(([lane, keys]) =>
        joinRows(this.shadows, slotsOf(lane), keys),
      );
    };
    if (joins.size) this.pending = requestAnimationFrame(start);
    else start();
  }

  /** End the last frame's motion, which would cover the next frame's numbers. */
  settle() {
    // Taken off the page, an animation would run on unseen, and keep the browser making frames.
    for (const motion of this.motions.splice(0)) motion.cancel();
    this.shadows.replaceChildren();
  }

  /** The note on what is pointed at, unless its calculation is already lit and in sight. */
  paintNote() {
    const { pointed } = this;
    const slot = pointed && this.slots.get(pointed.slot);
    if (!pointed || !slot) return patch(this.note, []);
    const listed = this.rows.querySelector("li.ct-active")?.getBoundingClientRect();
    const [top, bottom] = sight(this.element);
    if (listed && listed.top >= top && listed.bottom <= bottom) return patch(this.note, []);
    const lines = this.noteOn(pointed.slot, pointed.key)?.lines ?? [pointed.tip];
    patch(this.note, lines.map(lineView));
    placeNote(this.note, slot.element, pointed);
  }

  /**
   * Where an event falls in a slot, in pixels.
   * @param {string} name
   * @param {MouseEvent} event
   * @returns {Point}
   */
  pixel(name, event) {
    const corner = this.slots.get(name)?.element.getBoundingClientRect();
    return [event.clientX - (corner?.left ?? 0), event.clientY - (corner?.top ?? 0)];
  }

  /**
   * Where an event falls in a slot's plot.
   * @param {string} name
   * @param {MouseEvent} event
   */
  position(name, event) {
    const box = this.slots.get(name)?.box;
    return box && fromPixels(box, this.pixel(name, event));
  }

  /**
   * Switch a table between the part that fits and the whole, if that is what was clicked.
   * @param {Event} event
   */
  open(event) {
    const name = hit(event, ".ct-part button") && hit(event, ".ct-slot")?.dataset.slot;
    if (!name) return false;
    if (!this.opened.delete(name)) this.opened.add(name);
    this.paint();
    return true;
  }

  /**
   * Explain what an event is on. A click pins the note until the next click, step or Escape.
   * @param {Event | null} event
   */
  point(event, pinned = false) {
    if (event && hit(event, ".ct-note") && this.pointed?.pinned) return;
    const slot = (event && hit(event, ".ct-slot")?.dataset.slot) ?? "";
    const target = event && hit(event, "[data-key]");
    const key = target?.dataset.key ?? "";
    const [panel, box] = [this.showing.panels[slot], this.slots.get(slot)?.box];
    const mouse = event instanceof MouseEvent ? event : null;
    const onPlot = !key && panel?.kind === "plot" && box && mouse && !mouse.buttons;
    const tip = onPlot ? plotTip(panel, box, this.pixel(slot, mouse)) : "";
    const old = this.pointed;
    const same = old?.slot === slot && old.key === key && old.tip === tip;
    const found = tip || (!this.showing.silent && this.noteOn(slot, key));
    this.pointed = null;
    if (found && !(same && pinned && old.pinned)) {
      const y = mouse?.clientY ?? 0;
      const { top, bottom } = target?.getBoundingClientRect() ?? { top: y - 14, bottom: y + 14 };
      this.pointed = { slot, key, tip, pinned, top, bottom };
    }
    this.note.classList.toggle("ct-pinned", pinned);
    if (!(same && this.pointed) && (old || this.pointed)) this.paint();
  }

  /**
   * Within a table, the arrow keys walk from number to number.
   * @param {KeyboardEvent} event
   */
  walk(event) {
    const cell = hit(event, "td, th");
    if (!(cell instanceof HTMLTableCellElement) || !event.key.startsWith("Arrow")) return;
    neighbour(cell, event.key)?.focus();
    event.preventDefault();
    event.stopPropagation();
  }

  destroy() {
    cancelAnimationFrame(this.pending);
    cancelAnimationFrame(this.resizing);
    this.observer.disconnect();
  }
}

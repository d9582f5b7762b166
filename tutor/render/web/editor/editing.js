// The workbench's editor. It reports what the user does; tutor/workbench/ works out the result.

import { fromPixels, plotBox, toPixels } from "../stage/axes.js";
import { button } from "../common/buttons.js";
import { classes, h, hit, patch } from "../common/dom.js";
import { holdsFocus } from "../common/hosts.js";
import { plotView } from "../stage/plot.js";
import { createRoot } from "../common/root.js";

/**
 * @typedef {{what: string, name: string, title: string, text: string, role: string, at: Point, says: string}} Handle
 * @typedef {{title: string, columns: string[], rows: [string, string[]][]}} Entries
 */

/** @type {Record<string, Point>} */
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
/** While a point moves, Python sends only the frame on show. The whole run waits for this pause. */
const REST_MS = 50;

/**
 * A handle is known by its name, since its place in the list changes as objects come and go.
 * @param {Handle} handle
 */
const keyOf = ({ what, name }) => `${what} ${name}`;

/** @param {Entries} table */
function entriesView({ title, columns, rows }) {
  const letters = columns.map((_, j) => Math.max(...rows.map(([, row]) => row[j]?.length ?? 0)));
  /** @type {(text: string, label: string, index: number, column: number) => View} */
  const entry = (text, label, index, column) => {
    // What is being typed must not be overwritten by an answer to an earlier change.
    const paint = (/** @type {HTMLInputElement} */ input) => {
      if (input.value === text && input.defaultValue === text) return;
      if (input.value === input.defaultValue || !holdsFocus(input)) input.value = text;
      input.defaultValue = text;
    };
    const place = { "data-index": index, "data-column": column };
    return h(
      "td",
      {},
      // It asks for no decimal keypad, since an iPhone's has no minus.
      h("input", {
        paint,
        style: `--letters:${letters[column]}`,
        "aria-label": `${label}, ${columns[column]}`,
        ...place,
      }),
    );
  };
  const body = rows.map(
    ([label, values], i) =>
      values.length > 0 &&
      h(
        "tr",
        {},
        h("th", { scope: "row" }, label),
        values.map((text, j) => entry(text, label, i, j)),
      ),
  );
  const head = h(
    "tr",
    {},
    h("td"),
    columns.map((name) => h("th", { scope: "col" }, name)),
  );
  const table = h("table", { "aria-label": title }, h("thead", {}, head), h("tbody", {}, body));
  return h(
    "div",
    { class: "ct-entries" },
    h("div", { class: "ct-caption" }, title),
    h("div", {}, table),
  );
}

export class Editor {
  /**
   * @param {any} model
   * @param {HTMLElement} parent
   */
  constructor(model, parent) {
    this.model = model;
    const { root, stop } = createRoot(parent, "Data editor");
    this.root = root;
    this.stop = stop;
    this.root.classList.add("ct-editor");
    /** @type {Box | undefined} */
    this.box = undefined;
    /** The key of the handle that was last clicked or given the focus. */
    this.key = "";
    /** @type {{handle: Handle, from: Point, offset: number[], at: Point | null, sent: Point | null} | null} */
    this.drag = null;
    this.waiting = false;
    /** Has a point moved since the whole run was last asked for? */
    this.hasMoved = false;
    this.resting = 0;
    /** Kept, since measuring would lay out the page at every move of a drag. */
    this.width = 0;
    this.listen();
  }

  /** @returns {Handle[]} */
  get handles() {
    return this.model.get("view").points?.handles ?? [];
  }

  get chosen() {
    return this.handles.find((handle) => keyOf(handle) === this.key);
  }

  /** The button of the chosen handle. */
  get chosenButton() {
    return /** @type {HTMLElement | null} */ (this.root.querySelector(".ct-chosen"));
  }

  /** Render for a new width. */
  fit() {
    this.width = this.root.clientWidth || this.width;
    this.render();
  }

  render() {
    if (this.root.closest(".ct-fold:not([open])")) return;
    const { points, table } = this.model.get("view");
    const onHandle = this.root.querySelector("[data-handle]:focus");
    if (!this.chosen) this.key = "";
    patch(this.root, [
      h("div", { class: "ct-points" }, points && this.pointsView(points.plot)),
      entriesView(table),
    ]);
    if (onHandle) (this.chosenButton ?? this.root).focus({ preventScroll: true });
  }

  /** @param {Plot} plot */
  pointsView(plot) {
    this.width ||= this.root.clientWidth;
    const width = Math.min(Math.max(this.width - 18, 200), 270);
    const room = { width, height: width + 20, em: 14 };
    const box = plotBox(plot, room, false);
    this.box = box;
    const { chosen } = this;
    const handles = this.handles.map((handle, i) => {
      const { what, text, role, at, says } = handle;
      const [left, top] = toPixels(box, ...((handle === chosen && this.drag?.at) || at));
      const props = {
        type: "button",
        class: classes("handle", what, role, handle === chosen && "chosen"),
        style: `left:${left}px;top:${top}px`,
        "data-handle": i,
        "aria-label": `${says}. Arrow keys move it.`,
      };
      return h("button", props, h("span", {}, text));
    });
    const drawing = plotView(plot, [], box, room, { active: "", sources: [], held: [] }, {});
    const deletable = chosen?.what === "object";
    return [
      h(
        "div",
        { class: "ct-plot", style: `width:${room.width}px;height:${room.height}px` },
        drawing,
        handles,
      ),
      h(
        "div",
        { class: "ct-tools" },
        button("new", "Add a point"),
        button("delete", deletable ? `Delete ${chosen.title}` : "Delete", {
          "aria-disabled": String(!deletable),
        }),
      ),
    ];
  }

  /** @param {MouseEvent} event */
  position(event) {
    const corner = this.root.querySelector(".ct-plot")?.getBoundingClientRect();
    if (!corner || !this.box) return null;
    return fromPixels(this.box, [event.clientX - corner.left, event.clientY - corner.top]);
  }

  /**
   * The handle that a pointer means. Dots' buttons overlap, so of them it is the nearest.
   * @param {MouseEvent} event
   */
  pointedAt(event) {
    const top = this.handles[Number(hit(event, "[data-handle]")?.dataset.handle)];
    const pointer = this.position(event);
    if (top?.what !== "object" || !pointer) return top;
    /** @param {Handle} handle */
    const gap = ({ at }) => Math.hypot(at[0] - pointer[0], at[1] - pointer[1]);
    const dots = this.handles.filter(({ what }) => what === "object");
    return dots.reduce((nearest, dot) => (gap(dot) < gap(nearest) ? dot : nearest), top);
  }

  /** Send the drag's latest place, but only one message at a time while it goes on. */
  report(last = false) {
    const { drag } = this;
    if (!drag?.at || drag.at === drag.sent || (this.waiting && !last)) return;
    const { what, name } = drag.handle;
    this.move({ what, name, to: drag.at, more: drag.sent !== null });
    drag.sent = drag.at;
  }

  /** @param {object} message */
  move(message) {
    clearTimeout(this.resting);
    this.hasMoved = this.waiting = true;
    this.model.send(message);
  }

  rest() {
    this.hasMoved = false;
    this.model.send({ what: "rest", more: true });
  }

  answered() {
    this.waiting = false;
    clearTimeout(this.resting);
    if (this.hasMoved) this.resting = window.setTimeout(() => this.rest(), REST_MS);
    this.report();
    this.render();
  }

  remove() {
    const { chosen } = this;
    if (chosen?.what !== "object") return;
    this.model.send({ what: "delete", name: chosen.name });
    this.key = "";
    this.root.focus({ preventScroll: true });
  }

  listen() {
    const { root, model } = this;
    root.addEventListener("pointerdown", (event) => {
      const [handle, pointer] = [this.pointedAt(event), this.position(event)];
      if (!handle || !pointer || event.button) return;
      this.key = keyOf(handle);
      const offset = handle.at.map((value, i) => value - pointer[i]);
      this.drag = { handle, from: [event.clientX, event.clientY], offset, at: null, sent: null };
      this.render();
      this.chosenButton?.setPointerCapture(event.pointerId);
      this.chosenButton?.focus({ preventScroll: true });
    });
    // Else the button on top would take the focus from the nearest.
    root.addEventListener("mousedown", (event) => {
      if (hit(event, "[data-handle]")) event.preventDefault();
    });
    root.addEventListener("pointermove", (event) => {
      const { drag } = this;
      root.title = drag ? "" : (this.pointedAt(event)?.says ?? "");
      if (
        !drag ||
        (!drag.at && Math.hypot(event.clientX - drag.from[0], event.clientY - drag.from[1]) < 4)
      )
        return;
      const now = this.position(event) ?? [0, 0];
      const clamped = now.map((value, i) => Math.min(Math.max(value + drag.offset[i], 0), 1));
      drag.at = /** @type {Point} */ (clamped);
      this.report();
      this.render();
    });
    root.addEventListener("lostpointercapture", () => {
      this.report(true);
      this.drag = null;
    });
    root.addEventListener("click", (event) => {
      const act = hit(event, "[data-act]")?.dataset.act;
      const to = act === "new" ? [0.5, 0.5] : hit(event, "svg") && this.position(event);
      if (act === "delete") this.remove();
      else if (to?.every((value) => value >= 0 && value <= 1)) model.send({ what: "new", to });
    });
    root.addEventListener("focusin", (event) => {
      const handle = this.handles[Number(hit(event, "[data-handle]")?.dataset.handle)];
      if (event.target instanceof HTMLInputElement) event.target.select();
      if (!handle || handle === this.chosen) return;
      this.key = keyOf(handle);
      this.render();
    });
    root.addEventListener("keydown", (event) => {
      const { chosen } = this;
      if (!chosen || !hit(event, "[data-handle]")) return;
      if (event.key in NUDGES)
        this.move({ what: chosen.what, name: chosen.name, by: NUDGES[event.key] });
      else if (event.key === "Delete" || event.key === "Backspace") this.remove();
      else return;
      event.preventDefault();
    });
    root.addEventListener("change", (event) => {
      const input = /** @type {HTMLInputElement} */ (event.target);
      const [index, column] = [Number(input.dataset.index), Number(input.dataset.column)];
      model.send({ what: "cell", index, column, text: input.value });
    });
  }
}

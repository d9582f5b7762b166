// The workbench's editor. It reports what the user does; tutor/workbench/ works out the result.

import { fromPixels, plotBox, toPixels } from "./axes.js";
import { button } from "./controls.js";
import { classes, h, hit, patch } from "./dom.js";
import { plotView } from "./plot.js";
import { createRoot } from "./root.js";

/**
 * @typedef {{what: string, index: number, text: string, role: string, at: Point, says: string}} Handle
 * @typedef {{title: string, columns: string[], rows: [string, string[]][]}} Entries
 */

/** @type {Record<string, Point>} */
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @param {Entries} table */
function entriesView({ title, columns, rows }) {
  /** @type {(text: string, label: string, index: number, column: number) => View} */
  const entry = (text, label, index, column) => {
    // What is being typed must not be overwritten by an answer to an earlier change.
    const paint = (/** @type {HTMLInputElement} */ input) => {
      if (input.value === input.defaultValue || input !== document.activeElement)
        input.value = text;
      input.defaultValue = text;
    };
    const place = { "data-index": index, "data-column": column };
    return h(
      "td",
      {},
      h("input", {
        paint,
        inputmode: "decimal",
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

class Editor {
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
    /** @type {number | null} The handle that Delete would remove. */
    this.chosen = null;
    /** @type {{handle: number, from: Point, grip: number[], at: Point | null, sent: Point | null} | null} */
    this.drag = null;
    this.waiting = false;
    this.listen();
  }

  /** @returns {Handle[]} */
  get handles() {
    return this.model.get("view").points?.handles ?? [];
  }

  render() {
    const { points, table } = this.model.get("view");
    patch(this.root, [
      h("div", { class: "ct-points" }, points && this.pointsView(points.plot)),
      entriesView(table),
    ]);
  }

  /** @param {Plot} plot */
  pointsView(plot) {
    const room = { width: 270, height: 290, em: 14 };
    const box = (this.box = plotBox(plot, room, false));
    const handles = this.handles.map(({ what, text, role, at, says }, i) => {
      const [left, top] = toPixels(box, ...((this.drag?.handle === i && this.drag.at) || at));
      const props = {
        type: "button",
        class: classes("handle", what, role, i === this.chosen && "chosen"),
        style: `left:${left}px;top:${top}px`,
        "data-handle": i,
        "aria-label": `${says}. Arrow keys move it.`,
        title: says,
      };
      return h("button", props, h("span", {}, text));
    });
    const drawing = plotView(plot, [], box, room, { active: "", sources: [], held: [] }, {});
    const deletable = this.handles[this.chosen ?? -1]?.what === "object";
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
        button("delete", "Delete the point", { "aria-disabled": String(!deletable) }),
      ),
    ];
  }

  /** @param {MouseEvent} event */
  position(event) {
    const corner = this.root.querySelector(".ct-plot")?.getBoundingClientRect();
    if (!corner || !this.box) return null;
    return fromPixels(this.box, [event.clientX - corner.left, event.clientY - corner.top]);
  }

  /** Send the drag's latest place, but only one message at a time while it goes on. */
  report(last = false) {
    const { drag } = this;
    if (!drag?.at || drag.at === drag.sent || (this.waiting && !last)) return;
    const { what, index } = this.handles[drag.handle];
    this.model.send({ what, index, to: drag.at, more: drag.sent !== null });
    [drag.sent, this.waiting] = [drag.at, true];
  }

  answered() {
    this.waiting = false;
    this.report();
    this.render();
  }

  remove() {
    const handle = this.handles[this.chosen ?? -1];
    if (handle?.what !== "object") return;
    this.model.send({ what: "delete", index: handle.index });
    this.chosen = null;
    this.root.focus({ preventScroll: true });
  }

  listen() {
    const { root, model } = this;
    root.addEventListener("pointerdown", (event) => {
      const handle = hit(event, "[data-handle]");
      if (!handle) return;
      this.chosen = Number(handle.dataset.handle);
      const pointer = this.position(event) ?? [0, 0];
      const grip = this.handles[this.chosen].at.map((value, i) => value - pointer[i]);
      this.drag = {
        handle: this.chosen,
        from: [event.clientX, event.clientY],
        grip,
        at: null,
        sent: null,
      };
      handle.setPointerCapture(event.pointerId);
      this.render();
    });
    root.addEventListener("pointermove", (event) => {
      const { drag } = this;
      if (
        !drag ||
        (!drag.at && Math.hypot(event.clientX - drag.from[0], event.clientY - drag.from[1]) < 4)
      )
        return;
      const now = this.position(event) ?? [0, 0];
      const held = now.map((value, i) => Math.min(Math.max(value + drag.grip[i], 0), 1));
      drag.at = /** @type {Point} */ (held);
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
      const handle = hit(event, "[data-handle]");
      if (handle) this.chosen = Number(handle.dataset.handle);
      if (handle) this.render();
      else if (event.target instanceof HTMLInputElement) event.target.select();
    });
    root.addEventListener("keydown", (event) => {
      const handle = this.handles[Number(hit(event, "[data-handle]")?.dataset.handle)];
      if (!handle) return;
      if (event.key in NUDGES)
        model.send({ what: handle.what, index: handle.index, by: NUDGES[event.key] });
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

/** @param {{model: any, el: HTMLElement}} view */
function renderEditor({ model, el }) {
  const editor = new Editor(model, el);
  const answered = () => editor.answered();
  model.on("change:view", answered);
  editor.render();
  return () => {
    model.off("change:view", answered);
    editor.stop();
  };
}

export default { render: renderEditor };

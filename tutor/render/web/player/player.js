// The player: which frame and slide are showing, and every way of changing that.

import { barView, choicesView, headingView, stepsOf } from "./controls.js";
import { division, patch } from "../common/dom.js";
import { holdsFocus, scopeOf } from "../common/hosts.js";
import { closingOf, cutControlsView, cutOverlay, onClosing, saying, withSwaps } from "./ending.js";
import { listen } from "./input.js";
import { isWithholding, withLaterAnswers } from "./predicting.js";
import { listenForPrint } from "./printing.js";
import { keepRoomForPanels, keepRoomForWords } from "../stage/reserve.js";
import { createRoot } from "../common/root.js";
import { askedOnPage, onCut, onSlide } from "../stage/slides.js";
import { Stage } from "../stage/stage.js";

/**
 * @typedef {object} Host
 * @property {(frame: Frame) => void} [moved] told when the viewer steps, or follows a branch
 * @property {(choice: Choice) => void} [follow] follows another choice, where Python is at hand
 * @property {(index: number) => Promise<Scene | null>} [scene] gives a branch, if the page has it
 */

const STEPPING = ["next", "back", "later", "earlier", "home", "end", "seek"];

export class Player {
  /**
   * @param {Element} parent
   * @param {Scene} scene
   * @param {Host} host
   */
  constructor(parent, scene, host = {}) {
    this.scene = scene;
    this.host = host;
    this.index = 0;
    /** Which of the frame's `stops` is showing. */
    this.stop = 0;
    /** @type {number | null} */
    this.cut = null;
    /** @type {Set<number>} The forks whose arms the viewer has swapped. */
    this.swapped = new Set();
    /** @type {Closing | null} The closing picture, while it has the stage. */
    this.closing = null;
    /** Which of the page's scenes this is. */
    this.branch = 0;
    /** How often the clicker has asked for another choice in this frame. */
    this.turns = 0;
    /** @type {number | undefined} */
    this.longestLabel = undefined;
    this.hasQuestions = false;
    this.hasRepeats = false;
    /** Whether the words' room is to be found only after the next painting. */
    this.wordsWait = false;
    this.timer = 0;
    this.presenting = false;
    /** @type {HTMLDialogElement | null} Holds the root while Present fills the window. */
    this.dialog = null;
    this.modes = {
      predict: false,
      every: false,
      algorithm: false,
      turned: false,
      other: false,
      second: false,
    };

    const { root, adapt, stop } = createRoot(parent, `Player: ${scene.title}`);
    this.root = root;
    this.adapt = adapt;
    this.stopRoot = stop;
    this.heading = division("ct-heading");
    this.top = division("ct-top");
    this.summary = division("ct-summary");
    this.stage = new Stage(scene);
    this.stage.expected = () => this.moments.map(({ panels }) => panels);
    this.stage.resized = () => this.keepRoom();
    root.append(this.heading, this.top, this.stage.element, this.summary);
    this.listeners = new AbortController();
    const { signal } = this.listeners;
    listen(this, signal);
    listenForPrint(this, signal);
    window.addEventListener(
      "resize",
      () => {
        if (this.presenting) this.render();
      },
      { signal },
    );
    this.load(scene, scene.frames[0].step);
  }

  get frame() {
    return this.scene.frames[this.index];
  }

  get view() {
    return this.viewOf(this.frame);
  }

  /**
   * A frame's panels and slides, in the view that is chosen.
   * @param {Frame} frame
   */
  viewOf({ panels, slides, other }) {
    if (!other || !this.modes.other) return { panels, slides };
    return { panels: { ...panels, ...other.panels }, slides: other.slides };
  }

  /**
   * A frame's slides. The page asks for every entry, and Present works one unless asked for all.
   * @param {Frame} frame
   */
  slidesOf(frame, every = this.modes.every || !this.presenting) {
    return this.viewOf(frame).slides.filter(
      ({ only, is_question }) =>
        only !== (every ? "short" : "full") && (this.modes.predict || !is_question),
    );
  }

  /**
   * The nearest frame this way, passing over those that only repeat a working.
   * @param {1 | -1} by
   */
  frameBeside(by) {
    const { frames } = this.scene;
    const isRepeat = (/** @type {Frame} */ frame) =>
      frame?.slides.length > 0 && !this.slidesOf(frame).length;
    let index = this.index + by;
    while (isRepeat(frames[index])) index += by;
    return index;
  }

  /**
   * What Next goes through in this frame. On the page: any questions, then the whole frame (null).
   * @returns {(Slide | null)[]}
   */
  get stops() {
    let shown = this.slidesOf(this.frame);
    if (!shown.length) shown = this.slidesOf(this.frame, true);
    if (!this.presenting) return [...shown.filter((slide) => slide.is_question), null];
    return shown.length ? shown : [null];
  }

  get slide() {
    return this.stops[this.stop];
  }

  get asking() {
    return this.slide?.is_question === true;
  }

  get withholding() {
    return isWithholding(this);
  }

  get cuts() {
    const isLast = this.index === this.scene.frames.length - 1;
    return isLast && this.stop === this.stops.length - 1 ? this.scene.cuts : null;
  }

  /** The cuts of the tour that are still to come. It goes down from the top. */
  get toursLeft() {
    const tour = this.cuts?.tour ?? [];
    const at = tour.indexOf(this.cut ?? -1);
    return at >= 0 ? tour.slice(at + 1) : tour.filter((stop) => stop < (this.cut ?? Infinity));
  }

  get finished() {
    const isLast = this.index === this.scene.frames.length - 1;
    return isLast && this.stop === this.stops.length - 1 && !this.toursLeft.length;
  }

  /**
   * Show another scene, at the same place if it has one.
   * @param {Scene} scene
   * @param {number} step
   * @param {number} [beat]
   */
  load(scene, step, beat) {
    if (scene.is_preview) scene.brief = this.scene.brief; // The Print buttons hold still.
    this.scene = this.stage.scene = scene;
    // One frame cannot tell what room the run needs, or whether it asks anything.
    if (!scene.is_preview) {
      this.stage.reset();
      this.hasQuestions = scene.frames.some(({ slides }) =>
        slides.some((slide) => slide.is_question),
      );
      this.hasRepeats = scene.frames.some(({ slides }) => slides.some((slide) => slide.only));
    }
    this.longestLabel = undefined;
    this.summary.textContent = scene.summary;
    this.root.setAttribute("aria-label", `Player: ${scene.title}`);
    this.seek(step, beat);
  }

  keepRoom() {
    const { stage } = this;
    if (this.presenting) return;
    if (stage.isStacked) keepRoomForPanels(stage, this.moments);
    if (!this.wordsWait) keepRoomForWords(stage, this.moments);
  }

  /**
   * Show another scene from its start. To try out its words is slow, so until that is painted they
   * have the room of the last scene's.
   * @param {Scene} scene
   */
  restart(scene) {
    this.wordsWait = true;
    this.load(scene, scene.frames[0].step);
    const keep = () => {
      this.wordsWait = false;
      if (this.root.clientWidth) this.keepRoom();
    };
    requestAnimationFrame(() => requestAnimationFrame(keep));
  }

  /**
   * Go to a step: to the beat given, or else to its last. The start opens at its first.
   * @param {number} step
   */
  seek(step, beat = step ? Infinity : 0) {
    const reached = this.scene.frames.findLastIndex(
      (f) => f.step < step || (f.step === step && f.beat <= beat),
    );
    this.go(reached, "answer");
  }

  /**
   * @param {number} index
   * @param {number | "answer"} stop "answer" is the first that is not a question
   */
  go(index, stop) {
    const before = this.index;
    this.index = Math.min(Math.max(index, 0), this.scene.frames.length - 1);
    if (this.index !== before) {
      this.turns = 0;
      this.stage.settle();
    }
    const { stops } = this;
    const place = stop === "answer" ? stops.findIndex((slide) => !slide?.is_question) : stop;
    this.stop = Math.min(Math.max(place, 0), stops.length - 1);
    this.cut = null;
    this.closing = null;
    this.swapped.clear();
    this.render();
  }

  /** Those of the cut, if one is made, or else of the frame. */
  get panels() {
    const { cuts, cut } = this;
    const panels = cuts && cut !== null ? cuts.views[cuts.stops[cut][2]] : this.view.panels;
    return withSwaps(this, panels);
  }

  /** All that the page shows in the layout that it has now. */
  get moments() {
    if (this.closing) return [{ panels: this.staged.panels, extra: this.extra }];
    const { frames, cuts } = this.scene;
    const layout = JSON.stringify(this.frame.layout);
    return frames.flatMap((frame, i) => {
      if (JSON.stringify(frame.layout) !== layout) return [];
      const frameCuts = i === frames.length - 1 ? cuts : null;
      const extra = frameCuts ? cutControlsView(this, frameCuts) : choicesView(this, frame);
      const { panels } = this.viewOf(frame);
      const questions = this.slidesOf(frame).filter((slide) => slide.is_question);
      const asked = questions.map((question) => askedOnPage(panels, question).panels);
      if (frameCuts?.swaps) asked.push(saying(panels, [frameCuts.swaps.sentence]));
      return [panels, ...asked, ...(frameCuts?.views ?? [])].map((panels) => ({ panels, extra }));
    });
  }

  /** What goes under the narration: the frame's other choices, or the slider of the cut. */
  get extra() {
    if (this.withholding) return null;
    if (this.cuts) return !this.presenting && cutControlsView(this, this.cuts);
    return choicesView(this, this.frame);
  }

  /**
   * The layout and the panels for this stop.
   * @returns {import("../stage/stage.js").Showing}
   */
  get staged() {
    const { cuts, slide, stage, panels } = this;
    const layout = this.frame.layout ?? this.scene.layout;
    if (this.closing) return onClosing(panels, this.closing, this.presenting);
    if (!slide) return { layout, panels };
    if (!this.presenting) return { layout, ...askedOnPage(panels, slide) };
    if (cuts && (this.cut !== null || cuts.slot in slide.slots))
      return onCut(panels, cuts.slot, this.cut === null && !this.swapped.size ? slide : null);
    const em = parseFloat(getComputedStyle(stage.rows).fontSize);
    return onSlide(panels, slide, [stage.rows.clientWidth / em, stage.rows.clientHeight / em - 4]);
  }

  render() {
    const { frame, cuts, root, modes } = this;
    const focused = holdsFocus(root);
    const { withholding, staged } = this;
    root.classList.toggle("ct-predicting", modes.predict && !this.finished);
    root.classList.toggle("ct-result", Boolean(cuts || this.closing) && !this.slide?.working);
    Object.assign(root.dataset, { step: frame.step, beat: frame.beat, stop: this.stop });
    patch(this.heading, this.presenting ? headingView(this) : []);
    patch(this.top, barView(this));
    this.stage.show({
      ...staged,
      held: withLaterAnswers(this, staged.held),
      silent: withholding,
      turned: modes.turned,
      second: modes.second,
      large: this.presenting,
      extra: this.extra,
      overlay: cutOverlay(this),
    });
    if (focused && !holdsFocus(root)) root.focus({ preventScroll: true });
  }

  /**
   * @param {string} action
   * @param {HTMLElement} [control]
   */
  act(action, control) {
    const value = Number(/** @type {HTMLInputElement} */ (control)?.value);
    const { frame, cut } = this;
    if (STEPPING.includes(action)) this.pause();
    if (action === "next") this.next();
    else if (action === "back") this.back();
    else if (action === "later") this.skip(1);
    else if (action === "earlier") this.skip(-1);
    else if (action === "home") this.go(0, 0);
    else if (action === "end") this.go(Infinity, Infinity);
    else if (action === "seek") this.seek(stepsOf(this.scene)[value - this.scene.frames[0].step]);
    else if (action === "play") this.play();
    else if (action === "cut") this.cutAt(value);
    else if (action === "swap") this.swap(value);
    else if (action === "closing") this.toggleClosing();
    else if (action === "close") this.stage.point(null);
    else if (action === "present") this.present(!this.presenting);
    else if (action === "choose") this.choose(frame.choices?.[Number(control?.dataset.choice)]);
    else if (action === "otherwise") this.otherwise();
    else if (action in this.modes) this.toggle(/** @type {keyof Player["modes"]} */ (action));
    // A cut that is being dragged is told to the host when it is let go.
    if (this.frame !== frame || (this.cut !== cut && action !== "cut"))
      this.host.moved?.(this.frame);
  }

  /** @param {number} fork */
  swap(fork) {
    if (!this.swapped.delete(fork)) this.swapped.add(fork);
    this.render();
  }

  toggleClosing() {
    this.pause();
    if (!this.closing && !this.cuts) this.go(Infinity, Infinity);
    this.closing = this.closing ? null : closingOf(this.frame);
    this.render();
  }

  /** @param {keyof Player["modes"]} mode */
  toggle(mode) {
    this.stage.reset();
    this.keepingPlace(() => (this.modes[mode] = !this.modes[mode]));
  }

  /**
   * Make a change that alters the stops, and stay on the same slide if it is still among them.
   * @param {() => void} change
   */
  keepingPlace(change) {
    const { slide, cut, closing, withholding } = this;
    change();
    const { stops } = this;
    const kept = cut === null && !closing ? stops.indexOf(slide) : stops.length - 1;
    const answer = stops.findIndex((other) => !other?.is_question);
    // A question that has no match in the new stops must not give way to its answer.
    const otherwise = withholding && this.modes.predict ? 0 : Math.max(answer, 0);
    this.stop = kept >= 0 ? kept : otherwise;
    this.render();
  }

  next() {
    if (this.stop < this.stops.length - 1) this.go(this.index, this.stop + 1);
    else if (this.index < this.scene.frames.length - 1) this.go(this.frameBeside(1), 0);
    else this.cutAt(this.toursLeft[0] ?? this.cut);
  }

  back() {
    if (this.cut !== null) {
      const tour = this.cuts?.tour ?? [];
      const done = tour.filter((stop) => stop !== this.cut && !this.toursLeft.includes(stop));
      this.cutAt(done.at(-1) ?? null);
    } else if (this.closing) this.toggleClosing();
    else if (this.stop > 0) this.go(this.index, this.stop - 1);
    else this.go(this.frameBeside(-1), this.index ? Infinity : 0);
  }

  /**
   * To the start of the next step, or of the one before.
   * @param {number} by
   */
  skip(by) {
    const steps = stepsOf(this.scene);
    const wanted = steps[Math.max(steps.indexOf(this.frame.step) + by, 0)];
    const index = this.scene.frames.findIndex(({ step }) => step === wanted);
    if (index < 0) this.go(Infinity, Infinity);
    else this.go(index, 0);
  }

  play() {
    if (this.timer) this.pause();
    else {
      if (this.finished || this.cuts) this.go(0, 0);
      const tick = () => {
        this.next();
        if (this.finished || this.cuts || this.asking) this.pause();
        this.render();
        this.host.moved?.(this.frame);
      };
      const brisk = this.scene.frames.length > 60 && !this.presenting;
      this.timer = window.setInterval(tick, brisk ? 500 : 2200);
    }
    this.render();
  }

  pause() {
    clearInterval(this.timer);
    this.timer = 0;
  }

  /**
   * The choices that this player can follow.
   * @param {Frame} frame
   */
  choicesIn({ choices = [] }) {
    return choices.filter((choice) => this.host.follow || choice.scene !== undefined);
  }

  /** A clicker's third button: another choice where there is one, or else the other view. */
  otherwise() {
    const choices = this.withholding ? [] : this.choicesIn(this.frame);
    if (choices.length) this.choose(choices[this.turns++ % choices.length]);
    else if (this.frame.other) this.toggle("other");
    else if (closingOf(this.frame) && !this.withholding) this.toggleClosing();
  }

  /** @param {Choice | undefined} choice */
  async choose(choice) {
    if (choice && this.host.follow) this.host.follow(choice);
    else if (choice?.scene !== undefined) {
      await this.follow(choice.scene);
      this.host.moved?.(this.frame);
    }
  }

  /**
   * Change to another of the page's scenes.
   * @param {number} branch
   */
  async follow(branch) {
    if (!this.host.scene || branch === this.branch) return;
    const scene = await this.host.scene(branch);
    if (!scene) return;
    this.branch = branch;
    this.load(scene, this.frame.step, this.frame.beat);
  }

  /** @param {number | null} stop */
  cutAt(stop) {
    this.cut = this.cuts?.stops[stop ?? -1] ? stop : null;
    this.render();
  }

  /** @param {PointerEvent} event */
  dragCut(event) {
    if (!this.cuts) return;
    const { slot } = this.closing ?? this.cuts;
    const y = this.stage.position(slot, event)?.[1];
    if (y === undefined) return;
    const from = /** @type {Plot} */ (this.panels[slot]).cut_from ?? 0;
    const at = (y - from) / (1 - from);
    const gaps = this.cuts.stops.map(([stop]) => Math.abs(stop - at));
    this.cutAt(gaps.lastIndexOf(Math.min(...gaps)));
  }

  /** @param {boolean} on */
  present(on) {
    const { root } = this;
    root.classList.toggle("ct-presenting", on);
    if (on) {
      // Where a page may not take the screen, it takes its window.
      (root.requestFullscreen?.() ?? Promise.reject()).then(
        () => this.render(),
        () => this.fillWindow(),
      );
    } else {
      this.leaveWindow();
      if (scopeOf(root).fullscreenElement === root) document.exitFullscreen();
    }
    root.focus({ preventScroll: true });
    this.adapt();
    this.keepingPlace(() => (this.presenting = on));
  }

  /** A modal dialog lies over all of its page, whatever boxes it stands in. */
  fillWindow() {
    if (!this.presenting || this.dialog) return;
    const dialog = Object.assign(document.createElement("dialog"), { className: "ct-window" });
    dialog.ariaLabel = "Presentation";
    dialog.addEventListener("cancel", () => this.present(false));
    this.root.replaceWith(dialog);
    dialog.append(this.root);
    dialog.showModal();
    this.dialog = dialog;
    this.root.focus({ preventScroll: true });
    this.render();
  }

  leaveWindow() {
    this.dialog?.close();
    this.dialog?.replaceWith(this.root);
    this.dialog = null;
  }

  destroy() {
    this.leaveWindow();
    this.pause();
    this.listeners.abort();
    this.stage.destroy();
    this.stopRoot();
  }
}

// The solver: a form, and under it the workbench's editor with the player, or a practice. It reports
// what the user does; tutor/live/solver.py works out the result.

import { hit, patch } from "../common/dom.js";
import { download } from "../common/download.js";
import { Editor } from "../editor/editing.js";
import { plottedView, formView, saveView, whyView } from "./form.js";
import { REFUSED, TIES, UNREAD, UNSEEN, allows, asFragment, fieldsOf } from "./link.js";
import { answerOnPaper, shortAnswerView } from "./question.js";
import { Status } from "./status.js";
import { Player } from "../player/player.js";
import { PagePractice } from "../practice/kept.js";
import { Practice } from "../practice/view.js";
import { createRoot, restored, unpack } from "../common/root.js";

let solversMade = 0;
/** The lists that do something when chosen from, and are no part of the question. */
const MENUS = ["example", "earlier", "starts"];

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {string} className
 */
const addPart = (parent, tag, className) =>
  parent.appendChild(Object.assign(document.createElement(tag), { className }));

/**
 * @param {Element} parent
 * @param {string} label
 * @param {string} className
 */
function addPanel(parent, label, className) {
  const { root } = createRoot(parent, label);
  root.classList.add("ct-panel", className);
  root.tabIndex = -1;
  return root;
}

export class Solver {
  /**
   * @param {HTMLElement} holder
   * @param {import("./python.js").Python} python
   * @param {boolean} editing whether the editor starts unfolded
   * @param {import("./drafts.js").Drafts} drafts
   */
  constructor(holder, python, editing, drafts) {
    this.python = python;
    this.drafts = drafts;
    this.form = python.site.form;
    this.number = solversMade++;
    /** @type {FormValues} What the form says. */
    this.question = drafts.current;
    /** @type {{name: string, content: ArrayBuffer} | null} It stands in for `question.data`. */
    this.file = null;
    /** @type {BenchView | null} The data and settings as Python last sent them. */
    this.view = null;
    /** @type {MarkedQuestion | null} The text in the box, if Python read it as a question. */
    this.marked = null;
    /** Has the data been changed in the form since then? */
    this.isRetyped = false;
    this.trying = false;
    this.worksOffline = false;
    /** @type {{address: string, says: string} | null} */
    this.link = null;
    /** @type {SolverAnswer} The answer to "Why does my answer differ?". */
    this.whyAnswer = {};
    /** @type {SolverAnswer} The answer to Save. */
    this.saveAnswer = {};
    /** @type {Player | undefined} */
    this.player = undefined;
    /** @type {Practice | undefined} */
    this.practice = undefined;
    /** @type {Promise<unknown>} Messages go one at a time, each made from the last one's answer. */
    this.queue = Promise.resolve();
    this.stops = 0;
    /** Told of each question that Python has taken. */
    this.onAnswer = () => {};

    this.holder = holder;
    holder.replaceChildren();
    holder.classList.add("ct-solver");
    this.formRoot = addPanel(holder, "Your question", "ct-form");
    const stage = addPart(holder, "div", "ct-solution");
    this.fold = /** @type {HTMLDetailsElement} */ (addPart(stage, "details", "ct-fold"));
    this.fold.open = editing;
    addPart(this.fold, "summary", "").textContent = "Change the data";
    this.axesRoot = addPanel(this.fold, "Axes", "ct-axes");
    const model = {
      get: () => this.view?.editor,
      send: (/** @type {object} */ edit) => this.send("edit", { edit }),
    };
    this.editor = new Editor(model, this.fold);
    this.beside = addPart(stage, "div", "ct-beside");
    this.status = new Status(this.beside, () => python.stop());
    this.lesson = addPart(this.beside, "p", "ct-lesson");
    this.answerRoot = addPanel(this.beside, "Answer", "ct-short-answer");
    this.shown = addPart(this.beside, "div", "ct-shown");
    this.whyRoot = addPanel(this.beside, "Why does my answer differ?", "ct-why");
    this.saveRoot = addPanel(this.beside, "Save", "ct-save");
    this.listen();
    this.render();
  }

  /** The settings that apply: as Python says or, until it has seen them, by the form's own rules. */
  get fields() {
    const { question, view, form } = this;
    const all = fieldsOf(form, question);
    const valueOf = (/** @type {string} */ name) =>
      question[name] ?? all.find((field) => field.name === name)?.usual;
    const isSeen = view && view.settings[form.method.name] === question[form.method.name];
    if (isSeen && !this.isRetyped) return all.filter(({ name }) => name in view.settings);
    return all
      .filter(({ name }) => name !== "cut" || question.cut)
      .filter(({ needs }) => !needs || needs[1].includes(valueOf(needs[0])));
  }

  /** The question, less the settings that do not apply. */
  get asked() {
    const fields = [this.form.method, ...this.form.reading, ...this.fields];
    /** @param {[string, string]} entry */
    const applies = ([name, value]) =>
      ["data", ...UNSEEN].includes(name) ||
      fields.some((field) => field.name === name && allows(field, value));
    return Object.fromEntries(Object.entries(this.question).filter(applies));
  }

  /** The open file's data as text, with the settings, once Python has read it. */
  get fromFile() {
    const { view, file } = this;
    return file && view?.data.data && !this.isRetyped ? { ...view.data, ...view.settings } : null;
  }

  /** What a link to this question has after its #. */
  get fragment() {
    const question = this.file ? this.fromFile : this.asked;
    return question?.data ? asFragment(this.form, question) : null;
  }

  /** A short question may have an answer and no player. */
  get isAnswerAlone() {
    return !this.player && !this.isRetyped && Boolean(this.view?.answer.length);
  }

  get footnote() {
    if (this.worksOffline)
      return "Your data stays in this browser. This page now works offline too.";
    return (
      "Your data stays in this browser. " +
      `The first use downloads Python, which is up to ${this.python.megabytes} MB.`
    );
  }

  /**
   * Put a question into the form, without solving it.
   * @param {FormValues} question
   */
  pose(question) {
    if (question.data !== this.question.data) this.drafts.setAside(this.question);
    Object.assign(this, { question, file: null, view: null, link: null, isRetyped: false });
    this.marked = null;
    this.number = solversMade++; // Nothing of an earlier question may carry over.
    this.status.done();
    this.clear();
    this.render();
  }

  /** Hide the parts that do not answer what the form asks. */
  showParts() {
    const { view, trying } = this;
    const isRefused = REFUSED in this.question;
    this.fold.hidden = !view || view.isShort || isRefused || trying || this.isRetyped;
    this.answerRoot.hidden = !view?.answer.length || this.isRetyped;
    this.shown.hidden = this.isRetyped;
    this.whyRoot.hidden = !(this.player || this.practice) || view?.isShort || this.isRetyped;
    this.saveRoot.hidden = this.isRetyped || !(this.player || this.isAnswerAlone);
  }

  render() {
    const { view, trying } = this;
    this.drafts.save(this.fromFile ?? this.question);
    patch(this.formRoot, formView(this));
    this.showParts();
    this.lesson.textContent = !this.player || this.isRetyped ? "" : (view?.lesson ?? "");
    if (!view) return;
    patch(this.answerRoot, shortAnswerView(view.answer));
    patch(this.axesRoot, plottedView(view));
    patch(this.whyRoot, [whyView(view, this.whyAnswer, trying)]);
    patch(this.saveRoot, saveView(this.form, this.saveAnswer, this.isAnswerAlone));
  }

  /** Take away the solution, which no longer answers what the form asks. */
  clear() {
    this.player?.destroy();
    this.practice?.destroy();
    this.player = this.practice = undefined;
  }

  /**
   * @param {string} act
   * @param {object} [details]
   * @returns {Promise<unknown>}
   */
  send(act, details = {}) {
    const { stops } = this;
    this.holder.ariaBusy = "true";
    const turn = this.queue.then(async () => {
      if (stops === this.stops) await this.exchange(act, details);
    });
    const fail = (/** @type {unknown} */ error) => {
      this.status.done(`The tutor failed, through a fault of its own: ${error}`);
      reportError(error);
    };
    const over = turn.catch(fail).then(() => {
      if (this.queue === over && !this.player?.scene.is_preview) this.holder.ariaBusy = "false";
    });
    return (this.queue = over);
  }

  /**
   * @param {string} act
   * @param {object} details
   */
  async exchange(act, details) {
    const { trying, number, file } = this;
    const sent = { ...this.question };
    const asks = act === "ask";
    const { step, beat } = this.player?.frame ?? { step: null, beat: 0 };
    const question = (asks || act === "example") && this.asked;
    const message = { act, form: number, trying, step, beat, question, ...details };
    const answer = await this.python.ask(message, this.status, asks ? file?.content : undefined);
    const scene = answer.scene && restored(answer.scene);
    const deck = answer.deck && (await unpack(answer.deck));
    if (number !== this.number) return this.status.done();

    const { view, error, standing } = answer;
    const wasStopped = !this.python.worker && !error;
    const isWhy = act === "why" && Boolean(this.python.worker);
    const isSave = act === "save" && Boolean(this.python.worker);
    this.status.done(
      isWhy || isSave ? "" : error,
      wasStopped ? "Stopped. Press Solve to start again." : "",
    );
    if (isWhy) this.whyAnswer = answer;
    if (isSave) this.saveAnswer = answer;
    if (answer.file) download(answer.file.name, [answer.file.text]);
    if (view) this.take(view, sent, act);
    else if (asks) this.takeUnread(answer, sent);
    const hasFailed = view ? !view.solved || (view.isShort && !scene) : asks;
    if (hasFailed) this.clear();
    this.showParts(); // A player can find its layout only where it has a width.
    if (scene) this.play(scene, answer.fromStart === true);
    if (answer.deck) await this.practiseDeck(answer.deck, deck);
    if (standing) this.practise(standing, Boolean(view));
    if (error?.includes(this.form.readingTitle))
      this.formRoot.querySelector("details")?.setAttribute("open", "");
    this.render();
    if (view) {
      this.editor.answered();
      this.onAnswer();
    }
  }

  /**
   * Make the form say what Python has, but keep whatever the user has changed in the meantime.
   * @param {BenchView} view
   * @param {FormValues} sent
   * @param {string} act
   */
  take(view, sent, act) {
    const isNewData = JSON.stringify(view.data) !== JSON.stringify(this.view?.data);
    const isReplaced = act !== "ask" && "data" in view.data && (isNewData || this.isRetyped);
    const changedSince = Object.entries(this.question).filter(
      ([name, value]) => value !== sent[name],
    );
    const dataFields = Object.entries(sent).filter(([name]) => this.isOfData(name));
    const data = isReplaced ? view.data : Object.fromEntries(dataFields);
    if (isReplaced && (act === "example" || this.isRetyped || this.marked))
      this.drafts.setAside(sent);
    if (act === "example") this.drafts.example = view.data.data;
    if (isReplaced) this.file = null;
    this.question = { ...data, ...view.settings, ...Object.fromEntries(changedSince) };
    this.isRetyped = changedSince.some(([name]) => this.isOfData(name));
    if (this.isRetyped) this.question[UNREAD] ??= "data";
    this.marked = this.isRetyped ? null : view.marked;
    Object.assign(this, { view, link: null, whyAnswer: {}, saveAnswer: {} });
  }

  /**
   * Nothing was solved. If it was a question, the form keeps what was understood of it.
   * @param {SolverAnswer} answer
   * @param {FormValues} sent
   */
  takeUnread({ marked, filled }, sent) {
    if (this.view) this.view.answer = [];
    if (!marked || sent.data !== this.question.data) return;
    const setSince = this.question[UNREAD]?.split(" ") ?? Object.keys(this.question);
    const open = Object.entries(filled ?? {}).filter(([name]) => !setSince.includes(name));
    this.question = { ...this.question, ...Object.fromEntries(open) };
    this.marked = marked;
  }

  /** @param {string} name */
  isOfData(name) {
    return name === "data" || this.form.reading.some((field) => field.name === name);
  }

  /**
   * @param {Scene} scene
   * @param {boolean} fromStart
   */
  play(scene, fromStart) {
    const { player } = this;
    if (!player) {
      this.clear();
      this.player = new Player(this.shown, scene, {
        follow: ({ ties }) => this.send("tie", { ties }),
      });
    } else if (fromStart) player.restart(scene);
    else player.load(scene, player.frame.step, player.frame.beat);
  }

  /**
   * @param {string} packed
   * @param {Deck} deck
   */
  async practiseDeck(packed, deck) {
    this.clear();
    this.shown.hidden = false;
    const kept = new PagePractice(this.shown, [packed], deck);
    this.practice = kept.view;
    await kept.follow();
    kept.show();
  }

  /**
   * @param {Standing} standing
   * @param {boolean} isNew
   */
  practise(standing, isNew) {
    if (isNew) this.clear();
    this.shown.hidden = false;
    this.practice ??= new Practice(this.shown, (move, given) =>
      this.send("move", { move, given, place: this.practice?.standing?.place }),
    );
    this.practice.show(standing);
  }

  /**
   * Solve the question, or set it as a practice; and bring the outcome into sight.
   * @param {boolean} trying
   */
  async solve(trying) {
    if (!this.file && !this.question.data?.trim())
      this.status.done("There is no data yet. Type or paste it into the box, or open a file.");
    else if (!this.file && this.question.data.length > this.form.mostBytes) this.refuseSize();
    else {
      this.trying = trying;
      const solved = this.send("ask");
      if (!this.python.worker) setTimeout(() => this.reveal());
      await solved;
    }
    this.reveal();
  }

  reveal() {
    const { top } = this.beside.getBoundingClientRect();
    const target = this.player || this.practice ? this.beside.parentElement : this.status.root;
    // An answer comes just into sight, so that the assumed settings stay on the screen above it.
    if (!this.answerRoot.hidden) this.answerRoot.scrollIntoView({ block: "nearest" });
    else if (top > innerHeight / 2)
      target?.scrollIntoView({ block: target === this.status.root ? "nearest" : "start" });
  }

  refuseSize() {
    const most = this.form.mostBytes / 1e6;
    this.status.done(`That is over ${most} MB of data. Use fewer rows, or the tutor in Python.`);
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  set(name, value) {
    if (this.question[name] === value) return;
    this.question = { ...this.question, [name]: value };
    if (name === "data") {
      this.question[UNREAD] = "data";
      this.marked = null;
    } else if (UNREAD in this.question && !this.question[UNREAD].split(" ").includes(name))
      this.question[UNREAD] += ` ${name}`;
    this.isRetyped ||= this.isOfData(name);
    if (this.isRetyped || !this.view) delete this.question[TIES];
    this.link = null;
    this.render();
  }

  /** @param {File | undefined} chosen */
  async open(chosen) {
    if (!chosen) return;
    if (chosen.size > this.form.mostBytes) return this.refuseSize();
    this.drafts.setAside(this.question);
    this.swapFile({ name: chosen.name, content: await chosen.arrayBuffer() });
  }

  /** @param {Solver["file"]} file */
  swapFile(file) {
    const stays = (/** @type {string} */ name) =>
      name === "data" || !(this.isOfData(name) || name === TIES);
    const question = Object.fromEntries(
      Object.entries(this.question).filter(([name]) => stays(name)),
    );
    Object.assign(this, { question, file, isRetyped: true, link: null, marked: null });
    this.status.done();
    this.render();
  }

  async copyLink() {
    const { fragment, file } = this;
    if (fragment) {
      const address = `${new URL(this.python.site.solver, location.href)}#${fragment}`;
      const copy = navigator.clipboard?.writeText(address) ?? Promise.reject();
      const how = await copy.then(
        () => "Copied.",
        () => "Copy this link.",
      );
      this.link = { address, says: `${how} It holds the data and the settings.` };
    } else {
      let says = "This data cannot go into a link: it is too long. Send it as a file.";
      if (file && (this.isRetyped || !this.view)) says = "Press Solve first, to read the file.";
      if (!file && !this.question.data) says = "Type or paste the data first.";
      this.link = { address: "", says };
    }
    this.render();
    /** @type {HTMLInputElement | null} */ (this.holder.querySelector(".ct-link input"))?.select();
  }

  /** @param {string} name */
  control(name) {
    return /** @type {HTMLInputElement} */ (this.holder.querySelector(`[name="${name}"]`));
  }

  /** @param {string | undefined} act */
  act(act) {
    if (act === "solve" || act === "try") this.solve(act === "try");
    else if (act === "accept") {
      delete this.question[REFUSED];
      this.solve(this.trying);
    } else if (act === "open") this.chooser?.click();
    else if (act === "close") this.swapFile(null);
    else if (act === "link") this.copyLink();
    else if (act === "why") this.send("why", { text: this.control("why").value });
    else if (act === "starts" || (act === "undo" && this.view?.canUndo)) this.send(act);
  }

  get chooser() {
    return /** @type {HTMLInputElement | null} */ (this.formRoot.querySelector('[type="file"]'));
  }

  /** @param {HTMLInputElement} control */
  changed(control) {
    const { name, value } = control;
    if (control === this.chooser) {
      this.open(control.files?.[0]);
      control.value = "";
    } else if (name === "example") {
      control.value = "";
      if (value) this.send("example", { name: value }).then(() => this.reveal());
    } else if (name === "earlier") {
      control.value = "";
      if (value) this.pose(this.drafts.earlier[Number(value)]);
      this.control("data")?.focus();
    } else if (name === "starts") this.send("start", { index: Number(value) });
    else if (name !== "data" && this.view) this.send("ask");
  }

  listen() {
    const { formRoot, whyRoot, python } = this;
    const controlOf = (/** @type {Event} */ event) =>
      /** @type {HTMLInputElement} */ (event.target);
    for (const root of [formRoot, whyRoot]) {
      root.addEventListener("click", (event) => this.act(hit(event, "[data-act]")?.dataset.act));
      root.addEventListener("keydown", (event) => {
        if (event.key === "Enter" && hit(event, "input[name]") && !event.isComposing)
          this.act(root === whyRoot ? "why" : this.trying ? "try" : "solve");
      });
    }
    this.saveRoot.addEventListener("click", (event) => {
      const form = hit(event, "[data-to]")?.dataset.to;
      if (form) this.send("save", { to: form });
      if (hit(event, "[data-act=print]")) window.print();
    });
    /** @type {HTMLElement | undefined} */
    let paper;
    window.addEventListener("beforeprint", () => {
      paper?.remove();
      if (this.isAnswerAlone && this.view)
        paper = document.body.appendChild(answerOnPaper(this.marked, this.view.answer));
    });
    window.addEventListener("afterprint", () => paper?.remove());
    formRoot.addEventListener("input", (event) => {
      const { name, value } = controlOf(event);
      if (name && !MENUS.includes(name)) this.set(name, value);
    });
    formRoot.addEventListener("change", (event) => this.changed(controlOf(event)));
    this.axesRoot.addEventListener("change", () =>
      this.send("axes", { axes: ["across", "up"].map((name) => Number(this.control(name).value)) }),
    );
    const redraw = () => this.view && this.editor.fit();
    this.fold.addEventListener("toggle", redraw);
    new ResizeObserver(() => requestAnimationFrame(redraw)).observe(this.editor.root);
    python.addEventListener("gone", () => {
      this.stops++;
      this.view = null;
      this.clear();
      this.render();
    });
    python.addEventListener("kept", () => {
      this.worksOffline = true;
      this.render();
    });
  }
}

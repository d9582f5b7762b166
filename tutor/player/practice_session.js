// A way through cards that Python has marked beforehand, as in tutor/exercises/session.py.

import { parseAnswer } from "./practice_answers.js";

export class Session {
  /** @param {Deck} deck */
  constructor(deck) {
    this.deck = deck;
    this.cards = deck.paths[0];
    this.place = this.asked = this.unaided = this.hints = 0;
    /** @type {string[]} */
    this.tried = [];
    /** @type {Standing["reply"]} */
    this.reply = null;
  }

  get card() {
    return this.cards[this.place];
  }

  /** @returns {Standing} */
  get standing() {
    const { card, place, tried, reply, asked, unaided } = this;
    const [hints, finished] = [card.hints.slice(0, this.hints), place === this.cards.length - 1];
    return { face: card.face, place, hints, tried: [...tried], reply, asked, unaided, finished };
  }

  /** @param {number} place */
  go(place) {
    Object.assign(this, { place, hints: 0, tried: [] });
  }

  /** @param {string} key */
  settle(key) {
    this.asked++;
    if (this.reply?.[0] === "right" && !this.hints && !this.tried.length) this.unaided++;
    if (Object.hasOwn(this.card.branches, key))
      this.cards = this.cards
        .slice(0, this.place + 1)
        .concat(this.deck.paths[this.card.branches[key]]);
    this.go(this.place + 1);
  }

  /**
   * A right target wins; else the nearest; else the first.
   * @param {string} text
   * @returns {Verdict}
   */
  typed(text) {
    let value;
    try {
      value = parseAnswer(text, this.deck.reading);
    } catch (error) {
      return ["again", /** @type {Error} */ (error).message, null];
    }
    const hits = this.card.targets
      .map(([target, slack, verdict]) => ({ gap: Math.abs(value - target), slack, verdict }))
      .filter(({ gap, slack }) => gap <= slack)
      .sort((a, b) => +(a.verdict[0] !== "right") - +(b.verdict[0] !== "right") || a.gap - b.gap);
    const [outcome, words, mistake] = hits[0]?.verdict ?? this.deck.unexplained;
    return [outcome, `${text.replace(/^ +| +$/g, "")} ${words}`, mistake];
  }

  /** @param {string} given */
  answer(given) {
    const { face, verdicts, solution } = this.card;
    const typed = face.form === "number";
    if (!typed && (face.form === "rest" || !Object.hasOwn(verdicts, given))) return;
    const [outcome, text, mistake] = typed ? this.typed(given) : verdicts[given];
    this.reply = [outcome, [text, ...(typed && outcome === "right" ? solution : [])], mistake];
    if (outcome === "right") this.settle(given);
    else if (outcome === "wrong" && !this.tried.includes(given)) this.tried.push(given);
  }

  hint() {
    if (this.hints === this.card.hints.length) return;
    this.hints++;
    if (!this.tried.length) this.reply = null;
  }

  reveal() {
    if (this.card.face.form === "rest") return;
    this.reply = ["shown", this.card.solution, null];
    this.settle("");
  }

  next() {
    if (this.card.face.form !== "rest" || this.standing.finished) return;
    this.reply = null;
    this.go(this.place + 1);
  }

  restart() {
    Object.assign(this, new Session(this.deck));
  }
}

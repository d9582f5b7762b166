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
   * A right target wins, and a last resort loses; else the nearest; else the first.
   * Throws where the text cannot be read.
   * @param {string} text
   * @returns {Verdict}
   */
  judge(text) {
    const value = parseAnswer(text, this.deck.reading, this.card.percentage);
    const hits = this.card.targets
      .map(([target, slack, verdict, lastResort]) => {
        const rank = verdict[0] === "right" ? 0 : lastResort ? 2 : 1;
        return { gap: Math.abs(value - target), slack, verdict, rank };
      })
      .filter(({ gap, slack }) => gap <= slack)
      .sort((a, b) => a.rank - b.rank || a.gap - b.gap);
    return hits[0]?.verdict ?? this.deck.unexplained;
  }

  /**
   * @param {string} text
   * @returns {Verdict}
   */
  typed(text) {
    let outcome, words, mistake;
    try {
      [outcome, words, mistake] = this.judge(text);
    } catch (error) {
      return ["again", /** @type {Error} */ (error).message, null];
    }
    const said = `${text.replace(/^ +| +$/g, "")} ${words}`;
    const pattern = new RegExp(this.deck.reading.grouped, "g");
    const [grouped] = text.match(pattern) ?? [];
    if (outcome === "right" || !grouped) return [outcome, said, mistake];
    const read = String(Number(grouped.replace(",", ".")));
    const note = `${grouped} ${this.deck.reading.comma.replace("{}", read)}`;
    try {
      if (this.judge(text.replace(pattern, "$1$2"))[0] !== "wrong") return ["again", note, null];
    } catch {
      // Read as thousands it has no value, so the first reading stands.
    }
    return [outcome, `${said} ${note}`, mistake];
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

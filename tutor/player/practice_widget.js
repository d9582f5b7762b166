// The host with a kernel. Each move goes to Python as a message, and `standing` comes back.

import { Practice } from "./practice_view.js";

const PATIENCE = 4000;
const SILENCE =
  "Python has not answered yet. If another cell is running, wait for it. " +
  "If the kernel was restarted, run this cell again.";

/** @param {{model: any, el: HTMLElement}} view */
function renderPractice({ model, el }) {
  let timer = 0;
  /** @returns {Standing} */
  const standing = () => JSON.parse(model.get("standing"));
  const practice = new Practice(el, (move, given) => {
    clearTimeout(timer);
    timer = setTimeout(() => practice.show({ ...standing(), error: SILENCE }), PATIENCE);
    model.send({ move, given, place: standing().place });
  });
  const update = () => {
    clearTimeout(timer);
    practice.show(standing());
  };
  model.on("change:standing", update);
  update();
  return () => {
    clearTimeout(timer);
    model.off("change:standing", update);
    practice.destroy();
  };
}

export default { render: renderPractice };

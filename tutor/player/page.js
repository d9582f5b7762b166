// The host that needs no kernel: a saved page, or a notebook's stored output.

import { Player } from "./player.js";
import { unpack } from "./root.js";

/**
 * Let a page of its own take keys from anywhere, and keep its step in its address.
 * @param {Player} player
 */
function ownPage(player) {
  const followAddress = () => {
    const place = new URLSearchParams(location.hash.slice(1));
    if (place.has("step"))
      player.seek(Number(place.get("step")), Number(place.get("beat") ?? Infinity) - 1);
  };
  player.host.moved = ({ step, beat }) =>
    history.replaceState(null, "", `#step=${step}&beat=${beat + 1}`);
  window.addEventListener("hashchange", followAddress);
  document.addEventListener("keydown", (event) => event.defaultPrevented || player.press(event));
  followAddress();
}

/** @param {HTMLElement & {started?: boolean}} holder */
async function startPage(holder) {
  if (holder.started) return;
  holder.started = true;
  const packed = holder.querySelector("script")?.textContent?.split(" ") ?? [];
  const scene = (/** @type {number} */ index) => unpack(packed[index]);
  const first = await scene(0);
  holder.querySelector(".ct-still")?.remove();
  const player = new Player(holder, first, { scene });
  if (holder.classList.contains("ct-alone")) ownPage(player);
}

// No ids: a second view of the same output is just one more element that has not started.
for (const holder of document.querySelectorAll(".ct-page"))
  startPage(/** @type {HTMLElement} */ (holder));

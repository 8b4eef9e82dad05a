/** A script that plays Fruit in the page, as a finger would: it touches a fruit where the screen has drawn it. */

const BODY_PER_PICTURE = 0.8;
const LAST_SECONDS = 1; // It stops before the end, at which a tap could be too late to count.

/**
 * Start to tap, and count the taps in `window.taps`.
 * @param {number} intervalMs
 */
globalThis.startTapping = (intervalMs) => {
  globalThis.taps = 0;
  const tap = () => {
    const fruits = [...document.querySelectorAll(".fruit:not(.squashed) .picture")];
    const isOn =
      !document.querySelector(".banners > *") &&
      document.querySelector(".clock b").textContent > LAST_SECONDS;
    if (!isOn || fruits.length === 0) return;
    const fruit = fruits[Math.floor(Math.random() * fruits.length)];
    const { x, y } = fruit.parentElement.getBoundingClientRect();
    const radius = ((fruit.offsetWidth * BODY_PER_PICTURE) / 2) * Math.sqrt(Math.random());
    const angle = 2 * Math.PI * Math.random();
    const [clientX, clientY] = [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
    globalThis.taps += 1;
    document
      .querySelector(".field")
      .dispatchEvent(new PointerEvent("pointerdown", { pointerType: "touch", clientX, clientY }));
  };
  setInterval(tap, intervalMs);
};

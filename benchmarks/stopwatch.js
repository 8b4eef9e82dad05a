/** Runs in the page before its own scripts. It joins as soon as it can, and times each step and the frames. */

(() => {
  /** The milliseconds from opening the invite to each moment. */
  const moments = {};
  const MOMENTS = ["ready", "joined", "pictures", "sharp", "sounds"];

  /** Note a moment, if it is the first of its kind. After the last, write them all to the console. */
  function note(name) {
    if (name in moments) return;
    moments[name] = performance.now();
    if (MOMENTS.every((each) => each in moments)) console.log(JSON.stringify(moments));
  }

  /** Join, now that the game's scripts have run: only they draw the first screen's picture. */
  function join(picture) {
    note("ready");
    if (getComputedStyle(picture).backgroundImage.includes("data:")) note("pictures");
    document.getElementById("name").value = "Ann";
    document.getElementById("play").click();
  }

  const changes = new MutationObserver(() => {
    const picture = document.querySelector("#hero .picture");
    if (picture && !("ready" in moments)) setTimeout(() => "ready" in moments || join(picture));
    const ready = document.querySelector(".meeting .primary");
    if (!ready) return;
    note("joined");
    ready.click();
    changes.disconnect();
  });
  changes.observe(document, { childList: true, subtree: true });

  new PerformanceObserver((files) => {
    for (const { name } of files.getEntries()) {
      if (name.endsWith("/pictures.webp")) ["pictures", "sharp"].forEach(note);
      if (name.endsWith("/sounds.wav")) note("sounds");
    }
  }).observe({ type: "resource" });

  /** Give the milliseconds between the frames of the next while. */
  globalThis.timeFrames = async (durationMs) => {
    const times = [await new Promise(requestAnimationFrame)];
    while (times.at(-1) - times[0] < durationMs) times.push(await new Promise(requestAnimationFrame));
    return times.slice(1).map((time, index) => time - times[index]);
  };
})();

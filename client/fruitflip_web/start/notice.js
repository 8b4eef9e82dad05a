/**
 * Looks after the page until the game has started, and says why if it does not start.
 * This is a classic script in ES5, so that it runs in browsers that cannot read the game's modules.
 * The root element's `data-start` is "loading", and then "started" or "failed".
 */

(function () {
  var root = document.documentElement;
  /** Where a typed name is kept across a reload. */
  var NAME_KEY = "fruitflip-typed-name";
  /** Why the game has not started: "loading", "lost", "old" or "broken". */
  var reason = "loading";
  /** Watches the page being read, since a slow style sheet holds back every event that would say so. */
  var reader = window.MutationObserver && new MutationObserver(update);

  /** Tell whether the game may still start. */
  function isLoading() {
    return root.getAttribute("data-start") === "loading";
  }

  /** Tell whether the browser has modules, and what the game needs beyond their syntax. */
  function isNewEnough() {
    return Boolean(
      "noModule" in document.createElement("script") &&
        "replaceAll" in String.prototype &&
        window.WebSocket &&
        window.Worker &&
        window.ResizeObserver &&
        window.PointerEvent &&
        typeof createImageBitmap === "function" &&
        CSS.supports("aspect-ratio", "1")
    );
  }

  /**
   * Show or hide one part of the notice.
   * @param {string} part @param {boolean} isShown
   */
  function show(part, isShown) {
    var element = document.getElementById("start-" + part);
    if (element) element.hidden = !isShown;
  }

  /** Bring the notice and the Join button up to date, as far as the page has been read. */
  function update() {
    var notice = document.getElementById("start");
    var join = document.getElementById("play");
    var hasFailed = reason !== "loading";
    ["loading", "lost", "old", "broken"].forEach(function (part) {
      show(part, part === reason);
    });
    show("title", hasFailed);
    show("again", reason !== "old");
    if (notice && hasFailed) {
      notice.hidden = false;
      notice.setAttribute("role", "main");
    }
    if (join instanceof HTMLButtonElement) join.disabled = hasFailed;
  }

  /**
   * Give up on the game. The first reason stays.
   * @param {string} why
   */
  function fail(why) {
    if (reason === "loading") reason = why;
    root.setAttribute("data-start", "failed");
    update();
  }

  /**
   * Notice a file that was lost, or syntax that the browser cannot read.
   * @param {ErrorEvent} event
   */
  function noteError(event) {
    var isInGame = /\/static\//.test(event.filename); // An extension's errors are reported here too.
    if (event.target instanceof Element && event.target.hasAttribute("data-is-needed")) fail("lost");
    else if (isLoading() && isInGame) fail(event.error instanceof SyntaxError ? "old" : "broken");
  }

  /**
   * Mark a form that is submitted too early, so that the game submits it when it starts.
   * @param {Event} event
   */
  function holdForm(event) {
    var notice = document.getElementById("start");
    if (!(isLoading() && notice && event.target instanceof Element)) return;
    event.preventDefault();
    event.target.setAttribute("data-is-submitted", "");
    notice.className = "awaited";
  }

  /**
   * Move the typed name into the tab's storage, or back out of it.
   * @param {boolean} isLeaving
   */
  function carryName(isLeaving) {
    var box = document.getElementById("name");
    if (!(box instanceof HTMLInputElement)) return;
    try {
      if (!box.value) box.value = sessionStorage.getItem(NAME_KEY) || "";
      if (isLeaving) sessionStorage.setItem(NAME_KEY, box.value);
      else sessionStorage.removeItem(NAME_KEY);
    } catch (_blocked) {
      // With storage blocked, the name must be typed again.
    }
  }

  addEventListener("error", noteError, true);
  addEventListener("submit", holdForm, true);
  addEventListener("click", function (event) {
    var again = document.getElementById("start-again");
    if (again && again.contains(/** @type {Node} */ (event.target))) location.reload();
  });
  addEventListener("pagehide", function () {
    if (root.getAttribute("data-start") !== "started") carryName(true);
  });
  addEventListener("load", function () {
    if (isLoading()) fail("broken");
  });
  document.addEventListener("readystatechange", function () {
    if (document.readyState !== "interactive") return;
    if (reader) reader.disconnect();
    carryName(false);
    update();
  });
  if (reader) reader.observe(root, { childList: true, subtree: true });
  if (!isNewEnough()) fail("old");
})();

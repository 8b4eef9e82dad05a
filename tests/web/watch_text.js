/** Runs in each page of the tests, before the page's own scripts. */

/**
 * Report each new text, and take the pseudo-language's accents off before a test reads it.
 * @param {Record<string, string>} plainLetters By accented letter.
 * @param {string} report The start of each line that is written to the console.
 */
// biome-ignore lint/correctness/noUnusedVariables: The test adds the call.
function watchText(plainLetters, report) {
  const spoken = /^(aria-(.*label|.*description|placeholder|valuetext)|alt|title|placeholder|label)$/;
  /** Code, the game's name, and the words of a host's deck, which are split up to fit their card. */
  const unchecked = "style, script, .logo, .words, .enlarged, .report [dir]";
  const seen = new Set();
  /** @type {string[]} */
  const unreported = [];
  /** Each node's text as the page wrote it, and as it was left. It is not checked again when it is moved. */
  const checked = new WeakMap();

  /** @param {Node} node A text or an attribute. */
  function check(node) {
    const text = node.nodeValue ?? "";
    if (checked.get(node)?.english === text) return;
    const words = node.parentElement?.matches("noscript") ? text.replace(/<[^>]*>/g, "") : text;
    if (/\p{L}/u.test(words) && !seen.has(words)) unreported.push(words);
    seen.add(words);
    const english = text.replace(/[^ -~]/g, (letter) => plainLetters[letter] ?? letter);
    if (english !== text) node.nodeValue = english;
    checked.set(node, { written: text, english });
  }

  /** @param {Node} node */
  function visit(node) {
    if (node instanceof Text && !node.parentElement?.closest(unchecked)) check(node);
    if (!(node instanceof Element)) return;
    for (const attribute of node.attributes) {
      const isDescription = attribute.name === "content" && node.matches("meta[name=description]");
      if (isDescription || spoken.test(attribute.name)) check(attribute);
    }
    node.childNodes.forEach(visit);
  }

  /**
   * Give a node's text as the page wrote it.
   * @param {Node} node
   * @returns {string}
   */
  function written(node) {
    const { written: original, english } = checked.get(node) ?? {};
    if (node.nodeValue !== null) return english === node.nodeValue ? original : node.nodeValue;
    return [...node.childNodes].map(written).join("");
  }

  // The page's own scripts compare new text with what they read back, so they are given the accents.
  const isPageReading = () => new Error().stack?.includes("/static/");
  const { get } = Object.getOwnPropertyDescriptor(Node.prototype, "textContent") ?? {};
  const { getAttribute } = Element.prototype;
  Object.defineProperty(Node.prototype, "textContent", {
    get() {
      return isPageReading() ? written(this) : get?.call(this);
    },
  });
  Element.prototype.getAttribute = function (name) {
    const attribute = name === "aria-label" && this.getAttributeNode(name);
    return attribute && isPageReading() ? written(attribute) : getAttribute.call(this, name);
  };

  const observer = new MutationObserver((changes) => {
    for (const { type, target, addedNodes, attributeName } of changes) {
      if (target instanceof Element && target.closest(unchecked)) continue;
      if (type === "childList") addedNodes.forEach(visit);
      else if (attributeName === null || spoken.test(attributeName)) visit(target);
    }
    observer.takeRecords(); // Forget the changes that were made here.
    if (unreported.length > 0) console.debug(report + JSON.stringify(unreported.splice(0)));
  });
  observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
}

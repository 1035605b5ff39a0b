// The words that a reader selects in a text, as a span of its document.

// Scripts that are written without spaces have no edges to snap to.
const LETTER = /(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}])[\p{L}\p{N}\p{M}]/u;
const MARGIN = /[\s,;:!?"“”()[\]]/;

/**
 * Call `action` with the whole words that get selected in `element`, whose text starts at
 * `offset`. On a touch screen the span is `tentative`, since the reader may still stretch it.
 */
export function onSelect(element, offset, action) {
  let isTouch = false;
  const report = () => {
    const span = selectedWords(element, offset);
    if (!span) return;
    keepInSight(element, span.start - offset, span.end - offset);
    action({ ...span, tentative: isTouch });
  };
  element.addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType === "touch"));
  // A drag may end anywhere.
  element.addEventListener("mousedown", ({ button }) => {
    if (!button) addEventListener("mouseup", () => afterClick(report), { once: true });
  });
  // Dragging words that are selected already would move them, and select nothing.
  element.addEventListener("dragstart", (event) => event.preventDefault());
  // A long press on a touch screen selects, and ends in a context menu.
  for (const type of ["touchend", "contextmenu"]) {
    element.addEventListener(type, () => isTouch && setTimeout(report));
  }
  return element;
}

/** Call `action` after the click that ends a drag, but before any key: keys outrun timers. */
function afterClick(action) {
  const run = () => {
    clearTimeout(timer);
    removeEventListener("keydown", run, true);
    action();
  };
  const timer = setTimeout(run);
  addEventListener("keydown", run, true);
}

/** The selection ends when a field takes the focus. This stands for it while that form is open. */
function keepInSight(element, start, end) {
  const point = (characters) => {
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    let at = Array.from(element.textContent).slice(0, characters).join("").length;
    while (at > texts.nextNode().length) at -= texts.currentNode.length;
    return [texts.currentNode, at];
  };
  const range = new Range();
  range.setStart(...point(start));
  range.setEnd(...point(end));
  CSS.highlights?.set("selected", new Highlight(range));
}

function selectedWords(element, offset) {
  const selection = getSelection();
  if (selection.isCollapsed || !selection.getRangeAt(0).intersectsNode(element)) return null;
  const { startContainer, startOffset, endContainer, endOffset } = selection.getRangeAt(0);
  const characters = Array.from(element.textContent);
  const position = (node, within, outside) => {
    if (!element.contains(node)) return outside;
    const before = new Range();
    before.setStart(element, 0);
    before.setEnd(node, within);
    return Array.from(before.toString()).length;
  };
  let start = position(startContainer, startOffset, 0);
  let end = position(endContainer, endOffset, characters.length);

  const isLetter = (at) => LETTER.test(characters[at] ?? "");
  // The last point of "U.S." is a part of the word.
  const isFullStop = (at) => characters[at] === "." && characters[at - 2] !== ".";
  while (start < end && (MARGIN.test(characters[start]) || characters[start] === ".")) start++;
  while (start < end && (MARGIN.test(characters[end - 1]) || isFullStop(end - 1))) end--;
  if (start === end) return null;
  while (isLetter(start) && isLetter(start - 1)) start--;
  while (isLetter(end - 1) && isLetter(end)) end++;
  const trigger = characters.slice(start, end).join("");
  return { trigger, start: offset + start, end: offset + end };
}

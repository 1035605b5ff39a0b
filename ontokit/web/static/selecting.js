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
    if (span) action({ ...span, tentative: isTouch });
  };
  element.addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType === "touch"));
  // A drag may end anywhere. It is reported after the click that follows its end.
  element.addEventListener("mousedown", ({ button }) => {
    if (!button) addEventListener("mouseup", () => setTimeout(report), { once: true });
  });
  // Dragging words that are selected already would move them, and select nothing.
  element.addEventListener("dragstart", (event) => event.preventDefault());
  // A long press on a touch screen selects, and ends in a context menu.
  for (const type of ["touchend", "contextmenu"]) {
    element.addEventListener(type, () => isTouch && setTimeout(report));
  }
  return element;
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

// The rows of the Review view. One is current, and the keys are about it.
// Only the reviewer moves from row to row. An answer never does, however late it comes.

import { decider, subjectOf } from "./decider.js";
import { decisionButtons, focusField, isTyping, listenForKeys, typeForm } from "./deciding.js";
import { button, fill, h } from "./dom.js";
import { labels, sentence, source } from "./hits.js";
import { circumstances } from "./roles.js";
import { onSelect } from "./selecting.js";
import { isSame } from "./watching.js";

/** `refresh` is to fetch the rows that are `seen`, and to give them to `update`. */
export function reviewQueue(root, refresh) {
  const list = h("ul.list.queue");
  const { decide, undo, undoable, forget } = decider(refresh);
  const homes = new WeakMap(); // The row in which each subject was decided.
  let rows = [];
  let current, isFresh; // Whether the reviewer has not moved since the last decision.

  function select(row) {
    if (row !== current) isFresh = false;
    current?.element.removeAttribute("aria-current");
    if ((current = row)) row.element.ariaCurrent = true;
  }

  function move(row, preventScroll = false) {
    if (!row) return;
    select(row);
    row.element.focus({ preventScroll });
  }
  const beside = (row, by) => rows[rows.indexOf(row) + by];

  function newRow(passage) {
    const [words, note, adding] = [h("div"), h("div.facts.note"), h("div.facts.note")];
    const [buttons, retyping] = [h("div"), h("div")];
    const onfocusin = () => select(row);
    const element = h(
      "li",
      { tabindex: 0, onfocusin },
      h("div", words, note, adding),
      retyping,
      buttons,
    );
    const row = { element, passage, show, accept, reject, retype, takeBack };

    function show(now) {
      const hadFocus = [words, buttons].some((each) => each.contains(document.activeElement));
      if ((row.passage = now)) {
        const { mention, left } = now;
        const text = onSelect(sentence(now), mention.start - Array.from(left).length, offer);
        fill(words, text, h("div.facts", labels(mention), source(now)), circumstances(mention));
        fill(buttons, decisionButtons(mention, { ...row, undo: () => takeBack(mention) }));
      } else {
        fill(words, h("p.quiet", `“${passage.mention.trigger}” is no longer an event there.`));
        fill(buttons);
      }
      if (hadFocus) element.focus({ preventScroll: true });
    }

    function close(slot) {
      if (slot.contains(document.activeElement)) element.focus({ preventScroll: true });
      fill(slot);
    }

    /** The row is faint until the answer comes, and keeps any refusal in sight. */
    async function awaited(answer) {
      element.ariaBusy = true;
      close(note);
      try {
        return await answer;
      } catch (error) {
        fill(note, h("span.refusal", error.message));
        throw error;
      } finally {
        element.ariaBusy = false;
      }
    }

    function send(route, subject, fields) {
      homes.set(subject, row);
      return awaited(decide(route, subject, fields));
    }

    /** After the last row comes the next page's button, so that no key decides that row twice. */
    function goOn() {
      const turner = !beside(row, 1) && root.querySelector(".pager button:last-of-type:enabled");
      if (turner) {
        select(null);
        turner.focus();
      } else {
        move(beside(row, 1) ?? row);
      }
      isFresh = true;
    }

    function settle(action) {
      close(retyping);
      send("decide", row.passage.mention, { action });
      goOn();
    }

    function accept() {
      settle("accept");
    }

    function reject() {
      settle("reject");
    }

    function retype() {
      const { mention } = row.passage;
      const choose = (name) => send("decide", mention, { action: "retype", names: [name] });
      const done = (isSent) => {
        close(retyping);
        if (isSent && current === row) goOn();
      };
      focusField(fill(retyping, typeForm("Retype", choose, done)));
    }

    function offer(span) {
      const { document, mention, others, stamp } = row.passage;
      const subject = subjectOf(document, span, [mention, ...others], stamp);
      const add = async (type) => {
        isFresh = true;
        const { types } = await send("add", subject, { type });
        const back = button("Undo", () => takeBack(subject));
        if (undoable() === subject) fill(note, `Added “${span.trigger}” as ${types.at(-1)}.`, back);
      };
      const asking = typeForm("Add event", add, () => close(adding));
      for (const other of list.querySelectorAll(".selecting")) fill(other.parentElement);
      focusField(fill(adding, h("strong", `“${span.trigger}”`), asking), span);
    }

    function takeBack(subject) {
      move(row);
      isFresh = true;
      awaited(undo(subject));
    }

    show(passage);
    return row;
  }

  /** A row that has been scrolled out of sight is only brought back. */
  const onCurrent = (action) => () => {
    if (!current?.passage) return;
    const { top, bottom } = current.element.getBoundingClientRect();
    if (bottom > 0 && top < innerHeight) current[action]();
    else current.element.scrollIntoView({ block: "center" });
  };

  listenForKeys(root, {
    accept: onCurrent("accept"),
    reject: onCurrent("reject"),
    retype: onCurrent("retype"),
    next: () => current && move(beside(current, 1)),
    previous: () => move(current ? beside(current, -1) : rows.at(-1)),
    undo() {
      const own = current?.passage?.mention;
      const subject = (isFresh && undoable()) || undoable(own);
      if (subject) (homes.get(subject) ?? current).takeBack(subject);
    },
  });

  /** No key may decide a row of a list that is about to be replaced. */
  function leave() {
    select(null);
    rows = [];
    forget();
  }

  return {
    list,
    leave,
    focus: () => move(current, true),
    show(passages) {
      leave();
      rows = passages.map(newRow);
      fill(
        list,
        rows.map((row) => row.element),
      );
      if (isTyping()) select(rows[0]);
      else move(rows[0], true);
    },
    /** The mentions of the rows that await no answer. */
    settled: () =>
      rows.filter((x) => x.passage && x.element.ariaBusy !== "true").map((x) => x.passage.mention),
    /** The rows that have a mention, and a function that shows what has become of those. */
    seen() {
      const live = rows.filter((row) => row.passage);
      const update = (passages) =>
        live.forEach((row, n) => isSame(row.passage, passages[n]) || row.show(passages[n]));
      return [live.map((row) => row.passage.mention), update];
    },
  };
}

// One document: its text, its events in their inferred order, and the proof of any link.

import { roleButtons, roleEditor } from "../correcting.js";
import { decider, subjectOf } from "../decider.js";
import { decisionButtons, focusField, keyHelp, listenForKeys, typeForm } from "../deciding.js";
import { button, fill, h, localName, plural } from "../dom.js";
import { highlight } from "../drawing.js";
import { graph } from "../graph.js";
import { labels, score, spanOf } from "../hits.js";
import { inspectorPanel } from "../inspector.js";
import { markedText } from "../marking.js";
import { orderOfEvents } from "../order.js";
import { changed, go, link } from "../place.js";
import { proof, statement } from "../proof.js";
import { openRegrouping } from "../regrouping.js";
import { circumstances, markArguments } from "../roles.js";
import { onSelect } from "../selecting.js";
import { get } from "../server.js";
import { inTurn, isSame, watch } from "../watching.js";

export default function documentView(root) {
  const inspector = inspectorPanel(
    () => choose(null),
    [
      "Click a link for its proof, or an event to see who, where and when, and to correct it. ",
      "Select words in the text to add an event.",
      keyHelp(),
    ],
  );
  const [article, order] = [h("article.card"), orderOfEvents(choose)];
  const refresh = inTurn(async () => {
    const old = reading;
    const now = await get("document", { id: old.id }).catch((error) => {
      // It has been removed. Showing the address again says so.
      if (error.status === 400 && root.isConnected) go(location.hash);
      throw error;
    });
    if (reading === old && !isSame(old, now)) await show(now, counterpart(chosen, old, now));
  });
  const { decide, undo, undoable, forget } = decider(refresh);
  let reading, chosen, isCorrecting;
  let isFresh; // Whether nothing has been chosen or begun since the last decision.
  let tabbed; // The IRI of the event that Tab has reached, until something is chosen.

  const mentionOf = (iri) => reading.mentions.find((each) => each.iri === iri);
  const words = ({ head, relation, tail }) =>
    statement([mentionOf(head).trigger, localName(relation), mentionOf(tail).trigger]);

  async function show(now, item) {
    const focused = document.activeElement.dataset.iri;
    reading = now;
    const text = onSelect(markedText(reading, chooseInText), 0, offer);
    const hadFocus = article.contains(document.activeElement);
    fill(article, heading(reading), text);
    const marks = hadFocus ? [...text.querySelectorAll("mark")] : [];
    marks.find((each) => each.dataset.iri === focused)?.focus({ preventScroll: true });
    const drawn = order.show(reading, item);
    // What is being typed is left alone. If it has gone stale, the server will say so.
    if (inspector.panel.querySelector("form:not(:disabled *)")) mark(item);
    else await inspect(item);
    await drawn;
  }

  function mark(item) {
    chosen = item;
    order.mark(item);
    highlight(root, item);
    markArguments(article, item);
    if (root.isConnected && !item?.head) {
      history.replaceState(history.state, "", changed({ at: item && spanOf(item) }));
    }
  }

  function choose(item) {
    [isFresh, tabbed] = [false, null];
    const inspected = inspect(item);
    // On a wide screen the text is beside the drawing, and can follow it.
    if (item?.iri && innerWidth > 860) reveal("nearest");
    return inspected;
  }

  /** On a phone the inspector may rise over the word that was tapped. */
  function chooseInText(item) {
    choose(item);
    reveal("nearest");
  }
  const reveal = (block) => article.querySelector("mark.chosen")?.scrollIntoView({ block });

  async function inspect(item) {
    mark(item);
    if (!item) return inspector.clear();
    if (item.iri) return inspectEvent(item);
    const steps = await proof(item);
    const title = item.inferred ? "Why this link is inferred" : "Where this link comes from";
    if (chosen === item)
      inspector.show([title, item.confidence !== null && score(item.confidence)], steps);
  }

  function inspectEvent(item, controls = decisionButtons(item, actions)) {
    const own = reading.edges.filter(({ head, tail }) => [head, tail].includes(item.iri));
    const toggle = () => {
      isCorrecting = !isCorrecting;
      inspect(item);
    };
    const occurrence = link("occurrence", { id: item.iri });
    inspector.show(
      `“${item.trigger}”`,
      h("div.facts", labels(item), controls),
      item.verdict !== "rejected" && [
        isCorrecting ? roleEditor(item, sender(item)) : circumstances(item),
        h(
          "div.links",
          button(isCorrecting ? "Done" : "Correct who, where and when", toggle, ".plain"),
          graph.info.occurrences_inferred && [
            button("Merge or split", () => openRegrouping(root, item), ".plain"),
            h("a", { href: occurrence }, "Its occurrence"),
          ],
        ),
      ],
      own.length > 0 &&
        h(
          "div.links",
          own.map((edge) =>
            button(words(edge), () => choose(edge), edge.inferred ? ".inferred" : ""),
          ),
        ),
    );
  }

  const sender = (subject) => (route, fields) => {
    isFresh = true;
    return decide(route, subject, fields);
  };

  /** Selected words may become an event, or an argument of the chosen one. */
  function offer(span) {
    const event = chosen?.iri && chosen.verdict !== "rejected" ? chosen : null;
    const subject = subjectOf(reading.id, span, reading.mentions, reading.stamp);
    const add = async (type) => {
      await sender(subject)("add", { type });
      if (isFresh) inspect(mentionOf(subject.iri));
    };
    const markAs = (...given) => {
      inspect(chosen);
      return sender(event)(...given);
    };
    isFresh = false;
    mark(event);
    inspector.show(
      `“${span.trigger}”`,
      typeForm("Add event", add, (isAdded) => inspect(isAdded ? mentionOf(subject.iri) : chosen)),
      event &&
        h("div.offer", `Or, for “${event.trigger}”, it is the`, roleButtons(event, span, markAs)),
    );
    focusField(inspector.panel, span);
  }

  function step(by) {
    const at = reading.mentions.indexOf(chosen);
    const next = at < 0 ? reading.mentions[0] : reading.mentions[at + by];
    if (next) chooseInText(next);
  }

  function takeBack(subject) {
    if (!subject) return;
    isFresh = true;
    if (subject.iri !== chosen?.iri) inspect(mentionOf(subject.iri)).then(() => reveal("nearest"));
    undo(subject);
  }

  const actions = {
    accept: () => chosen?.iri && sender(chosen)("decide", { action: "accept" }),
    reject: () => chosen?.iri && sender(chosen)("decide", { action: "reject" }),
    retype() {
      if (!chosen?.iri) return;
      isFresh = false;
      const send = sender(chosen);
      const retype = (name) => send("decide", { action: "retype", names: [name] });
      inspectEvent(
        chosen,
        typeForm("Retype", retype, () => inspect(chosen)),
      );
      focusField(inspector.panel);
    },
    undo: () => takeBack(chosen),
    next: () => step(1),
    previous: () => step(-1),
  };
  // A key is about the event that has the focus ring, if Tab has taken that to another.
  root.addEventListener(
    "keyup",
    ({ key, target }) => key === "Tab" && (tabbed = target.dataset.iri),
  );
  const aim = () => {
    if (tabbed && tabbed === document.activeElement.dataset.iri) choose(mentionOf(tabbed));
  };
  const undoKey = () => takeBack((isFresh && undoable()) || undoable(chosen));
  listenForKeys(root, { ...actions, undo: undoKey }, aim);
  watch(root, refresh);
  root.addEventListener("shown", () => reveal("center"));
  fill(root, h("div.stack", article, inspector.panel), order.panel);

  return async ({ id = "", at }) => {
    const now = await get("document", { id });
    if (now.id !== reading?.id) forget();
    inspector.clear();
    await show(
      now,
      now.mentions.find((each) => spanOf(each) === at),
    );
  };
}

/** The same event or link in the document as it is now. In a revised text, it is the nearest. */
function counterpart(item, old, now) {
  if (!item) return null;
  if (item.head) return old.stamp === now.stamp ? now.edges.find((x) => isSame(x, item)) : null;
  if (old.stamp === now.stamp) return now.mentions.find((each) => each.iri === item.iri);
  const distance = ({ start }) => Math.abs(start - item.start);
  const namesakes = now.mentions.filter((each) => each.trigger === item.trigger);
  return namesakes.sort((a, b) => distance(a) - distance(b))[0];
}

function heading({ id, title, date, url, mentions, lapsed }) {
  const events = mentions.filter((each) => each.verdict !== "rejected").length;
  const facts = [title && id, date, plural(events, "event")].filter(Boolean).join(" · ");
  // Any other scheme could run a script.
  const address = /^https?:\/\//i.test(url) && h("a", { href: url, rel: "noreferrer" }, "Source");
  const href = link("review", { show: "lapsed" });
  const lost = lapsed > 0 && [" · ", h("a.lapsed", { href }, plural(lapsed, "lapsed decision"))];
  return [
    h("h1", { dir: "auto" }, title || id),
    h("p.quiet", facts, address && [" · ", address], lost),
  ];
}

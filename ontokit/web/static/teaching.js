// Applies what the review has taught to the whole graph, after showing what that would change.

import { button, card, fill, h, number, plural } from "./dom.js";
import { chip } from "./graph.js";
import { sentence, source } from "./hits.js";
import { get, post } from "./server.js";
import { inTurn, isSame } from "./watching.js";

const GLANCE = 400; // Milliseconds between looks at a running job.
const COUNTS = { new: "would be new", lost: "would go", retyped: "would change type" };

/** The `opener` button starts a preview in the `panel`. `reload` is called after it is applied. */
export function lessonPanel(root, reload) {
  const [status, controls] = [h("div.body", { role: "status" }), h("div.actions")];
  const changes = h("ul.list.changes");
  const panel = card("Apply the review", controls, status, changes);
  let job, timer;

  const look = inTurn(async () => {
    const [before, { job: now }] = [job, await get("lesson", {}, null)];
    panel.hidden = !(job = now);
    if (now) show(now, before ?? {});
    clearTimeout(timer);
    if (now?.status === "running") timer = setTimeout(() => root.isConnected && look(), GLANCE);
  });
  const ask = (what, fields) => post(`lesson/${what}`, fields).finally(look);

  async function close() {
    const wasApplied = job.applying;
    await ask("close");
    if (wasApplied) reload();
  }

  /** Buttons and rows are made again only when they change, so that a click is never lost. */
  function show(now, before) {
    fill(status, report(now));
    const state = (each) => [each.status, each.applying, each.read > 0 && each.stamp];
    if (!isSame(state(now), state(before))) {
      const isReady = !now.applying && now.read > 0 && now.status !== "failed";
      const apply = () => ask("apply", { stamp: now.stamp });
      fill(
        controls,
        isReady && button(`Apply to ${plural(now.documents, "document")}`, apply, ".primary"),
        now.status === "running" ? button("Stop", () => ask("stop")) : button("Close", close),
      );
    }
    if (!isSame(now.changes, before.changes)) fill(changes, now.changes?.map(change));
  }

  panel.classList.add("lesson");
  panel.hidden = true;
  root.addEventListener("shown", look);
  const opener = button("Apply the review…", () => ask("preview"));
  opener.title = "See what the model would change elsewhere, if it learned from the decisions";
  return { panel, opener };
}

function report(job) {
  const { status, read = 0, documents, counts = {}, changes = [], warnings = [] } = job;
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
  const found = Object.entries(COUNTS)
    .filter(([kind]) => counts[kind])
    .map(([kind, words]) => `${plural(counts[kind], "event")} ${words}`);
  const outcome = found.join(", ") || "No undecided event would change";
  return [
    h(status === "failed" ? "p.refusal" : "p", headline(job)),
    status === "running" && h("progress", { max: documents, value: read || null }),
    !job.applying && read > 0 && h("p", h("strong", outcome), status === "done" ? "." : " so far."),
    !job.applying &&
      total > 0 &&
      h("p.quiet", "To prevent a change, open its document, decide the event, and preview again."),
    total > changes.length && h("p.quiet", `The first ${number(changes.length)} are shown.`),
    warnings.map((warning) => h("p.quiet", warning)),
  ];
}

function headline({ status, applying, read = 0, documents = 0, sentences, summary, fault }) {
  const share = `${number(read)} of ${plural(documents, "document")}`;
  const lesson = sentences === undefined ? "the review" : plural(sentences, "reviewed sentence");
  if (status === "failed") return fault ?? "The job's process died. See the server's terminal.";
  if (status === "running" && !read) return `Learning from ${lesson}…`;
  if (status === "stopped" && !applying && !read) return "Stopped. Nothing is stored.";
  if (!applying) return `Compared ${share}, after learning from ${lesson}. Nothing is stored yet.`;
  if (status === "running") return `Reading again: ${share}…`;
  if (status === "stopped") return "Stopped. The graph is whole; apply the review again to finish.";
  return `Applied: ${summary}. The graph remembers the lesson for new documents.`;
}

function change({ document, title, date, start, end, left, trigger, right, before, after }) {
  const mention = { start, end, trigger, types: after, verdict: after.length ? null : "rejected" };
  const types = (names) => (names.length ? names.map(chip) : h("span.tag", "no event"));
  return h(
    "li",
    sentence({ left, mention, right }),
    h("div.facts", types(before), "→", types(after), source({ document, title, date, mention })),
  );
}

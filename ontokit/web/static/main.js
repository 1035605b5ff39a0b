// Shows the view that the address names. A view builds its frame in the element that it is given,
// and returns a function that fills it for some settings. It is kept between visits, and its
// element gets the events "shown" and "hidden". If filling it fails, the fault takes the place of
// its `.results`, or else of all of it.

import { empty, fill, h, plural, warning } from "./dom.js";
import { graph, refresh } from "./graph.js";
import { here, link } from "./place.js";
import { Fault, abandon } from "./server.js";
import { leaveSpot, takeSpot } from "./spot.js";

// Each view, with the tab that it is under.
const TABS = {
  overview: "overview",
  occurrence: "overview",
  entity: "overview",
  documents: "documents",
  document: "documents",
  ontology: "ontology",
  query: "query",
  review: "review",
  try: "try",
};
const main = document.querySelector("main");
const alert = document.querySelector("#alert");
const views = new Map();
let turn = 0;
let shownId;

async function show() {
  const { view: name, settings } = here();
  const mine = ++turn;
  leaveSpot();
  abandon();
  alert.hidden = true;
  main.ariaBusy = true;
  const tab = markTab(TABS[name]);
  let view, element;
  try {
    view = await viewNamed(name);
    if (mine !== turn) return;
    await view.update(settings);
    element = view.root;
  } catch (error) {
    if (mine !== turn) return;
    element = withFault(view?.root, error);
  }
  if (mine !== turn) return;
  const isNew = !element.isConnected;
  if (isNew) {
    main.firstElementChild.dispatchEvent(new Event("hidden"));
    fill(main, element);
  }
  if (isNew || settings.id !== shownId) scrollTo(0, 0);
  shownId = settings.id;
  const title = element.querySelector(":not([hidden]) > h1") ?? tab;
  document.title = title ? `${title.textContent} · ontokit` : "ontokit";
  if (isNew) element.dispatchEvent(new Event("shown"));
  takeSpot();
  main.ariaBusy = false;
}

async function viewNamed(name) {
  if (!Object.hasOwn(TABS, name)) throw new Fault(`The workbench has no page “${name}”.`);
  const [module] = await Promise.all([import(`./views/${name}.js`), graph.info ?? describe()]);
  if (!views.has(name)) {
    const root = h(`div.view-${name}`);
    views.set(name, { root, update: module.default(root) });
  }
  return views.get(name);
}

function markTab(name) {
  const tabs = [...document.querySelectorAll("header nav a")];
  for (const tab of tabs) tab.ariaCurrent = tab.hash === link(name) ? "page" : null;
  return tabs.find((tab) => tab.ariaCurrent);
}

function withFault(root, error) {
  const results = root?.querySelector(".results");
  const start = h("a", { href: link(TABS[here().view] ?? "overview") }, "Start again");
  const fault = h("div.card.failed", empty("This cannot be shown", error.message, h("br"), start));
  if (!results) return fault;
  fill(results, fault);
  return root;
}

async function describe() {
  const { name, info, warnings } = await refresh();
  const counts = [plural(info.documents, "document"), `${info.ontology} ontology`];
  fill(document.querySelector("#about"), h("strong", name), counts.join(" · "));
  fill(document.querySelector("#warnings"), warnings.map(warning));
}

/** Escape closes the innermost fold that has the focus. */
function closeFold(event) {
  const fold = event.key === "Escape" && event.target.closest?.("details[open]");
  if (!fold || event.defaultPrevented) return;
  event.preventDefault();
  fold.open = false;
  fold.querySelector("summary").focus();
}

addEventListener("hashchange", show);
addEventListener("keydown", closeFold);
addEventListener("unhandledrejection", (event) => {
  const isStopped = event.reason.name === "AbortError";
  if (!isStopped) fill(alert, event.reason.message).hidden = false;
  if (isStopped || event.reason instanceof Fault) event.preventDefault();
});
for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (alert.hidden = true));
// A running `populate` shows in the header. If the server is gone, the next action says so.
setInterval(() => document.hidden || describe().catch(() => {}), 5000);
show();

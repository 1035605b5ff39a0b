// The address bar holds the view and its settings, so that links and the back button work.

export function here() {
  const [, view = "", query = ""] = location.hash.match(/^#\/([^?]*)\??(.*)/) ?? [];
  return { view, settings: Object.fromEntries(new URLSearchParams(query)) };
}

export function link(view, settings = {}) {
  const query = new URLSearchParams(Object.entries(settings).filter(([, value]) => value));
  return `#/${view}${query.size ? "?" : ""}${query}`;
}

/** The link to this view with some settings changed, at its first page unless one is given. */
export function changed(settings) {
  return link(here().view, { ...here().settings, start: null, ...settings });
}

/** Go to a link, or show it again. `quietly` leaves no step in the history. */
export function go(target, quietly = false) {
  history[quietly || target === location.hash ? "replaceState" : "pushState"](null, "", target);
  dispatchEvent(new Event("hashchange"));
}

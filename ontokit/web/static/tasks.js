// Work that goes on whichever view is on show, such as a download. Each is listed, and can be stopped.

import { button, h, warning } from "./dom.js";
import { request } from "./server.js";

const list = document.querySelector("#tasks");

/** The result of `work`, which is given the signal to stop. */
export async function task(label, work) {
  const controller = new AbortController();
  const stop = button("Stop", () => controller.abort());
  const row = list.appendChild(h("li.card", h("span", `${label}…`), stop));
  try {
    return await work(controller.signal);
  } finally {
    row.remove();
  }
}

/** Save the server's answer as a file, and show any warnings that came with it. */
export function download(name, url, options = {}) {
  return task(`Preparing ${name}`, async (signal) => {
    const response = await request(url, { ...options, signal });
    const href = URL.createObjectURL(await response.blob());
    h("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    for (const text of JSON.parse(response.headers.get("Ontokit-Warnings")) ?? []) {
      const close = button("Close", () => row.remove());
      const row = list.appendChild(h("li.card", warning(text), close));
    }
  });
}

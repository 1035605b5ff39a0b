// Talks to the server. A fault comes back as a line of text, and is thrown.

export class Fault extends Error {}

let navigation = new AbortController();

/** Drop the answers that the last view still waits for. */
export function abandon() {
  navigation.abort();
  navigation = new AbortController();
}

export async function get(path, parameters = {}, signal = navigation.signal) {
  return (await request(`api/${path}?${new URLSearchParams(parameters)}`, { signal })).json();
}

export async function post(path, body = {}, signal = null) {
  const headers = { "Content-Type": "application/json" };
  const options = { method: "POST", headers, body: JSON.stringify(body), signal };
  return (await request(`api/${path}`, options)).json();
}

export async function request(url, options) {
  const response = await fetch(url, options).catch((error) => {
    if (error.name === "AbortError") throw error;
    throw new Fault("The server does not answer. Is ontokit serve still running?");
  });
  if (response.ok) return response;
  throw Object.assign(new Fault((await response.text()).trim()), { status: response.status });
}

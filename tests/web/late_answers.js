// Runs before the page. It delays the server's answers, every other one for longer, so that they
// overtake each other. A test can also hold back those of a route.

{
  const { fetch } = window;
  const holds = new Map();
  const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
  let count = 0;

  window.fetch = async (url, options) => {
    const hold = holds.get(new URL(url, location).pathname.replace(/^\/(api\/)?/, ""));
    const delay = count++ % 2 ? 10 : 70;
    const response = await fetch(url, options).finally(() => hold?.answered.resolve());
    const aborted = new Promise((done) => options?.signal?.addEventListener("abort", done));
    await Promise.race([aborted, hold?.released.promise ?? pause(delay)]);
    options?.signal?.throwIfAborted();
    return response;
  };

  // Firefox reports a rejection even if the page has dealt with it, so faults are told here.
  for (const type of ["error", "unhandledrejection"]) {
    addEventListener(type, (event) => {
      const tell = () => console.error(`Fault: ${event.reason ?? event.message}`);
      setTimeout(() => event.defaultPrevented || tell());
    });
  }

  addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) =>
    console.error(`Fault: ${violatedDirective} forbids ${blockedURI}`),
  );

  window.answers = {
    hold(route) {
      holds.set(route, { answered: Promise.withResolvers(), released: Promise.withResolvers() });
    },
    async release(route) {
      const { answered, released } = holds.get(route);
      if (await Promise.race([answered.promise, pause(20_000).then(() => "never")])) {
        throw new Error(`the page asked nothing of ${route}`);
      }
      holds.delete(route);
      released.resolve();
    },
  };
}

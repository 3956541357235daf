// window.stopwatch resolves with the milliseconds from the next input to the first painted frame in
// which every named thing differs from what it was at that input. Failing that, with those that do not.
(names) => {
  const PATIENCE_MS = 10_000;
  const find = (selector) => document.querySelector(selector);
  const readers = {
    count: () => find("[data-testid=stText]").textContent,
    neighbourhood: () => find(".Explorer .world").textContent,
    sentence: () => find("article > .answer").textContent,
    prediction: () => find(".Explorer .card").textContent + find(".Explorer .card").dataset.trace,
    picture: () => find("article > .body").textContent,
    words: () => find(".why").textContent,
  };
  const listening = new AbortController();
  window.stopwatch = new Promise((resolve) => {
    const start = ({ timeStamp }) => {
      listening.abort();
      const before = names.map((name) => readers[name]());
      const look = () => {
        const unchanged = names.filter((name, n) => readers[name]() === before[n]);
        if (!unchanged.length)
          setTimeout(() => resolve(performance.now() - timeStamp)); // runs once this frame is painted
        else if (performance.now() - timeStamp > PATIENCE_MS) resolve(unchanged);
        else requestAnimationFrame(look);
      };
      requestAnimationFrame(look);
    };
    for (const type of ["pointerup", "keydown"])
      addEventListener(type, start, { capture: true, signal: listening.signal });
  });
};

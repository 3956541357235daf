// Resolves with the milliseconds from the next input to the first painted frame in which every
// one of the selectors shows something new.
(selectors) => {
  const find = (selector) => {
    const [outer, inner] = selector.split(" >> ");
    const host = document.querySelector(outer);
    return inner ? [...host.querySelectorAll("*")].find((e) => e.shadowRoot).shadowRoot.querySelector(inner) : host;
  };
  const read = (selector) => find(selector).view?.look ?? find(selector).textContent;
  const before = selectors.map(read);
  let began;
  for (const type of ["pointerup", "keydown"]) {
    addEventListener(type, (event) => (began ??= event.timeStamp), { capture: true, once: true });
  }
  window.stopwatch = new Promise((resolve) => {
    const look = () => {
      if (!selectors.every((selector, n) => read(selector) !== before[n])) return requestAnimationFrame(look);
      setTimeout(() => resolve(performance.now() - began)); // runs once this frame is painted
    };
    requestAnimationFrame(look);
    setTimeout(() => resolve(null), 20000);
  });
}

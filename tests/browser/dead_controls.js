// Presses each control of a saved explorer, in each view and panel, and tells which changed nothing.
/* global gatviz */
async (staysInView) => {
  const { stage } = gatviz;
  const settled = async () => {
    do await new Promise((resolve) => setTimeout(resolve));
    while (stage.root.dataset.settled !== "true" || stage.root.querySelector("[aria-busy=true]"));
  };
  const open = async (query) => {
    gatviz.open(new URLSearchParams(query));
    stage.follow();
    await settled();
  };
  const isOn = (each) => each.closest("[aria-pressed=true], [aria-checked=true][role=radio], [aria-current], .chosen");
  const controls = () =>
    [...stage.root.querySelectorAll("button:enabled, a[href], input[type=range]")].filter(
      (each) =>
        (each.checkVisibility() || each.closest(".Menu:not([hidden]) .block:not([hidden]):not(.Menu)")) &&
        !each.closest(".tools, .opener, .scene, .Chart, .unoffered") &&
        !isOn(each),
    );
  // A caption can repeat a control's value while nothing follows it, so captions do not count.
  const picture = () => {
    const body = stage.root.querySelector("article > .body > *").cloneNode(true);
    for (const each of body.querySelectorAll(".drawn, .caption, .title")) each.remove();
    const marked = [...body.querySelectorAll(".chosen, .far, th > [aria-pressed=true]")].map(
      (each) => each.textContent,
    );
    const listed = stage.root.querySelector(".Confusion .members")?.textContent;
    return [body.dataset.mode, body.textContent, listed, ...marked].join();
  };
  gatviz.write = () => {};
  const found = { pressed: [], dead: [] };
  const tried = new Set();
  const places = new Map([["", String(stage.query)]]);
  for (const [place, query] of places) {
    await open(query);
    for (let n = 0; n < controls().length; n++) {
      const [control, before] = [controls()[n], picture()];
      const name = [control.closest("[role=radiogroup]")?.ariaLabel, control.ariaLabel ?? control.textContent]
        .join(" ")
        .trim();
      const key = [stage.value("view"), stage.value("list"), control.closest(".panel")?.className, name].join();
      if (tried.has(key)) continue;
      tried.add(key);
      if (control.type === "range") {
        control.value = control.valueAsNumber ? 0 : control.max;
        for (const kind of ["input", "change"]) control.dispatchEvent(new Event(kind));
      } else control.click();
      await settled();
      found.pressed.push(name);
      if (picture() === before) found.dead.push(`${name} in ${place}`);
      const reached = ["view", "at", "list"].map((each) => stage.value(each) ?? "").join(" ");
      if (!staysInView && !places.has(reached) && !(stage.value("at") && stage.value("list")))
        places.set(reached, String(stage.query));
      await open(query);
    }
  }
  return found;
};

// Opens each link of the site, presses each control that it shows, and tells where that led nowhere.
/* global gatviz */
async (links) => {
  const { stage } = gatviz;
  const arrived = async () => {
    while (stage.root.dataset.settled !== "true") await new Promise((resolve) => setTimeout(resolve));
  };
  const controls = () =>
    [...stage.root.querySelectorAll("button:enabled, a[href], option:enabled")].filter(
      (each) => !each.closest(".tools .Menu, .scene, .Chart, .world, .Search, .timeline, .unoffered, .block[hidden]"),
    );
  const found = { pressed: 0, deadEnds: [] };
  gatviz.write = () => {};
  // A press is followed as far as the page that the host finds for it. Each such page is a link's.
  const open = gatviz.open.bind(gatviz);
  for (const link of links) {
    history.replaceState({}, "", `#${link}`);
    open(gatviz.addressBar());
    await arrived();
    const [start, follow] = [stage.query, stage.follow];
    stage.follow = () => {};
    for (const control of controls()) {
      gatviz.open = (query) => gatviz.entryFor(query) || found.deadEnds.push(`${control.textContent} on ${link}`);
      if (control.tagName !== "OPTION") control.click();
      else Object.assign(control, { selected: true }).parentNode.dispatchEvent(new Event("change"));
      stage.query = start;
      found.pressed++;
    }
    [gatviz.open, stage.follow] = [open, follow];
  }
  return found;
};

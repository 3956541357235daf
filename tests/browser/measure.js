// What a viewer can read on the first screenful, the smallest type, and what does not fit.
() => {
  const root = document.querySelector(".gatviz");
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const [seen, hidden] = [[], []];
  let smallest = Infinity;
  while (walker.nextNode()) {
    const { data, parentElement: parent } = walker.currentNode;
    if (!data.trim() || !parent.checkVisibility({ opacityProperty: true }) || parent.closest("title, .sections"))
      continue;
    const range = document.createRange();
    range.selectNodeContents(walker.currentNode);
    const [{ top, bottom } = {}] = range.getClientRects();
    let [least, most] = [0, innerHeight];
    for (let frame = parent; frame !== root; frame = frame.parentElement) {
      if (getComputedStyle(frame).overflowY !== "auto") continue;
      const box = frame.getBoundingClientRect();
      [least, most] = [Math.max(least, box.top), Math.min(most, box.bottom)];
    }
    if (top < least - 3 || bottom > most + 3) hidden.push(data);
    else if (!parent.closest(".lesson")) seen.push(data);
    smallest = Math.min(smallest, parseFloat(getComputedStyle(parent).fontSize));
  }
  const frame = document.querySelector("[data-testid=stMain]") ?? document.documentElement;
  const [isTooTall, isTooWide] = [
    frame.scrollHeight > frame.clientHeight + 1,
    frame.scrollWidth > frame.clientWidth + 1,
  ];
  return { picture: seen.join(" "), hidden, smallest, isTooTall, isTooWide };
};

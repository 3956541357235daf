// HTML from figures/templates. A click on anything with data-* attributes sends those to Python.

export default ({ data, parentElement, setTriggerValue }) => {
  const root = parentElement.querySelector(".root");
  if (!root.firstChild) root.innerHTML = '<div class="body"></div><p class="sentence"></p>';
  const [body, sentence] = root.children;
  body.style.maxHeight = data.height;
  sentence.textContent = data.sentence;
  if (body.html !== data.html) {
    const focused = [...body.querySelectorAll("button")].indexOf(root.getRootNode().activeElement);
    body.innerHTML = body.html = data.html;
    if (body.about !== data.about) body.scrollTop = 0;
    body.about = data.about;
    body.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
  }
  body.onclick = (event) => {
    const chosen = event.target.closest("button, [data-node]");
    if (chosen) setTriggerValue("pick", { ...chosen.dataset, extend: event.shiftKey });
  };
};

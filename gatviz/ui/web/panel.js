// HTML from figures/templates. A click on anything with data-* attributes sends those to Python.

export default ({ data, parentElement, setTriggerValue }) => {
  const root = parentElement.querySelector(".root");
  root.style.maxHeight = data.height;
  if (root.html !== data.html) {
    root.innerHTML = root.html = data.html;
    root.scrollTop = 0;
  }
  root.onclick = (event) => {
    const button = event.target.closest("button");
    if (button) setTriggerValue("pick", { ...button.dataset, extend: event.shiftKey });
  };
};

// Streamlit calls this with every page. app.js, which may come later, does the rest.
export default function (component) {
  window.gatvizComponent = component;
  window.dispatchEvent(new Event("gatviz"));
}

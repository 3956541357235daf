// The entry of the bundle. A host's own line finds these exports in the variable `page`.

export { startApp } from "./hosts/app.js";
export { startStatic } from "./hosts/static.js";

// The tests in tests/page/ build a host of their own from these.
export { Subject } from "./network/subject.js";
export { Vocabulary } from "./network/vocabulary.js";
export { Stage } from "./stage/stage.js";
export { VIEWS } from "./views/index.js";

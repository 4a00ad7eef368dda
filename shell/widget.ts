// The entry point of dist/bayesball.js.

import { BayesBallElement } from "./element/element.ts";
import { keeping } from "./keeping/index.ts";

BayesBallElement.companions = [keeping];
customElements.define("bayes-ball", BayesBallElement);

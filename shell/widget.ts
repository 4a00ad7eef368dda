// The entry point of dist/bayesball.js.

import { BayesBallElement } from "./element/element.ts";

BayesBallElement.companions = [];
customElements.define("bayes-ball", BayesBallElement);

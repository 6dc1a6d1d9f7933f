// Says why a page cannot be skimmed, when nothing can be put into that page to say it.

import { byId } from "../core/dom.js";
import { settleOn } from "./own-window.js";

const notice = decodeURIComponent(location.hash.slice(1));
// A screen reader says a new window's title, if that is there in time. The button's description is the second chance.
document.title = notice;
byId("notice", HTMLElement).textContent = notice;
byId("close", HTMLButtonElement).addEventListener("click", () => close());
settleOn(byId("close", HTMLButtonElement));

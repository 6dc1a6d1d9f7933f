// Says why a page cannot be skimmed, when nothing can be put into that page to say it.

import { byId } from "../core/dom.js";
import { settleOn } from "./own-window.js";

const notice = decodeURIComponent(location.hash.slice(1));
// Orca says the title that the window first had, and then the button with its description. Others say this title.
document.title = notice;
byId("notice", HTMLElement).textContent = notice;
byId("close", HTMLButtonElement).addEventListener("click", () => close());
settleOn(byId("close", HTMLButtonElement));

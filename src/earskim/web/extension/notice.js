// Says why a page cannot be skimmed, when nothing can be put into that page to say it.

import { byId } from "../core/dom.js";

const notice = decodeURIComponent(location.hash.slice(1));
// Every screen reader says the title of a window that opens.
document.title = notice;
byId("notice", HTMLElement).textContent = notice;
byId("close", HTMLButtonElement).addEventListener("click", () => close());
addEventListener("keydown", ({ key }) => key === "Escape" && close());
byId("close", HTMLButtonElement).focus();

// What shows until the room answers, with advice if that takes long.

import { kept } from "./kept.js";
import { html, useEffect, useState } from "./vendor/preact.js";

const PATIENCE_MS = 10_000;

/**
 * This page at the room's name. Safari can fail to open a socket to an address on the local
 * network, and yet open one to a name that ends in .local.
 */
async function linkByName() {
  const answer = await fetch("/name");
  const name = answer.ok ? (await answer.text()).trim() : "";
  if (!name || name === location.hostname || location.protocol !== "http:") return "";
  const link = new URL(location.href);
  link.hostname = name;
  link.hash = kept.invitation;
  return link.href;
}

export function Looking() {
  const [late, setLate] = useState(false);
  const [link, setLink] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => {
      setLate(true);
      linkByName().then(setLink, () => setLink(""));
    }, PATIENCE_MS);
    return () => clearTimeout(timer);
  }, []);
  return html`<p class="late">Looking for the room…</p>
    ${
      late &&
      html`<div class="advice tile stack" role="alert">
        <p>The room does not answer. Check that you are on the host's Wi-Fi, with no VPN.</p>
        ${link && html`<p><a href=${link}>Try the room by its name</a>, which can help on an iPhone.</p>`}
        <p>If that fails, close the browser altogether and open the link again.</p>
      </div>`
    }`;
}

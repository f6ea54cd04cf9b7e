// Keeps the screen on at a table.
//
// A browser offers a wake lock only over HTTPS. Everywhere else the page plays a tiny black video,
// since a screen stays on for that. The video needs a sound track, which is silent, and must not be
// muted or set to loop: browsers let the screen sleep over those.

import { kept } from "./kept.js";

/** The video is ten seconds long, and is wound back before it can end. */
const REWIND_AT_S = 5;

let atTable = false;
/** @type {Promise<WakeLockSentinel | null> | null} The lock that is held, or has been asked for. */
let lock = null;
let lockRefused = false;
/** @type {HTMLVideoElement | undefined} */
let video;

// A browser ends both ways when the page is hidden, and starts the video only during a press.
document.addEventListener("visibilitychange", followAwakeOption);
addEventListener("click", followAwakeOption, { capture: true });

/** @param {boolean} now */
export function setAtTable(now) {
  if (now === atTable) return;
  atTable = now;
  followAwakeOption();
}

export function followAwakeOption() {
  const wanted = atTable && kept.awake && !document.hidden;
  if (!wanted) letSleep();
  else if ("wakeLock" in navigator && !lockRefused) takeLock();
  else playVideo();
}

function letSleep() {
  lock?.then((held) => held?.release());
  lock = null;
  video?.pause();
}

function takeLock() {
  lock ??= navigator.wakeLock.request("screen").catch(() => {
    lockRefused = true;
    followAwakeOption();
    return null;
  });
}

function playVideo() {
  video ??= makeVideo();
  // If the browser refuses, the next press tries again.
  if (video.paused) video.play().catch(() => {});
}

function makeVideo() {
  const made = document.createElement("video");
  made.className = "awake";
  made.src = "/awake.mp4";
  made.setAttribute("playsinline", "");
  made.setAttribute("aria-hidden", "true");
  made.ontimeupdate = () => {
    if (made.currentTime > REWIND_AT_S) made.currentTime = 0;
  };
  // The body belongs to Preact, which would take the video out again.
  document.documentElement.append(made);
  return made;
}

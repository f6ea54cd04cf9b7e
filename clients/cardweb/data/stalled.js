// Runs after main.js, and says so if that did not start. Even a very old browser can read this.

if (!document.documentElement.hasAttribute("data-started")) {
  document.documentElement.className = "stalled";
}

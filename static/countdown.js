// Counts down each [data-countdown] element's seconds, and then presses #timeout.
"use strict";

let countdownTimer;

function startCountdown() {
  clearInterval(countdownTimer);
  const element = document.querySelector("[data-countdown]");
  if (!element) return;
  let remainingMs = 1000 * element.dataset.countdown;
  countdownTimer = setInterval(() => {
    // The clock stops while the question is covered, or an answer is on its way.
    if (document.hidden || document.querySelector(":popover-open, .htmx-request, #error-toast:not(:empty)")) return;
    remainingMs -= 100;
    element.textContent = Math.ceil(remainingMs / 1000);
    if (remainingMs > 0) return;
    clearInterval(countdownTimer);
    document.querySelector("#timeout").click();
  }, 100);
}

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id === "partial") startCountdown();
});
startCountdown();

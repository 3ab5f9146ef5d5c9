// Turns a run's cards without a request, so that the network affects neither the pace nor the clock.
"use strict";

const MAX_ELAPSED_MS = 999000;
const CLOCK_TICK_MS = 50;

let clockTimer;

// The address holds the run's position, so a reload resumes it and the answer is posted with it.
function saveRunPosition(shownCount, elapsedMs) {
  const holder = document.querySelector("[data-address]");
  const url = new URL(holder.dataset.address, location);
  url.searchParams.set("shown", shownCount);
  url.searchParams.set("elapsed", Math.min(Math.round(elapsedMs), MAX_ELAPSED_MS));
  holder.dataset.address = url.pathname + url.search;
  history.replaceState(null, "", url);
}

function startRun(run, turnButton) {
  const intervalMs = Number(run.dataset.interval); // 0 if self-paced
  let shownCount = Number(run.dataset.shown);
  let elapsedMs = Number(run.dataset.elapsed);
  let turnedAtMs = elapsedMs;
  let lastTickTime = performance.now();
  let isRunning = shownCount > 0 && !intervalMs;
  const findFrame = (index) => run.querySelector(`[data-frame="${index}"]`);

  function updateButtonLabel() {
    const timedLabel = isRunning ? "Pause" : "Resume";
    if (shownCount) turnButton.firstChild.textContent = intervalMs ? timedLabel : turnButton.dataset.nextLabel;
  }

  function showNextFrame() {
    findFrame(shownCount).hidden = true;
    const frame = findFrame(++shownCount);
    frame.hidden = false;
    saveRunPosition(shownCount, elapsedMs);
    // New nodes, so that a screen reader also announces a rank that repeats.
    const ranks = [...frame.querySelectorAll(".card")].map((card) => card.ariaLabel.split(" ")[0]);
    const message = Object.assign(document.createElement("span"), { textContent: ranks.join(", ") });
    document.querySelector("#live-region").replaceChildren(message);
    if (findFrame(shownCount + 1)) return;
    clearInterval(clockTimer);
    turnButton.remove();
    document.querySelector("#answer-fields").hidden = false;
    document.querySelector("#running_count").focus({ preventScroll: true });
  }

  function advanceClock() {
    const now = performance.now();
    if (isRunning && !document.hidden) elapsedMs += now - lastTickTime;
    lastTickTime = now;
    run.querySelector("#clock").textContent = `${Math.floor(elapsedMs / 1000)} s`;
  }

  clockTimer = setInterval(() => {
    advanceClock();
    if (!intervalMs || elapsedMs - turnedAtMs < intervalMs) return;
    // After a stall, every card still gets its full interval.
    turnedAtMs = Math.max(turnedAtMs + intervalMs, elapsedMs - CLOCK_TICK_MS);
    showNextFrame();
  }, CLOCK_TICK_MS);

  turnButton.type = "button";
  turnButton.removeAttribute("aria-describedby");
  turnButton.addEventListener("click", () => {
    advanceClock();
    isRunning = !intervalMs || !isRunning;
    if (!intervalMs || !shownCount) showNextFrame();
    updateButtonLabel();
  });
  updateButtonLabel();
}

function setUpQuestion() {
  clearInterval(clockTimer);
  const turnButton = document.querySelector("#turn");
  if (turnButton) startRun(document.querySelector("#card-run"), turnButton);
  for (const button of document.querySelectorAll("[data-sign-for]")) {
    const input = document.getElementById(button.dataset.signFor);
    input.inputMode = "decimal";
    button.addEventListener("click", () => {
      input.value = /^[-−]/.test(input.value) ? input.value.slice(1) : `−${input.value.replace("+", "")}`;
      input.focus();
    });
  }
}

// Enter in the first of two fields moves to the second, rather than submitting half an answer.
document.addEventListener("keydown", (event) => {
  const nextInput = document.querySelector("#true_count");
  if (event.key !== "Enter" || event.target.id !== "decks_left" || nextInput.value) return;
  event.preventDefault();
  nextInput.focus();
});

document.addEventListener("htmx:configRequest", ({ target, detail }) => {
  if (target.id === "step") detail.path = document.querySelector("[data-address]").dataset.address;
});
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id === "partial") setUpQuestion();
});
setUpQuestion();

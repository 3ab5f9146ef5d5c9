// What HTML cannot do: keyboard shortcuts, press ordering, focus, copying and connection errors.
"use strict";

const REPEAT_INTERVAL_MS = 500;
const REPEAT_RADIUS_PX = 24;
const SHORTCUTS_OFF_KEY = "blackjack-keys-off";
// A repeated press must never stake chips twice, or dismiss a result.
const GUARDED_BUTTONS = "#split, #double, #insure, [data-primary-action]";

const findElement = (selector, root = document) => root.querySelector(selector);
const addListener = (type, listener) => document.addEventListener(type, listener, true);
const showToast = (message) => (findElement("#error-toast").textContent = message);
const isPoll = (element) => element.closest("[data-poll]") !== null;

const pendingRequests = new Set();
const queuedButtonIds = [];
let lastKey = "";
let lastPress = { time: -Infinity };
let isReplaying = false;

// Keyboard shortcuts. A button lists its keys in data-keys.

function getKeyName({ key, code }) {
  if (key === " ") return "Space";
  if (/^[!-~]$/.test(key)) return key.toUpperCase();
  // A non-Latin layout or an input method reports no Latin letter, so the physical key decides.
  return code.match(/^Key([A-Z])$/)?.[1] ?? key;
}

addListener("keydown", (event) => {
  const { target } = event;
  const key = (lastKey = getKeyName(event));
  // A held Enter would press whichever button receives the focus next.
  if (event.repeat && key === "Enter") return event.preventDefault();
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const overlay = findElement("dialog[open], :popover-open");
  const isPageKey = key.startsWith("Page");
  const isTyping = target.matches("input:not([type=checkbox]), select, textarea");
  if (isTyping && !(overlay && isPageKey)) return;
  const isActivation = key === "Enter" || key === "Space";
  if (isActivation && target.matches("a, input, summary, button:not([aria-disabled])")) return;
  if (key.length === 1 && findElement("#keys-on")?.checked === false) return;

  const button = findElement(`[data-keys~="${CSS.escape(key)}"]${overlay ? "" : ":not(dialog *, [popover] *)"}`, overlay ?? document);
  if (button) {
    event.preventDefault();
    if (event.repeat) return;
    // Otherwise the next Enter would press the button that was last clicked.
    if (!overlay) findElement("#partial")?.focus({ preventScroll: true });
    button.click();
  } else if (overlay && findElement(".projector") && /^(Page|ArrowLeft|ArrowRight)/.test(key)) {
    event.preventDefault(); // a clicker has no Escape key
    if (overlay.popover) overlay.hidePopover();
    else overlay.close();
  }
});

addListener("change", ({ target }) => {
  if (target.id !== "keys-on") return;
  if (target.checked) sessionStorage.removeItem(SHORTCUTS_OFF_KEY);
  else sessionStorage.setItem(SHORTCUTS_OFF_KEY, "off");
});

// Presses. While a response is pending, a data-queue button is queued and any other is rejected.

function describePress(event, button) {
  const key = event.detail === 0 ? lastKey : "";
  return { time: event.timeStamp, key, x: event.clientX, y: event.clientY, isQueueable: button.dataset.queue === "" };
}

function isRepeatedPress(event, button, press) {
  if (press.isQueueable || press.time - lastPress.time >= REPEAT_INTERVAL_MS) return false;
  if (press.key !== lastPress.key) return false;
  if (press.key) return button.matches(GUARDED_BUTTONS);
  if (Math.hypot(press.x - lastPress.x, press.y - lastPress.y) > REPEAT_RADIUS_PX) return false;
  return event.detail > 1 || event.pointerType === "touch" || button.matches(GUARDED_BUTTONS);
}

function showRejection(button) {
  button.classList.add("rejected");
  setTimeout(() => button.classList.remove("rejected"), 400);
}

addListener("click", (event) => {
  const button = event.target.closest("button, a.move");
  const isStep = button?.matches("a") || (button?.type === "submit" && button.form?.matches("[hx-post], [hx-get]"));
  if (!isStep || isReplaying) return;
  const press = describePress(event, button);
  const isRepeated = isRepeatedPress(event, button, press);
  if (!isRepeated && (pendingRequests.size === 0 || button.matches("a"))) {
    lastPress = press;
    return;
  }
  event.preventDefault();
  event.stopPropagation();
  if (!isRepeated && (press.isQueueable || (button.dataset.queue && lastPress.isQueueable))) {
    queuedButtonIds.push(button.id);
    button.classList.add("pressed");
    lastPress = press;
    return;
  }
  showRejection(button);
  if (!isRepeated) showToast("Still waiting for your last press, so this one was not sent.");
});

function replayQueuedPresses() {
  isReplaying = true;
  while (pendingRequests.size === 0 && queuedButtonIds.length > 0) {
    document.getElementById(queuedButtonIds.shift())?.click();
  }
  isReplaying = false;
}

addListener("htmx:beforeSend", ({ target, detail }) => {
  if (isPoll(target) || detail.requestConfig.triggeringEvent?.type !== "submit") return;
  detail.requestConfig.triggeringEvent.submitter?.classList.add("pressed");
  pendingRequests.add(detail.xhr);
  detail.xhr.addEventListener("loadend", () => {
    pendingRequests.delete(detail.xhr);
    document.querySelectorAll(".pressed").forEach((button) => button.classList.remove("pressed"));
    replayQueuedPresses();
  });
});

// Connection errors. Without a whole response, it is unknown whether the server applied the step.

for (const [type, cause] of [
  ["htmx:sendError", "The connection failed"],
  ["htmx:timeout", "The server is taking too long"],
  ["htmx:responseError", "The server gave an error"],
]) {
  addListener(type, ({ target, detail }) => {
    if (isPoll(target)) return;
    queuedButtonIds.length = 0;
    findElement("dialog[open]")?.close();
    const isPost = detail.requestConfig.verb === "post";
    showToast(`${cause}${isPost ? ", so that press may or may not have counted. Press again: it cannot count twice." : ". Try again."}`);
  });
}

// After a swap: the toast, dialogs, focus, scroll position and address.

function syncAddress() {
  const address = findElement("[data-address]")?.dataset.address;
  if (address && address !== location.pathname + location.search) {
    history.replaceState(null, "", address + location.hash);
  }
}

addListener("htmx:afterSettle", ({ target, detail }) => {
  syncAddress();
  if (isPoll(detail.requestConfig?.elt ?? target)) return;
  showToast("");
  const dialog = target.closest("dialog");
  if (dialog && !dialog.open) dialog.showModal();
  if (dialog && document.activeElement === document.body) findElement("button", dialog).focus();
  if (target.id !== "partial") return;
  // htmx restores the focus to an element that keeps its id. A secondary button gives it up, so
  // that Enter does not repeat it.
  if (document.activeElement.matches("body, #partial, .game [name=action]:not(.move)")) {
    (findElement("[data-primary-action]") ?? target).focus({ preventScroll: true });
  }
  const table = findElement(".game .round")?.getBoundingClientRect();
  if (table && table.top < -table.height / 4) scrollTo(0, 0);
});

// Closing the classroom's dialog cancels a simulation that is running in it.
addListener("close", ({ target }) => {
  const content = findElement("#dialog-content", target);
  if (!content) return;
  htmx.trigger(content, "htmx:abort");
  content.replaceChildren();
});

// Utility buttons.

function copyText(button) {
  // navigator.clipboard is undefined over plain HTTP, which --lan uses.
  const input = Object.assign(document.createElement("input"), { value: button.dataset.copy, readOnly: true });
  button.after(input);
  input.select();
  const isCopied = document.execCommand("copy");
  input.remove();
  button.textContent = findElement("#live-region").textContent = isCopied ? "Copied" : "Could not copy";
  button.focus();
}

addListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.matches("[data-print]")) print();
  if (button?.matches("[command=show-modal]")) {
    // The attribute serves a browser without JavaScript. WebKitGTK 2.50 ignores it.
    document.getElementById(button.getAttribute("commandfor")).showModal();
  }
  if (button?.matches("[data-copy]")) copyText(button);
  if (button?.matches("[data-full-screen]")) {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  }
});

// A page restored from the back-forward cache would show an abandoned round.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && findElement("[data-game]")) location.replace(location.href.split("#")[0]);
});

syncAddress();

// These come last, because a browser that blocks cookies also throws on access to its storage.
// htmx stores the address there as it loads, even with its history disabled.
sessionStorage.removeItem("htmx-current-path-for-history");
if (sessionStorage.getItem(SHORTCUTS_OFF_KEY)) findElement("#keys-on")?.removeAttribute("checked");

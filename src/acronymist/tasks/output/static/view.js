// Shows a mention's meaning on hover or focus, and lights up the rest of its sense.

const tip = Object.assign(document.createElement("div"), { id: "tip", role: "tooltip", hidden: true });
document.body.append(tip);

let mention = null;

function clear() {
  tip.hidden = true;
  mention?.removeAttribute("aria-describedby");
  mention = null;
  for (const element of document.querySelectorAll(".lit")) element.classList.remove("lit");
}

function point({ target }) {
  clear();
  const element = target.closest?.("[data-sense]");
  if (!element) return;
  const sameSense = `[data-sense="${CSS.escape(element.dataset.sense)}"]`;
  for (const other of element.closest(".view").querySelectorAll(sameSense)) other.classList.add("lit");
  if (element.matches("abbr")) explain(element);
}

function explain(element) {
  mention = element;
  // The title serves where scripts are off; here the browser would show it a second time.
  mention.dataset.meaning ??= mention.title;
  mention.removeAttribute("title");
  mention.setAttribute("aria-describedby", tip.id);
  tip.textContent = mention.dataset.meaning;
  tip.hidden = false;
  place();
}

function place() {
  if (!mention) return;
  const margin = 8;
  const box = mention.getBoundingClientRect();
  const centred = box.left + (box.width - tip.offsetWidth) / 2;
  const rightmost = document.documentElement.clientWidth - tip.offsetWidth - margin;
  const above = box.top - tip.offsetHeight - margin;
  tip.style.left = `${Math.max(margin, Math.min(centred, rightmost))}px`;
  tip.style.top = `${above > 0 ? above : box.bottom + margin}px`;
}

addEventListener("mouseover", point);
addEventListener("focusin", point);
addEventListener("focusout", clear);
addEventListener("scroll", place, { capture: true, passive: true });
addEventListener("keydown", ({ key }) => key === "Escape" && clear());

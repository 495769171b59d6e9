// For a slide deck: acts on the keys that a lab in one of its frames passes up.
addEventListener("message", ({ data, source }) => {
  const framed = [...document.querySelectorAll("iframe")].some((frame) => frame.contentWindow === source);
  if (!framed || data?.goodhart !== "key") return;
  const { key, keyCode, shiftKey } = data;
  // The lab's slide may be about to leave, and must not take the keyboard with it.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  document.dispatchEvent(new KeyboardEvent("keydown", { key, keyCode, shiftKey, bubbles: true }));
});

// A folded list of boxes says what is ticked in it.
"use strict";

document.addEventListener("change", ({ target }) => {
  const picker = target.closest(".picker");
  if (!picker) return;
  const ticked = [...picker.querySelectorAll("input:checked")].map((box) => box.value);
  picker.querySelector("[data-ticked]").textContent = ticked.join(", ") || "None";
});

import { signal } from "@preact/signals";

const phone = matchMedia("(max-width: 760px), (max-height: 500px)");

/** Whether the top bar is a phone's, with room for only the chief controls. */
export const cramped = signal(phone.matches);
phone.addEventListener("change", () => {
  cramped.value = phone.matches;
});

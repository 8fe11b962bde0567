/** The screen is worked by a finger, so hints must not speak of keys or of a mouse. */
export const byTouch = matchMedia("(pointer: coarse)").matches;

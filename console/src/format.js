/** @param {string | number | undefined} number JSON leaves out a zero. */
export const whole = (number = 0) => Number(number).toLocaleString("en");

/** @param {string | number | undefined} number @param {string} noun */
export const count = (number, noun) => `${whole(number)} ${noun}${Number(number) === 1 ? "" : "s"}`;

/** @param {string | number | undefined} number */
export function short(number = 0, mayBeWhole = false) {
  const value = Number(number);
  if (value === 0 || (mayBeWhole && Number.isInteger(value))) return whole(value);
  return Math.abs(value) < 1000 ? value.toPrecision(3) : whole(Math.round(value));
}

/** @param {string | number | undefined} share */
export const percent = (share = 0, digits = 1) => `${(100 * Number(share)).toFixed(digits)}%`;

/** @param {string | number} time */
export const day = (time) => new Date(time).toLocaleDateString("en", { dateStyle: "medium" });

/** @param {string | number} time */
export const moment = (time) =>
  new Date(time).toLocaleString("en", { dateStyle: "medium", timeStyle: "medium", hour12: false });

/** "STATE_READY" becomes "ready". @param {string | undefined} name */
export const stateName = (name = "") => name.replace("STATE_", "").toLowerCase();

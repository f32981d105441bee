const rounded = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const precise = new Intl.NumberFormat("en", { maximumFractionDigits: 5 });
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const nearestTenth = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
const tenths = new Intl.NumberFormat("en", { maximumFractionDigits: 1, roundingMode: "trunc" });
const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0, roundingMode: "trunc" });
const thousands = new Intl.NumberFormat("en", {
  notation: "compact",
  maximumSignificantDigits: 3,
  roundingMode: "trunc",
});

/**
 * Gives two decimal places, or more where those would show nothing.
 * @param {number} value
 */
export function number(value) {
  return (Math.abs(value) < 0.01 ? precise : rounded).format(value);
}

/**
 * Gives every place that the simulation has.
 * @param {number} value
 */
export function exact(value) {
  return precise.format(value);
}

/** @param {number} value */
export function brief(value) {
  return compact.format(value);
}

/**
 * Gives a stock in few characters, and never more than there is.
 * @param {number} value
 */
export function stock(value) {
  return (Math.abs(value) < 100 ? tenths : Math.abs(value) < 100_000 ? whole : thousands).format(value);
}

/**
 * Gives a gain or a loss with its sign. What rounding leaves of a balance shows as none.
 * @param {number} value
 */
export function change(value) {
  const size = Math.abs(value);
  if (isDust(value)) return "±0";
  return (value < 0 ? "−" : "+") + (size < 100 ? (size < 10 ? rounded : nearestTenth).format(size) : stock(size));
}

/**
 * Reports whether an amount is too small for two decimal places.
 * @param {number} value
 */
export function isDust(value) {
  return Math.abs(value) < 0.005;
}

/** @param {number} count */
export function bytes(count) {
  return count < 1 << 20 ? `${Math.ceil(count / 1024)} KiB` : `${(count / (1 << 20)).toFixed(1)} MiB`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function plural(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Moves a date by a number of days, in a calendar with no leap years.
 * @param {string} date as "1444-11-11"
 * @param {number} days
 */
export function addDays(date, days) {
  const commonYear = 2001;
  const dayLength = 86_400_000;
  const [month, day] = date.slice(-5).split("-").map(Number);
  const total = (Date.UTC(commonYear, month - 1, day) - Date.UTC(commonYear)) / dayLength + days;
  const years = Math.floor(total / 365);
  const rest = new Date(Date.UTC(commonYear, 0, 1 + total - years * 365)).toISOString().slice(4, 10);
  return String(parseInt(date) + years).padStart(4, "0") + rest;
}

// Numbers and paths as people read them.

const whole = new Intl.NumberFormat();
const fourDigits = new Intl.NumberFormat(undefined, {
  maximumSignificantDigits: 4,
  useGrouping: false,
});
const twoDigits = new Intl.NumberFormat(undefined, { maximumSignificantDigits: 2 });

export const count = (value) => whole.format(value);
export const number = (value) => fourDigits.format(value);
export const plural = (value, noun, nouns = `${noun}s`) =>
  `${count(value)} ${value === 1 ? noun : nouns}`;

/** Files that state no unit are shown with none. */
const withUnits = (text, units) => (units ? `${text} ${units}` : text);

/** A small length, such as a deviation. Rounding noise is shown as zero. */
export const length = (value, units, tolerance = 0) =>
  withUnits(twoDigits.format(value < tolerance / 1000 ? 0 : value), units);

export function size({ dimensions, units }) {
  const largest = Math.max(...dimensions);
  const decimals = Math.min(20, Math.max(0, 2 - Math.floor(Math.log10(largest || 1))) + 1);
  const sides = dimensions.map((side) => number(Number(side.toFixed(decimals))));
  return withUnits(sides.join(" × "), units);
}

export const detail = ({ faces, points }) =>
  faces ? plural(faces, "face") : plural(points, "point");

export function bytes(value) {
  const step = Math.min(4, Math.floor(Math.log10(Math.max(value, 1)) / 3));
  const scaled = Number((value / 1000 ** step).toPrecision(3));
  return `${number(scaled)} ${["bytes", "kB", "MB", "GB", "TB"][step]}`;
}

export function duration(seconds) {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

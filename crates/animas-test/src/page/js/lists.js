// Small helpers for lists and numbers.

/** The most like things that are shown one by one. */
const FEW = 3;

const isNumber = (value) => typeof value === "number";
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const sortedSet = (numbers) => [...new Set(numbers)].sort((a, b) => a - b);
const byTick = (a, b) => a.tick - b.tick;

/** `value` as text, with a fraction cut to six digits. */
function rounded(value) {
  if (!isNumber(value) || Number.isInteger(value)) return String(value);
  return String(Number(Math.abs(value) < 1e5 ? value.toPrecision(6) : value.toFixed(1)));
}

/** How many items at the start of a sorted list pass `test`. */
function countWhile(list, test) {
  let low = 0;
  let high = list.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(list[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The last of `items`, which are in order of their ticks, that lies at or before `tick`. */
function lastBy(items, tick) {
  return items[countWhile(items, (item) => item.tick <= tick) - 1];
}

/** Those of `items`, which are in order of their ticks, that lie on `tick`. */
function onTick(items, tick) {
  return items.slice(countWhile(items, (item) => item.tick < tick), countWhile(items, (item) => item.tick <= tick));
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

/** `item`, its parent, and so on up. */
function ancestry(item) {
  const all = [];
  for (; item; item = item.parent) all.push(item);
  return all;
}

/** The least and the greatest number in any of `lists`. */
function rangeOf(...lists) {
  let low = Infinity;
  let high = -Infinity;
  for (const list of lists) {
    for (const value of list) {
      if (isNumber(value) && value < low) low = value;
      if (isNumber(value) && value > high) high = value;
    }
  }
  return low <= high ? [low, high] : null;
}

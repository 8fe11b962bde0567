/** Chromium has these four from 110, and OBS 30 has 103. The build puts this file ahead of every other. */
const changed = (items: unknown[], change: (copy: unknown[]) => void) => {
  const copy = [...items];
  change(copy);
  return copy;
};

const methods = {
  toSorted(this: unknown[], compare?: (a: unknown, b: unknown) => number) {
    return changed(this, (copy) => copy.sort(compare));
  },
  toReversed(this: unknown[]) {
    return changed(this, (copy) => copy.reverse());
  },
  toSpliced(this: unknown[], ...splice: [number, number, ...unknown[]]) {
    return changed(this, (copy) => copy.splice(...splice));
  },
  with(this: unknown[], index: number, item: unknown) {
    return changed(this, (copy) => copy.splice(index, 1, item));
  },
};

for (const [name, value] of Object.entries(methods)) {
  if (!(name in Array.prototype))
    Object.defineProperty(Array.prototype, name, { value, writable: true, configurable: true });
}

const LONG = 250_000;
const SWEEPS = 3;

/**
 * Collects garbage a few times in a pass over a long text. Left alone, the runtime lets the heap grow to several times
 * what is in use. The number of sweeps is fixed, so the time stays linear.
 */
export function sweep(line: number, lines: number): void {
  if (lines >= LONG && line % Math.ceil(lines / SWEEPS) === 0) Bun.gc(true);
}

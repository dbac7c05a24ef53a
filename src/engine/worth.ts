/** Characters that cuts must save before they are made: more than the longest closing line. */
export const WORTH = 100;

/** Whether the engine is sure to return this whole output byte for byte, whatever the rules. */
export function isTooShortToCut(output: string): boolean {
  return output.length + 1 < WORTH && /^[ -~\t\n]*$/.test(output);
}

/** A fault in what the user typed or saved. The command line prints its message alone and exits 2. */
export class InputError extends Error {}

/** The message of anything thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

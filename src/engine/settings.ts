/** The settings of the generic layers. */
export interface Settings {
  /** How many lines back a repeat is looked for; 0 turns the repetition layer off. */
  repeatWindow: number;
  /** Project frames shown of each stack. */
  stackFrames: number;
  /** Hints shown of each diagnostic. */
  hints: number;
  /** Lines that match are progress, and only the last of a run is shown. */
  progressPatterns: readonly string[];
  /** `keep` leaves the colours on lines that are shown as they came. */
  escapes: "strip" | "keep";
  /** Bytes of unknown output after which common templates fold; 0 turns the template layer off. */
  templatesAfter: number;
  /** Only provable noise goes: escapes, overwritten progress, blank runs and exact repeats. */
  lossless: boolean;
}

export const DEFAULT_SETTINGS: Settings = {
  repeatWindow: 200,
  stackFrames: 5,
  hints: 1,
  progressPatterns: [],
  escapes: "strip",
  templatesAfter: 8192,
  lossless: false,
};

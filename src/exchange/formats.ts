import type { Profile } from "../profiles/schema.ts";
import type { Sample } from "../samples/sample.ts";

export const EXPORT_FORMATS = ["json", "termclean", "snip"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** Profiles and samples that are imported together or not at all. */
export interface Parcel {
  profiles: Profile[];
  samples: Sample[];
  /** Where the result differs from what the file asked for. */
  notes: string[];
}

/** Reads one parcel of a file, or throws an `InputError`; the file's other parcels do not depend on it. */
export type ParcelReader = () => Parcel;

/** A part of a profile that the exported file leaves out or only comes near. */
export interface Unexpressed {
  profile: string;
  /** The rule's id, or a field of the profile such as `match.command`. */
  rule: string;
  reason: string;
}

export interface ExportedFile {
  /** A name for it within a folder. */
  name: string;
  text: string;
}

export interface Exported {
  /** One file, except that snip takes one for each filter. None if no profile could be expressed. */
  files: ExportedFile[];
  unexpressed: Unexpressed[];
}

/** Thrown with the reason why a target cannot express something. */
export class Inexpressible extends Error {}

export function describeUnexpressed({ profile, rule, reason }: Unexpressed): string {
  return `${profile}/${rule}: ${reason}`;
}

import * as v from "valibot";
import type { Traits } from "../engine/patterns/traits.ts";
import { checkDocument } from "../platform/documents.ts";
import { InputError, messageOf } from "../platform/input-error.ts";
import { traitsFor } from "./checked.ts";
import { type Config, DEFAULT_CONFIG } from "./config.ts";
import { count, flag, pattern } from "./rule-fields.ts";

const LONGEST_WINDOW = 10_000;

const configSchema = v.partial(
  v.strictObject({
    version: v.literal(1),
    repeat_window: v.pipe(count("Lines"), v.maxValue(LONGEST_WINDOW, `expected ${LONGEST_WINDOW} at most`)),
    stack_frames: count("Frames"),
    hints: count("Hints"),
    progress_patterns: v.array(pattern("Progress lines")),
    escapes: v.picklist(["strip", "keep"]),
    templates_after: count("Bytes"),
    lossless: flag("Only provable noise goes"),
    disabled_profiles: v.array(v.string()),
    never_filter: v.array(pattern("Commands")),
    originals: v.partial(
      v.strictObject({ days: count("Days"), run_megabytes: count("Size"), total_megabytes: count("Size") }),
    ),
  }),
);

function parseToml(text: string, file: string): unknown {
  try {
    return Bun.TOML.parse(text);
  } catch (error) {
    throw new InputError(`${file}: not valid TOML: ${messageOf(error)}`);
  }
}

function parseConfig(text: string, file: string): Config {
  const given = checkDocument(configSchema, parseToml(text, file), file);
  const { settings, originals } = DEFAULT_CONFIG;
  return {
    settings: {
      repeatWindow: given.repeat_window ?? settings.repeatWindow,
      stackFrames: given.stack_frames ?? settings.stackFrames,
      hints: given.hints ?? settings.hints,
      progressPatterns: given.progress_patterns ?? settings.progressPatterns,
      escapes: given.escapes ?? settings.escapes,
      templatesAfter: given.templates_after ?? settings.templatesAfter,
      lossless: given.lossless ?? settings.lossless,
    },
    disabledProfiles: given.disabled_profiles ?? [],
    neverFilter: given.never_filter ?? [],
    originals: {
      days: given.originals?.days ?? originals.days,
      runMegabytes: given.originals?.run_megabytes ?? originals.runMegabytes,
      totalMegabytes: given.originals?.total_megabytes ?? originals.totalMegabytes,
    },
  };
}

/** The settings, and the traits of the patterns among them. */
export interface CheckedConfig {
  config: Config;
  traits: Record<string, Traits>;
}

export function checkedConfig(text: string, file: string): CheckedConfig {
  const config = parseConfig(text, file);
  return { config, traits: traitsFor([...config.neverFilter, ...config.settings.progressPatterns]) };
}

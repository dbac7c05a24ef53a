/** A module of its own, so that the bundler leaves re2js out of start-up. */
import { RE2JS } from "re2js";

/** The same expression on a linear-time engine, if that engine can express it. */
export function linearForm(expression: RegExp): RE2JS | null {
  try {
    return RE2JS.compile(RE2JS.translateRegExp(expression));
  } catch {
    return null;
  }
}

/** One thing that `doctor` checked. A `note` needs no action, or one that only time will show. */
export interface Finding {
  level: "ok" | "note" | "problem";
  subject: string;
  message: string;
}

export function findingsAbout(subject: string): Record<Finding["level"], (message: string) => Finding> {
  const at =
    (level: Finding["level"]) =>
    (message: string): Finding => ({ level, subject, message });
  return { ok: at("ok"), note: at("note"), problem: at("problem") };
}

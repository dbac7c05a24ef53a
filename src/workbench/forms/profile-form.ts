import { type Fault, faultsIn } from "../../platform/documents.ts";
import { type Profile, profileSchema } from "../../profiles/schema.ts";
import { type Form, showFaults } from "../state/form.ts";
import { closeLayer, openLayer, withTop } from "../state/layers.ts";
import type { Reducer } from "../state/state.ts";
import { commit, currentProfile } from "../state/work.ts";
import { documentOf, fieldsOf } from "./schema-fields.ts";

/** Edits what a profile says besides its rules: above all, which outputs it is for. */
export const editProfile: Reducer = (state) => {
  const original = currentProfile(state);
  const { $schema, version, name, rules } = original;
  const read = ({ fields }: Form): Profile => ({
    ...($schema && { $schema }),
    version,
    name,
    ...documentOf(fields),
    rules,
  });
  const faultsOf = (form: Form): Fault[] => faultsIn(profileSchema, { ...read(form), rules: [] });
  return openLayer({
    kind: "form",
    title: `Profile ${name}`,
    fields: fieldsOf(profileSchema, original, ["$schema", "version", "name", "rules"]),
    at: 1,
    changed(now, form) {
      const faults = faultsOf(form);
      return withTop(now, { ...form, faults, trial: faults.length > 0 ? form.trial : { profile: read(form) } });
    },
    submit(bench, form) {
      const faults = faultsOf(form);
      if (faults.length > 0) return bench.update(showFaults(faults));
      bench.update(closeLayer);
      if (!Bun.deepEquals(read(form), original)) bench.update(commit(read(form), `Edited profile ${name}`));
    },
  })(state);
};

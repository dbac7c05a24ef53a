export { clip } from "./clip.ts";
export { count, tally } from "./counts.ts";
export { extract, shape } from "./documents.ts";
export { limit } from "./limit.ts";
export { states } from "./states.ts";
export { message, template } from "./wording.ts";

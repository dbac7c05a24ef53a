import { isContent } from "./content-shapes.ts";
import { Template } from "./template.ts";
import * as tokens from "./tokens.ts";

const MOST_SKELETONS = 2000;
const MOST_PER_SKELETON = 24;

/**
 * Mines line templates as the lines come, after the Drain algorithm: lines are sorted by their skeleton of delimiters,
 * then join the first template whose words they share. Forgets the least recent templates to stay bounded.
 */
export class TemplateMiner {
  /** The template of the line last observed. A line of one token, such as a path, has no template. */
  template: Template | undefined;
  /** How many lines ago its template last occurred. */
  period = 0;
  #position = 0;
  readonly #bySkeleton = new Map<number, Template[]>();

  /** Learns a line, and returns whether it is common: of a known template that is not content, and with no rare value. */
  observe(text: string, startsTemplates = true): boolean {
    this.template = undefined;
    this.#position++;
    if (!tokens.scan(text) || tokens.count < 2) return false;
    const templates = this.#bySkeleton.get(tokens.skeleton) ?? this.#addSkeleton(tokens.skeleton);
    for (let at = 0; at < templates.length; at++) {
      const template = templates[at] as Template;
      if (!template.fits() || (!startsTemplates && !template.isEstablished)) continue;
      for (let to = at; to > 0; to--) templates[to] = templates[to - 1] as Template;
      templates[0] = template;
      this.template = template;
      this.period = this.#position - template.position;
      template.position = this.#position;
      if (!template.add()) return false;
      template.isContent ??= template.isBare() || isContent(text);
      return !template.isContent;
    }
    if (!startsTemplates) return false;
    this.template = new Template();
    if (templates.unshift(this.template) > MOST_PER_SKELETON) templates.pop();
    return false;
  }

  #addSkeleton(skeleton: number): Template[] {
    if (this.#bySkeleton.size >= MOST_SKELETONS)
      this.#bySkeleton.delete(this.#bySkeleton.keys().next().value as number);
    const templates: Template[] = [];
    this.#bySkeleton.set(skeleton, templates);
    return templates;
  }
}

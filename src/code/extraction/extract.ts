import {
  type Definition,
  EXPORT_SCOPE,
  type FileFacts,
  holdsValue,
  isType,
  type Path,
  type Reference,
} from "../facts.ts";
import { readerFor } from "../grammar.ts";
import type { Family } from "../language.ts";
import type { Source } from "../source.ts";
import { inSourceOrder, liesIn, outermost, type Span } from "../span.ts";
import { chainOf, chainOfType } from "./expression.ts";
import { type Import, importsOf } from "./imports.ts";
import { type Declared, type Marks, marksOf } from "./marks.ts";
import { extend, type Scope, Scopes } from "./scopes.ts";

const NAME = /[\p{ID_Continue}$#]+/uy;
const MEMBER_KINDS = new Map([
  ["function", "method"],
  ["variable", "field"],
]);
const STRING = /^\w{0,2}["'`].*["'`]$/s;

/** Turns the marks of one file into its facts. */
class Extraction {
  private readonly definitions: Definition[] = [];
  private readonly references = new Map<string, Reference[]>();
  private readonly scopes: Scopes;
  private readonly preambles: Map<number, number>;
  /** What each definition was made from. */
  private readonly origins = new Map<Definition, Declared>();

  constructor(
    private readonly marks: Marks,
    private readonly text: string,
    private readonly family: Family,
  ) {
    this.scopes = new Scopes(this.definitions, family);
    this.preambles = new Map(marks.preambles.map(({ first, last }) => [last, first]));
  }

  facts(): FileFacts {
    const ignored = outermost(this.marks.ignored);
    this.openScopes([...this.marks.declared.values()].filter(({ kind, at }) => kind && !liesIn(at, ignored)));
    for (const imported of importsOf(this.marks.imports, this.family.modules)) this.addImport(imported);
    for (const [definition, declared] of this.origins) this.describe(definition, declared);
    this.addReferences(ignored, this.addBases());
    return { definitions: this.definitions, references: this.references };
  }

  private definitionAt(index: number | undefined): Definition | undefined {
    return index === undefined ? undefined : this.definitions[index];
  }

  /** One sweep in source order, since what a name declares depends on the scopes opened before it. */
  private openScopes(names: Declared[]): void {
    const spanned = names.map((declared) => {
      const { at, row, name, span } = declared;
      return { ...(span ?? { start: at, end: at + name.length, first: row, last: row }), declared };
    });
    const items: (Span & { declared?: Declared })[] = [...spanned, ...this.marks.scopes];
    for (const item of items.sort(inSourceOrder)) {
      let scope = this.scopes.at(item.start);
      // Names that share one declaration, as in `var a, b`, are neighbours.
      if (item.declared?.span && scope.parent && scope.start === item.start && scope.end === item.end)
        scope = scope.parent;
      if (item.declared) this.declare(item.declared, item, scope);
      else if (scope.end !== item.end || this.definitionAt(scope.own)?.kind !== "module")
        this.scopes.open(item.start, item.end, scope);
    }
  }

  private declare(declared: Declared, span: Span, scope: Scope): void {
    const { name, owner, kind = "" } = declared;
    const holder = this.definitionAt(scope.own);
    const isLocal =
      kind === "variable" && (scope.local || (holder !== undefined && holdsValue(holder) && !declared.span));
    if (isLocal || kind === "parameter" || kind === "outer") {
      this.scopes.bindLocal(scope, declared);
      return;
    }
    let first = span.first;
    while (this.preambles.has(first - 1)) first = this.preambles.get(first - 1) as number;
    const definition: Definition = {
      name,
      kind,
      line: declared.row + 1,
      first: first + 1,
      last: span.last + 1,
      scope: scope.id,
      parent: scope.within,
    };
    const index = this.definitions.push(definition) - 1;
    const isMember = kind === "method" || kind === "field";
    if (this.marks.exported.has(declared.at)) definition.exported = true;
    if (holder && owner === undefined && (isType(holder) || (isMember && holdsValue(holder)))) {
      const memberKind = MEMBER_KINDS.get(kind) ?? kind;
      Object.assign(definition, { kind: memberKind, owner: [scope.own], ownerName: holder.name });
    }
    const unbound = ["impl", "test", "constructor"].includes(kind) || (isMember && !definition.owner);
    if (!unbound) this.scopes.define(scope, name, index);
    this.origins.set(definition, declared);
    // A field that a method assigns or takes as a parameter is not a place of its own.
    if (kind === "field" && owner !== undefined) {
      if (declared.type && !declared.value) this.scopes.bindLocal(scope, declared);
    } else if (declared.span) this.scopes.open(span.start, span.end, scope, index);
  }

  private addImport({ name, module, imported, at, row, exports }: Import): void {
    const scope = this.scopes.at(at);
    const line = row + 1;
    const definition: Definition = {
      name,
      kind: "import",
      line,
      first: line,
      last: line,
      scope: exports ? EXPORT_SCOPE : scope.id,
      module,
      imported,
    };
    const index = this.definitions.push(definition) - 1;
    if (!module) this.origins.set(definition, { name, at: 0, row, rank: 0, value: imported });
    else if (module[0] === "super" && this.family.modules.style === "crate")
      definition.type = this.scopes.pathOf(["super"], at);
    if (!exports) this.scopes.define(scope, name, index);
    if (imported) this.refer(imported, { kind: exports ? "export" : "import", line, path: [index] });
  }

  /** Fills in what needs every name of the file to be bound first. */
  private describe(definition: Definition, declared: Declared): void {
    definition.type = this.scopes.typeOf(declared);
    if (declared.owner === undefined || definition.kind === "function") return;
    const chain = chainOfType(declared.owner);
    const around = this.definitionAt(definition.parent);
    const isSelf = chain?.length === 1 && this.family.self.includes(chain[0] as string);
    definition.owner = isSelf ? around?.owner : this.scopes.pathOf(chain, declared.at);
    if (definition.owner) definition.ownerName = isSelf ? around?.ownerName : chain?.at(-1);
  }

  /** Gives each type its bases, and returns where their names end. */
  private addBases(): Set<number> {
    const ends = new Set<number>();
    for (const { text, at } of this.marks.bases) {
      ends.add(at + text.search(/[<[(]|$/));
      const heir = this.definitionAt(this.scopes.at(at).own);
      if (heir) heir.bases = [...(heir.bases ?? []), this.scopes.pathOf(chainOfType(text), at) ?? [text]];
    }
    return ends;
  }

  private addReferences(ignored: Span[], baseEnds: Set<number>): void {
    const { references, receivers, declared, calls } = this.marks;
    const imports = new Set(this.marks.imports.map(({ at }) => at));
    const members = new Map<number, Path | undefined>();
    for (const at of Uint32Array.from(references.keys()).sort()) {
      NAME.lastIndex = at;
      const name = NAME.exec(this.text)?.[0];
      if (!name || declared.has(at) || imports.has(at) || liesIn(at, ignored)) continue;
      const end = at + name.length;
      const kind = baseEnds.has(end) ? "extends" : calls.has(end) ? "call" : "use";
      const receiver = receivers.get(at);
      if (receiver && STRING.test(receiver.text)) continue;
      if (receiver) {
        // Among a macro's bare tokens, the receiver is only the last name of its chain.
        const before = members.has(receiver.at)
          ? members.get(receiver.at)
          : this.scopes.pathOf(chainOf(receiver.text), at);
        members.set(at, extend(before, [name]));
      }
      for (const path of receiver ? [members.get(at)] : this.pathsOfBare(name, at, kind === "call")) {
        this.refer(name, { kind, line: (references.get(at) as number) + 1, within: this.scopes.at(at).within, path });
      }
    }
  }

  /** What a name without a receiver refers to. A local variable is nothing that another place could ask about. */
  private pathsOfBare(name: string, at: number, called: boolean): (Path | undefined)[] {
    if (this.family.self.includes(name)) return [];
    // Where members need no receiver, a variable never hides a method.
    const binding = this.scopes.lookUp(name, at, !called || this.family.bareMembers !== "everywhere");
    const paths: (Path | undefined)[] = typeof binding === "object" ? [] : [[binding ?? name]];
    // After `const { parse } = tools`, a call of `parse` is also one of `tools.parse`.
    const origin = typeof binding === "number" ? this.origins.get(this.definitions[binding] as Definition) : binding;
    if (origin?.taken) paths.push(this.scopes.typeOf(origin));
    return paths;
  }

  private refer(name: string, reference: Reference): void {
    this.references.getOrInsertComputed(name, () => []).push(reference);
  }
}

export async function extractFacts(source: Source): Promise<FileFacts> {
  const read = await readerFor(source.language, "symbols");
  const marks = read(source, (matches) => marksOf(matches, source.text));
  return new Extraction(marks, source.text, source.language.family).facts();
}

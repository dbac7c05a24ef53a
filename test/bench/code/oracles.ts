/** What each language's own parser says is declared and called, to check Winnow against. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "../../support/binary.ts";
import { packageFolder } from "./corpora.ts";

/** A file, the line of a declaration's name, and that name. */
export type Declaration = [file: string, line: number, name: string];

const PYTHON = `
import ast, json, sys
def visit(file, node):
    for child in ast.iter_child_nodes(node):
        if isinstance(child, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            print(json.dumps([file, child.lineno, child.name]))
        if not isinstance(child, (ast.FunctionDef, ast.AsyncFunctionDef)):
            visit(file, child)
for file in sys.stdin.read().split("\\n"):
    visit(file, ast.parse(open(file, "rb").read()))
`;

const GO = `package main
import ("bufio"; "fmt"; "go/ast"; "go/parser"; "go/token"; "os")
func main() {
  for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
    set := token.NewFileSet()
    file, err := parser.ParseFile(set, lines.Text(), nil, 0)
    if err != nil { panic(err) }
    say := func(names ...*ast.Ident) {
      for _, name := range names { fmt.Printf("[%q,%d,%q]\\n", lines.Text(), set.PositionFor(name.Pos(), false).Line, name.Name) }
    }
    ast.Inspect(file, func(node ast.Node) bool {
      switch node := node.(type) {
      case *ast.FuncDecl: say(node.Name); return false
      case *ast.ValueSpec: say(node.Names...); return false
      case *ast.TypeSpec: say(node.Name)
      case *ast.Field: say(node.Names...)
      case *ast.FuncType: return false
      }
      return true
    })
  }
}
`;

function declarationsFrom(argv: string[], root: string, files: string[]): Declaration[] {
  const run = Bun.spawnSync(argv, { cwd: root, stdin: Buffer.from(files.join("\n")) });
  if (!run.success) throw new Error(run.stderr.toString());
  return run.stdout
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** Version 5, the last whose compiler is a library. */
function typescript() {
  return require(packageFolder("typescript"));
}

function lineOf(node) {
  return node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1;
}

function programOf(root: string, files: string[]) {
  const ts = typescript();
  const options = {
    strict: true,
    target: ts.ScriptTarget.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Node10,
    types: [],
  };
  const program = ts.createProgram(
    files.map((file) => join(root, file)),
    options,
  );
  const checker = program.getTypeChecker();
  /** Visits every node of every file, and goes into those for which `visit` does not return false. */
  const walk = (visit) => {
    for (const file of files) {
      const enter = (node) => void (visit(node, file) !== false && ts.forEachChild(node, enter));
      enter(program.getSourceFile(join(root, file)));
    }
  };
  return { ts, checker, walk };
}

export const DECLARATIONS: Record<string, (root: string, files: string[]) => Declaration[]> = {
  python: (root, files) => declarationsFrom(["python3", "-W", "ignore", "-c", PYTHON], root, files),
  go(root, files) {
    const folder = scratchFolder();
    writeFileSync(join(folder, "list.go"), GO);
    Bun.spawnSync(["go", "build", "list.go"], { cwd: folder, stderr: "inherit" });
    return declarationsFrom([join(folder, "list")], root, files);
  },
  rxjs(root, files) {
    const { ts, walk } = programOf(root, files);
    const found: Declaration[] = [];
    walk((node, file) => {
      const declares =
        ts.isDeclarationStatement(node) ||
        ts.isClassElement(node) ||
        ts.isTypeElement(node) ||
        ts.isVariableDeclaration(node) ||
        ts.isEnumMember(node);
      if (ts.isConstructorDeclaration(node)) found.push([file, lineOf(node), "constructor"]);
      else if (declares && node.name) found.push([file, lineOf(node.name), node.name.getText()]);
      return !ts.isFunctionLike(node);
    });
    return found;
  },
};

/** Each function and method that is called, with the places of its calls, by the TypeScript compiler. */
export function compilerCalls(root: string, files: string[]) {
  const { ts, checker, walk } = programOf(root, files);
  const called = new Map<unknown, { name: string; file: string; calls: Set<string> }>();
  walk((node, file) => {
    if (!ts.isCallExpression(node)) return;
    const callee = ts.isPropertyAccessExpression(node.expression) ? node.expression.name : node.expression;
    let symbol = checker.getSymbolAtLocation(callee);
    if (symbol && symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
    const declaration = symbol?.declarations?.[0];
    const home = declaration?.getSourceFile().fileName;
    if (!home?.startsWith(root) || !(ts.isFunctionDeclaration(declaration) || ts.isMethodDeclaration(declaration)))
      return;
    const name = [ts.isClassDeclaration(declaration.parent) && declaration.parent.name.text, declaration.name.getText()]
      .filter(Boolean)
      .join(".");
    called
      .getOrInsert(declaration, { name, file: home.slice(root.length + 1), calls: new Set() })
      .calls.add(`${file}:${lineOf(callee)}`);
  });
  return [...called.values()].sort((a, b) => (`${a.file}:${a.name}` < `${b.file}:${b.name}` ? -1 : 1));
}

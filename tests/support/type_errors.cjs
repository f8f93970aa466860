// Checks many projects as one program. Stdin has their folders, and the node_modules that they use.

const { readFileSync } = require("fs");
const path = require("path");
const ts = require(process.argv[2]);

const { projects, modules } = JSON.parse(readFileSync(0, "utf8"));
const options = {
  strict: true,
  noEmit: true,
  allowJs: true,
  skipLibCheck: true,
  esModuleInterop: true,
  resolveJsonModule: true,
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  moduleDetection: ts.ModuleDetectionKind.Force,
  lib: ["lib.es2022.d.ts"],
  types: ["node"],
  typeRoots: [path.join(modules, "@types")],
};
const SCRIPTS = [".ts", ".mts", ".cts", ".js", ".mjs", ".cjs"];
const files = projects.map((folder) => ts.sys.readDirectory(folder, SCRIPTS));

// A workspace's packages by their names, and any other from the installed ones.
function optionsFor(project) {
  const paths = { "*": [path.join(modules, "*")] };
  for (const file of ts.sys.readDirectory(project, [".json"], [], ["**/package.json"])) {
    const { name } = JSON.parse(ts.sys.readFile(file));
    if (name) paths[name] = [path.dirname(file)];
    if (name) paths[`${name}/*`] = [path.join(path.dirname(file), "*")];
  }
  return { ...options, paths };
}

const own = projects.map(optionsFor);
const host = ts.createCompilerHost(options);
const cache = ts.createModuleResolutionCache(modules, (name) => name, options);
host.jsDocParsingMode = ts.JSDocParsingMode.ParseForTypeErrors;
host.resolveModuleNameLiterals = (names, importer) => {
  const mapped = own[projects.findIndex((folder) => importer.startsWith(folder + path.sep))];
  return names.map(({ text }) =>
    ts.resolveModuleName(text, importer, mapped || options, host, mapped ? undefined : cache),
  );
};
const program = ts.createProgram(files.flat(), options, host);

function errorsIn(name, project) {
  const file = program.getSourceFile(name);
  const found = [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
  return found.map(({ start, code, messageText }) => {
    const line = file.getLineAndCharacterOfPosition(start).line + 1;
    const message = ts.flattenDiagnosticMessageText(messageText, " ");
    return `${path.relative(project, name)}:${line}: TS${code}: ${message}`;
  });
}

const errors = projects.map((project, at) => files[at].flatMap((name) => errorsIn(name, project)));
console.log(JSON.stringify(errors));

// Who is calling, and from which line of the project's own sources.

const { findSourceMap } = require("module");
const path = require("path");
const { fileURLToPath } = require("url");
const { job } = require("./channel.cjs");

const pathOf = (name) => (name && name.startsWith("file:") ? fileURLToPath(name) : name || "");
const fileOf = (site) => pathOf(site.getFileName());

function isUnder(folder, file) {
  const inside = path.relative(folder, file).split(path.sep);
  const isInstalled = inside.includes("node_modules") || path.dirname(file) === __dirname;
  return path.isAbsolute(file) && inside[0] !== ".." && !isInstalled;
}

const isOwn = (file) => isUnder(job.root, file);

// Innermost first, without the recorder's own.
function callers(most = 100) {
  const { prepareStackTrace, stackTraceLimit } = Error;
  try {
    Error.prepareStackTrace = (_, sites) => sites;
    Error.stackTraceLimit = most;
    return new Error().stack.filter((site) => path.dirname(fileOf(site)) !== __dirname);
  } finally {
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  }
}

// The first line of a printed stack that is the project's, as `path:line`.
function placeIn(stack) {
  for (const line of String(stack).split("\n")) {
    const found = /((?:file:\/\/)?\/.*):(\d+):\d+\)?$/.exec(line);
    const file = found && line.trimStart().startsWith("at ") ? pathOf(found[1]) : "";
    if (isOwn(file)) return `${path.relative(job.root, file)}:${found[2]}`;
  }
  return "";
}

// The compiler of ES modules gives its source maps to Node; that of CommonJS prints stacks itself.
function placeOf(site) {
  const map = findSourceMap(site.getFileName());
  const entry = map && map.findEntry(site.getLineNumber() - 1, site.getColumnNumber() - 1);
  if (entry && entry.originalLine !== undefined) {
    return `${path.relative(job.root, fileOf(site))}:${entry.originalLine + 1}`;
  }
  const print = Error.prepareStackTrace;
  return placeIn(print ? print(new Error(), [site]) : `at ${site}`);
}

module.exports = { callers, fileOf, isOwn, isUnder, pathOf, placeIn, placeOf };

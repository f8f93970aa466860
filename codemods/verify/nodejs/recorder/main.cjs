// `node main.cjs SOCKET`: starts the program with its own SDK's runner, as Pulumi's Node host does.

const { Session } = require("inspector");
const Module = require("module");
const path = require("path");
const { format } = require("util");
const { ask, job } = require("./channel.cjs");
const { watchFunctions, watchResources } = require("./declarations.cjs");
const { isOwn, isUnder, pathOf, placeIn } = require("./frames.cjs");
const { replaceEngine, replaceMonitor } = require("./monitor.cjs");
const standIns = require("./stand_ins.cjs");

// By a file's path in the core SDK. Each gets its exports, its `require` and the SDK's folder.
const HOOKS = {
  "config.js": standIns.answerAnyConfig,
  "stackReference.js": standIns.answerAnyStackOutput,
  "proto/engine_grpc_pb.js": (sdk) => replaceEngine(sdk, fail),
  "proto/resource_grpc_pb.js": replaceMonitor,
  "runtime/invoke.js": (sdk, _, core) => watchFunctions(sdk, core),
  "runtime/resource.js": (sdk, _, core) => watchResources(sdk, core),
  "runtime/rpc.js": (sdk, _, core) => standIns.answerAnyKey(sdk, core),
};

// As each file loads, since a package may bring a copy of the SDK with it.
function hookEverySdk() {
  const { load } = Module.prototype;
  Module.prototype.load = function (file) {
    load.call(this, file);
    const [, core, inside] = /^(.*\/@pulumi\/pulumi\/)(.*)$/.exec(file) || [];
    if (HOOKS[inside]) HOOKS[inside](this.exports, Module.createRequire(file), core);
  };
}

// No build is run, so compiled files are missing, or the same on both sides.
function preferSources() {
  const resolve = Module._resolveFilename;
  Module._resolveFilename = function (request, parent, ...rest) {
    const importer = (parent && parent.filename) || "";
    const isWanted = Boolean(require.extensions[".ts"]) && isOwn(importer);
    let file;
    try {
      file = resolve.call(this, request, parent, ...rest);
    } catch (error) {
      const source = isWanted && ask("unbuilt_source", request, importer);
      if (source) return source;
      throw error;
    }
    return (isWanted && isOwn(file) && ask("source", file)) || file;
  };
}

// Only the debugger lists ES modules.
function loadedFiles() {
  const files = new Set(Object.keys(require.cache));
  const session = new Session();
  session.connect();
  session.on("Debugger.scriptParsed", ({ params }) => files.add(pathOf(params.url)));
  session.post("Debugger.enable");
  session.disconnect();
  return [...files];
}

function finish(error) {
  const files = loadedFiles();
  ask("finish", {
    error,
    files: files.filter(isOwn),
    leaked: files.filter((file) => isUnder(job.original, file) && !isOwn(file)),
    packages: [...new Set(files.map((file) => (/^.*\/@pulumi\/[^/]+/.exec(file) || [""])[0]))],
  });
}

function fail(thrown) {
  const { code, diagnosticText, message, name, stack } = Object(thrown);
  finish({
    code: typeof code === "string" ? code : "",
    name: diagnosticText ? "TSError" : name === "Error" ? standIns.errorName(thrown) : name || "",
    message: String(diagnosticText || message || format(thrown)),
    place: placeIn(stack),
    stack: String(stack),
  });
  process.reallyExit(0);
}

let isDrained = false;
process.on("uncaughtException", fail);
process.on("unhandledRejection", fail);
process.on("beforeExit", () => (isDrained = true));
process.on("exit", () => isDrained && finish(null));

if (job.is_module && process.setSourceMapsEnabled) process.setSourceMapsEnabled(true);
hookEverySdk();
preferSources();
standIns.noteUnsetVariables();
const runner = path.join(job.sdk, "cmd", "run");
process.argv = [process.argv[0], runner, ...job.arguments];
require(runner);

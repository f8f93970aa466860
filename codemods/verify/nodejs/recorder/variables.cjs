// Which variables hold a part of a resource's name. They tell apart those that one line makes.

const { Session } = require("inspector");
const { job } = require("./channel.cjs");

const SCOPES = ["block", "local", "closure"];
let session;
let onPause;

// The debugger answers at once, since it is in the same thread.
function post(method, parameters) {
  let answer;
  session.post(method, parameters, (_, result) => (answer = result));
  return answer;
}

function valuesOf({ objectId }) {
  const { result = [] } = post("Runtime.getProperties", { objectId, ownProperties: true }) || {};
  return result.filter(({ name, value }) => value && /^[A-Za-z$][\w$]*$/.test(name));
}

// At the top of a file, outside any block, there are many variables and a line runs once.
function mayRepeat({ functionLocation, scopeChain }) {
  const isFile =
    functionLocation && functionLocation.lineNumber + functionLocation.columnNumber === 0;
  return !isFile || scopeChain[0].type === "block";
}

function* textsIn(frame) {
  const scopes = frame.scopeChain.filter((scope) => SCOPES.includes(scope.type));
  const all = scopes.flatMap((scope) => valuesOf(scope.object));
  const seen = all.filter(({ name }, index) => all.findIndex((x) => x.name === name) === index);
  yield* seen.map(({ name, value }) => [name, value.value]);
  for (const { name, value } of [...seen, { name: "this", value: frame.this }]) {
    const isData = value.className === "Object" && !value.subtype && name !== "exports";
    if (!isData && !(name === "this" && value.objectId)) continue;
    yield* valuesOf(value).map((field) => [`${name}.${field.name}`, field.value.value]);
  }
}

// Text that is in the name is no secret.
exports.variablesAt = (site, resourceName) => {
  const found = {};
  if (job.draw) return found; // a second draw suggests no alias
  if (!session) {
    session = new Session();
    session.connect();
    session.on("Debugger.paused", ({ params }) => onPause && onPause(params.callFrames));
    post("Debugger.enable");
  }
  onPause = (frames) => {
    const frame = frames.find(
      ({ location }) =>
        location.lineNumber + 1 === site.getLineNumber() &&
        location.columnNumber + 1 === site.getColumnNumber(),
    );
    for (const [code, text] of frame && mayRepeat(frame) ? textsIn(frame) : []) {
      if (typeof text === "string" && text && resourceName.includes(text)) found[code] = text;
    }
  };
  debugger;
  onPause = undefined;
  return found;
};

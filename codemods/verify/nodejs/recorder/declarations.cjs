// What a monitor is never told, taken from the SDK on its way: classes, functions and lines.

const { ask } = require("./channel.cjs");
const { callers, fileOf, isOwn, placeOf } = require("./frames.cjs");
const { variablesAt } = require("./variables.cjs");

function* classesOf(resource) {
  for (let each = resource.constructor; each.prototype; each = Object.getPrototypeOf(each)) {
    yield each.name;
  }
}

// The first caller outside the core SDK is the provider's, and a `.d.ts` file lies beside it.
function declare(token, sites, core) {
  const site = sites.find((each) => !fileOf(each).startsWith(core));
  if (site) ask("declare", token, fileOf(site), site.getFunctionName() || "");
}

// The project's line that constructs a resource is outside its own constructors.
function note(resource, type, name, core) {
  const sites = callers();
  declare(type, sites, core);
  const classes = new Set(classesOf(resource));
  const site = sites.find(
    (each) =>
      !(each.isConstructor() && classes.delete(each.getFunctionName())) && isOwn(fileOf(each)),
  );
  const place = site ? { place: placeOf(site), variables: variablesAt(site, String(name)) } : {};
  ask("place", type, String(name), place);
}

// A function that is captured for the cloud is serialized as the SDK wrote it.
function wrap(owner, name, around) {
  const original = owner[name];
  if (!original) return;
  owner[name] = function (...values) {
    return around.call(this, () => original.apply(this, values), ...values);
  };
  owner[name].captureReplacement = () => original;
}

function watchResources(sdk, core) {
  for (const verb of ["registerResource", "readResource"]) {
    wrap(sdk, verb, (proceed, resource, ...rest) => {
      // Older releases pass no parent before the type.
      const [type, name] = typeof rest[0] === "string" ? rest : rest.slice(1);
      note(resource, type, name, core);
      return proceed();
    });
  }
  wrap(sdk, "getResource", (proceed, ...values) => {
    const types = String(values[values.length - 1]).split("::")[2] || "";
    declare(types.split("$").pop(), callers(), core);
    return proceed();
  });
}

function watchFunctions(sdk, core) {
  for (const verb of ["invoke", "invokeOutput", "call"]) {
    wrap(sdk, verb, (proceed, token) => {
      declare(token, callers(5), core);
      return proceed();
    });
  }
}

module.exports = { watchFunctions, watchResources, wrap };

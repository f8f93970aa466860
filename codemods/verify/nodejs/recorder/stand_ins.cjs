// Asks for a stand-in where the program wants config, a stack's output or a key that isn't there.

const { ask, job } = require("./channel.cjs");
const { wrap } = require("./declarations.cjs");
const { callers, fileOf, isOwn } = require("./frames.cjs");

// By the ending of the getter's name. An object has none: an empty one would hide whole loops.
const KINDS = { "": "text", Number: "number", Boolean: "flag", Object: undefined };
const NOT_KEYS = ["then", "toJSON"];

const errorName = (error) => (error && error.constructor ? error.constructor.name : "");
const isPlain = (value) => Boolean(value) && Object.getPrototypeOf(value) === Object.prototype;

// What the getter's own limits say comes first.
function allowed(text, { allowedValues, min, minLength } = {}) {
  if (allowedValues) return allowedValues[job.draw ? allowedValues.length - 1 : 0];
  return min > Number(text) ? String(min + Number(text) - 1) : text.padEnd(minLength || 0, "x");
}

// As by `aws.config.requireRegion()`, which reads the setting as optional and then throws.
function isRequiredByProvider(key) {
  const name = `require${key}`.toLowerCase();
  const isIt = (site) => String(site.getFunctionName()).toLowerCase() === name;
  return callers(8).some((site) => isIt(site) && !isOwn(fileOf(site)));
}

function answerAnyConfig({ Config }, load) {
  for (const verb of ["get", "getSecret", "require", "requireSecret"]) {
    for (const [ending, kind] of Object.entries(KINDS)) {
      wrap(Config.prototype, verb + ending, function (proceed, key, limits) {
        const fullKey = `${this.name}:${key}`;
        const isSecret = job.secret_keys.includes(fullKey);
        if (isSecret) ask("invent", `secret ${fullKey}`);
        try {
          const value = proceed();
          if (value !== undefined || !kind || !isRequiredByProvider(key)) return value;
        } catch (error) {
          if (!kind || !(isSecret || errorName(error) === "ConfigMissingError")) throw error;
        }
        if (!isSecret) ask("invent", `config ${fullKey}`);
        load("./runtime/config").setConfig(fullKey, allowed(ask("setting", key, kind), limits));
        return proceed();
      });
    }
  }
}

// The SDK tests any value for marks of its own, and must find none.
function withAnyKey(known, answer, core) {
  return new Proxy(known, {
    get(target, key) {
      if (typeof key !== "string" || key in target) return target[key];
      const isMark = key.startsWith("__") || NOT_KEYS.includes(key);
      const isSdk = callers(4)
        .slice(0, 1)
        .some((x) => fileOf(x).startsWith(`${core}runtime`));
      return isMark || isSdk ? undefined : answer(key);
    },
  });
}

// A made-up map is empty, as nothing tells its keys until the program asks for one.
function opened(value, core) {
  if (Array.isArray(value)) return value.map((item) => opened(item, core));
  if (!isPlain(value)) return value;
  const entries = Object.entries(value);
  if (entries.length === 0) return withAnyKey(value, (key) => ask("map_value", key), core);
  return Object.fromEntries(entries.map(([key, item]) => [key, opened(item, core)]));
}

function answerAnyKey(sdk, core) {
  wrap(sdk, "transferProperties", (proceed) => {
    const resolvers = proceed();
    for (const [name, resolve] of Object.entries(resolvers)) {
      resolvers[name] = (value, ...rest) => {
        if (!isPlain(value) || !(job.stack_key in value)) {
          return resolve(opened(value, core), ...rest);
        }
        const { [job.stack_key]: stack, ...supplied } = value;
        return resolve(
          withAnyKey(supplied, (key) => ask("stack_output", stack, key), core),
          ...rest,
        );
      };
    }
    return resolvers;
  });
}

// The SDK's own getters copy the outputs into a plain object first.
function answerAnyStackOutput({ StackReference }, load) {
  for (const verb of ["getOutput", "requireOutput"]) {
    wrap(StackReference.prototype, verb, function (_, name) {
      const key = load("./output").output(name);
      return key.apply((text) => this.outputs.apply((outputs) => outputs[text]));
    });
  }
}

// Node gives no error for a variable that is not set, so the program's own would be blamed on it.
function noteUnsetVariables() {
  process.env = new Proxy(process.env, {
    get(variables, name) {
      if (typeof name === "string" && !(name in variables) && !name.startsWith("__")) {
        const [site] = callers(3);
        if (site && isOwn(fileOf(site))) ask("invent", `unset variable ${name}`);
      }
      return variables[name];
    },
    set: (variables, name, value) => Reflect.set(variables, name, value),
  });
}

module.exports = {
  answerAnyConfig,
  answerAnyKey,
  answerAnyStackOutput,
  errorName,
  noteUnsetVariables,
};

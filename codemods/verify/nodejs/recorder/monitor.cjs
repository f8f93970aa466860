// Stands in for the SDK's clients of the resource monitor and of the engine.

const { ask } = require("./channel.cjs");
const { transform } = require("./transforms.cjs");

const UNIMPLEMENTED = 12;
const ERROR = 3;
const STACK = "pulumi:pulumi:Stack";

// By URN, each resource's own and its ancestors'. Nested copies of the SDK share them.
const transforms = new Map();
const stackTransforms = [];

// A message as data, without the fields that are not set. Their names lose case and underscores.
function plain(value) {
  if (Array.isArray(value)) return value.map(plain);
  if (!value || typeof value !== "object") return value;
  if (value.toJavaScript) return value.toJavaScript();
  const fields = {};
  if (value.getEntryList) {
    value.forEach((item, key) => (fields[key] = plain(item)));
    return fields;
  }
  for (const method of Object.keys(Object.getPrototypeOf(value))) {
    const name = (/^get(.+?)(?:List|Map)?$/.exec(method) || [])[1];
    if (!name || name === "Stacktrace" || name.endsWith("Case")) continue;
    const item = plain(value[method]());
    const isEmpty = !item || (typeof item === "object" && Object.keys(item).length === 0);
    if (value[`has${name}`] ? value[`has${name}`]() : !isEmpty) fields[name.toLowerCase()] = item;
  }
  return fields;
}

// `handlers` fill in responses. Any other call is accepted, and gets an empty one.
function client(service, handlers) {
  class Client {
    close() {}
  }
  for (const [name, { responseType }] of Object.entries(service)) {
    Client.prototype[name] = (request, ...rest) => {
      const reply = rest.pop();
      const response = new responseType();
      setImmediate(async () => {
        if (handlers[name] === UNIMPLEMENTED) return reply({ code: UNIMPLEMENTED });
        if (handlers[name]) await handlers[name](request, response);
        reply(null, response);
      });
    };
  }
  return Client;
}

// `load` requires as the SDK's own file does.
exports.replaceMonitor = (sdk, load) => {
  const struct = load("google-protobuf/google/protobuf/struct_pb").Struct.fromJavaScript;
  // Early releases sent the parts of an alias wrongly. Without the feature they send URNs.
  const sendsAliases = "setAliasspecs" in load("./resource_pb").RegisterResourceRequest.prototype;
  const invoke = (request, response) => {
    response.setReturn(struct(ask("invoke", request.getTok(), plain(request.getArgs()) || {})));
  };
  sdk.ResourceMonitorClient = client(sdk.ResourceMonitorService, {
    getDeploymentInfo: UNIMPLEMENTED,
    invoke,
    call: invoke,
    supportsFeature(request, response) {
      const feature = request.getId();
      response.setHassupport(feature === "aliasSpecs" ? sendsAliases : feature !== "outputValues");
    },
    registerPackage: (_, response) => response.setRef("package"),
    registerStackTransform: (request) => stackTransforms.push(request),
    async registerResource(request, response) {
      const own = request.getTransformsList ? request.getTransformsList() : [];
      const inherited = [...own, ...(transforms.get(request.getParent()) || [])];
      for (const callback of request.getType() === STACK
        ? []
        : [...inherited, ...stackTransforms]) {
        await transform(request, callback, load);
      }
      const { urn, id, state } = ask("register", plain(request));
      transforms.set(urn, inherited);
      response.setUrn(urn);
      response.setId(id);
      response.setObject(struct(state));
    },
    readResource(request, response) {
      const { urn, state } = ask("read", plain(request));
      response.setUrn(urn);
      response.setProperties(struct(state));
    },
  });
};

// An error in the log fails a real deployment.
exports.replaceEngine = (sdk, fail) => {
  sdk.EngineClient = client(sdk.EngineService, {
    log: (request) => request.getSeverity() === ERROR && fail(new Error(request.getMessage())),
  });
};

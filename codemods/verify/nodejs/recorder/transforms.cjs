// Runs resource transforms, which is the engine's job. They can add aliases and change inputs.

// A transform's name for an option, and a registration's.
const OPTIONS = {
  AdditionalSecretOutputsList: "AdditionalsecretoutputsList",
  AliasesList: "AliasesList",
  DeleteBeforeReplace: "Deletebeforereplace",
  DeletedWith: "Deletedwith",
  DependsOnList: "DependenciesList",
  IgnoreChangesList: "IgnorechangesList",
  Import: "Importid",
  Protect: "Protect",
  Provider: "Provider",
  ReplaceOnChangesList: "ReplaceonchangesList",
  RetainOnDelete: "Retainondelete",
  Version: "Version",
};

// Changes `registration` in place, by calling back into the program over loopback.
exports.transform = async (registration, callback, load) => {
  const messages = load("./resource_pb");
  const options = new messages.TransformResourceOptions();
  const names = Object.entries(OPTIONS).filter(([option]) => `set${option}` in options);
  for (const [option, field] of names) options[`set${option}`](registration[`get${field}`]());
  const request = new messages.TransformRequest()
    .setType(registration.getType())
    .setName(registration.getName())
    .setCustom(registration.getCustom())
    .setParent(registration.getParent())
    .setProperties(registration.getObject())
    .setOptions(options);

  const { CallbackInvokeRequest } = load("./callback_pb");
  const { CallbacksClient } = load("./callback_grpc_pb");
  const call = new CallbackInvokeRequest()
    .setToken(callback.getToken())
    .setRequest(request.serializeBinary());
  const insecure = load("@grpc/grpc-js").credentials.createInsecure();
  const program = new CallbacksClient(callback.getTarget(), insecure);
  const reply = await new Promise((resolve, reject) => {
    program.invoke(call, (error, reply) =>
      error ? reject(new Error(error.details)) : resolve(reply),
    );
  }).finally(() => program.close());

  const response = messages.TransformResponse.deserializeBinary(reply.getResponse_asU8());
  registration.setObject(response.getProperties());
  for (const [option, field] of response.hasOptions() ? names : []) {
    registration[`set${field}`](response.getOptions()[`get${option}`]() || undefined);
  }
};

// Asks stackmend, and waits: a line of JSON each way, on a socket that this process was given.

const { readSync, writeSync } = require("fs");

const socket = Number(process.argv[2]);
const chunk = Buffer.alloc(1 << 16);
const NEWLINE = 10;

exports.ask = (question, ...values) => {
  const line = Buffer.from(`${JSON.stringify([question, ...values])}\n`);
  for (let sent = 0; sent < line.length;) sent += writeSync(socket, line, sent);
  const parts = [];
  for (let size = 0; size === 0 || chunk[size - 1] !== NEWLINE;) {
    size = readSync(socket, chunk);
    if (size === 0) process.reallyExit(1);
    parts.push(Buffer.from(chunk.subarray(0, size)));
  }
  return JSON.parse(Buffer.concat(parts).toString());
};

exports.job = exports.ask("job");

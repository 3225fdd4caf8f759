// Runs before a JavaScript game: skips its pauses and seeds its chance.
"use strict";

const timers = require("timers/promises");

// A 64-bit linear congruential generator, of which the high bits are used.
let state = BigInt(process.env.TREBLES_SEED) * 0x9e3779b97f4a7c15n;
Math.random = () => {
  state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
  return Number(state >> 11n) / 2 ** 53;
};

// A long delay is a time limit and no pause. The others keep their order.
const shortened = (delay) => (delay > 10000 ? delay : delay / 1000);
const [after, promised] = [setTimeout, timers.setTimeout];
globalThis.setTimeout = Object.defineProperties(
  (action, delay, ...rest) => after(action, shortened(delay), ...rest),
  Object.getOwnPropertyDescriptors(after),
);
timers.setTimeout = (delay, ...rest) => promised(shortened(delay), ...rest);

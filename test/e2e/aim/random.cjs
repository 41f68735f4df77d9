const { createHash } = process.getBuiltinModule('crypto');

/** Choices that the seed alone decides. */
exports.seeded = (seed) => {
  let draws = 0;
  const next = () =>
    createHash('md5').update(`${seed} ${draws++}`).digest().readUInt32BE() / 2 ** 32;
  return {
    chance: (share) => next() < share,
    between: (low, high) => Math.floor(low + next() * (high - low)),
    pick: (list) => list[Math.floor(next() * list.length)],
  };
};

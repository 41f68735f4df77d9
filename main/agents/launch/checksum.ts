// Tells whether a shell has the value that an agent had, without storing that value.
// It is 16 bits of the POSIX `cksum`: enough to notice another value, too few to recover a secret.

const POLYNOMIAL = 0x04c11db7;

/** Defines `checksum VALUE` for `sh`, which prints what `checksumOf` gives. */
export const CHECKSUM_FUNCTION =
  'checksum() { set -- $(printf %s "$1" | command -p cksum); echo $(($1 % 65536)); }';

export function checksumOf(value: string): number {
  const bytes = [...Buffer.from(value)];
  for (let length = bytes.length; length > 0; length >>>= 8) bytes.push(length & 0xff);
  let crc = 0;
  for (const byte of bytes) {
    crc ^= byte << 24;
    for (let bit = 0; bit < 8; bit++) crc = crc < 0 ? (crc << 1) ^ POLYNOMIAL : crc << 1;
  }
  return ~crc & 0xffff;
}

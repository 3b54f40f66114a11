// What Node's I/O modules have and the loop does not model.

/** @param {string} text */
const words = (text) => text.trim().split(/\s+/);

/** @param {string} text */
const withSync = (text) => words(text).flatMap((name) => [name, `${name}Sync`]);

const FILE_CALLS = `chmod chown cp glob lchmod lchown link lutimes opendir readlink statfs symlink
  utimes`;

const RESOLVER = `Resolver getServers lookupService resolve resolve4 resolve6 resolveAny resolveCaa
  resolveCname resolveMx resolveNaptr resolveNs resolvePtr resolveSoa resolveSrv resolveTlsa
  resolveTxt reverse setServers getDefaultResultOrder setDefaultResultOrder`;

/** @type {Record<string, () => string[]>} */
const MEMBERS = {
  fs: () => [
    ...withSync(`${FILE_CALLS} fchmod fchown futimes openAsBlob readv writev`),
    ...words(`Dir FileReadStream FileWriteStream ReadStream Utf8Stream WriteStream
      createReadStream createWriteStream mkdtempDisposableSync unwatchFile watch watchFile`),
  ],
  'fs.promises': () => words(`${FILE_CALLS} mkdtempDisposable watch`),
  crypto: () => [
    ...withSync('argon2 checkPrime generateKey generateKeyPair generatePrime hkdf'),
    ...words(`Certificate Cipher Cipheriv Decipher Decipheriv DiffieHellman DiffieHellmanGroup ECDH
      Hash Hmac KeyObject Sign Verify X509Certificate constants createCipher createCipheriv
      createDecipher createDecipheriv createDiffieHellman createDiffieHellmanGroup createECDH
      createMac createPrivateKey createPublicKey createSecretKey createSign createVerify decapsulate
      diffieHellman encapsulate getCipherInfo getCiphers getCurves getDiffieHellman getFips
      getHashes getMacs parsePKCS12 privateDecrypt privateEncrypt prng pseudoRandomBytes
      publicDecrypt publicEncrypt randomUUIDv7 rng secureHeapUsed setEngine setFips sign subtle
      verify webcrypto`),
  ],
  zlib: () => [
    ...withSync('brotliCompress brotliDecompress createZipArchive zstdCompress zstdDecompress'),
    ...words(`BrotliCompress BrotliDecompress Deflate DeflateRaw Gunzip Gzip Inflate InflateRaw
      Unzip ZstdCompress ZstdDecompress`).flatMap((name) => [name, `create${name}`]),
    ...words(`ZipBuffer ZipEntry ZipFile codes crc32 getMaxZipContentSize setMaxZipContentSize
      zipFiles`),
  ],
  dns: () => words(RESOLVER),
  'dns.promises': () => words(RESOLVER),
  net: () =>
    words(`BlockList BoundSocket Server SocketAddress createServer getDefaultAutoSelectFamily
      getDefaultAutoSelectFamilyAttemptTimeout setDefaultAutoSelectFamily
      setDefaultAutoSelectFamilyAttemptTimeout`),
  worker_threads: () =>
    words(`BroadcastChannel Worker getEnvironmentData isMarkedAsUntransferable locks
      markAsUncloneable markAsUntransferable moveMessagePortToContext postMessageToThread
      receiveMessageOnPort setEnvironmentData`),
};

/** The modules that also export constants, all of them named in capitals. */
const HAS_CONSTANTS = ['dns', 'dns.promises', 'zlib', 'zlib.constants', 'fs.constants'];

/** @param {string} owner */
const namesIn = (owner) => MEMBERS[owner]?.() ?? [];

/**
 * @param {string} owner
 * @param {string} name
 */
function standIn(owner, name) {
  if (namesIn(owner).includes(name)) {
    return require('./unmodelled.js').unmodelledFunction(`${owner}.${name}`);
  }
  const isConstant = HAS_CONSTANTS.includes(owner) && /^[A-Z][A-Z\d_]+$/.test(name);
  return isConstant ? host.unsupported(`${owner}.${name}`) : undefined;
}

module.exports = { namesIn, standIn, words };

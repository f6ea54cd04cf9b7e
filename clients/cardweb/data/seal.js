// The page's half of the seal on its socket. `cardd/web/seal.py` is the room's, and explains it.

// This library is no module, and sets the global `nacl`.
import "./vendor/nacl.js";

const FROM_PAGE = 0;
const FROM_ROOM = 1;
/** A request is padded to a multiple of this. Every move, with any cards in it, fits in one. */
const BLOCK_BYTES = 512;
/** Marks where a message ends and its padding of zeros begins. */
const END_MARK = 0x80;

/**
 * @param {number} sender
 * @param {number} count How many messages it has sent before this one.
 */
function nonce(sender, count) {
  const bytes = new Uint8Array(nacl.box.nonceLength);
  bytes[0] = sender;
  new DataView(bytes.buffer).setBigUint64(bytes.length - 8, BigInt(count));
  return bytes;
}

/** For one connection. Call `meet` before `seal` or `open`. */
export class Seal {
  #keys = nacl.box.keyPair();
  /** @type {Uint8Array} */
  #sharedKey = new Uint8Array();
  #sent = 0;
  #received = 0;

  get publicKey() {
    return this.#keys.publicKey;
  }

  get ready() {
    return this.#sharedKey.length > 0;
  }

  /**
   * Returns whether that was a key.
   * @param {Uint8Array} roomsPublicKey
   */
  meet(roomsPublicKey) {
    if (roomsPublicKey.length !== nacl.box.publicKeyLength) return false;
    this.#sharedKey = nacl.box.before(roomsPublicKey, this.#keys.secretKey);
    return true;
  }

  /** @param {Uint8Array} message */
  seal(message) {
    const padded = new Uint8Array((Math.floor(message.length / BLOCK_BYTES) + 1) * BLOCK_BYTES);
    padded.set(message);
    padded[message.length] = END_MARK;
    return nacl.box.after(padded, nonce(FROM_PAGE, this.#sent++), this.#sharedKey);
  }

  /**
   * Returns null if that is not what the room sent next.
   * @param {Uint8Array} sealed
   */
  open(sealed) {
    const padded = nacl.box.open.after(sealed, nonce(FROM_ROOM, this.#received++), this.#sharedKey);
    return padded && padded.subarray(0, padded.lastIndexOf(END_MARK));
  }
}

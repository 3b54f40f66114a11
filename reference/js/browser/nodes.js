// The node tree: just enough to mutate, and to carry an event from a child to the window.

const { EventTarget, parents } = require('./events.js');
const { followRemoved, mutated } = require('./observers.js');

/** The DOM is vast, so any member that is not defined here is unsupported, and not `undefined`. */
const refuseTheRest = new Proxy(Object.create(EventTarget.prototype), {
  get(known, key, node) {
    const isProbe = typeof key === 'symbol' || key === 'then' || key === 'toJSON';
    return isProbe || key in known
      ? Reflect.get(known, key, node)
      : host.unsupported(`a node's ${key}`);
  },
  set: (_, key) => host.unsupported(`setting a node's ${String(key)}`),
});

class Node extends EventTarget {
  /** @type {Node | null} */
  #parent = null;
  /** @type {Node[]} */
  #children = [];

  /** @param {Node[]} [children] those that it is made with, which is no mutation */
  constructor(children = []) {
    super();
    children.forEach((child, index) => child.#attach(this, index));
  }

  get parentNode() {
    return this.#parent;
  }
  get childNodes() {
    return this.#children;
  }
  get firstChild() {
    return this.#children[0] ?? null;
  }
  /** @returns {Node | null} */
  get lastChild() {
    return this.#children.at(-1) ?? null;
  }
  get previousSibling() {
    return this.#sibling(-1);
  }
  get nextSibling() {
    return this.#sibling(1);
  }

  /** @returns {string} */
  get textContent() {
    return this.#children.map((child) => child.textContent).join('');
  }

  set textContent(value) {
    const text = `${value ?? ''}`;
    const addedNodes = text ? [new Text(text)] : [];
    const removedNodes = this.#children.slice();
    for (const child of removedNodes) child.#detach();
    for (const child of addedNodes) child.#attach(this, 0);
    if (addedNodes.length + removedNodes.length > 0)
      mutated('childList', this, { addedNodes, removedNodes });
  }

  /** @param {Node | null} other */
  contains(other) {
    let node = other;
    while (node && node !== this) node = node.#parent;
    return node === this;
  }

  /** @param {Node} child */
  appendChild(child) {
    return this.insertBefore(child, null);
  }

  /**
   * @param {Node} child
   * @param {Node | null} next
   */
  insertBefore(child, next) {
    this.#insert([child], next === child ? child.nextSibling : (next ?? null));
    return child;
  }

  /** @param {(Node | string)[]} items */
  append(...items) {
    this.#insert(
      items.map((item) => (item instanceof Node ? item : new Text(item))),
      null,
    );
  }

  /** @param {Node} child */
  removeChild(child) {
    if (child.#parent !== this) throw new DOMException('The node is not a child.', 'NotFoundError');
    child.remove();
    return child;
  }

  remove() {
    const parent = this.#parent;
    if (!parent) return;
    const { previousSibling, nextSibling } = this;
    this.#detach();
    mutated('childList', parent, { removedNodes: [this], previousSibling, nextSibling });
  }

  /** @param {number} step */
  #sibling(step) {
    const siblings = this.#parent ? this.#parent.#children : [];
    return siblings[siblings.indexOf(this) + step] ?? null;
  }

  /**
   * @param {Node[]} addedNodes
   * @param {Node | null} nextSibling
   */
  #insert(addedNodes, nextSibling) {
    if (this instanceof Text || addedNodes.some((child) => child.contains(this))) {
      throw new DOMException('The node cannot be inserted there.', 'HierarchyRequestError');
    }
    if (nextSibling && nextSibling.#parent !== this) {
      throw new DOMException('The node is not a child.', 'NotFoundError');
    }
    if (addedNodes.length === 0) return;
    for (const child of addedNodes) child.remove();
    const index = nextSibling ? this.#children.indexOf(nextSibling) : this.#children.length;
    const previousSibling = this.#children[index - 1] ?? null;
    addedNodes.forEach((child, offset) => child.#attach(this, index + offset));
    mutated('childList', this, { addedNodes, previousSibling, nextSibling });
  }

  /**
   * @param {Node} parent
   * @param {number} index
   */
  #attach(parent, index) {
    this.#parent = parent;
    parents.set(this, parent);
    parent.#children.splice(index, 0, this);
  }

  #detach() {
    const parent = /** @type {Node} */ (this.#parent);
    parent.#children.splice(parent.#children.indexOf(this), 1);
    this.#parent = null;
    parents.delete(this);
    followRemoved(this, parent);
  }
}
Object.setPrototypeOf(Node.prototype, refuseTheRest);

class Text extends Node {
  #data;

  /** @param {unknown} [data] */
  constructor(data = '') {
    super();
    this.#data = `${data}`;
  }

  get data() {
    return this.#data;
  }
  set data(value) {
    mutated('characterData', this, { oldValue: this.#data });
    this.#data = value === null ? '' : `${value}`;
  }
  get textContent() {
    return this.#data;
  }
  set textContent(value) {
    this.data = value ?? '';
  }
  get nodeValue() {
    return this.#data;
  }
  set nodeValue(value) {
    this.data = value ?? '';
  }
  get nodeName() {
    return '#text';
  }
  get nodeType() {
    return 3;
  }

  get [Symbol.toStringTag]() {
    return 'Text';
  }
}

module.exports = { Node, Text };

// The document, with an empty body, and elements that do nothing of their own accord.

const { defineHandler, eventClass, parents } = require('./events.js');
const { Node, Text } = require('./nodes.js');
const { mutated } = require('./observers.js');

/** The elements that load nothing and queue no task, and the names of their interfaces. */
const INERT = new Map(
  Object.entries({
    b: '',
    body: 'Body',
    button: 'Button',
    div: 'Div',
    h1: 'Heading',
    head: 'Head',
    html: 'Html',
    i: '',
    li: 'LI',
    p: 'Paragraph',
    section: '',
    span: 'Span',
    ul: 'UList',
  }),
);

const PointerEvent = eventClass('PointerEvent', {});

class HTMLElement extends Node {
  #name;
  /** @type {Map<string, string>} */
  #attributes = new Map();
  #isClicking = false;

  /**
   * @param {string} name
   * @param {HTMLElement[]} [children]
   */
  constructor(name, children) {
    super(children);
    this.#name = name;
  }

  get tagName() {
    return this.#name.toUpperCase();
  }
  get nodeName() {
    return this.tagName;
  }
  get nodeType() {
    return 1;
  }
  get id() {
    return this.getAttribute('id') ?? '';
  }
  set id(value) {
    this.setAttribute('id', value);
  }
  get className() {
    return this.getAttribute('class') ?? '';
  }
  set className(value) {
    this.setAttribute('class', value);
  }

  /** @param {string} name */
  getAttribute(name) {
    return this.#attributes.get(`${name}`.toLowerCase()) ?? null;
  }

  /** @param {string} name */
  hasAttribute(name) {
    return this.getAttribute(name) !== null;
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  setAttribute(name, value) {
    const attributeName = `${name}`.toLowerCase();
    if (/^(on|disabled$|$)|[\s/>=]/.test(attributeName))
      host.unsupported(`the attribute "${name}"`);
    mutated('attributes', this, { attributeName, oldValue: this.getAttribute(name) });
    this.#attributes.set(attributeName, `${value}`);
  }

  /** @param {string} name */
  removeAttribute(name) {
    const attributeName = `${name}`.toLowerCase();
    const oldValue = this.getAttribute(name);
    if (this.#attributes.delete(attributeName))
      mutated('attributes', this, { attributeName, oldValue });
  }

  /**
   * @param {string} name
   * @param {boolean} [force]
   */
  toggleAttribute(name, force = !this.hasAttribute(name)) {
    if (!force) this.removeAttribute(name);
    else if (!this.hasAttribute(name)) this.setAttribute(name, '');
    return Boolean(force);
  }

  click() {
    if (this.#isClicking) return;
    this.#isClicking = true;
    this.dispatchEvent(
      new PointerEvent('click', { bubbles: true, cancelable: true, composed: true }),
    );
    this.#isClicking = false;
  }

  get [Symbol.toStringTag]() {
    return `HTML${INERT.get(this.#name)}Element`;
  }
}
defineHandler(HTMLElement.prototype, 'click');

class Document extends Node {
  #root;
  #body;

  constructor() {
    const body = new HTMLElement('body');
    const root = new HTMLElement('html', [new HTMLElement('head'), body]);
    super([root]);
    this.#root = root;
    this.#body = body;
    parents.set(this, globalThis);
  }

  get documentElement() {
    return this.#root;
  }
  get body() {
    return this.#body;
  }

  /** @param {string} name */
  createElement(name) {
    const lowerCase = `${name}`.toLowerCase();
    if (!INERT.has(lowerCase)) host.unsupported(`the <${lowerCase}> element`);
    return new HTMLElement(lowerCase);
  }

  /** @param {unknown} data */
  createTextNode(data) {
    return new Text(`${data}`);
  }

  get [Symbol.toStringTag]() {
    return 'HTMLDocument';
  }
}
defineHandler(Document.prototype, 'click');

module.exports = { Element: HTMLElement, HTMLElement, Node, Text, document: new Document() };

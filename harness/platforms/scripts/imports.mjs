import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import './ports.cjs';

await readFile(fileURLToPath(import.meta.url));
console.log('from a module');

const path = require('path');
const { fileURLToPath, pathToFileURL } = require('url');
for (const each of ['', '.', '..', '/', '/a', 'a/', '/a/b/../c.txt', '../../a', '/../a', 'a//b/./.rc', 'a/b.tar.gz/', 'a.']) {
  console.log(JSON.stringify([path.normalize(each), path.dirname(each), path.basename(each), path.extname(each), path.parse(each), path.format(path.parse(each))]));
}
console.log(path.join('a', '', '../..', 'b/'), path.join(), path.resolve('/a', 'b', '/c', '../d/'), path.basename('/a/b.js', '.js'));
console.log(path.relative('/a/b/c', '/a/d'), path.resolve('x') === path.join(process.cwd(), 'x'));
for (const input of ['./x y.txt', '../é?q=a b#h', '/top/', '.', '', '#h', 'HTTP://Example.com:80/a/../b']) {
  const url = new URL(input, 'file:///one/two/main.mjs');
  console.log(url.href, url.pathname, url.origin);
}
console.log(pathToFileURL('/a b/%#?.js').href, fileURLToPath('file:///a%20b/%C3%A9'), pathToFileURL('/a/').href);

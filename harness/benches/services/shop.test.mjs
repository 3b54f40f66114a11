// A service on Redis and PostgreSQL, with six planted races. A line that the explanation of a test
// must name ends with the first word of that test's name.
import { setTimeout as sleep } from 'node:timers/promises';
import Redis from 'ioredis';
import pg from 'pg';
import { createClient } from 'redis';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';

const host = '127.0.0.1';
const [redisPort, postgresPort] = process.env.PORTS.split(' ').map(Number);
const cache = new Redis({ host, port: redisPort });
const sessions = createClient({ socket: { host, port: redisPort } });
const pool = new pg.Pool({ host, port: postgresPort, user: 'shop', database: 'postgres' });

beforeAll(async () => {
  await sessions.connect();
  await pool.query('create table if not exists stock (name text primary key, count int)');
});
beforeEach(async () => {
  await cache.flushdb();
  await pool.query('delete from stock');
});
afterAll(() => Promise.all([cache.quit(), sessions.quit(), pool.end()]));

async function like(post) {
  const count = Number(await cache.get(post)); // likes
  await cache.set(post, count + 1); // likes
}

async function sell(name) {
  const { rows } = await pool.query('select count from stock where name = $1', [name]); // sales
  await pool.query('update stock set count = $2 where name = $1', [name, rows[0].count - 1]); // sales
}

async function logIn(user) {
  const visits = Number(await sessions.hGet(user, 'visits')); // visits
  await sessions.hSet(user, 'visits', visits + 1); // visits
}

const countOf = async (name) =>
  (await pool.query('select count from stock where name = $1', [name])).rows[0]?.count;

test('likes are both counted', async () => {
  await Promise.all([like('post'), sleep(100).then(() => like('post'))]);
  expect(await cache.get('post')).toBe('2');
});

test('sales both lower the stock', async () => {
  await pool.query("insert into stock values ('tea', 5)");
  await Promise.all([sell('tea'), sleep(100).then(() => sell('tea'))]);
  expect(await countOf('tea')).toBe(3);
});

test('visits are both counted', async () => {
  await Promise.all([logIn('ann'), sleep(100).then(() => logIn('ann'))]);
  expect(await sessions.hGet('ann', 'visits')).toBe('2');
});

test('news reach a subscriber', async () => {
  const [subscriber, heard] = [cache.duplicate(), []];
  try {
    subscriber.on('message', (_, text) => heard.push(text));
    subscriber.subscribe('news'); // news
    await sleep(100);
    await cache.publish('news', 'open'); // news
    await sleep(100);
    expect(heard).toEqual(['open']);
  } finally {
    await subscriber.quit();
  }
});

test('deliveries are recorded in the background', async () => {
  const deliver = async () => {
    const count = await cache.incrby('crates', 4);
    await pool.query("insert into stock values ('rice', $1)", [count]); // deliveries
  };
  const delivered = deliver();
  await sleep(100);
  const { rowCount } = await pool.query("select from stock where name = 'rice'"); // deliveries
  await delivered;
  expect(rowCount).toBe(1);
});

test('prices are there when the page is shown', async () => {
  let price;
  await cache.set('price', 7);
  const loaded = cache.get('price').then((found) => (price = found)); // prices
  try {
    await sleep(100);
    expect(price).toBe('7'); // prices
  } finally {
    await loaded;
  }
});

for (let i = 0; i < 8; i++) {
  test(`correct with Redis ${i}`, async () => {
    await like('post');
    await Promise.all([cache.incr('post'), sessions.incr('post')]);
    expect(await cache.get('post')).toBe('3');
  });
  test(`correct with PostgreSQL ${i}`, async () => {
    await pool.query("insert into stock values ('tea', 5), ('rice', 5)");
    await Promise.all([sell('tea'), sell('rice')]);
    expect(await countOf('tea')).toBe(4);
  });
}

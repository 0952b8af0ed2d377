async function count() {
  await null;
  let i = 0;
  while (true) if (++i === 1e9) break;
  return i;
}
count().then(console.log);
// 1000000000

function sieve(marks) {
  let count = 0;
  for (let i = 2; i < marks.length; i++) {
    if (marks[i]) continue;
    count++;
    for (let j = i * i; j < marks.length; j += i) marks[j] = true;
  }
  return count;
}
console.log(sieve(new Array(1e7).fill(false)), sieve(new Uint8Array(1e7)));
// 664579 664579

const list = Array.from({ length: 5000 }, (_, i) => (i * 7919) % 5003);
for (let i = 0; i < list.length; i++) {
  for (let j = 0; j < list.length - i - 1; j++) if (list[j] > list[j + 1]) [list[j], list[j + 1]] = [list[j + 1], list[j]];
}
console.log(list[2500]);
// 2502

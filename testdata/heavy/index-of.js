const names = Array.from({ length: 30000 }, (_, i) => `name ${i}`);
console.log(names.filter((name, i) => names.indexOf(name) === i).length);
// 30000
